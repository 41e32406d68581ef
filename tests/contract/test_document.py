"""The committed documents are valid, whole, and what the server serves."""

import re
from collections import Counter

import pytest
from openapi_spec_validator import OpenAPIV31SpecValidator

from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.values import type_of
from tablelog_domain.systems import SYSTEMS
from tablelog_service.api.operations import OPERATIONS
from tablelog_service.contract.schemas import add_component, prefix_of
from tablelog_service.problems import Unavailable
from tests.contract.outline import REF, nodes, operations, resolved
from tests.contract.regenerate import FOLDER
from tests.support.client import bearer, ok

STALE = "Run `make openapi`."


def test_the_committed_documents_are_the_served_ones(sqlite_server):
    served = {"openapi.json": "/openapi.json"} | {f"{each}.json": f"/v1/{each}/openapi.json" for each in SYSTEMS}
    assert {file.name for file in FOLDER.glob("*.json")} == set(served), STALE
    stale = [
        name for name, path in served.items() if sqlite_server.http.get(path).content != (FOLDER / name).read_bytes()
    ]
    assert stale == [], STALE


def test_the_document_is_valid_openapi_3_1(committed):
    assert [error.message for error in OpenAPIV31SpecValidator(committed()).iter_errors()] == []


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_systems_document_is_the_part_of_the_whole_that_it_needs(committed, system):
    whole, part = committed(), committed(system)
    others = tuple(f"/v1/{other}/" for other in SYSTEMS if other != system)
    assert part["paths"] == {path: item for path, item in whole["paths"].items() if not path.startswith(others)}
    assert part["x-error-codes"] == [code for code in whole["x-error-codes"] if code.get("system", system) == system]
    assert set(part) == set(whole)
    for kind, components in part["components"].items():
        assert [name for name, component in components.items() if component != whole["components"][kind][name]] == []
    used = {node["$ref"] for node in nodes(part) if "$ref" in node}
    kinds = ("schemas", "responses", "headers")
    assert used == {f"#/components/{kind}/{name}" for kind in kinds for name in part["components"][kind]}


def test_every_route_command_and_event_is_in_it(committed):
    routes = {(each.method, each.path.replace("{system}", system)) for each in OPERATIONS for system in SYSTEMS}
    assert {(method, path) for method, path, _ in operations(committed())} == routes
    schemas = committed()["components"]["schemas"]
    for ruleset in SYSTEMS.values():
        for union, members in (("Command", vocabulary_of(ruleset).commands), ("Event", vocabulary_of(ruleset).events)):
            mapping = schemas[prefix_of(ruleset) + union]["discriminator"]["mapping"]
            assert set(mapping) == set(map(type_of, members))
            for tag, reference in mapping.items():
                member = schemas[reference.removeprefix(REF)]
                assert (member["properties"]["type"]["enum"], "type" in member["required"]) == ([tag], True)


def test_everything_is_described(committed):
    parts = {}
    for _, _, operation in operations(committed()):
        name = operation["operationId"]
        parts |= {name: operation, **{f"{name} {each['name']}": each for each in operation["parameters"]}}
        assert operation["summary"]
    for name, schema in committed()["components"]["schemas"].items():
        parts |= {name: schema, **{f"{name}.{field}": each for field, each in schema.get("properties", {}).items()}}
    parts |= {code["code"]: code for code in committed()["x-error-codes"]}
    assert [name for name, part in parts.items() if not part.get("description", "").strip()] == []


def vague(schema):
    if members := schema.get("anyOf", schema.get("oneOf")):
        return any(map(vague, members))
    match schema.get("type"):
        case "array":
            return vague(schema.get("items", {}))
        case "object" if "properties" in schema:
            return any(map(vague, schema["properties"].values()))
        case "object":
            return vague(schema.get("additionalProperties") or {})
    return "type" not in schema and "$ref" not in schema


def test_nothing_is_free_form_but_the_value_in_a_json_patch(committed):
    schemas = committed()["components"]["schemas"]
    assert [name for name, schema in schemas.items() if vague(schema)] == ["PatchOperation"]
    assert [name for name, field in schemas["PatchOperation"]["properties"].items() if vague(field)] == ["value"]
    assert [node for node in nodes(committed()["paths"]) if "schema" in node and vague(node["schema"])] == []
    assert vague({"type": "object", "properties": {"extra": {"type": "array", "items": {"type": "object"}}}})


def test_every_refusal_is_a_listed_code(committed):
    def leaves(base):
        for refusal in base.__subclasses__():
            yield from leaves(refusal) if refusal.__subclasses__() else [refusal]

    listed = Counter((code["code"], code["status"]) for code in committed()["x-error-codes"])
    raised = (*leaves(Refusal), Unavailable)  # It has a subclass, and is raised itself too.
    assert listed == Counter((each.code, each.status) for each in raised if each.__module__.startswith("tablelog"))


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_replies_to_a_command_name_each_code_that_it_can_meet(committed, system):
    document = committed(system)
    responses = document["paths"][f"/v1/{system}/campaigns/{{id}}/commands"]["post"]["responses"]
    for refusal in vocabulary_of(SYSTEMS[system]).refusals:
        assert f"| `{refusal.code}` |" in resolved(document, responses[str(refusal.status)])["description"]


def test_two_types_of_one_name_are_refused_rather_than_mixed_up():
    with pytest.raises(ValueError, match="both called MuView"):
        add_component({"MuView": {"type": "object"}}, "MuView", {"type": "string"})


class Follower:
    """A client that knows nothing but the document's examples and links."""

    def __init__(self, server, document):
        self.http = server.http
        self.operations = {each["operationId"]: (method, path, each) for method, path, each in operations(document)}

    def call(self, name, values, body=None):
        method, path, operation = self.operations[name]
        if body is None and "requestBody" in operation:
            examples = operation["requestBody"]["content"]["application/json"]["examples"]
            body = examples.get("roll-dice", next(iter(examples.values())))["value"]
        query = {
            each["name"]: values[each["name"]]
            for each in operation["parameters"]
            if each["in"] == "query" and each["name"] in values
        }
        headers = {"Authorization": values["header.Authorization"]}
        with self.http.stream(method, path.format_map(values), params=query, json=body, headers=headers) as response:
            assert response.is_success, (name, response.read())
            is_json = response.headers.get("content-type") == "application/json"
            return response.json() if is_json and response.read() else None

    def links(self, name):
        return next(iter(self.operations[name][2]["responses"].values())).get("links", {})

    def follow(self, link, sent, reply):
        def value(expression):
            if isinstance(expression, dict):
                return {name: value(each) for name, each in expression.items()}
            if expression.startswith("$request.path."):
                return sent[expression.removeprefix("$request.path.")]
            if not expression.startswith("$"):
                return re.sub(r"\{(.*)\}", lambda inner: value(inner[1]), expression)
            found = reply
            for step in expression.removeprefix("$response.body#/").split("/"):
                found = found[int(step) if step.isdigit() else step]
            return found

        values = {"header.Authorization": sent["header.Authorization"]}
        values |= {name: value(expression) for name, expression in link["parameters"].items()}
        return values, self.call(
            link["operationId"], values, value(link["requestBody"]) if "requestBody" in link else None
        )


@pytest.mark.parametrize("system", SYSTEMS)
def test_links_lead_from_create_to_every_route_of_a_campaign_and_each_works(sqlite_server, committed, system):
    follower, create = Follower(sqlite_server, committed(system)), f"{system.replace('-', '_')}_create_campaign"
    first = follower.links(create)
    second = [onward for link in first.values() for onward in follower.links(link["operationId"]).values()]
    assert {link["operationId"] for link in (*first.values(), *second)} == {
        name for name, (_, path, _) in follower.operations.items() if "{id}" in path and "{character}" not in path
    }
    seats = [{"name": "Ada", "role": "player"}, {"name": "Keeper", "role": "gm"}]
    for link in first.values():
        for onward in follower.links(link["operationId"]).values() or [None]:
            anyone = {"header.Authorization": "Bearer none"}
            sent, reply = follower.follow(
                link, anyone, follower.call(create, anyone, {"name": "Linked", "seats": seats})
            )
            if onward:
                follower.follow(onward, sent, reply)


def test_the_link_to_the_next_page_of_campaigns_works(start_server, sqlite_url, committed):
    server = start_server(sqlite_url, api_key="a key for the list's pages")
    ids = sorted(server.create().id for _ in range(2))
    follower, key = Follower(server, committed()), {"header.Authorization": bearer(server.api_key)["Authorization"]}
    page = ok(server.http.get("/v1/campaigns?limit=1", headers=bearer(server.api_key)))
    _, rest = follower.follow(follower.links("list_campaigns")["list_campaigns"], key, page)
    assert [campaign["id"] for campaign in page["campaigns"] + rest["campaigns"]] == ids
