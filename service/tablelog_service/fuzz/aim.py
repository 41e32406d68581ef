"""Points each request that Schemathesis makes at a real campaign, as someone who sits at it."""

from typing import Any

from tablelog_domain.kernel.values import MAX_VERSION
from tablelog_service.api.parameters import MAX_KEY_LENGTH, WAIT
from tablelog_service.fuzz.client import Json
from tablelog_service.fuzz.damage import damaged_archive
from tablelog_service.fuzz.operations import AnyCase, definition_of, has_wrong_method, name_of
from tablelog_service.fuzz.report import Report
from tablelog_service.fuzz.secrets import SEARCH_WORD, plant_secrets
from tablelog_service.fuzz.tables import Table, Tables
from tablelog_service.fuzz.tokens import NOBODY, Token
from tablelog_service.fuzz.webhooks import OwnWebhooks

USES = 40
"""How many requests a campaign takes before the run moves to another moment."""
_VERSIONS = ("at", "before", "after", "from", "to")


def _count(value: object, most: int = MAX_VERSION) -> int | None:
    """The number that a parameter holds, if it is a valid one."""
    written = str(value).strip()
    return int(written) if written.isascii() and written.isdigit() and int(written) <= most else None


def _fields(value: Any) -> Json:
    return value if isinstance(value, dict) else {}


def _sign(case: AnyCase, credential: str) -> None:
    case.headers["Authorization"] = f"Bearer {credential}"


class Aim:
    """It changes only what the schema allows into what the schema allows, so that a bad request stays bad."""

    def __init__(self, tables: Tables, webhooks: OwnWebhooks, report: Report, offers: float) -> None:
        """`offers` is the share of valid commands that are sent at a moment when their type is offered."""
        self._tables = tables
        self._webhooks = webhooks
        self._report = report
        self._offers = offers
        self._random = tables.random
        self._api_key = tables.api.api_key
        self._stand_ins: dict[str, Table] = {}
        self._current: Table | None = None
        self._uses = 0
        self._name, self._is_valid = "", False

    def before_call(self, case: AnyCase) -> None:
        assert case.meta is not None
        self._name, self._is_valid = name_of(definition_of(case)), case.meta.generation.mode.is_positive
        self._webhooks.aim(self._name, case)
        if has_wrong_method(case):
            self._miss(case)
        elif "{id}" in case.path:
            self._at_a_table(case)
        elif "api-key" in definition_of(case)["x-callers"] and self._api_key:
            _sign(case, NOBODY if self._strays(0.05) else self._api_key)
        if self._is_valid and self._name == "create_campaign" and not self._strays(0.2):
            _fields(case.body)["seats"][0]["role"] = "gm"
        if self._is_valid and self._name == "import_archive":
            archive = self._tables.fork(self._tables.any_start(reach=60)).expect("GET", "/archive").content
            archive = damaged_archive(archive, self._random)[0] if self._strays(0.8) else archive
            case.body = archive.decode(errors="replace")
        if self._is_valid and "Prefer" in case.headers and self._random.random() < 0.5:
            case.headers["Prefer"] = self._random.choice(("handling=strict", "etag=hash"))

    def _strays(self, chance: float) -> bool:
        """Not before the operation has answered 2xx, so that a short run gets there whatever its seed."""
        return self._name in self._report.answered and self._random.random() < chance

    def _miss(self, case: AnyCase) -> None:
        """The id may be that of someone's real campaign, found in a list. With this in front it is nobody's."""
        if "id" in case.path_parameters:
            case.path_parameters["id"] = f"{NOBODY}-{case.path_parameters['id']}"
            _sign(case, NOBODY)

    def _at_a_table(self, case: AnyCase) -> None:
        linked = self._tables.known.get(str(case.path_parameters.get("id")))
        if not linked and self._strays(0.05):
            self._miss(case)
            return
        if self._is_valid and self._name in ("send_command", "check_command") and self._make_an_offer(case, linked):
            return
        table = self._in_mid_play(linked) if linked else self._current_table()
        case.path_parameters["id"] = table.id
        if not table.erased:
            self._name_real_things(case, table, is_linked=table is linked)
        if not (table is linked and "Authorization" in case.headers):
            self._choose_caller(case, table)
        self._spare_the_waiting(case, table)
        self._get_past_preconditions(case, table)

    def _make_an_offer(self, case: AnyCase, linked: Table | None) -> bool:
        """Random ids fit no game. So a command becomes an offered one of its type, and may keep one field."""
        generated = _fields(case.body)
        starts, is_new = self._tables.starts.get(generated["type"]), generated["type"] not in self._report.accepted
        if not (starts and self._offers) or (linked and "Authorization" in case.headers):
            return False
        if not is_new and self._random.random() > self._offers:
            return False
        start = self._random.choice(starts)
        table = self._tables.at(start)
        kept = "type" if is_new else self._random.choice(list(generated))
        offers = table.offers(start.seat, generated["type"]) or [start.command]
        case.body = self._random.choice(offers) | {kept: generated[kept]}
        case.path_parameters["id"] = table.id
        case.headers.pop("If-Match", None)
        _sign(case, table.token_of(start.seat).text)
        return True

    def _fresh_table(self) -> Table:
        return plant_secrets(self._tables.at(self._tables.any_start()), self._random)

    def _current_table(self) -> Table:
        """Until a sheet has been read, each try gets another table, as some have no characters yet."""
        wants_a_sheet = self._name == "get_sheet" and self._name not in self._report.answered and self._uses > 3
        if self._current is None or self._current.erased or self._uses >= USES or wants_a_sheet:
            self._current, self._uses = self._fresh_table(), 0
        self._uses += USES if self._name == "close_campaign" else 1
        return self._current

    def _in_mid_play(self, table: Table) -> Table:
        """Every scenario of links starts at a new campaign. Half of them go on in an older one instead."""
        if table.created["version"] == 1 and table.id not in self._stand_ins:
            self._stand_ins[table.id] = self._fresh_table() if self._random.random() < 0.5 else table
        return self._stand_ins.get(table.id, table)

    def _name_real_things(self, case: AnyCase, table: Table, is_linked: bool) -> None:
        path, query = case.path_parameters, _fields(case.query) if self._is_valid else {}
        if "{seat}" in case.path and path.get("seat") not in table.seats and not self._strays(0.1):
            spare = [seat for seat in table.seats if table.token_of(seat).role != "gm" or self._strays(0.5)]
            path["seat"] = self._random.choice(spare or table.seats)
        if "{share}" in case.path and not is_linked and not self._strays(0.1):
            path["share"] = table.share()["id"]
        for values in (path, query):
            if "character" in values and not self._strays(0.1):
                values["character"] = self._random.choice(table.characters() or [NOBODY])
        joins = self._name == "join_campaign" and self._is_valid
        needs_one = (joins or "{invitation}" in case.path) and not is_linked
        if needs_one and not self._strays(0.2) and (invitation := table.invite()):
            if joins:
                _fields(case.body)["code"] = invitation["code"]
            else:
                path["invitation"] = invitation["id"]
        real = {"seat": self._random.choice(table.seats), "type": ["said"], "track": [], "session": 1, "q": SEARCH_WORD}
        query |= {name: value for name, value in real.items() if name in query and not self._strays(0.2)}

    def _choose_caller(self, case: AnyCase, table: Table) -> None:
        if self._strays(0.07):
            stranger = self._random.choice(list(self._tables.known.values())).owner
            texts = [NOBODY, self._api_key or NOBODY, stranger.text, *(token.text for token in table.ended[-2:])]
            _sign(case, self._random.choice(texts))
            return
        tokens = table.tokens
        if not self._strays(0.2):
            tokens = [token for token in tokens if self._may(token, case)] or tokens
        token = self._random.choice([token for token in tokens if token.kind not in self._report.served] or tokens)
        # Beside other parameters, Schemathesis would take the token for an invalid one.
        if token.read_only and not case.query and self._random.random() < 0.5:
            case.query = {"token": token.text}
            case.headers.pop("Authorization", None)
        else:
            _sign(case, token.text)

    def _may(self, token: Token, case: AnyCase) -> bool:
        if self._name == "send_command" and token.role == "spectator":
            return False
        return token.opens(case.method, definition_of(case)["x-callers"], case.path_parameters.get("seat"))

    def _spare_the_waiting(self, case: AnyCase, table: Table) -> None:
        """A long poll or a stream past the log's end would only sit there."""
        query = _fields(case.query)
        if _count(query.get("wait"), WAIT.highest):
            query["wait"] = int(self._strays(0.02))
        if self._name == "get_stream":
            last = min([table.version, *(token.share["until"] or MAX_VERSION for token in table.tokens if token.share)])
            if after := _count(query.get("after")):
                query["after"] = after % last
            if after := _count(case.headers.get("Last-Event-ID")):
                case.headers["Last-Event-ID"] = str(after % last)

    def _get_past_preconditions(self, case: AnyCase, table: Table) -> None:
        for values in (_fields(case.query), _fields(case.body) if self._name == "fork_campaign" else {}):
            for name in _VERSIONS:
                version = values.get(name)
                if type(version) is int and table.version < version <= MAX_VERSION and not self._strays(0.2):
                    values[name] = version % table.version + 1
        if self._is_valid and not self._strays(0.2):
            _fields(case.query).pop("hash", None)
            if self._name == "create_share":
                perspective = self._random.choice(("public", "gm", *table.seats))
                _fields(case.body).update(perspective=perspective, until=self._random.choice((table.version, None)))
        for header in ("If-Match", "Idempotency-Key"):
            if len(str(case.headers.get(header))) <= MAX_KEY_LENGTH and not self._strays(0.1):
                case.headers.pop(header, None)
