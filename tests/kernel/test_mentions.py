from typing import Annotated

from msgspec import Meta

from tablelog_domain.kernel.mentions import characters_in
from tablelog_domain.kernel.values import CharacterId, SeatId, Text, Value


class Blow(Value):
    target: CharacterId | None
    follow_up: "Blow | None" = None


class Brawl(Value):
    starter: Annotated[CharacterId, Meta(description="Described afresh.")]
    seat: SeatId
    shout: Text
    blows: tuple[Blow | int, ...]
    taunts: dict[CharacterId, Text]
    pairs: list[tuple[Text, CharacterId]]
    onlookers: tuple[CharacterId, ...] | None


def test_every_character_id_is_found_and_no_text_that_looks_like_one():
    brawl = Brawl("a", "c1-1", "c1-1", (Blow("b", Blow(None, Blow("c"))), 7), {"d": "c1-1"}, [("c1-1", "e")], ("f",))
    assert characters_in(brawl) == list("abcdef")
