"""Spending a stone on the current roll: a plain reroll, or its rune's Trait benefit."""

from functools import partial

from tablelog_domain.games.hellfrost.data.runes import BONUS, RUNES, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character
from tablelog_domain.games.hellfrost.model.contests import Modifier
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import RuneId, Stone
from tablelog_domain.games.hellfrost.rules import offering
from tablelog_domain.games.hellfrost.rules.bennies import pot, styles
from tablelog_domain.games.hellfrost.rules.combat import damage, movement
from tablelog_domain.games.hellfrost.rules.passing import Step
from tablelog_domain.games.hellfrost.rules.rolls import contests, rolling
from tablelog_domain.games.hellfrost.rules.rolls.rolling import BonusTaken, TotalRaised
from tablelog_domain.kernel.commands import Actions, Answer
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import distinct

_BONUS_LABELS = {1: "+2 to the roll", 2: "reroll at +2", 3: "+2 to the total"}


class Rethrowing(contests.ContestQuestion):
    """Freo's rune may reroll a running die, and Thrym's the damage of cold magic."""

    name = "rethrowing"
    label = "spend a rune to roll again, or keep the dice"
    pass_label = "keep the dice"
    pass_is_usual = True
    order_label = "Rolling a run or cold damage again"

    def follow(self, turn: Turn[Game]) -> Events:
        return (movement.arrive if turn.game.contest.deed.kind == "move" else damage.threaten)(turn)


def _forgone(game: Game, roller: Character, stone: Stone) -> str | None:
    return "Without its +2" if styles.bonus_fits(game, "weighing", roller, stone) else None


class Reroll(Answer, tag="reroll"):
    """Spend any stone as a plain benny, to make the whole Trait roll again. The best try stands."""

    answers = ("weighing",)

    stone: Stone

    def check(self, at: Situation[Game]) -> None:
        roller = contests.behind(at.game, self.prompt).contest.roller
        pot.require_held(at.game, at.game.characters[roller], self.stone)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from contests.resume(turn, self.prompt)
        yield from pot.spend_plainly(turn, turn.game.characters[turn.game.contest.roller], self.stone, "reroll")
        yield from rolling.roll_trait(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for prompt, roller in Step.asked(at, *cls.answers):
            if stones := offering.cheapest_first(at.game.stones_of(roller.id)):
                stone = offering.stone_choice(stones, partial(_forgone, contests.behind(at.game, prompt), roller))
                yield offering.offer_for(at, roller, cls(prompt, stones[0]), "plain reroll", stone=stone)


class TakeBonus(Answer, tag="take-bonus"):
    """Spend a stone for its Trait benefit: +2 before the roll in style 1, on a reroll in 2, on the total in 3.

    Freo's and Thrym's roll the running die or the damage again, after the roll in every style. The better stands.
    """

    answers = ("preparing", "weighing", "rethrowing")

    stone: RuneId

    def check(self, at: Situation[Game]) -> None:
        game = contests.behind(at.game, self.prompt)
        step, roller = game.contest.step, game.characters[game.contest.roller]
        pot.require_held(game, roller, self.stone)
        if not roller.wild_card:
            raise pot.PowerBarred(f"{roller.label} is no Wild Card, so every stone is a plain benny.")
        if step == "weighing" and game.options.style == 1:
            raise pot.RuneDoesNotApply("In style 1 a rune's bonus is taken before the roll.")
        if styles.takes_no_more_runes(game):
            raise pot.RuneDoesNotApply("This roll takes no more runes.")
        if not styles.bonus_fits(game, step, roller, self.stone):
            summary = RUNES[self.stone].benefit.summary
            raise pot.RuneDoesNotApply(f"The rune of {stone_name(self.stone)} does not fit this roll: {summary}.")
        if step == "weighing" and game.options.style == 3 and game.best_try.critical:
            raise pot.RuneDoesNotApply("No bonus mends a critical failure. A reroll may.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from contests.resume(turn, self.prompt)
        game, contest = turn.game, turn.game.contest
        yield BonusTaken(contest.roller, self.stone)
        yield from pot.return_to_pot(game, contest.roller, self.stone)
        if contest.step == "rethrowing":
            yield from (movement.roll_run if contest.deed.kind == "move" else damage.roll_damage)(turn)
        elif game.options.style == 2:
            yield from rolling.roll_trait(turn, Modifier(stone_name(self.stone), BONUS))
        elif game.options.style == 3:
            yield TotalRaised(contest.roller, game.best_try.total + BONUS).shown_to(game.audience_for(contest.roller))
            yield from rolling.judge(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for prompt, roller in Step.asked(at, *cls.answers):
            game = contests.behind(at.game, prompt)
            for stone in distinct(game.stones_of(roller.id)):
                if styles.bonus_fits(game, game.contest.step, roller, stone):
                    rune = RUNES[stone]
                    again = game.contest.step == "rethrowing"
                    gain = rune.benefit.summary if again else _BONUS_LABELS[game.options.style]
                    yield offering.offer_for(at, roller, cls(prompt, rune.id), f"spend {stone_name(stone)}, {gain}")
