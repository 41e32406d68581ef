"""The winner says what happens, and the GM lets it stand or vetoes it."""

from collections.abc import Iterable
from functools import partial
from typing import Self

from tablelog_domain.games.cthulu import legacy
from tablelog_domain.games.cthulu.model.state import Game, Narration
from tablelog_domain.games.cthulu.model.terms import EFFECTS, GM, Effect, HandId
from tablelog_domain.games.cthulu.rules import hands, harm, hints
from tablelog_domain.games.cthulu.rules.approaches import attacks_on
from tablelog_domain.games.cthulu.rules.passing import Step, runners_of
from tablelog_domain.kernel.commands import GM_ONLY, PLAYERS_ONLY, STAND_IN, Actions, Answer, Command
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import choice, deliberate, note_input, text_input
from tablelog_domain.kernel.prose import Names, sentence
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Note, PromptId, SeatId, Text


class EffectTooStrong(Refusal):
    """The declared aim, the winning card or the target's armour does not allow that effect."""


class OutcomeNarrated(PublicEvent, tag="outcome-narrated"):
    """The winner says how the action turns out. A player's effect waits for the GM to let it stand."""

    retractable = True

    prompt: PromptId
    seat: SeatId
    narration: Narration

    def apply(self, game: Game) -> Game:
        return game.with_contest(stage="reviewing", prompt=self.prompt, waiting=(GM,), narration=self.narration)

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} tells how it goes: “{self.narration.text}”"


class NarrationYielded(PublicEvent, tag="narration-yielded"):
    """A player who won the narration leaves it to the GM."""

    retractable = True

    prompt: PromptId
    seat: SeatId
    narrator: HandId

    def apply(self, game: Game) -> Game:
        return game.with_contest(prompt=self.prompt, waiting=(self.narrator,))

    def describe(self, names: Names) -> str:
        return f"{names[self.seat]} leaves the telling to the GM."


class NarrationDeclined(PublicEvent, tag="narration-declined"):
    """The GM does not narrate the action, so it has no effect."""

    def describe(self, names: Names) -> str:
        return "Nobody tells how it goes."


class NarrationVetoed(PublicEvent, tag="narration-vetoed"):
    """The GM strikes a narration, with its effect. The outcome must be narrated again."""

    retractable = True

    prompt: PromptId
    reason: Note
    narrator: HandId | None = None
    """The hand that narrates again. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        narrator = self.narrator or legacy.narrator_after_veto(game)
        return game.with_contest(stage="narrating", prompt=self.prompt, waiting=(narrator,), narration=None)

    def describe(self, names: Names) -> str:
        return sentence("The GM rules that it did not happen so" + (f": {self.reason}" if self.reason.strip() else ""))


class ActionEnded(PublicEvent, tag="action-ended"):
    """The narration stands. The cards on the table are discarded, and play goes on."""

    bookkeeping = True

    prompt: PromptId

    def apply(self, game: Game) -> Game:
        return game.without_contest().with_round(prompt=self.prompt)

    def describe(self, names: Names) -> str:
        return "The action is over."


def end_action(turn: Turn[Game]) -> Events:
    """Any narration takes effect. In free play an action counts as a round, for stuns and for hands."""
    game, narration = turn.game, turn.game.the_contest.narration
    if narration and narration.target:
        yield from harm.inflict(turn, narration.target, narration.effect)
    yield ActionEnded(turn.fresh_id("p"))
    if game.round is None:
        struck = narration.target if narration and narration.effect != "hit" else None
        yield from (harm.ConditionLost(c.id, "stunned") for c in game.cast if c.has("stunned") and c.id != struck)
        if game.the_contest.stage != "ruling":
            yield from hands.restore_hands(turn)


class Narrating(Step):
    """The winning hand says how the action turns out."""

    name, label = "narrating", "Narrate the outcome"
    orders, order_label, ordered_by = ("never",), "Narrating: leave it to the GM", PLAYERS_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (contest := game.contest) and contest.stage == "narrating":
            winner = contest.leader.character if contest.leader else None
            yield cls(contest.prompt, runners_of(contest.waiting), characters=(winner,) if winner else ())

    def default(self, at: Situation[Game]) -> Command:
        return YieldNarration(self.prompt)

    def waive(self, at: Situation[Game], characters: tuple[str, ...]) -> Command:
        return self.default(at)


class NarrateOutcome(Answer, tag="narrate-outcome"):
    """Say how the action turns out: success or failure, as you please.

    Anyone who took part may be stunned. Taking out or killing needs a face card, and that aim or an obstacle.
    """

    answers = ("narrating",)

    text: Text
    effect: Effect = "none"
    target: CharacterId | None = None
    """Whom the effect falls on. Left out: the target of your own attack, else the action's, else your opponent."""

    def _target(self, game: Game) -> str | None:
        if self.effect == "none":
            return None
        winner = game.the_contest.leader and game.the_contest.leader.character
        others = (each for each in harm.allowed_effects(game) if each != winner or attacks_on(game, each))
        return self.target or next(others, None)

    def check(self, at: Situation[Game]) -> None:
        if self.effect == "none":
            return
        target = self._target(at.game)
        worst = harm.allowed_effects(at.game).get(target or "")
        if target is None or worst is None:
            raise EffectTooStrong("Name a target who was attacked in this action, or who took part in it.")
        if EFFECTS.index(self.effect) > EFFECTS.index(worst):
            most = f"{worst.replace('-', ' ')} {at.name(target)}"
            raise EffectTooStrong(f"With this aim and this card, the most is to {most}.")

    def decide(self, turn: Turn[Game]) -> Events:
        narration = Narration(self.text, self.effect, self._target(turn.game))
        yield OutcomeNarrated(turn.fresh_id("p"), turn.seat.id, narration)
        if turn.is_gm:
            yield from end_action(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Narrating.answerable(at):
            text, targets = text_input("What happens"), harm.allowed_effects(at.game)
            attacked = [target for target in targets if attacks_on(at.game, target)]
            if not attacked:
                yield cls(step.prompt, STAND_IN).offer("Narrate the outcome", text=text).as_usual()
            for target, worst in targets.items():
                name, hint = at.name(target), partial(hints.about_effect, at.game.characters[target])
                effect = deliberate(choice(f"Effect on {name}", EFFECTS[: EFFECTS.index(worst) + 1], hint=hint))
                command = cls(step.prompt, STAND_IN, "none", target)
                action = command.offer(f"what becomes of {name}", text=text, effect=effect)
                yield action.under("Narrate").as_usual(target in attacked[:1])


class YieldNarration(Answer, tag="yield-narration"):
    """Say nothing. A player leaves the narration to the GM. From a GM, it ends the action with no effect."""

    answers = ("narrating",)

    def decide(self, turn: Turn[Game]) -> Events:
        if turn.is_gm:
            yield NarrationDeclined()
            yield from end_action(turn)
        else:
            yield NarrationYielded(turn.fresh_id("p"), turn.seat.id, narrator=GM)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Narrating.answerable(at):
            if at.is_gm:
                yield cls(step.prompt).offer("Leave it untold").with_warning("The action ends with no effect.")
            else:
                yield cls(step.prompt).offer("Let the GM narrate").with_warning("The GM decides how it turns out.")


class Reviewing(Step):
    """A GM upholds or vetoes a player's narration."""

    name, label = "reviewing", "Let the narration stand, or veto it"
    orders, order_label, ordered_by = ("never",), "Vetoing a narration: let it stand", GM_ONLY

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        if (contest := game.contest) and contest.stage == "reviewing":
            yield cls(contest.prompt, runners_of(contest.waiting))

    def describe(self, game: Game) -> str:
        narration = game.the_contest.narration
        if narration is None or narration.target is None:
            return self.label
        return f"{self.label}: it would {narration.effect.replace('-', ' ')} {game.characters[narration.target].label}"

    def default(self, at: Situation[Game]) -> Command:
        return UpholdNarration(self.prompt)

    def waive(self, at: Situation[Game], characters: tuple[str, ...]) -> Command:
        return self.default(at)


class UpholdNarration(Answer, tag="uphold-narration"):
    """Let a player's narration stand. Its effect happens now."""

    senders = GM_ONLY
    answers = ("reviewing",)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from end_action(turn)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Reviewing.answerable(at):
            yield cls(step.prompt).offer("Let it stand").as_usual()


class VetoNarration(Answer, tag="veto-narration"):
    """Strike a narration that goes too far. No card moves, and the same winner narrates again."""

    senders = GM_ONLY
    answers = ("reviewing",)

    reason: Note = ""

    def decide(self, turn: Turn[Game]) -> Events:
        yield NarrationVetoed(turn.fresh_id("p"), self.reason, narrator=turn.game.the_leader.hand)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for step in Reviewing.answerable(at):
            veto = cls(step.prompt).offer("Veto", reason=note_input("Why"))
            yield veto.with_warning("The narration and its effect are struck, and the winner narrates again.")
