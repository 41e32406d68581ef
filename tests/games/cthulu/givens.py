"""Positions to start a test from, as the events that lead to them."""

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.model.characters import Character, Drives, Hero, Stats
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.terms import GM, SHARED, audience_of
from tablelog_domain.games.cthulu.rules.actions import Act, PlayCard
from tablelog_domain.games.cthulu.rules.creation.characters import CharacterCreated
from tablelog_domain.games.cthulu.rules.free_play import FreePlayStarted
from tablelog_domain.games.cthulu.rules.gm.npcs import CharactersEntered, NpcRevealed
from tablelog_domain.games.cthulu.rules.hands import CardsDrawn, CardSealed, CardsReceived, HandOpened
from tablelog_domain.games.cthulu.rules.initiative import InitiativeSettled
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.games.cthulu.rules.rounds import RoundStarted
from tablelog_domain.games.cthulu.rules.scenes import SceneStarted
from tablelog_domain.games.cthulu.rules.sessions import SessionStarted
from tablelog_domain.testing import ADA, BRAM, KEEPER, Spec

OBED, VERA, GHOUL = "obed", "vera", "ghoul"
# With a stat of 0 nothing is drawn, so a test's hands stay as it dealt them.
NO_STATS = Stats(0, 0, 0, 0, 0)


def hero(name, seat, *powers, stats=NO_STATS, essence="deep-one", corruption=1, conditions=(), **tracks):
    sheet = Hero(essence, "Sailor", Drives(adrenaline=1, revenge=2), corruption, **tracks)
    return Character(name, name.capitalize(), seat, stats, powers, sheet, conditions=conditions)


def enemy(name, *powers, stats=NO_STATS, **more):
    return Character(name, name.capitalize(), None, stats, powers, **more)


def drew(hand, cards):
    cards = tuple(cards.split())
    return [CardsDrawn(hand, len(cards)), CardsReceived(hand, cards).shown_to(audience_of(hand))] if cards else []


def sealed(hand, character, card):
    return CardSealed(hand, character, card).shown_to(audience_of(hand))


def session(*cast, ada="2C 3C 4C", bram="2D 3D 4D", gm="2H 3H 4H 5H 6H", **options):
    """Obed (Ada's), Vera (Bram's) and a ghoul, unless `cast` has others of those names, and the hands given."""
    characters = {c.id: c for c in (hero(OBED, ADA), hero(VERA, BRAM), enemy(GHOUL), *cast)}
    table = Spec(RULESET, Options(**options))
    table.given([(CharacterCreated if c.hero else NpcRevealed)(c) for c in characters.values()])
    table.given(SessionStarted(1, ""))
    for hand, cards in ((GM, gm), (ADA, ada), (BRAM, bram)):
        table.given(HandOpened(hand, SHARED if options.get("shared_deck") else hand), drew(hand, cards))
    return table


def round_begun(*cast, **hands_and_options):
    table = session(*cast, **hands_and_options)
    return table.given(SceneStarted("The quay"), CharactersEntered(tuple(table.game.characters)), RoundStarted(1, "p"))


def open_floor(*cast, **hands_and_options):
    return round_begun(*cast, **hands_and_options).given(InitiativeSettled("p", ()))


def in_free_play(*cast, **hands_and_options):
    table = session(*cast, **hands_and_options)
    return table.given(SceneStarted("The quay"), CharactersEntered(tuple(table.game.characters)), FreePlayStarted())


def lead(table, seat, character, card, stat="forceful", **approach):
    table.play(seat, Act(table.prompt, character, stat, **approach))
    return table.play(seat, PlayCard(table.prompt, card))


def all_pass(table):
    prompt = table.prompt
    while table.prompts and table.prompt == prompt:
        table.play(table.prompts[0].seats[0], Pass(prompt))
    return table


def win(table, seat, character, card, **approach):
    """Play a card that nobody opposes."""
    lead(table, seat, character, card, **approach)
    return all_pass(table) if table.view(KEEPER).phase == "reacting" else table


def cards_drawn(table):
    return sum(event.count for event in table.events(CardsDrawn))
