"""A program written against a release keeps working: the contract may only grow from its stored baseline."""

import json

import pytest

from tablelog_domain.systems import SYSTEMS
from tablelog_service.contract.document import published
from tests.contract.breaks import breaks
from tests.contract.outline import REF, as_text, from_text, outline
from tests.contract.regenerate import BASELINE
from tests.release.files import released_text

CAMPAIGN = "/v1/cthulu/campaigns/{id}"
TEXT = {"type": "string"}
NULL = {"type": "null"}


def test_the_contract_breaks_nothing_in_the_baseline_and_the_baseline_has_all_of_it():
    current, stored = outline(json.loads(published(SYSTEMS))), BASELINE.read_text("utf-8")
    assert breaks(from_text(stored), current) == []
    # Or what was added today could be taken away tomorrow, unnoticed.
    assert set(as_text(current).splitlines()) - set(stored.splitlines()) == set(), "Run `make openapi`."
    assert from_text(stored).items() == current.items(), "Run `make openapi`."


def test_the_contract_breaks_nothing_in_the_first_releases_own_baseline():
    """`make openapi` can be told to accept a break, and this cannot."""
    assert breaks(from_text(released_text("openapi/baseline.txt")), outline(json.loads(published(SYSTEMS)))) == []


def lines_by_section(baseline):
    section = None
    for line in baseline.splitlines()[1:]:
        section = section if line.startswith(" ") else line.partition(" ")[2]
        yield section, line


def test_the_baseline_keeps_every_line_of_the_first_releases():
    released = set(lines_by_section(released_text("openapi/baseline.txt")))
    assert len(released) > 5_000
    assert released - set(lines_by_section(BASELINE.read_text("utf-8"))) == set()


def test_a_field_that_widens_keeps_its_line_and_is_held_to_the_wider_one():
    stored, wider = "reply Suit\n values: enum(hearts)\n", from_text("both Suit\n values: enum(hearts spades)\n")
    written = as_text(wider, stored)
    assert written.endswith("reply Suit\nboth Suit\n values: enum(hearts)\n values: enum(hearts spades)\n")
    assert (from_text(written), as_text(wider, written)) == (wider, written)


class Edit:
    """A copy of the document, with short ways to change it."""

    def __init__(self, text):
        self.document = json.loads(text)
        self.paths = self.document["paths"]
        self.schemas = self.document["components"]["schemas"]
        self.codes = self.document["x-error-codes"]

    def route(self, path="", method="get"):
        return self.paths[CAMPAIGN + path][method]

    def parameter(self, path, name):
        return next(each for each in self.route(path)["parameters"] if each["name"] == name)

    def code(self, name):
        return next(code for code in self.codes if code["code"] == name)

    def fields(self, name):
        return self.schemas[name]["properties"]

    def field(self, name):
        return self.fields(name.partition(".")[0])[name.partition(".")[2]]

    def put(self, name, schema, required=None):
        owner, _, field = name.partition(".")
        self.fields(owner)[field] = schema
        if required is not None:
            self.require(name, required)

    def require(self, name, required=True):
        owner, _, field = name.partition(".")
        others = [other for other in self.schemas[owner]["required"] if other != field]
        self.schemas[owner]["required"] = others + [field] * required

    def drop_member(self, union, tag):
        reference = self.schemas[union]["discriminator"]["mapping"].pop(tag)
        self.schemas[union]["oneOf"].remove({"$ref": reference})

    def add_member(self, union, tag):
        self.schemas["New"] = {"type": "object", "properties": {"type": {"enum": [tag]}}, "required": ["type"]}
        self.schemas[union]["discriminator"]["mapping"][tag] = f"{REF}New"
        self.schemas[union]["oneOf"].append({"$ref": f"{REF}New"})

    def add_parameter(self, required):
        parameter = {"name": "since", "in": "query", "description": "", "schema": TEXT, "required": required}
        self.route("/stats")["parameters"].append(parameter)


# fmt: off
BREAKS = [
    ("cthulu_get_stats is gone", lambda e: e.paths.pop(CAMPAIGN + "/stats")),
    ("cthulu_delete_campaign is gone", lambda e: e.paths[CAMPAIGN].pop("delete")),
    ("cthulu_get_stats: route took GET", lambda e: e.paths.update({"/stats": e.paths.pop(CAMPAIGN + "/stats")})),
    ("cthulu_get_view is gone", lambda e: e.route().update(operationId="cthulu_view")),
    ("200 application/json is gone",
     lambda e: e.route()["responses"].update({"202": e.route()["responses"].pop("200")})),
    ("200 ETag is gone", lambda e: e.route()["responses"]["200"]["headers"].pop("ETag")),
    ("200 text/html is gone", lambda e: e.route("/chronicle")["responses"]["200"]["content"].pop("text/html")),
    ("was Stats, and is now Audit",
     lambda e: e.route("/stats")["responses"].update({"200": e.route("/audit")["responses"]["200"]})),
    ("credentials lost queryToken", lambda e: e.route("/stream").update(security=[{"bearer": []}])),
    ("credentials lost none", lambda e: e.paths["/v1/systems"]["get"].update(security=[{"bearer": []}])),
    ("callers lost seat", lambda e: e.route("/audit").update({"x-callers": ["owner"]})),

    ("query wait is gone", lambda e: e.route("/entries")["parameters"].remove(e.parameter("/entries", "wait"))),
    ("query limit took integer(1..1000)", lambda e: e.parameter("/entries", "limit")["schema"].update(maximum=500)),
    ("query limit no longer defaults to 100",
     lambda e: e.parameter("/entries", "limit").update(description="Default: `50`.")),
    ("query after is now required", lambda e: e.parameter("/entries", "after").update(required=True)),
    ("query include[] lost view",
     lambda e: e.parameter("/stream", "include")["schema"]["items"]["enum"].remove("view")),
    ("query since is new and required", lambda e: e.add_parameter(required=True)),
    ("application/json is new and required",
     lambda e: e.route("/close", "post").update(requestBody=e.route("/shares", "post")["requestBody"])),
    ("application/json is now required", lambda e: e.route("/forks", "post")["requestBody"].update(required=True)),

    ("metadata took object(..32)", lambda e: e.field("CampaignChange.metadata")["anyOf"][0].update(maxProperties=8)),
    ("metadata keys{} took string(1..64)",
     lambda e: e.field("CampaignChange.metadata")["anyOf"][0]["propertyNames"].update(maxLength=8)),

    ("CthuluCommand: say is gone", lambda e: e.drop_member("CthuluCommand", "say")),
    ("CthuluEvent: said is gone", lambda e: e.drop_member("CthuluEvent", "said")),
    ("Say: type lost say", lambda e: e.field("Say.type").update(enum=["speak"])),
    ("Said: type lost said", lambda e: e.field("Said.type").update(enum=["spoke"])),
    ("inputs{} lost FormInput",
     lambda e: e.field("CthuluAction.inputs")["additionalProperties"]["oneOf"].remove({"$ref": f"{REF}FormInput"})),
    ("cthulu errors: stale is gone", lambda e: e.codes.remove(e.code("stale"))),
    ("cthulu errors: stale was 409, and is now 410", lambda e: e.code("stale").update(status=410)),

    ("TableView: ended is gone", lambda e: e.fields("TableView").pop("ended")),
    ("DiceRolled: total is gone", lambda e: e.fields("DiceRolled").pop("total")),
    ("DiceRolled: total was integer, and is now string", lambda e: e.put("DiceRolled.total", TEXT)),
    ("Said: text was string, and is now null | string", lambda e: e.put("Said.text", {"anyOf": [TEXT, NULL]})),
    ("Said: text may now be missing", lambda e: e.require("Said.text", False)),
    ("TableView: seats[] was Seat, and is now string", lambda e: e.field("TableView.seats").update(items=TEXT)),
    ("time was date-time, and is now string", lambda e: e.field("CthuluShownEntry.time").pop("format")),
    ("ActionKind: values lost open", lambda e: e.schemas["ActionKind"]["enum"].remove("open")),
    ("ActionKind: values was enum", lambda e: e.schemas["ActionKind"]["enum"].append(7)),

    ("Say: to is gone", lambda e: e.fields("Say").pop("to")),
    ("Say: to is now required", lambda e: e.require("Say.to")),
    ("Say: mood is new and required", lambda e: e.put("Say.mood", TEXT, required=True)),
    ("Say: text took string(1..8000), and now takes string(1..80)", lambda e: e.field("Say.text").update(maxLength=80)),
    ("Say: text took string(1..8000), and now takes string(2..", lambda e: e.field("Say.text").update(minLength=2)),
    ("Say: text took string(1..8000), and now takes string(1..8000)~",
     lambda e: e.field("Say.text").update(pattern="^a")),
    ("Say: to took array(1..128)", lambda e: e.field("Say.to")["anyOf"][0].update(maxItems=8)),
    ("Say: to[] took string(1..64)", lambda e: e.field("Say.to")["anyOf"][0]["items"].update(maxLength=8)),
    ("Say: to took null", lambda e: e.field("Say.to")["anyOf"].remove(NULL)),
    ("Rewind: to took integer(1..", lambda e: e.field("Rewind.to").update(minimum=2)),
    ("SeatChange: name took string", lambda e: e.put("SeatChange.name", {"type": "integer"})),
    ("SeatChange: name took string", lambda e: e.put("SeatChange.name", {"enum": ["Ada"]})),
    ("Visibility: values lost blind", lambda e: e.schemas["Visibility"]["enum"].remove("blind")),
    ('visibility no longer defaults to "public"',
     lambda e: e.field("RollDice.visibility").update(description='Default: `"blind"`.')),
]
ADDITIONS = {
    "a route": lambda e: e.paths.update({"/v1/news": {"get": e.route("/stats") | {"operationId": "news"}}}),
    "an optional parameter": lambda e: e.add_parameter(required=False),
    "a media type for a body":
        lambda e: e.route("/commands", "post")["requestBody"]["content"].update({"text/plain": {"schema": TEXT}}),
    "a command": lambda e: e.add_member("CthuluCommand", "howl"),
    "an event": lambda e: e.add_member("CthuluEvent", "moon-rose"),
    "a code": lambda e: e.codes.append({"code": "too-loud", "status": 409}),
    "a field in a reply": lambda e: e.put("Said.mood", TEXT, required=True),
    "an optional field in a command": lambda e: e.put("Say.moods", {"type": "array", "items": TEXT}),
    "an enum value": lambda e: e.schemas["Visibility"]["enum"].append("sealed"),
    "a wider bound": lambda e: e.field("Say.text").update(maxLength=9_000),
    "a dropped pattern": lambda e: e.field("NewSeat.name").pop("pattern"),
    "a field that need not be sent": lambda e: e.require("RollDice.dice", False),
    "a reply that is never null": lambda e: e.put("CampaignList.next", TEXT),
    "new words": lambda e: e.field("Said.text").update(description="What was said."),
}
# fmt: on


@pytest.fixture(scope="module")
def breaks_after():
    text = published(SYSTEMS, "cthulu")
    baseline = from_text(as_text(outline(json.loads(text))))

    def after(change):
        change(edit := Edit(text))
        return breaks(baseline, outline(edit.document))

    return after


@pytest.mark.parametrize(("expected", "change"), BREAKS, ids=[expected for expected, _ in BREAKS])
def test_each_kind_of_break_is_caught(breaks_after, expected, change):
    found = breaks_after(change)
    assert any(expected in fault for fault in found), found


@pytest.mark.parametrize("change", ADDITIONS.values(), ids=ADDITIONS)
def test_an_addition_is_no_break(breaks_after, change):
    assert breaks_after(change) == []


def test_a_constraint_that_the_outline_does_not_know_is_not_passed_over(breaks_after):
    with pytest.raises(ValueError, match="multipleOf"):
        breaks_after(lambda e: e.field("Rewind.to").update(multipleOf=2))
