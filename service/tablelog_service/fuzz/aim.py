"""Points each request that Schemathesis makes at a real campaign, as someone who sits at it."""

from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.values import MAX_VERSION, type_of
from tablelog_service.api.parameters import MAX_KEY_LENGTH, WAIT
from tablelog_service.archive.format import MEDIA_TYPE
from tests.contract.fuzz.damage import damaged_archive

NOBODY = "nobody"


def name_of(operation, system):
    return operation["operationId"].removeprefix(system.replace("-", "_") + "_")


def _count(value, most=MAX_VERSION):
    """The number that a parameter holds, if it is a valid one."""
    written = str(value).strip()
    return int(written) if written.isascii() and written.isdigit() and int(written) <= most else None


class Aim:
    """It changes only what the schema allows into what the schema allows, so that a bad request stays bad."""

    def __init__(self, tables, webhooks, report):
        self.tables = tables
        self.webhooks = webhooks
        self.report = report
        self.random = tables.random
        self._api_key = tables.api.api_key
        self._senders = {type_of(command): command.senders for command in vocabulary_of(tables.ruleset).commands}
        self._name = ""
        self._stand_ins = {}

    def before_call(self, case):
        if case.method.upper() != case.operation.method.upper():
            return
        self._name = name_of(case.operation.definition.raw, self.report.system)
        callers = case.operation.definition.raw["x-callers"]
        self.webhooks.aim(self._name, case)
        if "{id}" in case.path:
            self._at_a_table(case, callers)
        elif "api-key" in callers and self._api_key:
            _sign(case, self._api_key)
        if self._name == "create_campaign" and not case.meta.generation.mode.is_negative and not self._strays(0.2):
            case.body["seats"][0]["role"] = "gm"
        if case.media_type == MEDIA_TYPE and not case.meta.generation.mode.is_negative:
            archive = self.tables.fresh(reach=60).request("GET", "/archive").content
            archive = damaged_archive(archive, self.random)[0] if self._strays(0.8) else archive
            case.body = archive.decode(errors="replace")

    def _strays(self, chance):
        """Not before the operation has answered 2xx, so that a short run gets there whatever its seed."""
        return self._name in self.report.answered and self.random.random() < chance

    def _at_a_table(self, case, callers):
        linked = self.tables.known.get(str(case.path_parameters.get("id")))
        if not linked and self._strays(0.05):
            # The id may be that of someone's real campaign, found in a list. No token that opens it goes along.
            _sign(case, NOBODY)
            return
        table = self._in_mid_play(linked) if linked else self.tables.current()
        case.path_parameters["id"] = table.id
        if "{seat}" in case.path and case.path_parameters.get("seat") not in table.seats and not self._strays(0.1):
            spare = [seat for seat in table.seats if table.token_of(seat).role != "gm" or self._strays(0.5)]
            case.path_parameters["seat"] = self.random.choice(spare or table.seats)
        if "{share}" in case.path and table is not linked and not self._strays(0.1):
            case.path_parameters["share"] = table.new_share()
        if table is not linked:
            self._use_an_invitation(case, table)
        if "{character}" in case.path and not self._strays(0.1):
            case.path_parameters["character"] = self.random.choice(table.characters() or [NOBODY])
        if not (table is linked and "Authorization" in case.headers):
            self._choose_caller(case, table, callers)
        self._spare_the_waiting(case, table)
        self._get_past_preconditions(case, table)

    def _in_mid_play(self, table):
        """Every scenario of links starts at a new campaign. Half of them go on in an older one instead."""
        if table.version == 1 and table.id not in self._stand_ins:
            self._stand_ins[table.id] = self.tables.fresh() if self.random.random() < 0.5 else table
        return self._stand_ins.get(table.id, table)

    def _use_an_invitation(self, case, table):
        joins = self._name == "join_campaign" and not case.meta.generation.mode.is_negative
        if (joins or "{invitation}" in case.path) and not self._strays(0.2) and (made := table.invite()):
            if joins:
                case.body["code"] = made["code"]
            else:
                case.path_parameters["invitation"] = made["id"]

    def _choose_caller(self, case, table, callers):
        if self._strays(0.05):
            _sign(case, self.random.choice((NOBODY, self._api_key or NOBODY)))
            return
        tokens = table.tokens
        if not self._strays(0.2):
            tokens = [token for token in tokens if self._may(token, case, callers)] or tokens
        token = self.random.choice([token for token in tokens if token.kind not in self.report.served] or tokens)
        if token.read_only and isinstance(case.query, dict) and self.random.random() < 0.5:
            case.query["token"] = token.text
        else:
            _sign(case, token.text)

    def _may(self, token, case, callers):
        if self._name == "send_command" and isinstance(case.body, dict):
            return not token.read_only and token.role in self._senders.get(str(case.body.get("type")), ("gm",))
        return token.opens(case, callers)

    def _spare_the_waiting(self, case, table):
        """A long poll or a stream past the log's end would only sit there."""
        query = case.query if isinstance(case.query, dict) else {}
        if _count(query.get("wait"), WAIT.highest):
            query["wait"] = int(self._strays(0.02))
        if self._name == "get_stream":
            if after := _count(query.get("after")):
                query["after"] = after % table.version
            if after := _count(case.headers.get("Last-Event-ID")):
                case.headers["Last-Event-ID"] = str(after % table.version)

    def _get_past_preconditions(self, case, table):
        for values in (case.query, case.body if self._name == "fork_campaign" else None):
            for name in ("at", "before", "after") if isinstance(values, dict) else ():
                version = values.get(name)
                if type(version) is int and table.version < version <= MAX_VERSION and not self._strays(0.2):
                    values[name] = version % table.version + 1
        if self._name == "create_share" and not case.meta.generation.mode.is_negative and not self._strays(0.2):
            case.body |= {"perspective": self.random.choice(("public", "gm", *table.seats)), "until": table.version}
        for header in ("If-Match", "Idempotency-Key"):
            if len(str(case.headers.get(header))) <= MAX_KEY_LENGTH and not self._strays(0.1):
                case.headers.pop(header, None)


def _sign(case, credential):
    case.headers["Authorization"] = f"Bearer {credential}"
