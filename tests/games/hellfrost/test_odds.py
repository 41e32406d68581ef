"""Exact odds, from every way that the game's own dice can fall."""

from fractions import Fraction

import pytest

from tablelog_domain.games.hellfrost.model.characters import Skill
from tablelog_domain.games.hellfrost.rules.bennies.spending import Reroll, TakeBonus
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.dice import throw
from tablelog_domain.games.hellfrost.rules.rolls.rolling import RollSettled
from tablelog_domain.games.hellfrost.rules.rolls.traits import RollTrait
from tablelog_domain.kernel.engine.deciding import RulesetTurn, carry_out
from tablelog_domain.testing import ADA
from tests.games.hellfrost.givens import ASTA, scene


class Unrolled(Exception):
    pass


class Faces:
    """Gives some faces, then asks for more. A die that has aced its way to `enough` decides nothing further."""

    def __init__(self, faces, enough):
        self.faces, self.enough, self.aced = list(faces), enough, 0

    def roll(self, sides):
        if self.aced < self.enough and not self.faces:
            raise Unrolled(sides)
        face = self.faces.pop(0) if self.aced < self.enough else 1
        self.aced = self.aced + face if face == sides else 0
        return face


def ways(play, enough, faces=(), odds=Fraction(1)):
    try:
        yield odds, play(Faces(faces, enough))
    except Unrolled as die:
        (sides,) = die.args
        for face in range(1, sides + 1):
            yield from ways(play, enough, (*faces, face), odds / sides)


def after(table, game, command, enough):
    """Each game that a command can lead to, with its odds and the verdict if that is final."""

    def play(chance):
        seats = table.seats
        turn = RulesetTurn(table.ruleset, game, seats[ADA], seats, table.names, table.pacing, table.now, chance, 1)
        settled = [event.data for event in carry_out(command, turn) if isinstance(event.data, RollSettled)]
        return turn.game, settled[0].verdicts[0] if settled else None

    return ways(play, enough)


def with_skill(sides, stones="", wild_card=True, **options):
    return scene(stones, asta={"skills": (Skill("notice", sides),) if sides else (), "wild_card": wild_card}, **options)


@pytest.mark.parametrize(
    ("sides", "alone", "with_the_wild_die"),
    [
        (None, "3/16 3/64", "31/96 97/768"),
        (4, "1/4 1/16", "5/8 37/192"),
        (6, "1/2 5/36", "3/4 335/1296"),
        (8, "5/8 1/8", "13/16 71/288"),
        (10, "7/10 3/10", "17/20 143/360"),
        (12, "3/4 5/12", "7/8 215/432"),
    ],
)
def test_the_odds_of_a_success_and_of_a_raise(sides, alone, with_the_wild_die):
    for wild_card, expected in ((False, alone), (True, with_the_wild_die)):
        table = with_skill(sides, wild_card=wild_card)
        verdicts = [(odds, verdict) for odds, (_, verdict) in after(table, table.game, RollTrait(ASTA, "notice"), 10)]
        success = sum(odds for odds, verdict in verdicts if verdict.outcome == "success")
        raised = sum(odds for odds, verdict in verdicts if verdict.raises)
        assert f"{success} {raised}" == expected


@pytest.mark.parametrize(("sides", "mean"), [(4, "10/3"), (6, "21/5"), (8, "36/7"), (10, "55/9"), (12, "78/11")])
def test_the_mean_of_an_acing_die_which_never_totals_a_multiple_of_its_size(sides, mean):
    totals = list(ways(lambda chance: throw(chance, sides).total, 3 * sides))
    assert all(total % sides for _, total in totals)
    # After three aces the die starts over, so that branch is worth three aces and the mean itself.
    known = sum(odds * min(total, 3 * sides) for odds, total in totals)
    assert known / (1 - Fraction(1, sides**3)) == Fraction(mean)


def success_with(table, spend):
    """The stone is spent before the roll if the style asks for that, and else on a failure that it could mend."""

    def chance_from(game, command):
        total, later = 0, {}
        for odds, (then, verdict) in after(table, game, command, 4):
            if verdict is None and then.contest.verdicts and then.contest.verdicts[0].outcome == "success":
                verdict = then.contest.verdicts[0]
            if verdict:
                total += odds * (verdict.outcome == "success")
                continue
            if then.best_try not in later:
                hopeless = then.best_try.critical and then.options.style == 3 and spend is TakeBonus
                prompt = then.contest.prompt
                later[then.best_try] = chance_from(then, Pass(prompt) if hopeless else spend(prompt, "sigel"))
            total += odds * later[then.best_try]
        return total

    return chance_from(table.game, RollTrait(ASTA, "notice"))


@pytest.mark.parametrize(
    ("sides", "plain", "added", "rerolled"),
    [
        (4, "55/64", "23/24", "63/64"),
        (6, "15/16", "35/36", "143/144"),
        (8, "247/256", "47/48", "255/256"),
        (10, "391/400", "59/60", "399/400"),
        (12, "63/64", "71/72", "575/576"),
    ],
)
def test_the_odds_with_one_stone_to_spend(sides, plain, added, rerolled):
    assert success_with(with_skill(sides, "sigel"), Reroll) == Fraction(plain)
    for style, expected in ((1, added), (2, rerolled), (3, added)):
        assert success_with(with_skill(sides, "sigel", style=style), TakeBonus) == Fraction(expected)


def test_the_norns_stone_comes_back_one_time_in_three():
    table = scene("norns").dice(2, 1).does(RollTrait(ASTA, "notice"))
    games = after(table, table.game, Reroll(table.prompt, "norns"), 4)
    assert sum(odds for odds, (game, _) in games if game.purses.get(ASTA)) == Fraction(1, 3)
