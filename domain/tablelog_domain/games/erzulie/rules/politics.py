"""The vote of favour, which gives out the ranks for an hour and counts towards the score at dawn."""

from collections import Counter
from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.erzulie import legacy
from tablelog_domain.games.erzulie.data.ranks import RANKS
from tablelog_domain.games.erzulie.model.characters import Character
from tablelog_domain.games.erzulie.model.state import Ballot, FavourTally, Game, Vote
from tablelog_domain.games.erzulie.model.terms import HOURS, Rank
from tablelog_domain.games.erzulie.rules import endings, guards
from tablelog_domain.games.erzulie.rules.passing import Step
from tablelog_domain.games.erzulie.rules.traversing import rounds
from tablelog_domain.kernel.commands import PLAYERS_ONLY, Actions, Answer, Command
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate
from tablelog_domain.kernel.prose import Names, counted, listed
from tablelog_domain.kernel.refusals import BadTarget
from tablelog_domain.kernel.seats import only
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Value, minus, put


class VoteOpened(PublicEvent, tag="vote-opened"):
    """Each character has a token of favour to give. Any given in a vote that was still open are void."""

    bookkeeping = True

    open: bool
    """Whether votes are cast in turn and in public, not sealed until all are in."""

    def apply(self, game: Game) -> Game:
        return replace(game, ballot=Ballot(self.open), asked=None)

    def describe(self, names: Names) -> str:
        return f"The dead each have their favour to give, {'one by one' if self.open else 'in secret'}."


def open_vote(game: Game) -> Events:
    yield VoteOpened(game.options.open_voting)


class VoteCast(PublicEvent, tag="vote-cast"):
    """A character has voted."""

    retractable = True

    character: CharacterId
    target: CharacterId | None
    """For whom, or null if the vote is sealed."""

    def apply(self, game: Game) -> Game:
        ballot = replace(game.the_ballot, voted=(*game.the_ballot.voted, self.character))
        if self.target is None:
            return replace(game, ballot=ballot)
        return replace(game, ballot=replace(ballot, votes=put(ballot.votes, self.character, self.target)), asked=None)

    def is_bookkeeping(self) -> bool:
        return self.target is None

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} " + (f"favours {names[self.target]}." if self.target else "has voted.")


class VoteSealed(AddressedEvent, tag="vote-sealed"):
    """Whom a sealed vote is for. Only the voter's seat sees this."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    target: CharacterId

    def apply(self, game: Game) -> Game:
        ballot = game.the_ballot
        return replace(game, ballot=replace(ballot, votes=put(ballot.votes, self.character, self.target)))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} secretly favours {names[self.target]}."


class VotesCounted(PublicEvent, tag="votes-counted"):
    """All votes are in and are shown. Each character's favour is now the tokens that it was given."""

    votes: tuple[Vote, ...]
    chip: CharacterId | None
    """Who gets the Gravedigger's token, by lot. Null at dawn, when only the players vote."""
    tallies: tuple[FavourTally, ...] | None = None
    """Each character's favour now. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        for tally in legacy.tallies(game, self.votes, self.chip) if self.tallies is None else self.tallies:
            game = game.with_character(tally.character, favour=tally.favour)
        return replace(game, ballot=None)

    def describe(self, names: Names) -> str:
        gifts = [f"{names[vote.character]} favours {names[vote.target]}" for vote in self.votes]
        gifts += [f"the Gravedigger's chip falls to {names[self.chip]}"] if self.chip else []
        return f"The favour is counted: {'; '.join(gifts)}." if gifts else "Nobody is left to give favour."


class Promotion(Value):
    """A rank above pawn, for one hour."""

    character: CharacterId
    rank: Rank
    bonus_successes: int = 0
    """A Queen's successes, to spend in any vignettes of the hour."""
    by_lot: bool = False
    """Whether another had as much favour, so that chance decided."""

    def in_words(self, names: Names) -> str:
        return names[self.character] + " (by lot)" * self.by_lot


class RanksAssigned(PublicEvent, tag="ranks-assigned"):
    """The most favoured leads as houngan, and the next serve as hounsis. Everyone else is a pawn."""

    houngan: Promotion
    hounsis: tuple[Promotion, ...]
    demoted: tuple[CharacterId, ...] | None = None
    """Who had a rank, and is a pawn again. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        for character in legacy.everyone(game) if self.demoted is None else self.demoted:
            game = game.with_character(character, rank="pawn", bonus_successes=0)
        for risen in (self.houngan, *self.hounsis):
            game = game.with_character(risen.character, rank=risen.rank, bonus_successes=risen.bonus_successes)
        return game

    def describe(self, names: Names) -> str:
        leader, bonus = self.houngan, self.houngan.bonus_successes
        text = f"{leader.in_words(names)} is houngan, and walks as the {RANKS[leader.rank].name}"
        text += f" with {counted(bonus, 'success', 'successes')} in hand" if bonus else ""
        served = listed(f"{each.in_words(names)} as {RANKS[each.rank].name}" for each in self.hounsis)
        return f"{text}, attended by {served}." if served else f"{text}."


def most_hounsis(players: int) -> int:
    """There is always one. More may not outnumber the pawns."""
    return max(1, (players - 1) // 2)


def _most_favoured(turn: Turn[Game], among: Iterable[str]) -> str:
    return endings.best({character: (turn.game.characters[character].favour,) for character in among}, turn.chance)


def _is_tied(game: Game, chosen: Character, among: Iterable[str]) -> bool:
    return any(game.characters[other].favour == chosen.favour for other in among if other != chosen.id)


def _assign_ranks(turn: Turn[Game]) -> Events:
    cast = turn.game.characters
    houngan = cast[_most_favoured(turn, cast)]
    crown = RANKS["queen" if houngan.slip.sheet.gender == "female" else "king"].id
    hounsis: list[Promotion] = []
    left = minus(cast, houngan.id)
    while left and len(hounsis) < most_hounsis(len(cast)):
        chosen = cast[_most_favoured(turn, left)]
        hounsis.append(
            Promotion(chosen.id, RANKS[f"{crown}s-{chosen.reserved}"].id, 0, _is_tied(turn.game, chosen, left))
        )
        # A second or a third place must be earned with at least one token.
        left = tuple(character for character in left if character != chosen.id and cast[character].favour)
    ranked = [character.id for character in cast.values() if character.rank != "pawn"]
    demoted = minus(ranked, houngan.id, *[each.character for each in hounsis])
    bonus = houngan.favour if crown == "queen" else 0
    yield RanksAssigned(
        Promotion(houngan.id, crown, bonus, _is_tied(turn.game, houngan, cast)), tuple(hounsis), demoted
    )


class Voting(Step):
    """Each player gives a token of favour: all at once, or in an open vote from the last in turn order."""

    name, label = "voting", "Give your favour"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if ballot := game.ballot:
            cast = game.characters.values()
            voters = [c for c in cast if c.id not in ballot.voted] if len(cast) > 1 else []
            yield cls.for_characters(game, voters[-1:] if ballot.open else voters)

    def only_answer(self, at: Situation[Game]) -> Command | None:
        others = minus(at.game.characters, guards.own_character(at).id)
        return CastVote(self.prompt, others[0]) if len(others) == 1 else None

    def default(self, at: Situation[Game]) -> Command:
        return CastVote(self.prompt)

    def follow(self, turn: Turn[Game]) -> Events:
        game, given = turn.game, turn.game.the_ballot.votes
        votes = tuple(Vote(character, given[character]) for character in game.characters if character in given)
        chip = None if game.hours_passed == HOURS else turn.chance.pick(game.characters)
        tokens = Counter([chip, *(vote.target for vote in votes)])
        tallies = tuple([FavourTally(character, tokens[character]) for character in game.characters])
        yield VotesCounted(votes, chip, tallies)
        if game.hours_passed == HOURS:
            yield from endings.bless(turn)
        else:
            yield from _assign_ranks(turn)
            yield from rounds.start_round(turn.game, 1)


class CastVote(Answer, tag="cast-vote"):
    """Give your token of favour to another character."""

    senders = PLAYERS_ONLY
    answers = ("voting",)

    target: CharacterId | None = None
    """Who gets it. Leave it out to give it by lot."""

    def check(self, at: Situation[Game]) -> None:
        if self.target and guards.known(at, self.target).seat == at.seat.id:
            raise BadTarget("Your favour must go to someone else.")

    def decide(self, turn: Turn[Game]) -> Events:
        voter = guards.own_character(turn).id
        target = self.target or turn.chance.pick(minus(turn.game.characters, voter))
        if turn.game.the_ballot.open:
            yield VoteCast(voter, target)
        else:
            yield VoteCast(voter, None)
            yield VoteSealed(voter, target).shown_to(only(turn.seat.id))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Voting.answerable(at):
            others = minus(at.game.characters, guards.own_character(at).id)
            whom = choice("To", (*others, None), lambda other: at.name(other) if other else "Whoever chance picks")
            yield cls(step.prompt, others[0]).offer("Give your favour", target=deliberate(whom))
