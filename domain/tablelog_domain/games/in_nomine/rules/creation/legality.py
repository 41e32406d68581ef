"""The rules of a sheet. Each function names every rule that is broken, and where."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from tablelog_domain.games.in_nomine.data.choirs import ORDERS
from tablelog_domain.games.in_nomine.data.discords import DISCORDS, REPEATABLE
from tablelog_domain.games.in_nomine.data.natures import NATURES
from tablelog_domain.games.in_nomine.data.resources import ARTIFACTS, ATTUNEMENT_COSTS, SERVANTS
from tablelog_domain.games.in_nomine.data.songs import UNPLAYABLE, song_name, why_unplayable
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Discord, Lore, Resources, Sheet
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import (
    MAX_FORCE,
    OWN_SONG,
    REALMS,
    DiscordId,
    Faculty,
    Limb,
    Nature,
    Realm,
    Sense,
    SongId,
    caption,
)
from tablelog_domain.games.in_nomine.rules.creation import own
from tablelog_domain.kernel.budgets import Budget
from tablelog_domain.kernel.prose import counted, listed, titled
from tablelog_domain.kernel.refusals import Fault
from tablelog_domain.kernel.values import without

Entries = dict[str, Lore]
"""The lore that the sheet's writer has read."""
FACULTIES_OF: dict[DiscordId, tuple[Faculty, ...]] = {"damaged-sense": get_args(Sense), "crippled": get_args(Limb)}
HOLDS = {"ethereal-artifact": ("skill", "own_skill"), "relic": ("song", "own_song"), "special-artifact": ("cost",)}
_TITLES = {
    "roles": "the Role ",
    "servants": "the Servant ",
    "attunements": "the Attunement ",
    "background_skills": "the background Skill ",
}


def cost_of(lore: Entries, resources: Resources) -> int:
    entries = (lore.get(name) for name in resources.attunements)
    return (
        resources.vessel
        + len(resources.skills)
        + len(resources.songs)
        + len(resources.own_skills)
        + len(resources.own_songs)
        + len(resources.roles)
        + sum(ARTIFACTS[artifact.kind].cost or artifact.cost or 0 for artifact in resources.artifacts)
        + sum(SERVANTS[servant.kind].cost for servant in resources.servants)
        + sum(ATTUNEMENT_COSTS.get(entry.kind, 0) for entry in entries if entry)
    )


def _title(discord: Discord) -> str:
    """What may be on a sheet only once."""
    particular = discord.particular if discord.kind in REPEATABLE else ""
    return caption(discord.kind) + (f" ({particular})" if particular else "")


def discord_income(discords: Iterable[Discord]) -> int:
    kinds = list({_title(discord).casefold(): discord.kind for discord in discords}.values())
    cosmetic = sum(DISCORDS[kind].cosmetic for kind in kinds)
    return len(kinds) - cosmetic + (cosmetic >= 2)


def needs_leave(resources: Resources) -> bool:
    special = any(artifact.kind == "special-artifact" for artifact in resources.artifacts)
    return special or bool(resources.servants or resources.background_skills or any(own.written_out(resources)))


def repeats(names: Sequence[str], pointer: str, earlier: Iterable[str] = ()) -> Iterator[Fault]:
    had = set(earlier)
    for index, name in enumerate(names):
        if name in had:
            yield Fault(f"{pointer}/{index}", f"{name} is taken twice.")
        had.add(name)


def _names(resources: Resources) -> dict[str, list[str]]:
    return {
        "skills": [caption(skill) for skill in resources.skills],
        "songs": [song_name(song) for song in resources.songs],
        "artifacts": [artifact.name for artifact in resources.artifacts],
        "roles": [role.name for role in resources.roles],
        "servants": [servant.name for servant in resources.servants],
        "attunements": list(resources.attunements),
        "background_skills": list(resources.background_skills),
        "own_skills": [skill.name for skill in resources.own_skills],
        "own_songs": [song.name for song in resources.own_songs],
    }


def in_words(resources: Resources) -> str:
    vessel = [counted(resources.vessel, "Vessel level")] if resources.vessel else []
    named = without(_names(resources), "own_skills", "own_songs")
    others = [_TITLES.get(field, "") + name for field, names in named.items() for name in names]
    return listed(vessel + others + [own.in_words(each) for _, each in own.written_out(resources)])


def _song_faults(song: SongId, here: str, own_field: str) -> Iterator[Fault]:
    if song in UNPLAYABLE:
        yield Fault(here, why_unplayable(song))
    elif song == OWN_SONG:
        yield Fault(here, f"Leave this out, and write a Song of the table's own in `{own_field}`.")


def _artifact_faults(artifact: Artifact, here: str) -> Iterator[Fault]:
    kind = ARTIFACTS[artifact.kind].name
    for owner, fields in HOLDS.items():
        given = [field for field in fields if getattr(artifact, field) is not None]
        if artifact.kind != owner:
            for field in given:
                yield Fault(f"{here}/{field}", f"The {kind} “{artifact.name}” takes no {titled(field).lower()}.")
        elif len(given) != 1:
            wants = f"takes a listed {fields[0]} or its own, but not both" if given else f"needs a {fields[0]}"
            yield Fault(f"{here}/{fields[0]}", f"The {kind} “{artifact.name}” {wants}.")
    if artifact.song:
        yield from _song_faults(artifact.song, f"{here}/song", "own_song")


def resource_faults(lore: Entries, sheet: Sheet, added: Resources, pointer: str, had: Resources) -> Iterator[Fault]:
    """What is wrong with Resources for this kind of character, on top of those that it has."""
    nature, owned = NATURES[sheet.nature], _names(had)
    for field, names in _names(added).items():
        yield from repeats(names, f"{pointer}/{field}", owned[field])
    if added.vessel and not nature.vessel:
        yield Fault(f"{pointer}/vessel", "Only celestials and the undead have Vessels.")
    for field in ("songs", "own_songs"):
        if getattr(added, field) and sheet.nature == "mortal":
            yield Fault(f"{pointer}/{field}", "An ordinary mortal cannot learn Songs.")
    for index, song in enumerate(added.songs):
        yield from _song_faults(song, f"{pointer}/songs/{index}", "own_songs")
    yield from own.faults(added, pointer, had)
    for index, artifact in enumerate(added.artifacts):
        yield from _artifact_faults(artifact, f"{pointer}/artifacts/{index}")
    if added.attunements and not sheet.is_celestial:
        yield Fault(f"{pointer}/attunements", "Only celestials have Attunements.")
    for index, name in enumerate(added.attunements):
        if name not in lore or lore[name].kind not in ATTUNEMENT_COSTS:
            yield Fault(f"{pointer}/attunements/{index}", f"You have read of no Attunement called “{name}”.")


def namesake_faults(added: Resources, borrowed: Iterable[Artifact], pointer: str) -> Iterator[Fault]:
    names = [artifact.name for artifact in borrowed]
    for index, artifact in enumerate(added.artifacts):
        if artifact.name in names:
            yield Fault(f"{pointer}/artifacts/{index}", f"It has someone else's Artifact called {artifact.name}.")


def servant_faults(game: Game, added: Resources, pointer: str) -> Iterator[Fault]:
    for index, servant in enumerate(added.servants):
        if servant.character and servant.character not in game.characters:
            yield Fault(f"{pointer}/servants/{index}/character", f"No character “{servant.character}” is in play.")


def discord_faults(discords: Sequence[Discord], pointer: str, had: Iterable[Discord] = ()) -> Iterator[Fault]:
    taken = {_title(old).casefold() for old in had}
    for index, discord in enumerate(discords):
        if (title := _title(discord)).casefold() in taken:
            hint = " Another needs a detail of its own." if discord.kind in REPEATABLE and not discord.faculty else ""
            yield Fault(f"{pointer}/{index}", f"{title} is taken twice.{hint}")
        taken.add(title.casefold())
        allowed, here = FACULTIES_OF.get(discord.kind), f"{pointer}/{index}/faculty"
        if allowed and discord.faculty not in allowed:
            yield Fault(here, f"{caption(discord.kind)} needs a faculty: {listed(allowed, 'or')}.")
        elif not allowed and discord.faculty:
            yield Fault(here, f"{caption(discord.kind)} takes no faculty.")


def shape_faults(lore: Entries, sheet: Sheet) -> Iterator[Fault]:
    """What no sheet may be, not even one that a GM writes without a budget."""
    if not sheet.is_celestial and sheet.choir:
        yield Fault("/sheet/choir", "Only a celestial has a Choir or a Band.")
    elif sheet.is_celestial and (sheet.choir is None or ORDERS[sheet.choir].nature != sheet.nature):
        yield Fault("/sheet/choir", "An angel needs a Choir." if sheet.nature == "angel" else "A demon needs a Band.")
    yield from resource_faults(lore, sheet, sheet.resources, "/sheet/resources", Resources())
    yield from discord_faults(sheet.discords, "/sheet/discords")


def force_budget(sheet: Sheet) -> Budget:
    return Budget("Forces", sheet.forces.total, NATURES[sheet.nature].forces, "/sheet/forces")


def resource_budget(lore: Entries, sheet: Sheet) -> Budget:
    allowed = NATURES[sheet.nature].forces + discord_income(sheet.discords)
    return Budget("Resources", cost_of(lore, sheet.resources), allowed, "/sheet/resources")


def force_range(nature: Nature, realm: Realm) -> range:
    """What a new character may have."""
    if (nature, realm) == ("zombie", "celestial"):
        return range(1)
    return range(2 if (nature, realm) == ("soldier", "corporeal") else 1, MAX_FORCE + 1)


def _force_faults(sheet: Sheet) -> Iterator[Fault]:
    forces = sheet.forces
    yield from force_budget(sheet).unless_exact("The Forces must total {allowed} for this nature, not {spent}.")
    for realm in REALMS:
        here, allowed = f"/sheet/forces/{realm}", force_range(sheet.nature, realm)
        if (force := forces.of(realm)) not in allowed:
            bounds = f"{caption(realm)} Forces must be from {allowed[0]} to {allowed[-1]}, not {force}."
            yield Fault(here, bounds if allowed[-1] else "A zombie has no Celestial Forces.")


def creation_faults(game: Game, lore: Entries, sheet: Sheet) -> Iterator[Fault]:
    nature = NATURES[sheet.nature]
    yield from _force_faults(sheet)
    yield from shape_faults(lore, sheet)
    yield from servant_faults(game, sheet.resources, "/sheet/resources")
    if sheet.choir == "kyriotate" and not game.options.kyriotates:
        yield Fault("/sheet/choir", "This table does not allow Kyriotates.")
    if nature.vessel and not sheet.resources.vessel:
        yield Fault("/sheet/resources/vessel", "Celestials and the undead need at least one Vessel level.")
    yield from resource_budget(lore, sheet).if_over("These cost {spent} Resources, and the sheet has {allowed}.")
