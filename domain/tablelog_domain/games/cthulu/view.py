"""What one viewer knows of the game."""

from typing import Literal

from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.games.cthulu.model.options import Options
from tablelog_domain.games.cthulu.model.state import Approach, Game, Narration, Play, Sealed
from tablelog_domain.games.cthulu.model.terms import DeckId, Difficulty, HandId, audience_of
from tablelog_domain.games.cthulu.rules.figures import weakest_first
from tablelog_domain.games.cthulu.rules.rounds import up_now
from tablelog_domain.kernel import ruleset
from tablelog_domain.kernel.cards import Card
from tablelog_domain.kernel.seats import Viewer
from tablelog_domain.kernel.values import CharacterId, Name, Note, Value

StepName = Literal["initiative", "acting", "playing", "reacting", "narrating", "reviewing", "ruling", "discarding"]
Phase = Literal["between-sessions", "between-scenes", "between-rounds", "free-play", StepName]


class HandView(Value):
    """A hand of cards."""

    id: HandId
    deck: DeckId
    size: int
    """How many cards it holds, face-down ones included."""
    limit: int
    """How many it returns to after each round."""
    cards: tuple[Card, ...] | None
    """Its cards from weakest to strongest, or null if this viewer may not see them."""
    sealed: tuple[Sealed, ...] | None
    """Those of its cards that are laid face down, or null if this viewer may not see them."""


class DeckView(Value):
    """A deck. Nobody sees its cards, and it has no order."""

    id: DeckId
    stock: int
    """How many cards are left to draw."""
    discards: int
    """How many wait for a reshuffle."""


class RoundView(Value):
    """The round under way."""

    claimants: tuple[CharacterId, ...]
    """Those who have laid a card for the initiative that is not yet shown."""
    order: tuple[CharacterId, ...]
    """Those who won the initiative, in turn."""
    up: tuple[CharacterId, ...]
    """Those whom play waits for, to claim the initiative or to act."""
    acted: tuple[CharacterId, ...]
    """Those who have used their action, or passed."""
    passing: tuple[HandId, ...]
    """The hands that will not oppose for the rest of the round."""


class SceneView(Value):
    """The scene under way."""

    title: Name
    cast: tuple[CharacterId, ...]
    """Who is in it."""
    rounds: int
    """How many rounds have begun."""


class ContestView(Value):
    """The action under way."""

    intent: Note
    approaches: tuple[Approach, ...]
    """The actor's, then each reaction's."""
    obstacle: Difficulty | None
    pile: tuple[Play, ...]
    """The cards that lie face up, oldest first."""
    leader: Play | None
    """The card to beat, or the winner."""
    committed: tuple[HandId, ...]
    """The hands that have laid a card face down against it."""
    passing: tuple[HandId, ...]
    """The hands that will not oppose for the rest of the action."""
    narration: Narration | None
    """A player's narration, until the GM upholds or vetoes it."""


class GameView(ruleset.GameView):
    """What one viewer knows of a game of Heroes of Cthulu."""

    steady = ("characters", "prepared")

    options: Options
    phase: Phase
    """Where play stands."""
    session: int
    """How many game sessions have begun."""
    characters: list[Character]
    """The heroes, and the enemies that the table has met."""
    prepared: list[Character]
    """The enemies that wait out of sight. Empty for all but the GMs."""
    hands: list[HandView]
    """Every hand, during a session."""
    decks: list[DeckView]
    """Every deck, during a session."""
    scene: SceneView | None
    round: RoundView | None
    contest: ContestView | None


def _phase(game: Game) -> Phase:
    if game.contest:
        return game.contest.stage
    if game.round:
        return "initiative" if game.round.initiative else "acting"
    if game.discarding:
        return "discarding"
    if game.in_free_play:
        return "free-play"
    return "between-rounds" if game.scene else "between-scenes" if game.in_session else "between-sessions"


def _hand(game: Game, name: str, viewer: Viewer) -> HandView:
    hand = game.hands[name]
    if viewer.sees(audience_of(name)):
        return HandView(name, hand.deck, hand.size, hand.limit, weakest_first(game, hand.cards), hand.sealed)
    return HandView(name, hand.deck, hand.size, hand.limit, None, None)


def _round(game: Game) -> RoundView | None:
    if (now := game.round) is None:
        return None
    up = () if game.contest else tuple([character.id for character in up_now(game)])
    return RoundView(now.initiative.claimants if now.initiative else (), now.order, up, now.acted, now.passing)


def _contest(game: Game) -> ContestView | None:
    if (now := game.contest) is None:
        return None
    return ContestView(
        now.intent, now.approaches, now.obstacle, now.pile, now.leader, now.committed, now.passing, now.narration
    )


def view(game: Game, viewer: Viewer) -> GameView:
    return GameView(
        options=game.options,
        phase=_phase(game),
        session=game.sessions,
        characters=list(game.characters.values()),
        prepared=list(game.prepared.values()) if viewer.sees_as_gm else [],
        hands=[_hand(game, name, viewer) for name in game.hands],
        decks=[DeckView(name, deck.stock_size, deck.discard_size) for name, deck in game.decks.items()],
        scene=SceneView(game.scene.title, game.scene.cast, game.scene.rounds) if game.scene else None,
        round=_round(game),
        contest=_contest(game),
    )
