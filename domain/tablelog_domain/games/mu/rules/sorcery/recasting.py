"""Rewriting a demon's sheet: for Doom, or as the GM's correction."""

from msgspec.structs import replace

from tablelog_domain.games.mu.model.sheets import DemonSheet
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.traits import (
    NO_PARTS,
    Aspect,
    Parts,
    Traits,
    as_parts,
)
from tablelog_domain.games.mu.rules import guards, offering
from tablelog_domain.games.mu.rules.creation.choices import demon_choices
from tablelog_domain.games.mu.rules.fate_points import points
from tablelog_domain.games.mu.rules.sorcery import demon_sheets
from tablelog_domain.games.mu.rules.sorcery.demons import (
    MAX_VEIL,
    NotADemon,
    SheetWritten,
    VeilingDoom,
    power_of,
    require_demon,
    summary,
    veil_budget,
    veil_faults,
)
from tablelog_domain.games.mu.rules.sorcery.veils import VeilSet
from tablelog_domain.kernel.budgets import Budgets
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Command, Correction
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import FormInput, Input, IntegerInput, choice, deliberate
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import CannotAct, Fault, refuse_sheet
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


class DemonRewritten(SheetWritten, tag="demon-rewritten"):
    """A demon turns out to be other than it seemed."""

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} is not what it seemed, and now shows {summary(self.traits)}."


def _sheet_of(game: Game, demon: str) -> DemonSheet:
    return DemonSheet(as_parts(game.characters[demon].traits), as_parts(game.veil(demon)))


def _rewritten(turn: Turn[Game], before: Traits, parts: Parts, veiled: bool) -> Traits:
    """Keeps stress and what play has put on the sheet, and the ids of the aspects that stay."""
    if parts == as_parts(before):
        return before
    kept: dict[tuple[str, str | None], Aspect] = {(aspect.name, aspect.type): aspect for aspect in before.aspects}
    new = demon_sheets.new_traits(parts, turn.fresh_id, veiled)
    aspects = (*(kept.pop((a.name, a.type), a) for a in new.aspects), *(a for a in before.aspects if not a.type))
    return replace(new, aspects=aspects, health=before.health, resolve=before.resolve, power=before.power)


def _rewrite(turn: Turn[Game], character: str, sheet: DemonSheet, veil: int) -> Events:
    before, veil_before = turn.game.characters[character], turn.game.veil(character)
    shown = _rewritten(turn, before.traits, sheet.shown, False)
    veiled = _rewritten(turn, veil_before, sheet.veiled, True)
    screened = before.screened or veil > 0
    if screened and not before.screened:
        veiled = replace(veiled, health=shown.health, resolve=shown.resolve)
        shown = replace(shown, health=(), resolve=())
    if (shown, veil, screened) != (before.traits, turn.game.demon(character).veil, before.screened):
        yield DemonRewritten(character, shown, veil, screened)
    yield VeilSet(character, veiled).shown_to(GMS)


def _power(at: Situation[Game], character: str) -> int:
    found = known(at, character)
    if not (power := power_of(at.game, found)):
        raise NotADemon(f"{found.label} is not a demon.")
    return power


def _rewriting_faults(at: Situation[Game], character: str, sheet: DemonSheet) -> list[Fault]:
    power, found = _power(at, character), known(at, character)
    if found.seat:
        raise CannotAct(f"{at.name(found.seat)} runs {found.label}. Hand it back to a GM first.")
    guards.require_settled(at.game)
    faults = list(demon_sheets.demon_faults(sheet.shown, sheet.veiled, power, "/sheet"))
    if not found.demon and sheet.shown != as_parts(found.traits):
        faults.append(Fault("/sheet/shown", f"{found.label} passes for human, so only its veiled parts can change."))
    return faults


def _rewriting_budgets(at: Situation[Game], character: str, sheet: DemonSheet) -> Budgets:
    return demon_sheets.demon_budgets(sheet.shown, sheet.veiled, _power(at, character), "/sheet")


class RecastDemon(Command, tag="recast-demon"):
    """Edit the truth, for 1 Doom: turn a demon into something other than what was asked for."""

    senders = GM_ONLY

    character: CharacterId
    sheet: DemonSheet
    """Its whole new sheet. It may veil as much as the demon's `veil` and `doom` pay for."""
    doom: VeilingDoom = 0

    def check(self, at: Situation[Game]) -> None:
        require_demon(known(at, self.character))
        faults = _rewriting_faults(at, self.character, self.sheet)
        points.require_doom(at.game, 1 + self.doom)
        refuse_sheet([*faults, *veil_faults(self.sheet.veiled, at.game.demon(self.character).veil + self.doom)])

    def budgets(self, at: Situation[Game]) -> Budgets:
        require_demon(known(at, self.character))
        yield from _rewriting_budgets(at, self.character, self.sheet)
        yield veil_budget(self.sheet.veiled, at.game.demon(self.character).veil + self.doom)

    def choices(self, at: Situation[Game]) -> Choices:
        return demon_choices(self.sheet, _power(at, self.character))

    def decide(self, turn: Turn[Game]) -> Events:
        yield points.DoomSpent(1, "truth")
        if self.doom:
            yield points.DoomSpent(self.doom, "veil")
        veil = min(turn.game.demon(self.character).veil + self.doom, MAX_VEIL)
        yield from _rewrite(turn, self.character, self.sheet, veil)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.doom:
            doom = IntegerInput("More Doom, for more veil", 0, min(at.game.doom - 1, MAX_VEIL))
            for action in _offers(at, cls("", DemonSheet()), "Spend Doom to recast", doom=doom):
                yield action.with_warning("It spends 1 Doom, and replaces the demon’s sheet.")


class SetDemon(Correction, tag="set-demon"):
    """Rewrite a demon's sheet, for no Doom. A change to veiled parts alone is shown only to the GMs.

    The exception is veiling the skills or stunts of a demon that rolls in the open, which screens it.
    Of a demon that passes for human, `shown` must stay as it is.
    """

    character: CharacterId
    sheet: DemonSheet

    def check(self, at: Situation[Game]) -> None:
        refuse_sheet(_rewriting_faults(at, self.character, self.sheet))

    def budgets(self, at: Situation[Game]) -> Budgets:
        return _rewriting_budgets(at, self.character, self.sheet)

    def choices(self, at: Situation[Game]) -> Choices:
        return demon_choices(self.sheet, _power(at, self.character))

    def decide(self, turn: Turn[Game]) -> Events:
        if (demon := turn.game.characters[self.character].demon) is None:
            veiled = _rewritten(turn, turn.game.veil(self.character), self.sheet.veiled, True)
            yield VeilSet(self.character, veiled).shown_to(GMS)
            return
        # Veiled aspects alone do not screen a demon: becoming screened would tell the table that it has some.
        needs_screen = replace(self.sheet.veiled, aspects=()) != NO_PARTS
        newly_veiled = needs_screen and not turn.game.characters[self.character].screened
        veil = demon_sheets.whole_veil(demon.power) if newly_veiled else demon.veil
        yield from _rewrite(turn, self.character, self.sheet, veil)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield from _offers(at, cls(STAND_IN, "", DemonSheet()), "Correct the sheet of")
        for found in at.game.cast:
            if at.game.veil(found.id).power:
                command = cls(STAND_IN, found.id, _sheet_of(at.game, found.id))
                yield command.offer(f"Correct the veiled sheet of {found.label}", sheet=FormInput("Sheet"))


def _offers(at: Situation[Game], blank: RecastDemon | SetDemon, verb: str, **inputs: Input) -> Actions:
    demons = [found for found in at.game.characters.values() if found.demon and not found.seat]
    near, rest = offering.split_for_offers(at.game, demons if guards.is_settled(at.game) else [])
    inputs["sheet"] = FormInput("Sheet")
    for demon in near:
        command = replace(blank, character=demon, sheet=_sheet_of(at.game, demon))
        # The GM's fiat may have taken the sheet past a demon's limits.
        command = command if at.allows(command) else replace(blank, character=demon)
        yield command.offer(f"{verb} {at.name(demon)}", **inputs)
    if rest:
        who = deliberate(choice("Demon", rest, at.name))
        yield replace(blank, character=rest[0]).offer(f"{verb} another demon", character=who, **inputs)
