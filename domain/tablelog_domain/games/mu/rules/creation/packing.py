"""Turns a character into its portable form and back, and says what is wrong with one that was edited."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tablelog_domain.games.mu.data.arms import kit_of
from tablelog_domain.games.mu.model import portable
from tablelog_domain.games.mu.model.characters import Character, Claim, Demon, Minions, Sorcerer
from tablelog_domain.games.mu.model.portable import NOTHING, PortableCharacter, PortableSorcerer, PortableTraits
from tablelog_domain.games.mu.model.terms import PHASES
from tablelog_domain.games.mu.model.traits import Aspect, Traits
from tablelog_domain.games.mu.rules.conflict.gear import gear_in
from tablelog_domain.games.mu.rules.creation import legality
from tablelog_domain.games.mu.rules.figures import fate_cap
from tablelog_domain.games.mu.rules.sorcery import demon_sheets
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.values import distinct, minus

FreshId = Callable[[str], str]


def _packed_traits(traits: Traits) -> PortableTraits:
    lasting = [portable.PortableAspect(a.name, a.type, a.phase) for a in traits.aspects if a.kind == "lasting"]
    return PortableTraits(traits.skills, traits.knowledges, tuple(lasting), traits.stunts)


def _packed_sorcerer(it: Sorcerer) -> PortableSorcerer:
    finished = portable.PortableHumanity(it.humanity, it.refresh, it.hope, it.despair) if it.finished else None
    return PortableSorcerer(it.pools, it.crucible, it.told, tuple(it.earned), it.package, it.first_demon, finished)


def packed(found: Character, veil: Traits) -> PortableCharacter:
    demon = portable.PortableDemon(it.power, min(it.veil, portable.MAX_VEIL)) if (it := found.demon) else None
    group, quality = found.minions, found.traits.quality + veil.quality
    return PortableCharacter(
        found.name,
        _packed_traits(found.traits),
        _packed_traits(veil),
        found.screened,
        gear_in(found.kit),
        _packed_sorcerer(found.sorcerer) if found.sorcerer else None,
        portable.PortableDemon(veil.power, passes_for_human=True) if veil.power else demon,
        portable.PortableMinions(max(1, group.count), quality, group.plural) if group else None,
        found.fate_points,
        found.fate_per_scene,
    )


def _unpacked_traits(traits: PortableTraits, fresh_id: FreshId, prefix: str) -> Traits:
    aspects = [Aspect(fresh_id(prefix), each.name, type=each.type, phase=each.phase) for each in traits.aspects]
    return Traits(traits.skills, traits.knowledges, tuple(aspects), traits.stunts)


def _unpacked_sorcerer(it: PortableSorcerer) -> Sorcerer:
    claims = tuple([Claim(phase, confirmed=True) for phase in distinct(it.earned)])
    draft = Sorcerer(it.pools, it.crucible, distinct(it.told), claims, it.package, it.first_demon)
    if (now := it.finished) is None:
        return draft
    return replace(draft, finished=True, humanity=now.humanity, refresh=now.refresh, hope=now.hope, despair=now.despair)


def unpacked(sheet: PortableCharacter, fresh_id: FreshId) -> tuple[Character, Traits]:
    """The character, run by the GMs and bound to nobody, and what is veiled of it."""
    shown, veil = _unpacked_traits(sheet.shown, fresh_id, "a"), _unpacked_traits(sheet.veiled, fresh_id, "v")
    demon, group = sheet.demon, sheet.minions
    if group and sheet.screened:
        veil = replace(veil, quality=group.quality)
    elif group:
        shown = replace(shown, quality=group.quality)
    if demon and demon.passes_for_human:
        veil = replace(veil, power=demon.power)
    character = Character(
        fresh_id("c"),
        sheet.name,
        None,
        shown,
        kit_of(sheet.gear),
        _unpacked_sorcerer(sheet.sorcerer) if sheet.sorcerer else None,
        Demon(demon.power, "summoned", veil=demon.veil) if demon and not demon.passes_for_human else None,
        Minions(group.count, plural=group.plural) if group else None,
        sheet.screened,
        sheet.fate_points,
        sheet.fate_per_scene,
    )
    return character, veil


def _sorcerer_faults(it: PortableSorcerer, pointer: str) -> Iterator[Fault]:
    if it.pools:
        yield from legality.pool_faults(it.pools, f"{pointer}/pools")
    if it.first_demon:
        yield from demon_sheets.part_faults(it.first_demon.parts, it.first_demon.power, f"{pointer}/first_demon/parts")
    yield from legality.package_faults(it.package, f"{pointer}/package")
    if ("crucible" in it.told) != (it.crucible is not None):
        yield Fault(f"{pointer}/crucible", "A pool is raised once the Crucible is told, and not before.")
    if minus(it.earned, *it.told):
        yield Fault(f"{pointer}/earned", "Only a phase that is told earns a skill point.")
    if it.finished and (it.pools is None or it.first_demon or minus(PHASES, *it.told)):
        yield Fault(f"{pointer}/finished", "A finished sorcerer has pools, six phases, and no demon to come.")
    if it.finished and it.finished.humanity >= it.finished.refresh:
        yield Fault(f"{pointer}/finished/humanity", "Humanity must be less than the refresh.")


def faults_of(sheet: PortableCharacter, pointer: str) -> Iterator[Fault]:
    """No budget is applied, since a GM may raise any skill past it."""
    if sum(part is not None for part in (sheet.sorcerer, sheet.demon, sheet.minions)) > 1:
        yield Fault(pointer, "A character is a sorcerer, a demon or a group of minions, and not two of those.")
    if sheet.sorcerer:
        yield from _sorcerer_faults(sheet.sorcerer, f"{pointer}/sorcerer")
    if sheet.sorcerer and sheet.screened:
        yield Fault(f"{pointer}/screened", "A sorcerer is never screened.")
    is_disguised = sheet.demon and sheet.demon.passes_for_human
    if not sheet.screened and (is_disguised or replace(sheet.veiled, aspects=()) != NOTHING):
        yield Fault(f"{pointer}/screened", "Only a screened character passes for human, or veils more than aspects.")
    for part, traits in (("shown", sheet.shown), ("veiled", sheet.veiled)):
        yield from legality.knowledge_faults(traits.knowledges, f"{pointer}/{part}/knowledges")
        if traits.stunts and not sheet.demon:
            yield Fault(f"{pointer}/{part}/stunts", "Only a demon has stunts.")
        if sheet.minions and replace(traits, aspects=(), stunts=()) != NOTHING:
            yield Fault(f"{pointer}/{part}", "Minions have a quality, and no skills.")
    yield from legality.gear_faults(sheet.gear, f"{pointer}/gear", by_gm=True)
    if sheet.fate_points > (cap := fate_cap(unpacked(sheet, str)[0])):
        yield Fault(f"{pointer}/fate_points", f"{sheet.name} can hold {cap} fate points at most.")
