"""A contest from its opening to its result. Any number are open at once, and none waits for another."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.songs import song_name
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.pending import Contest, ContestKind, Stake, Total
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import UNSEEN, ContestId, Realm, Side, Weapon
from tablelog_domain.games.in_nomine.rules.mechanics.essence import refund
from tablelog_domain.games.in_nomine.rules.mechanics.limits import set_limit
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, private_id, quoting
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.odds import Distribution, Sample
from tablelog_domain.kernel.prose import Names, capitalised
from tablelog_domain.kernel.refusals import TooMany
from tablelog_domain.kernel.seats import PrivateAudience
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, SeatId, put, without

MAX_CONTESTS = 8
"""How many one character may have opened at a time."""
PRESENCE = "the unseen presence"
COIN = Distribution("coin", (("won", 1), ("lost", 1)))
_POWERS: dict[ContestKind, str] = {
    "resonance": "a demon's resonance",
    "attunement": "an Attunement",
    "possession": "a possession",
}
_WEAPONS = {
    "unarmed": "bare-handed",
    "large-weapon": "with a large weapon",
    "small-weapon": "with a small weapon",
    "ranged-weapon": "with a ranged weapon",
    "thrown": "with something thrown",
}


def weapon_words(weapon: Weapon, name: str) -> str:
    return f"with {name.strip()}" if name.strip() else _WEAPONS[weapon]


def power_name(contest: Contest) -> str:
    return song_name(contest.song) if contest.song else _POWERS[contest.kind]


def headline(contest: Contest, actor: str | None, target: str) -> str:
    """With no actor it does not say "someone", because the actor's own player reads it too."""
    if contest.weapon:
        attack = f"{actor} attacks {target}" if actor else f"{capitalised(target)} is attacked from nowhere"
        return f"{attack} {weapon_words(contest.weapon, contest.weapon_name)}"
    if contest.kind == "task":
        return f"{actor} challenges {target}" if actor else f"{target} is challenged from nowhere"
    return (
        f"{actor} turns {power_name(contest)} on {target}" if actor else f"{target} must resist {power_name(contest)}"
    )


class PresenceAttacked(CharacterEvent, AnonymousEvent, tag="presence-attacked"):
    """The `unseen` of the attack that follows is this character. Only its player and the GMs see this."""

    contest: ContestId

    def apply(self, game: Game) -> Game:
        return replace(game, presences=put(game.presences, self.contest, self.character))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is sensed, though not seen."


class ContestOpened(AnonymousEvent, tag="contest-opened"):
    """A contest opens, and its target is asked to reply. Its two parties and the GMs see this."""

    contest: Contest

    def apply(self, game: Game) -> Game:
        return replace(game, contests=put(game.contests, self.contest.id, self.contest))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((UNSEEN, PRESENCE),) if self.contest.target == UNSEEN else ()

    def describe(self, names: Names) -> str:
        contest = self.contest
        opening = headline(contest, contest.actor and names[contest.actor], names[contest.target])
        bid = f" ({contest.actor_bid} of it Essence)" if contest.actor_bid else ""
        against = f"{contest.resisted_with.capitalize()} Forces"
        return quoting(f"{opening}, at {contest.actor_total}{bid} against {against}", contest.intent)


class ContestStaked(AddressedEvent, tag="contest-staked"):
    """What the actor has at stake in a contest. Its target does not see this."""

    bookkeeping = True

    stake: Stake

    def apply(self, game: Game) -> Game:
        return replace(game, stakes=put(game.stakes, self.stake.contest, self.stake))

    def describe(self, names: Names) -> str:
        return quoting(f"{names[self.stake.character]} awaits the outcome", self.stake.text)


class BidMade(AnonymousEvent, tag="bid-made"):
    """One side of a contest raises its total with Essence, or stands on it and so ends the bidding."""

    contest: ContestId
    side: Side
    character: CharacterId | None
    """Who bids, or null where the other side may not know."""
    essence: int
    """How much more it bids. 0 is a refusal."""
    total: Total
    prompt: PromptId | None
    """The prompt for the other side's reply, or null if the bidding is over."""

    def apply(self, game: Game) -> Game:
        contest = game.contests[self.contest]
        if self.side == "actor":
            contest = replace(contest, actor_total=self.total, actor_bid=contest.actor_bid + self.essence)
        else:
            contest = replace(contest, target_total=self.total, target_bid=contest.target_bid + self.essence)
        awaiting = None if self.prompt is None else "target" if self.side == "actor" else "actor"
        contest = replace(contest, awaiting=awaiting, prompt=self.prompt or contest.prompt)
        return replace(game, contests=put(game.contests, self.contest, contest))

    def describe(self, names: Names) -> str:
        if self.character is None:
            change = f"rises by {self.essence} Essence, to" if self.essence else "stands at"
            return f"The total to beat {change} {self.total}."
        deed = f"bids {self.essence} Essence, for" if self.essence else "stands on"
        return capitalised(f"{names[self.character]} {deed} a total of {self.total}.")


class Closing(AnonymousEvent):
    """An event that ends a contest."""

    contest: ContestId
    actor: CharacterId | None
    """Who acted, or null where the target may not know."""
    target: CharacterId

    def apply(self, game: Game) -> Game:
        game = replace(game, contests=without(game.contests, self.contest), stakes=without(game.stakes, self.contest))
        if game.presences or game.limits:
            return replace(
                game, presences=without(game.presences, self.contest), limits=without(game.limits, self.contest)
            )
        return game


class ContestSettled(Closing, tag="contest-settled"):
    """A contest other than an attack has its result. All Essence bid in it is lost."""

    actor_total: Total
    target_total: Total
    winner: Side | None
    """Null for a stand-off."""

    def describe(self, names: Names) -> str:
        target, score = names[self.target], f"{self.actor_total} to {self.target_total}"
        if self.winner is None:
            return f"The contest with {target} is locked at {self.actor_total}, and neither side gives way."
        if self.winner == "actor":
            return (
                f"{names[self.actor]} overcomes {target}, {score}." if self.actor else f"{target} is overcome, {score}."
            )
        return f"{target} holds firm, {self.target_total} to {self.actor_total}."


class ContestCancelled(Closing, tag="contest-cancelled"):
    """A contest ends with no result: a GM calls it off, or one party gets away."""

    escaped: bool = False
    """Whether one party gets away, so that the bids are lost. False in entries written before this was recorded."""

    def describe(self, names: Names) -> str:
        between = f"between {names[self.actor]} and" if self.actor else "with"
        contest = f"contest {between} {names[self.target]}"
        return f"An escape ends the {contest}." if self.escaped else f"The {contest} is off."


class ActedUnseen(CharacterEvent, tag="acted-unseen"):
    """An invisible character attacks or challenges someone, who is not told its name."""

    target: CharacterId

    def describe(self, names: Names) -> str:
        return f"Unseen, {names[self.character]} moves against {names[self.target]}."


class PowerSettled(CharacterEvent, AnonymousEvent, tag="power-settled"):
    """What `contest-settled` means for the user of a Song, resonance or Attunement. Its target does not see this."""

    target: CharacterId
    power: str
    """The Song or Attunement by name, or `resonance`."""
    won: bool
    """Whether it works."""

    def describe(self, names: Names) -> str:
        result = "takes hold of" if self.won else "has no hold on"
        return f"{names[self.character]}'s {self.power} {result} {names[self.target]}."


class CoinFlipped(AnonymousEvent, tag="coin-flipped"):
    """A coin settles a tie."""

    character: CharacterId
    """Whom it is flipped for: the side that resists."""
    seat: SeatId | None
    """That character's player, or null for the GMs."""
    won: bool
    """Whether it falls their way."""

    def describe(self, names: Names) -> str:
        return f"It is a tie, and the coin falls {'for' if self.won else 'against'} {names[self.character]}."

    def samples(self) -> tuple[Sample]:
        return (Sample(self.seat, COIN, "won" if self.won else "lost"),)


def flip(turn: Turn[Game], character: str) -> CoinFlipped:
    return CoinFlipped(character, turn.game.characters[character].seat, turn.chance.roll(2) == 1)


def parties(game: Game, contest: Contest) -> PrivateAudience:
    return game.players_of(game.stakes[contest.id].character, game.target_of(contest))


def require_room_for_contest(game: Game, person: Person) -> None:
    if sum(stake.character == person.id for stake in game.stakes.values()) >= MAX_CONTESTS:
        raise TooMany(f"{person.name} has {MAX_CONTESTS} contests open. Finish one first.")


def open_contest(
    turn: Turn[Game],
    kind: ContestKind,
    stake: Stake,
    target: str,
    resisted_with: Realm,
    total: int,
    up_to: int | None = None,
    target_unseen: bool = False,
    **terms: Any,
) -> Events:
    """Open a contest over a stake, whose own `contest` is filled in here."""
    game, actor, called = turn.game, stake.character, UNSEEN if target_unseen else target
    named = actor if kind in ("task", "attack") and actor in game.seen else None
    ids = private_id(turn, "x", called), private_id(turn, "p", called)
    contest = Contest(*ids, kind, named, called, resisted_with, total, **terms)
    if target_unseen:
        yield PresenceAttacked(target, contest.id).shown_to(game.players_of(target))
    yield ContestOpened(contest).shown_to(game.players_of(actor, target))
    yield ContestStaked(replace(stake, contest=contest.id)).shown_to(game.players_of(actor))
    yield from set_limit(turn.game, contest, "actor", up_to)
    if kind in ("task", "attack") and not named:
        yield ActedUnseen(actor, called).shown_to(game.players_of(actor))


def new_stake(character: str, **secrets: Any) -> Stake:
    return Stake("", character, **secrets)


def call_off(turn: Turn[Game], contest: Contest, refunded: bool) -> Events:
    actor, target = turn.game.stakes[contest.id].character, turn.game.target_of(contest)
    yield ContestCancelled(contest.id, contest.actor, contest.target, not refunded).shown_to(
        parties(turn.game, contest)
    )
    if refunded:
        yield from refund(turn.game.person(actor), contest.actor_bid)
        yield from refund(turn.game.person(target), contest.target_bid)
