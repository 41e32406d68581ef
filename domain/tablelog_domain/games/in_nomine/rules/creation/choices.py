"""What a builder may offer for each field of a sheet, and what it costs."""

from collections.abc import Callable, Sequence

from tablelog_domain.games.in_nomine.data.choirs import ORDERS
from tablelog_domain.games.in_nomine.data.discords import DISCORDS, REPEATABLE
from tablelog_domain.games.in_nomine.data.natures import NATURES
from tablelog_domain.games.in_nomine.data.resources import ARTIFACTS, ATTUNEMENT_COSTS, RESOURCE_PRICE, SERVANTS
from tablelog_domain.games.in_nomine.data.skills import SKILLS
from tablelog_domain.games.in_nomine.data.songs import SONGS, song_name
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Discord, Resources, Sheet
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import (
    REALMS,
    ArtifactKind,
    DiscordId,
    Nature,
    ServantKind,
    SkillId,
    SongId,
    caption,
)
from tablelog_domain.games.in_nomine.rules.creation.legality import FACULTIES_OF, HOLDS, Entries, force_range
from tablelog_domain.kernel.choices import Choices, FieldChoices, free, not_applicable, one_of
from tablelog_domain.kernel.prose import counted, listed
from tablelog_domain.kernel.turn import Situation
from tablelog_domain.kernel.values import minus

Price = Callable[[int], str]
"""Tells a cost in Resources."""
_LEAVE = "A GM must allow it."
_NOTHING = Resources()


def in_resources(cost: int) -> str:
    return counted(cost, "Resource")


def in_experience(cost: int) -> str:
    return f"{cost * RESOURCE_PRICE} experience"


def _of_skill(skill: SkillId) -> str:
    return f"Doubles {listed(map(caption, SKILLS[skill].realms), 'or')}."


def _of_song(song: SongId) -> str:
    return f"{SONGS[song].summary} Sung for {SONGS[song].cost} Essence{' or more' if SONGS[song].scales else ''}."


def _unless(applies: bool, choices: FieldChoices) -> FieldChoices:
    return choices if applies else not_applicable(choices.pointer)


def _artifact_choices(artifact: Artifact, here: str) -> Choices:
    for kind, fields in HOLDS.items():
        if artifact.kind != kind:
            yield from (not_applicable(f"{here}/{field}") for field in fields)
    if artifact.kind == "ethereal-artifact":
        yield _unless(not artifact.own_skill, one_of(f"{here}/skill", SKILLS, caption, each=_of_skill))
    if artifact.kind == "relic":
        yield _unless(not artifact.own_song, one_of(f"{here}/song", SONGS, song_name, each=_of_song))


def resource_choices(
    at: Situation[Game],
    lore: Entries,
    sheet: Sheet,
    added: Resources,
    pointer: str,
    price: Price,
    had: Resources = _NOTHING,
) -> Choices:
    """What this kind of character may take, on top of what it `had`."""

    def of_artifact(kind: ArtifactKind) -> str:
        cost = ARTIFACTS[kind].cost
        return f"{price(cost)}. {ARTIFACTS[kind].summary}" if cost else ARTIFACTS[kind].summary

    def of_servant(kind: ServantKind) -> str:
        return f"{price(SERVANTS[kind].cost)}. {'Obeys nearly always' if SERVANTS[kind].loyal else 'May refuse'}."

    def of_attunement(name: str) -> str:
        return f"{price(ATTUNEMENT_COSTS[lore[name].kind])}. {lore[name].text}"

    each, sings = f"{price(1)} each.", sheet.nature != "mortal"
    yield _unless(NATURES[sheet.nature].vessel, free(f"{pointer}/vessel", f"{price(1)} a level. Each adds a Hit."))
    skills, songs = minus(SKILLS, *had.skills), minus(SONGS, *had.songs) if sings else ()
    yield one_of(f"{pointer}/skills", skills, caption, each=lambda it: f"{price(1)}. {_of_skill(it)}", hint=each)
    yield one_of(f"{pointer}/songs", songs, song_name, each=lambda it: f"{price(1)}. {_of_song(it)}", hint=each)
    yield one_of(f"{pointer}/artifacts/*/kind", ARTIFACTS, lambda kind: ARTIFACTS[kind].name, each=of_artifact)
    for index, artifact in enumerate(added.artifacts):
        yield from _artifact_choices(artifact, f"{pointer}/artifacts/{index}")
    yield free(f"{pointer}/roles", f"{each} A place in the mortal world, which muffles a celestial who acts within it.")
    yield one_of(f"{pointer}/servants/*/kind", SERVANTS, lambda kind: SERVANTS[kind].name, each=of_servant)
    played = (None, *at.game.characters)
    yield one_of(f"{pointer}/servants/*/character", played, lambda who: at.name(who) if who else "None")
    attunements = [name for name, entry in lore.items() if entry.kind in ATTUNEMENT_COSTS and sheet.is_celestial]
    hint = "Those that you have read of."
    yield one_of(f"{pointer}/attunements", minus(attunements, *had.attunements), str, each=of_attunement, hint=hint)
    yield free(f"{pointer}/own_skills", f"{each} A Skill that you make up. {_LEAVE}")
    yield _unless(sings, free(f"{pointer}/own_songs", f"{each} A Song that you make up. {_LEAVE}"))


def discord_choices(
    discords: Sequence[Discord], pointer: str, had: Sequence[Discord] = (), earns: bool = False
) -> Choices:
    def of_discord(kind: DiscordId) -> str:
        income = "Two such earn 1 Resource, and more earn no more." if DISCORDS[kind].cosmetic else "Earns 1 Resource."
        return f"{DISCORDS[kind].summary} {income}" if earns else DISCORDS[kind].summary

    kinds = minus(DISCORDS, *(old.kind for old in had if old.kind not in REPEATABLE))
    yield one_of(f"{pointer}/*/kind", kinds, caption, each=of_discord)
    for index, discord in enumerate(discords):
        yield one_of(f"{pointer}/{index}/faculty", FACULTIES_OF.get(discord.kind, ()))


def _of_nature(nature: Nature) -> str:
    return f"{NATURES[nature].forces} Forces. {NATURES[nature].summary}"


def sheet_choices(at: Situation[Game], lore: Entries, sheet: Sheet, is_new: bool = False) -> Choices:
    """A player's character that `is_new` keeps to the rules of creation. Others need only have a legal shape."""
    if is_new:
        yield one_of("/sheet/nature", NATURES, lambda nature: NATURES[nature].name, each=_of_nature)
        for realm in REALMS:
            yield one_of(f"/sheet/forces/{realm}", force_range(sheet.nature, realm))
    orders = [order.id for order in ORDERS.values() if order.nature == sheet.nature]
    if is_new and not at.game.options.kyriotates:
        orders = list(minus(orders, "kyriotate"))
    yield one_of("/sheet/choir", orders, caption, each=lambda order: ORDERS[order].summary)
    yield free("/sheet/superior", suggestions=(name for name, entry in lore.items() if entry.kind == "superior"))
    yield from resource_choices(at, lore, sheet, sheet.resources, "/sheet/resources", in_resources)
    yield from discord_choices(sheet.discords, "/sheet/discords", earns=is_new)
