"""Trait rolls: the dice, the best try, and how it goes."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.hellfrost.data.runes import PUPPETRY, RUNES, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character, trait_name
from tablelog_domain.games.hellfrost.model.contests import BestTry, Contest, Deed, Modifier, Verdict
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import RAISE, TARGET_NUMBER, DeedKind, RuneId, Subject, Trait
from tablelog_domain.games.hellfrost.rules import figures
from tablelog_domain.games.hellfrost.rules.bennies import styles
from tablelog_domain.games.hellfrost.rules.rolls import dice, modifiers, sentences
from tablelog_domain.games.hellfrost.rules.rolls.contests import ClosesContest
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.odds import Sample
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId

UNSKILLED_DIE = 4
Total = Annotated[int, Meta(description="The dice and all that is added to them.")]
Stands = Annotated[bool, Meta(description="Whether this is the best try so far, and so the one that counts.")]
Parts = Annotated[tuple[Modifier, ...], Meta(description="What is added to the dice.")]


class TraitRolled(AddressedEvent, tag="trait-rolled"):
    """A Trait is rolled, or rolled again. Only the GMs see an enemy's dice, which would give away its sheet."""

    character: CharacterId
    seat: dice.RollerSeat
    trait: Trait
    subject: Subject
    die: dice.Throw
    wild_die: dice.Throw | None
    """A Wild Card's second die, a d6. The higher of the two counts."""
    modifiers: Parts
    bonus: Modifier | None
    """A rune's bonus for this try alone, in style 2."""
    total: Total
    critical: bool
    """Whether both dice show 1: a failure, whatever the total."""
    stands: Stands

    def apply(self, game: Game) -> Game:
        if not self.stands:
            return game
        return replace(game, best_try=BestTry(self.total, self.modifiers, self.critical, self.die.total == 1))

    def samples(self) -> Iterable[Sample]:
        return dice.samples_of(self.seat, filter(None, (self.die, self.wild_die)))

    def describe(self, names: Names) -> str:
        thrown = self.die.describe() + (f" and {self.wild_die.describe('Wild Die')}" if self.wild_die else "")
        added = dice.itemised((*self.modifiers, *filter(None, [self.bonus])))
        result = "a critical failure" if self.critical else dice.number(self.total)
        rolled = f"{names[self.character]} rolls {trait_name(self.trait, self.subject)}: {thrown}{added}"
        return f"{rolled}, which makes {result}{'' if self.stands else ' and is no better'}."


class TotalRaised(AddressedEvent, tag="total-raised"):
    """In style 3, a rune's bonus is added to a total that is already rolled. Only the GMs see an enemy's."""

    character: CharacterId
    total: Total

    def apply(self, game: Game) -> Game:
        return replace(game, best_try=replace(game.best_try, total=self.total))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]}'s total is now {dice.number(self.total)}."


class DefenceWeighed(AddressedEvent, tag="defence-weighed"):
    """What an attack or its damage must reach, and why. Only the GMs see this if an enemy has a part in it."""

    bookkeeping = True

    character: CharacterId
    against: Literal["attack", "damage"]
    """Which roll must reach it."""
    parts: tuple[Modifier, ...]
    """What it is made of."""
    total: int
    """The number to reach."""

    def describe(self, names: Names) -> str:
        needs = f"The {self.against} needs {dice.number(self.total)} against {names[self.character]}"
        made_of = dice.itemised(self.parts).removeprefix(", ").removeprefix("+")
        return f"{needs} ({made_of})." if made_of else f"{needs}."


class RollJudged(PublicEvent, tag="roll-judged"):
    """How the roll goes as it stands. A stone may yet change that."""

    bookkeeping = True

    character: CharacterId
    """Who has just rolled."""
    total: int | None
    """A hero's total, or an enemy's if someone must now roll against it. Otherwise an enemy's is the GMs' secret."""
    verdicts: tuple[Verdict, ...]
    """For the one who acts: one verdict for each target, or just one."""

    def apply(self, game: Game) -> Game:
        total = game.contest.total if game.contest.resisting else self.total
        return game.with_contest(step=None, asked=(), rolled=True, total=total, verdicts=self.verdicts)

    def describe(self, names: Names) -> str:
        shown = "behind the screen" if self.total is None else dice.number(self.total)
        wins = any(verdict.outcome == "success" for verdict in self.verdicts)
        goes = "succeeds" if wins else "does not succeed"
        return f"{names[self.character]} has rolled {shown}, and as it stands the attempt {goes}."


class ResistanceCalled(PublicEvent, tag="resistance-called"):
    """In an opposed roll the actor's total is final, and the target rolls against it."""

    bookkeeping = True

    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_contest(step=None, asked=(), resisting=True, rolled=False, runes=())

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} resists."


class RollSettled(ClosesContest, tag="roll-settled"):
    """A Trait roll is final, and its contest closes. The events that follow say what comes of it."""

    kind: DeedKind
    character: CharacterId
    trait: Trait
    verdicts: tuple[Verdict, ...]
    """One for each target, or just one."""

    def describe(self, names: Names) -> str:
        return sentences.ending(self.kind, self.character, self.trait, self.verdicts, names)


class BonusTaken(PublicEvent, tag="bonus-taken"):
    """A stone is spent for its Trait benefit."""

    character: CharacterId
    rune: RuneId

    def apply(self, game: Game) -> Game:
        return game.with_contest(runes=(*game.contest.runes, self.rune))

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} calls on {stone_name(self.rune)}: {RUNES[self.rune].benefit.summary}."


def rolled(turn: Turn[Game], contest: Contest, bonus: Modifier | None = None) -> TraitRolled:
    """One try at a contest's roll. A reroll keeps the first try's modifiers."""
    game = turn.game
    roller, (trait, subject) = game.characters[contest.roller], styles.current_trait(contest)
    parts = game.best_try.modifiers if contest.rolled else dice.modifiers(modifiers.of_roll(game, contest))
    die = dice.throw(turn.chance, figures.trait_die(game, roller, trait, subject)[0] or UNSKILLED_DIE)
    wild = dice.throw(turn.chance, dice.WILD_DIE) if roller.wild_card else None
    best = max(die.total, wild.total if wild else 0)
    total, critical = best + dice.summed(parts) + (bonus.amount if bonus else 0), wild is not None and best == 1
    stands = not contest.rolled or (not critical, total) > (not game.best_try.critical, game.best_try.total)
    return TraitRolled(roller.id, roller.seat, trait, subject, die, wild, parts, bonus, total, critical, stands)


def roll_trait(turn: Turn[Game], bonus: Modifier | None = None) -> Events:
    contest = turn.game.contest
    yield rolled(turn, contest, bonus).shown_to(turn.game.audience_for(contest.roller))
    yield from judge(turn)


def judge(turn: Turn[Game]) -> Events:
    game, contest = turn.game, turn.game.contest
    deed, roller = contest.deed, game.characters[contest.roller]
    verdicts = []
    if deed.strikes:
        for target in deed.targets:
            parts = dice.modifiers(figures.to_hit(game, deed, game.characters[target]))
            if not contest.rolled:
                weighed = DefenceWeighed(target, "attack", parts, dice.summed(parts))
                yield weighed.shown_to(game.audience_for(deed.actor, target))
            verdicts.append(_strike(game, deed, target, dice.summed(parts)))
    else:
        verdicts.append(_resisted(game, deed) if contest.resisting else _unopposed(game, deed))
    to_beat = deed.against is not None and not contest.resisting
    yield RollJudged(roller.id, game.best_try.total if roller.side == "heroes" or to_beat else None, tuple(verdicts))


def against_number(best_try: BestTry, needed: int, target: str | None) -> Verdict:
    if best_try.critical:
        return Verdict(target, "critical-failure")
    if best_try.total < needed:
        return Verdict(target, "failure")
    return Verdict(target, "success", (best_try.total - needed) // RAISE)


def is_warded(game: Game, deed: Deed, target: str) -> bool:
    return deed.harms and game.characters[target].under("ward") is not None


def is_daunted(game: Game, deed: Deed, target: str) -> bool:
    return is_warded(game, deed, target) and deed.actor in game.moment.daunted


def _strike(game: Game, deed: Deed, target: str, needed: int) -> Verdict:
    verdict = against_number(game.best_try, needed, target)
    if verdict.outcome == "success" and is_daunted(game, deed, target):
        return Verdict(target, "failure")
    return replace(verdict, raises=min(verdict.raises, 1))


def _is_toxic(deed: Deed, resisted_with: Trait | None) -> bool:
    return resisted_with == "vigor" and not {"poison", "disease"}.isdisjoint(deed.circumstances.about)


def _unopposed(game: Game, deed: Deed) -> Verdict:
    verdict = against_number(game.best_try, TARGET_NUMBER, deed.target if deed.targets else None)
    if _is_toxic(deed, deed.trait) and verdict.outcome != "success" and "undead" in game.sheets[deed.actor].kinds:
        return Verdict(verdict.target, "success")
    return verdict


def _resisted(game: Game, deed: Deed) -> Verdict:
    attempt, defence = game.contest.total, game.best_try
    assert attempt is not None
    if deed.kind == "interrupt" and attempt == defence.total and not defence.critical:
        return Verdict(deed.target, "tie")
    # To the players, one who is immune looks like one who rolled well.
    if (attempt < TARGET_NUMBER and deed.kind != "interrupt") or _is_immune(game, deed, game.characters[deed.target]):
        return Verdict(deed.target, "failure")
    if attempt <= defence.total and not defence.critical:
        return Verdict(deed.target, "failure")
    return Verdict(deed.target, "success", max(0, attempt - defence.total) // RAISE)


def _is_immune(game: Game, deed: Deed, target: Character) -> bool:
    kinds = set(game.sheets[target.id].kinds)
    if deed.kind == "enthral" and deed.rune:
        power = PUPPETRY[deed.rune]
        return kinds.isdisjoint(power.always) and not (power.people and kinds.isdisjoint(("animal", "rat")))
    threat = deed.trait == "intimidation" and not game.characters[deed.actor].under("bane-of-undead")
    return "undead" in kinds and (threat or _is_toxic(deed, deed.against))
