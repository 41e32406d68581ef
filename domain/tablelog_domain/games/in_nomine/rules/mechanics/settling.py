"""The results of contests: who wins, and what the actor wins."""

from collections.abc import Iterable
from typing import Self

from tablelog_domain.games.in_nomine.model.pending import Contest, Stake
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Side
from tablelog_domain.games.in_nomine.rules.combat.attacks import land_blows
from tablelog_domain.games.in_nomine.rules.creation.lending import steal
from tablelog_domain.games.in_nomine.rules.mechanics.contests import ContestSettled, PowerSettled, flip, parties
from tablelog_domain.games.in_nomine.rules.passing import Step
from tablelog_domain.games.in_nomine.rules.powers.attunements import work_attunement
from tablelog_domain.games.in_nomine.rules.powers.kyriotates import offer_to_stay
from tablelog_domain.games.in_nomine.rules.powers.questions import ask
from tablelog_domain.games.in_nomine.rules.songs.outcomes import sung, take_hold
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Turn


class Settling(Step):
    """Contests whose bidding is over have their results, and then the fights that have nothing left to decide."""

    name = "settling"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        for contest in game.contests.values():
            if contest.awaiting is None:
                return [cls("", ())]
        return [cls("", ())] if game.ripostes else ()

    def follow(self, turn: Turn[Game]) -> Events:
        for contest in turn.game.contests.values():
            # An earlier result, a teleport, may have called this one off.
            if contest.awaiting is None and contest.kind != "attack" and contest.id in turn.game.contests:
                yield from _settle(turn, contest)
        yield from land_blows(turn)


def _settle(turn: Turn[Game], contest: Contest) -> Events:
    game, total = turn.game, contest.target_total or 0
    audience = parties(game, contest)
    winner: Side | None = "actor" if contest.actor_total > total else "target"
    if game.person(contest.target).lacks(contest.target_uses):
        winner = "actor"
    elif contest.actor_total == total and game.options.tie_is_stand_off:
        winner = None
    elif contest.actor_total == total:
        coin = flip(turn, contest.target)
        yield coin.shown_to(audience)
        winner = "target" if coin.won else "actor"
    result = ContestSettled(contest.id, contest.actor, contest.target, contest.actor_total, total, winner)
    yield result.shown_to(audience)
    stake = game.stakes[contest.id]
    if contest.kind != "task":
        power = sung(stake.casting).name if stake.casting else stake.attunement or "resonance"
        settled = PowerSettled(stake.character, contest.target, power, winner == "actor")
        yield settled.shown_to(game.players_of(stake.character))
    if winner == "actor":
        yield from _reward(turn, stake, contest)


def _reward(turn: Turn[Game], stake: Stake, contest: Contest) -> Events:
    """What follows when the actor wins. A challenge's outcome is for the players to act out."""
    if stake.casting:
        yield from take_hold(turn, stake.casting, contest.target)
    elif stake.attunement:
        yield from work_attunement(turn, stake, contest.target)
    elif stake.takes is not None:
        yield from steal(turn, stake.character, contest.target, stake.takes)
    elif contest.kind == "possession":
        yield from offer_to_stay(turn, stake.character, contest.target)
    elif contest.kind == "resonance":
        demon = turn.game.person(stake.character)
        yield from ask(turn, demon, "demonic-effect", stake.text, contest.target, choir=demon.sheet.choir)
