"""A character sheet, as a player writes it."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.in_nomine.model import terms
from tablelog_domain.games.in_nomine.model.own import OwnSkill, OwnSong
from tablelog_domain.kernel.values import CharacterId, Name, Note, Phrase, Text, Value

MAX_OF_A_KIND = 32
MAX_VESSEL = 30
_SOME = Meta(max_length=MAX_OF_A_KIND)
Force = Annotated[int, Meta(ge=0, le=20, description="How many Forces of this kind: from 1 to 6 on a legal sheet.")]


class Forces(Value):
    """The three Forces, which every comparison in the game comes down to."""

    corporeal: Force
    ethereal: Force
    celestial: Force

    def of(self, realm: terms.Realm) -> int:
        force: int = getattr(self, realm)
        return force

    @property
    def total(self) -> int:
        return self.corporeal + self.ethereal + self.celestial


class Artifact(Value):
    """A prop with a power. Its owner can always sense where it is."""

    name: Name
    kind: terms.ArtifactKind
    skill: terms.SkillId | None = None
    """The Skill that an Ethereal Artifact lends."""
    song: terms.SongId | None = None
    """The Song that a Relic holds."""
    cost: Annotated[int, Meta(ge=1, le=20)] | None = None
    """The Resources that a special Artifact costs, as agreed with a GM."""
    description: terms.Words = ""
    own_skill: OwnSkill | None = None
    """In place of `skill`: one of the table's own."""
    own_song: OwnSong | None = None
    """In place of `song`: one of the table's own."""


class Role(Value):
    """A place in the mortal world, which muffles a celestial who acts within it."""

    name: Name
    covers: Phrase
    """The actions that belong to it."""


class Servant(Value):
    """Someone or something that takes the character's orders. A GM must allow it."""

    name: Name
    kind: terms.ServantKind
    character: CharacterId | None = None
    """The character that it is, if it has been made. Otherwise orders go to the GMs."""


class Discord(Value):
    """A flaw. Taken at creation, it earns a Resource."""

    kind: terms.DiscordId
    faculty: terms.Faculty | None = None
    """The sense that a Damaged Sense spoils, or what someone Crippled cannot use."""
    detail: terms.Words = ""
    """The substance, object, mission, fear or need, where the Discord has one."""

    @property
    def particular(self) -> str:
        """What tells it from another of its kind."""
        return self.faculty or self.detail.strip()


Discords = Annotated[tuple[Discord, ...], _SOME]


class Resources(Value):
    """What Resources buy. The catalog has the prices."""

    vessel: Annotated[int, Meta(ge=0, le=MAX_VESSEL)] = 0
    """Vessel levels, each worth a Hit. Celestials and the undead need one; humans may have none."""
    skills: Annotated[tuple[terms.SkillId, ...], _SOME] = ()
    songs: Annotated[tuple[terms.SongId, ...], _SOME] = ()
    artifacts: Annotated[tuple[Artifact, ...], _SOME] = ()
    roles: Annotated[tuple[Role, ...], _SOME] = ()
    servants: Annotated[tuple[Servant, ...], _SOME] = ()
    attunements: Annotated[tuple[Name, ...], _SOME] = ()
    """A celestial's Attunements, by their names in the view's `lore`."""
    background_skills: Annotated[tuple[Name, ...], _SOME] = ()
    """Skills that matter only outside live play. They are free, and a GM must allow them."""
    own_skills: Annotated[tuple[OwnSkill, ...], _SOME] = ()
    """Skills of the table's own."""
    own_songs: Annotated[tuple[OwnSong, ...], _SOME] = ()
    """Songs of the table's own."""


class Sheet(Value):
    """A character. All but the name is secret."""

    name: Name
    """What everyone calls the character."""
    nature: terms.Nature
    forces: Forces
    """5 in all for a mortal, vampire or zombie, 6 for a Soldier or mummy, and 9 for a celestial."""
    resources: Resources = Resources()
    """As many as the Forces, and one more for each Discord."""
    choir: terms.Order | None = None
    """A celestial's Choir or Band."""
    superior: Name | None = None
    """The Archangel or Demon Prince whom the character serves."""
    discords: Discords = ()
    notes: Note = ""

    @property
    def is_celestial(self) -> bool:
        return self.nature in ("angel", "demon")

    def discord(self, kind: terms.DiscordId) -> Discord | None:
        for discord in self.discords:
            if discord.kind == kind:
                return discord
        return None

    def discords_of(self, kind: terms.DiscordId, which: str = "") -> list[Discord]:
        wanted = which.strip().casefold()
        return [each for each in self.discords if each.kind == kind and wanted in ("", each.particular.casefold())]


class Opposition(Value):
    """The contest that a power must win."""

    realm: terms.Realm
    """The user's Force."""
    resisted_with: terms.Realm
    """The target's Force."""


class Lore(Value):
    """A Superior, Attunement or Distinction, in the table's own words."""

    name: Name
    kind: terms.LoreKind
    text: Text
    """What it does. When it is used on someone, they are told this."""
    essence: Annotated[int, Meta(ge=0, le=20)] = 0
    """What each use costs."""
    contest: Opposition | None = None
    disturbance: terms.Level | None = None
