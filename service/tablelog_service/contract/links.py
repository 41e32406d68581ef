"""Which operations a reply leads to, and which of its values they take."""

from typing import Any

from tablelog_domain.kernel.ruleset import Ruleset
from tablelog_service.api.operations import OPERATIONS, Operation
from tablelog_service.contract.schemas import Schema

_BODY = "$response.body#"
_SAME_CAMPAIGN = {"id": "$request.path.id"}
_SAME_TOKEN = "With the same token."


def operation_id(name: str, ruleset: Ruleset[Any] | None) -> str:
    return f"{ruleset.id.replace('-', '_')}_{name}" if ruleset else name


def _bearing(pointer: str) -> Schema:
    return {"header.Authorization": f"Bearer {{{_BODY}{pointer}}}"}


def _link(description: str, parameters: Schema) -> Schema:
    return {"description": description, "parameters": parameters}


_FROM_AN_INVITATION = {
    "join_campaign": _link("With the code.", _SAME_CAMPAIGN)
    | {"requestBody": {"code": f"{_BODY}/code", "name": "Cleo"}},
    "withdraw_invitation": _link(_SAME_TOKEN, _SAME_CAMPAIGN | {"invitation": f"{_BODY}/id"}),
}


def _from_a_new_campaign() -> dict[str, Schema]:
    links = {}
    for target in OPERATIONS:
        if "{id}" in target.path and target.name not in (*_FROM_AN_INVITATION, "delete_share", "get_sheet"):
            seated = target.who == "seat"
            parameters = {"id": f"{_BODY}/id"} | _bearing("/seats/0/token" if seated else "/owner_token")
            parameters |= {"seat": f"{_BODY}/seats/0/id"} if "{seat}" in target.path else {}
            links[target.name] = _link("As the first seat." if seated else "As the owner.", parameters)
    return links


def _from_a_new_seat() -> dict[str, Schema]:
    as_the_seat = _link("As the new seat.", _SAME_CAMPAIGN | _bearing("/token"))
    on_the_seat = _link(_SAME_TOKEN, _SAME_CAMPAIGN | {"seat": f"{_BODY}/id"})
    return {
        **dict.fromkeys(("get_view", "get_actions", "send_command"), as_the_seat),
        **dict.fromkeys(("rename_seat", "remove_seat", "replace_seat_token"), on_the_seat),
    }


_WITH_THE_NEW_TOKEN = {"get_view": _link("With the new token.", _SAME_CAMPAIGN | _bearing("/token"))}
_LINKS: dict[str, dict[str, Schema]] = {
    "create_campaign": _from_a_new_campaign(),
    "fork_campaign": _from_a_new_campaign(),
    "add_seat": _from_a_new_seat(),
    "create_invitation": _FROM_AN_INVITATION,
    "join_campaign": _WITH_THE_NEW_TOKEN,
    "replace_seat_token": _WITH_THE_NEW_TOKEN,
    "replace_owner_token": _WITH_THE_NEW_TOKEN,
    "create_share": {"delete_share": _link(_SAME_TOKEN, _SAME_CAMPAIGN | {"share": f"{_BODY}/id"})},
    "get_view": {
        "get_entries": _link(f"What happens next. {_SAME_TOKEN}", _SAME_CAMPAIGN | {"after": f"{_BODY}/version"}),
    },
    "get_actions": {
        "send_command": _link(f"Take the first action. {_SAME_TOKEN}", _SAME_CAMPAIGN)
        | {"requestBody": f"{_BODY}/actions/0/command"},
    },
    "send_command": {
        "get_actions": _link(_SAME_TOKEN, _SAME_CAMPAIGN),
        "get_view": _link(f"As the command left it. {_SAME_TOKEN}", _SAME_CAMPAIGN | {"at": f"{_BODY}/entry/version"}),
    },
    "get_entries": {"get_entries": _link(f"The next page. {_SAME_TOKEN}", _SAME_CAMPAIGN | {"after": f"{_BODY}/next"})},
    "list_campaigns": {"list_campaigns": _link("The next page.", {"after": f"{_BODY}/next"})},
}


def links_from(operation: Operation, ruleset: Ruleset[Any] | None) -> Schema:
    links = _LINKS.get(operation.name, {})
    return {target: {"operationId": operation_id(target, ruleset), **link} for target, link in links.items()}
