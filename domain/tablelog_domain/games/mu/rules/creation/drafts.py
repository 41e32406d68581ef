"""Filling in a sorcerer's sheet: the pools, the six phases, the skills and the first demon."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.data import samples
from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.characters import Character, FirstDemon, Pools, Sorcerer
from tablelog_domain.games.mu.model.sheets import CrucibleTale, HumanityTale, Tale, Training
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import PHASES, POOLS, STARTING_REFRESH, Pool, StoryPhase, skill_label
from tablelog_domain.games.mu.model.traits import Aspect, Parts, ratings_of
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.creation import legality
from tablelog_domain.games.mu.rules.creation.choices import part_choices, pool_choices, training_choices
from tablelog_domain.games.mu.rules.sorcery import demon_sheets
from tablelog_domain.kernel.budgets import Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import STAND_IN, ActionKind, Actions, Command
from tablelog_domain.kernel.common.characters import require_own, runs
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput, choice, name_input, new_sheet, note_input
from tablelog_domain.kernel.namesakes import Number, next_number, numbered
from tablelog_domain.kernel.prose import Names, counted, listed, sentence
from tablelog_domain.kernel.refusals import Fault, NothingChanges, Refusal, refuse_sheet
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Note, SeatId, distinct, minus


class OutOfOrder(Refusal):
    """That step of making a sorcerer needs an earlier one, or the sheet is finished."""


def my_sorcerers(at: Situation[Game]) -> list[Character]:
    return [found for found in at.game.characters.values() if found.sorcerer and runs(at, found)]


def own_drafts(at: Situation[Game]) -> list[Character]:
    return [found for found in my_sorcerers(at) if found.sorcerer and not found.sorcerer.finished]


def require_own_sorcerer(at: Situation[Game], character: str) -> Sorcerer:
    found = require_own(at, character)
    if found.sorcerer is None:
        raise guards.NotASorcerer(f"{found.label} is not a sorcerer.")
    return found.sorcerer


def require_draft(at: Situation[Game], character: str) -> Sorcerer:
    sorcerer = require_own_sorcerer(at, character)
    if sorcerer.finished:
        raise OutOfOrder(f"{at.name(character)} is finished.")
    return sorcerer


def training_of(character: Character) -> Training:
    assert character.sorcerer is not None
    return Training(character.traits.skills, character.traits.knowledges, character.sorcerer.package)


def unspent_of(character: Character) -> int | None:
    """None until the pools and the Crucible say how many points there are."""
    sorcerer = character.sorcerer
    if sorcerer is None or sorcerer.crucible is None or (pools := sorcerer.raised_pools) is None:
        return None
    return legality.unspent(training_of(character), pools, sorcerer.crucible, sorcerer.earned)


class CharacterBegun(PublicEvent, tag="character-begun"):
    """A blank sheet is begun."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    name: Name
    seat: SeatId | None
    """The player who runs it, or null if the GM does."""
    refresh: int | None = None
    """How many fate points its refreshes fill up to. Null in entries written before this was recorded."""
    number: Number = None

    def apply(self, game: Game) -> Game:
        sorcerer = Sorcerer(refresh=legacy.refresh(self.refresh))
        return game.adding(Character(self.character, self.name, self.seat, sorcerer=sorcerer, number=self.number))

    def named(self) -> Iterable[tuple[str, str]]:
        return ((self.character, numbered(self.name, self.number)),)

    def describe(self, names: Names) -> str:
        return f"{names[self.seat] if self.seat else 'The GM'} begins the story of {names[self.character]}."


def begun(turn: Turn[Game], name: str, seat: str | None) -> CharacterBegun:
    number = next_number(name, turn.game.characters.values())
    return CharacterBegun(turn.fresh_id("c"), name, seat, STARTING_REFRESH, number)


class PoolsDivided(PublicEvent, tag="pools-divided"):
    """Twelve points are shared among the four pools."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    pools: Pools

    def apply(self, game: Game) -> Game:
        return game.with_sorcerer(self.character, pools=self.pools)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} has {listed(f'{p.capitalize()} {self.pools.size(p)}' for p in POOLS)}."


class DividePools(Command, tag="divide-pools"):
    """Share twelve points among the four pools, from 1 to 5 in each. It may come before the story or after."""

    character: CharacterId
    pools: Pools

    def check(self, at: Situation[Game]) -> None:
        require_draft(at, self.character)
        refuse_sheet(legality.pool_faults(self.pools, "/pools"))

    def budgets(self, at: Situation[Game]) -> Budgets:
        yield legality.pool_budget(self.pools, "/pools")

    def choices(self, at: Situation[Game]) -> Choices:
        return pool_choices(self.pools, "/pools")

    def decide(self, turn: Turn[Game]) -> Events:
        yield PoolsDivided(self.character, self.pools)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for draft in own_drafts(at):
            pools = at.game.sorcerer(draft.id).pools
            yield cls(draft.id, pools or Pools(3, 3, 3, 3)).offer(
                f"Divide the pools of {draft.label}{' again' if pools else ''}",
                "correction" if pools else "open",
                pools=FormInput("Pools"),
            )


class TaleTold(PublicEvent, tag="tale-told"):
    """One phase of a sorcerer's story is told. Its aspects replace those of any earlier telling."""

    retractable = True

    character: CharacterId
    phase: StoryPhase
    aspects: tuple[Aspect, ...]
    text: Note
    pool: Pool | None = None
    """The pool that the Crucible raises."""

    def apply(self, game: Game) -> Game:
        sorcerer, before = game.sorcerer(self.character), game.characters[self.character].traits.aspects
        aspects = (*(aspect for aspect in before if aspect.phase != self.phase), *self.aspects)
        told, crucible = distinct((*sorcerer.told, self.phase)), self.pool or sorcerer.crucible
        game = game.with_traits(self.character, aspects=aspects).with_tale(self.character, self.phase, self.text)
        return game.with_sorcerer(self.character, told=told, crucible=crucible)

    def describe(self, names: Names) -> str:
        gains = listed(
            [*(f"“{a.name}”" for a in self.aspects), *([f"a point of {self.pool.title()}"] if self.pool else [])]
        )
        told = f"The {self.phase.capitalize()} phase gives {names[self.character]} {gains}"
        return sentence(f"{told}: {self.text}") if self.text else f"{told}."


def tale_told(
    turn: Turn[Game], character: str, phase: StoryPhase, tale: Tale | HumanityTale | CrucibleTale
) -> TaleTold:
    if isinstance(tale, HumanityTale):
        hope = Aspect(turn.fresh_id("a"), tale.hope, type="hope", phase=phase)
        despair = Aspect(turn.fresh_id("a"), tale.despair, type="despair", phase=phase)
        return TaleTold(character, phase, (hope, despair), tale.text)
    raised = tale.pool if isinstance(tale, CrucibleTale) else None
    pool = raised or next(pool for pool in POOLS if pool == phase)
    return TaleTold(
        character, phase, (Aspect(turn.fresh_id("a"), tale.aspect, type=pool, phase=phase),), tale.text, raised
    )


class TellTale(Command, tag="tell-tale"):
    """Tell one phase of the story, or tell it again. The Crucible comes after the other five."""

    character: CharacterId
    phase: StoryPhase
    aspect: Name
    """The aspect that it gives: the first demon's name in the Lore phase, the Hope aspect in the Humanity phase."""
    text: Note = ""
    despair: Name | None = None
    """The Despair aspect. For the Humanity phase only."""
    pool: Pool | None = None
    """The pool to raise by one, which is the aspect's type too. For the Crucible only."""

    def _faults(self) -> Iterator[Fault]:
        if (self.phase == "humanity") != (self.despair is not None):
            yield Fault("/despair", "The Humanity phase, and no other, gives a Despair aspect.")
        if (self.phase == "crucible") != (self.pool is not None):
            yield Fault("/pool", "The Crucible, and no other phase, names a pool to raise.")

    def check(self, at: Situation[Game]) -> None:
        untold = minus(PHASES, *require_draft(at, self.character).told, "crucible")
        if self.phase == "crucible" and untold:
            raise OutOfOrder(f"The Crucible comes last. Still to tell: {listed(map(str.capitalize, untold))}.")
        refuse_sheet(self._faults())

    def decide(self, turn: Turn[Game]) -> Events:
        tale: Tale | HumanityTale | CrucibleTale = Tale(self.aspect, self.text)
        if self.despair:
            tale = HumanityTale(self.aspect, self.despair, self.text)
        elif self.pool:
            tale = CrucibleTale(self.pool, self.aspect, self.text)
        yield tale_told(turn, self.character, self.phase, tale)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for draft in own_drafts(at):
            for phase in PHASES:
                again = phase in at.game.sorcerer(draft.id).told
                command = cls(draft.id, phase, STAND_IN)
                aspect = {"lore": "Your demon's name", "humanity": "Hope aspect"}.get(phase, "Aspect")
                inputs = {"text": note_input("The tale"), "aspect": name_input(aspect)}
                label = f"{'Retell' if again else 'Tell'} the {phase.capitalize()} phase of {draft.label}"
                kind: ActionKind | None = "correction" if again else None
                if phase == "humanity":
                    command = replace(command, despair=STAND_IN)
                    yield command.offer(label, kind, **inputs, despair=name_input("Despair aspect"))
                elif phase == "crucible":
                    command = replace(command, pool=POOLS[0])
                    yield command.offer(label, kind, **inputs, pool=choice("Pool to raise", POOLS))
                else:
                    yield command.offer(label, kind, **inputs)


def _ratings(training: Training) -> dict[str, int]:
    return ratings_of(Parts(training.skills, training.knowledges))


class SkillsBought(PublicEvent, tag="skills-bought"):
    """A sorcerer's skills are set."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    training: Training
    unspent: int
    """How many skill points are left. That is allowed, but worth a warning."""

    def apply(self, game: Game) -> Game:
        game = game.with_traits(self.character, skills=self.training.skills, knowledges=self.training.knowledges)
        return game.with_sorcerer(self.character, package=self.training.package)

    def describe(self, names: Names) -> str:
        skills = listed(f"{skill_label(skill)} at {rung(n)}" for skill, n in _ratings(self.training).items() if n)
        warning = f", and leaves {counted(self.unspent, 'skill point')} unspent" if self.unspent else ""
        return f"{names[self.character]} has {skills or 'no skills'}{warning}."


def _unlearned(before: Training, after: Training) -> Iterator[Fault]:
    ratings = _ratings(after)
    for skill, rating in _ratings(before).items():
        if ratings.get(skill, 0) < rating:
            yield Fault("/training/skills", f"{skill_label(skill)} cannot be lowered once the sheet is finished.")
    if minus(before.package, *after.package):
        yield Fault("/training/package", "No skill leaves the package once the sheet is finished.")


class BuySkills(Command, tag="buy-skills"):
    """Set all of a sorcerer's skills, once the pools and the story are done. A finished sheet can only be added to."""

    character: CharacterId
    training: Training

    def check(self, at: Situation[Game]) -> None:
        sorcerer, found = require_own_sorcerer(at, self.character), at.game.characters[self.character]
        if (pools := sorcerer.raised_pools) is None or sorcerer.crucible is None:
            raise OutOfOrder("Divide the pools and tell all six phases first.")
        faults = list(legality.training_faults(self.training, pools, sorcerer.crucible, sorcerer.earned, "/training"))
        if sorcerer.finished:
            if not unspent_of(found):
                raise NothingChanges(f"{found.label} has no skill points to spend.")
            if at.game.conflict:
                raise guards.ConflictOpen("Nobody learns a skill in the middle of a conflict.")
            guards.require_settled(at.game)
            faults += _unlearned(training_of(found), self.training)
        refuse_sheet(faults)

    def budgets(self, at: Situation[Game]) -> Budgets:
        sorcerer = require_own_sorcerer(at, self.character)
        if (pools := sorcerer.raised_pools) and sorcerer.crucible:
            yield from legality.training_budgets(self.training, pools, sorcerer.crucible, sorcerer.earned, "/training")

    def choices(self, at: Situation[Game]) -> Choices:
        if pools := require_own_sorcerer(at, self.character).raised_pools:
            yield from training_choices(self.training, pools, "/training")

    def decide(self, turn: Turn[Game]) -> Events:
        trained = SkillsBought(self.character, self.training, 0).apply(turn.game).characters[self.character]
        yield SkillsBought(self.character, self.training, unspent_of(trained) or 0)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for found in my_sorcerers(at):
            sorcerer, command = at.game.sorcerer(found.id), cls(found.id, training_of(found))
            if (pools := sorcerer.raised_pools) and (left := unspent_of(found)) is not None:
                form = FormInput("Skills")
                if not sorcerer.finished and (command.training == Training() or not at.allows(command)):
                    command = cls(found.id, samples.sample_training(pools))
                    form = new_sheet("Skills")
                label = f"Buy the skills of {found.label} ({counted(left, 'point')} unspent)"
                yield command.offer(label, training=form)


class DemonTamed(PublicEvent, tag="demon-tamed"):
    """The sheet of a sorcerer's first demon is written. The demon joins the game when the sorcerer does."""

    retractable = True
    bookkeeping = True

    character: CharacterId
    sheet: FirstDemon

    def apply(self, game: Game) -> Game:
        return game.with_sorcerer(self.character, first_demon=self.sheet)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} has tamed a demon of Power {self.sheet.power}."


class TameDemon(Command, tag="tame-demon"):
    """Write the sheet of the demon from the Lore phase. It costs no roll and no Humanity."""

    character: CharacterId
    sheet: FirstDemon

    def check(self, at: Situation[Game]) -> None:
        if "lore" not in require_draft(at, self.character).told:
            raise OutOfOrder("Name the demon in the Lore phase first.")
        refuse_sheet(demon_sheets.part_faults(self.sheet.parts, self.sheet.power, "/sheet/parts"))

    def budgets(self, at: Situation[Game]) -> Budgets:
        return demon_sheets.part_budgets(self.sheet.parts, self.sheet.power, "/sheet/parts")

    def choices(self, at: Situation[Game]) -> Choices:
        return part_choices(self.sheet.parts, self.sheet.power, "/sheet/parts")

    def decide(self, turn: Turn[Game]) -> Events:
        yield DemonTamed(self.character, self.sheet)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for draft in own_drafts(at):
            before = at.game.sorcerer(draft.id).first_demon
            yield cls(draft.id, before or FirstDemon(3, samples.sample_parts(3))).offer(
                f"{'Rewrite' if before else 'Write'} the first demon of {draft.label}",
                "correction" if before else "open",
                sheet=FormInput("Demon") if before else new_sheet("Demon"),
            )
