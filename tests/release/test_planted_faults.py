"""The comparisons with the release fail when they should, and pass over what may be added."""

import msgspec
import pytest
from msgspec import inspect as types

from tablelog_domain.kernel.chance import Chance
from tablelog_domain.kernel.values import type_of
from tablelog_domain.systems import SYSTEMS
from tests.release import recordings
from tests.release.replaying import StoredGame, deciding_failures, folding_failures
from tests.release.shapes import ReleasedFields, shape_of


def short_game():
    game = recordings.load("erzulie").games[0]
    return [StoredGame("erzulie", msgspec.structs.replace(game, entries=game.entries[:150]))]


@pytest.fixture
def loaded_dice(monkeypatch):
    fair = Chance.roll
    monkeypatch.setattr(Chance, "roll", lambda chance, sides: fair(chance, sides) % sides + 1)


def test_a_changed_reducer_fails_folding_at_its_event(monkeypatch):
    created = next(event for event in SYSTEMS["erzulie"].events if type_of(event) == "character-created")
    released = created.apply

    def misspelt(event, game):
        return released(msgspec.json.decode(msgspec.json.encode(event).replace(name, b'"Nobody"'), type=created), game)

    (game,) = short_game()
    entry, event = next((e, x.data) for e in game.log for x in e.events if isinstance(x.data, created))
    name = msgspec.json.encode(next(name for _, name in event.named()))
    monkeypatch.setattr(created, "apply", misspelt)
    (failure,) = folding_failures(short_game())
    assert failure.startswith(f"erzulie, game conformance-1, version {entry.version}: {entry.seat} sent {{")
    assert '"type":"character-created"' in failure


@pytest.mark.usefixtures("loaded_dice")
def test_a_changed_rule_fails_deciding_and_not_folding():
    games = short_game()
    assert folding_failures(games) == []
    where, what, release, today = deciding_failures(games, ())[0].splitlines()
    assert where.startswith("erzulie, game conformance-1, version ")
    assert what.startswith("event ")
    assert release.removeprefix("  release: ") != today.removeprefix("  today:   ")


def dice_show_one_more(before, command, entry):
    """The dice are loaded."""
    return bool(entry.draws)


@pytest.mark.usefixtures("loaded_dice")
def test_a_listed_correction_excuses_the_decisions_that_it_names():
    assert deciding_failures(short_game(), [dice_show_one_more]) == []


def test_a_correction_that_excuses_nothing_fails():
    failures = deciding_failures(short_game(), [dice_show_one_more])
    assert failures == ["the correction dice_show_one_more excuses nothing"]


class Sword(msgspec.Struct, tag="sword"):
    edge: int


class Bow(msgspec.Struct, tag="bow"):
    label: str
    reach: int


class Hero(msgspec.Struct):
    arms: list[Sword | Bow | None]


def test_a_digest_covers_the_released_fields_and_no_others():
    digest = ReleasedFields(shape_of(types.type_info(Hero))).digest
    sword, bow = {"type": "sword", "edge": 1}, {"type": "bow", "label": "Bow", "reach": 9}
    released = digest({"arms": [sword, bow, None]})
    assert digest({"age": 30, "arms": [sword | {"reach": 1}, bow | {"label": "Longbow"}, None]}) == released
    assert digest({"arms": [sword | {"edge": 2}, bow, None]}) != released
    assert digest({"arms": [bow, sword, None]}) != released
    with pytest.raises(msgspec.ValidationError, match="missing required field `edge`"):
        digest({"arms": [{"type": "sword"}, bow, None]})
