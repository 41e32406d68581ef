"""Every example in the contract is sent to a real campaign, and accepted."""

import msgspec

from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.values import type_of
from tablelog_service.api.bodies import decode
from tablelog_service.api.webhooks import NewWebhook
from tablelog_service.contract.schemas import prefix_of
from tablelog_service.fuzz.validation import Schemas
from tablelog_service.hosting.hosts import AllowedHosts
from tablelog_service.hosting.webhooks import Webhooks
from tests.contract.moments import moment_for
from tests.contract.outline import REF, operations
from tests.store.conftest import store  # noqa: F401
from tests.support.client import bearer, ok


def examples_of(operation):
    content = operation.get("requestBody", {}).get("content", {}).get("application/json")
    return content and {name: example["value"] for name, example in content["examples"].items()}


def test_every_command_has_an_example_that_a_real_campaign_accepts(ruleset, committed, stage):
    document = committed(ruleset.id)
    examples = examples_of(document["paths"][f"/v1/{ruleset.id}/campaigns/{{id}}/commands"]["post"])
    assert set(examples) == set(map(type_of, vocabulary_of(ruleset).commands)), "Run `make openapi`."
    schemas = Schemas(document)
    for kind, command in examples.items():
        assert command["type"] == kind
        assert schemas.faults(f"{prefix_of(ruleset)}Command", command) == []
        moment = moment_for(ruleset, command)
        assert moment, f"No bots' game accepts {command} any more. Run `make openapi`."
        assert ok(stage.fork(moment).by_id(moment.seat).post(command))["entry"]["events"]


def test_each_commands_schema_shows_an_example_that_is_run_above(ruleset, committed):
    every = (
        examples_of(operation) or {} for _, path, operation in operations(committed()) if path.endswith("/commands")
    )
    run = [command for examples in every for command in examples.values()]
    schemas = committed(ruleset.id)["components"]["schemas"]
    for kind, reference in schemas[f"{prefix_of(ruleset)}Command"]["discriminator"]["mapping"].items():
        (example,) = schemas[reference.removeprefix(REF)]["examples"]
        assert example["type"] == kind
        assert example in run


def test_every_other_json_body_has_examples_that_are_accepted(ruleset, committed, sqlite_server):
    for method, path, operation in operations(committed(ruleset.id)):
        if (examples := examples_of(operation)) is not None and not path.endswith(("/commands", "/webhooks")):
            assert examples, path
            for body in examples.values():
                campaign = sqlite_server.create(ruleset.id)
                url = path.format(id=campaign.id, seat=campaign["Ada"].id)
                caller = campaign["Ada"] if operation["x-callers"] == ["seat"] else campaign.owner
                if path.endswith("/joins"):  # No example can hold a code that works.
                    body = body | {"code": ok(caller.request("POST", "/invitations"), 201)["code"]}
                reply = sqlite_server.http.request(method, url, json=body, headers=bearer(caller.token))
                assert reply.is_success, (path, body, reply.text)


def test_the_webhooks_example_is_accepted_where_its_host_is_listed(committed, store):  # noqa: F811
    """With no server, which would go on to call that host."""
    (body,) = examples_of(committed()["paths"]["/v1/webhooks"]["post"]).values()
    webhooks, sent = Webhooks(store, AllowedHosts("bot.example.com")), decode(msgspec.json.encode(body), NewWebhook)
    webhooks.create(sent.url, sent.types)
    assert [{"url": each.url, "types": each.types} for each in webhooks.all()] == [body]
