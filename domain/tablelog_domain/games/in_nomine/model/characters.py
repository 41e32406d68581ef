"""A character in three parts: its public name, its body in the venue, and the being that has its sheet.

Body and being are apart because a Kyriotate is one being in two bodies, which must pass for two characters.
"""

from collections.abc import Iterable
from typing import Literal, TypeVar

from tablelog_domain.games.in_nomine.model import terms
from tablelog_domain.games.in_nomine.model.own import AnySkill, OwnSkill, OwnSong
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Discord, Sheet
from tablelog_domain.kernel.namesakes import Number, numbered, same_name
from tablelog_domain.kernel.seats import PrivateAudience, with_gms
from tablelog_domain.kernel.values import CharacterId, Name, SeatId, Value

Hindrance = Literal["dead", "unconscious", "frozen", "stunned"]
Own = TypeVar("Own", OwnSkill, OwnSong)


def _one_of_a_name(written: Iterable[Own | None]) -> list[Own]:
    """A borrowed Artifact may hold another of the same name, and the first then counts."""
    kept: list[Own] = []
    for own in written:
        if own and not any(same_name(own.name, earlier.name) for earlier in kept):
            kept.append(own)
    return kept


class Character(Value):
    """All that everyone knows of a character."""

    id: CharacterId
    name: Name
    seat: SeatId | None
    """The player who runs it, or null if the GMs do."""
    number: Number = None

    @property
    def label(self) -> str:
        return numbered(self.name, self.number)


class Effect(Value):
    """A temporary state, mostly from a Song. It never says who caused it."""

    id: terms.EffectId
    kind: terms.EffectKind
    text: str
    """What the player should know and play out."""
    ends: terms.GameTime | None = None
    """When it ends. With null it lasts the session, or until it is used up."""
    power: int = 0
    """Its figure: the Forces lost or gained, the Hits of armour left, or the total to overcome."""
    realm: terms.Realm | None = None
    """The Force that it changes, or that can throw it off."""
    song: terms.SongId | None = None
    """The Song behind it."""
    discord: terms.DiscordId | None = None
    """The Discord that it suppresses."""
    subject: CharacterId | None = None
    """Whom an attunement follows."""
    reach: terms.Reach | None = None
    others: tuple[CharacterId, ...] = ()
    """Those who were near its singer, or whose minds its singer has touched."""
    echo: terms.Level | None = None
    """The Disturbance that sounds when it ends."""
    on: bool = True
    """False while it is switched off."""
    tried: bool = False
    """Whether a coin was already flipped for a tie with it, so that resisting again takes Essence."""
    lasting: bool = False
    """Whether it outlasts the session."""
    thing: str = ""
    """What an attunement follows, if that is not a character; or which of several like Discords is suppressed."""
    uses: int | None = None
    """How many more times an attunement can be traced, if there is a limit."""
    own_song: terms.OwnSongName | None = None


class Reliquary(Value):
    """The Essence in a Reliquary."""

    name: Name
    essence: int
    """From 0 to 3."""


class ArtifactLocation(Value):
    """Where an Artifact was put down."""

    artifact: Name
    room: terms.RoomId


class GeasShare(Value):
    """The damage that one Geas has done."""

    detail: terms.Words
    """The Geas, as on the sheet."""
    hits: int
    """How many Hits it keeps from healing."""


class Being(Value):
    """A character's sheet, with the numbers that change in play. A Kyriotate's two hosts share one."""

    id: str
    """An id that only its own players and the GMs see."""
    sheet: Sheet
    hosts: tuple[CharacterId, ...]
    """The characters that it lives in: one, or a Kyriotate's two."""
    essence: int
    """Its own Essence. The most is its total Forces."""
    reliquaries: tuple[Reliquary, ...] = ()
    put_down: tuple[Name, ...] = ()
    """The Artifacts that it does not have on it, and so cannot use."""
    dissonance: int = 0
    """Its Dissonance, apart from the permanent point of a linked Discord."""
    experience: int = 0
    """Unspent experience points."""
    distinctions: tuple[Name, ...] = ()
    """The Distinctions that a GM has bestowed."""
    conditions: tuple[terms.Condition, ...] = ()
    geas_done: bool = False
    """Whether its Geas is complete."""
    geas_damage: int = 0
    """The Hits that cannot heal until then."""
    unserved: tuple[terms.DiscordId, ...] = ()
    """Discords made from Dissonance, which it must play for a session before it can buy them off."""
    withheld: int = 0
    """The Essence that does not return in this downtime, because a Need went unmet."""
    attended: bool = False
    """Whether it checked in during the latest session."""
    need_met: bool = False
    """Whether its Need was met in the latest session."""
    spent: int = 0
    """How much of its own Essence it spent in the latest session."""
    resonated: int = 0
    """How often it used an angel's resonance in the latest session."""
    relics_used: tuple[Name, ...] = ()
    """The Relics whose Essence went in the latest session."""
    borrowed: tuple[Artifact, ...] = ()
    """Others' Artifacts that it was lent, or has found or stolen. They work for it as its own do."""
    held_by_others: tuple[Name, ...] = ()
    """Its own Artifacts that someone else has. They are in `put_down` too."""
    put_down_in: tuple[ArtifactLocation, ...] = ()
    """The rooms in which it left the Artifacts that it has put down."""
    geases_done: tuple[terms.Words, ...] = ()
    """The `detail` of each Geas that is complete while another is not."""
    needs_met: tuple[terms.Words, ...] = ()
    """The `detail` of each Need that was met in the latest session while another was not."""
    geas_shares: tuple[GeasShare, ...] = ()
    """Which Geas did how much of `geas_damage`. The rest, such as what a GM has set, is shared evenly."""

    @property
    def lore(self) -> tuple[str, ...]:
        """The entries that it can use."""
        return (*self.sheet.resources.attunements, *self.distinctions)

    def damage_by(self, geas: str) -> int:
        return sum(share.hits for share in self.geas_shares if share.detail == geas)


class Body(Value):
    """A character's place in the venue, its Hits and the effects on it."""

    character: CharacterId
    being: str
    """The id of the being in it."""
    hits: int
    """Body Hits. At 0 it falls unconscious, and below 0 it dies."""
    room: terms.RoomId | None = None
    """Where it has checked in, or null if it is out of play."""
    conditions: tuple[terms.Condition, ...] = ()
    effects: tuple[Effect, ...] = ()
    aged: int = 0
    """The years that Entropy has added, or below 0 taken away."""
    auras: tuple[CharacterId, ...] = ()
    """Those in the room whose Aura it perceives."""
    unseen: int = 0
    """How many invisible presences it senses in the room."""

    @property
    def is_out(self) -> bool:
        """Whether it is dead, unconscious or in a faint."""
        if "dead" in self.conditions or "unconscious" in self.conditions:
            return True
        return "fainted" in [effect.kind for effect in self.effects] if self.effects else False


class Person(Value):
    """A snapshot of the three parts together, for the rules to read."""

    character: Character
    body: Body
    being: Being
    seats: tuple[str, ...]
    """The players who know its secrets."""
    id: str
    sheet: Sheet

    @property
    def name(self) -> str:
        return self.character.label

    @property
    def audience(self) -> PrivateAudience:
        """Who knows its secrets."""
        return with_gms(*self.seats) if len(self.seats) > 1 else PrivateAudience(self.seats, gms=True)

    @property
    def resonances_left(self) -> int:
        return max(0, self.sheet.forces.celestial - self.being.resonated)

    @property
    def is_human(self) -> bool:
        return self.sheet.nature in ("mortal", "soldier") or self.sheet.choir == "kyriotate"

    @property
    def is_out(self) -> bool:
        return self.body.is_out

    @property
    def is_aware(self) -> bool:
        return self.sheet.nature != "mortal" and not self.body.is_out

    @property
    def hindrance(self) -> Hindrance | None:
        """The word for what keeps it from acting."""
        if self.body.is_out:
            return "dead" if self.has("dead") else "unconscious"
        if not self.body.effects:
            return None
        return "frozen" if self.effect("frozen") else "stunned" if self.effect("stunned") else None

    @property
    def artifacts(self) -> tuple[Artifact, ...]:
        """Its own, wherever they are, and those that it has from others."""
        return self.sheet.resources.artifacts + self.being.borrowed

    @property
    def carried(self) -> list[Artifact]:
        return [artifact for artifact in self.artifacts if artifact.name not in self.being.put_down]

    @property
    def own_skills(self) -> list[OwnSkill]:
        return _one_of_a_name([*self.sheet.resources.own_skills, *(each.own_skill for each in self.carried)])

    @property
    def own_songs(self) -> list[OwnSong]:
        return _one_of_a_name([*self.sheet.resources.own_songs, *(each.own_song for each in self.carried)])

    def has(self, condition: terms.Condition) -> bool:
        return condition in self.body.conditions or condition in self.being.conditions

    def effect(self, kind: terms.EffectKind) -> Effect | None:
        for effect in self.body.effects:
            if effect.kind == kind:
                return effect
        return None

    def force(self, realm: terms.Realm, change: int = 0) -> int:
        """A Force as it stands, with a further change that is counted before the floor of 0."""
        force = self.sheet.forces.of(realm) + change
        for effect in self.body.effects:
            if effect.kind == "weakened" and effect.realm == realm:
                force -= effect.power
        return max(0, force)

    def multiplier(self, skill: AnySkill | None) -> int:
        if skill is None:
            return 1
        if isinstance(skill, OwnSkill):
            lent = any(each.own_skill and same_name(each.own_skill.name, skill.name) for each in self.carried)
            return 1 + (skill in self.sheet.resources.own_skills) + lent
        return 1 + (skill in self.sheet.resources.skills) + any(artifact.skill == skill for artifact in self.carried)

    def troubles(self, kind: terms.DiscordId, which: str = "") -> list[Discord]:
        """Its Discords of one kind, but for any that a Song of Harmony suppresses."""
        discords = self.sheet.discords_of(kind, which)
        for effect in self.body.effects:
            if effect.discord == kind:
                discords = [each for each in discords if self.which(each) != effect.thing]
        return discords

    def which(self, discord: Discord) -> str:
        """What names one of its Discords. The only one of its kind needs no name."""
        return discord.particular if self.sheet.discords_of(discord.kind)[1:] else ""

    def title(self, discord: Discord) -> str:
        which = self.which(discord)
        return terms.caption(discord.kind) + (f" ({which})" if which else "")

    def suffers(self, kind: terms.DiscordId) -> bool:
        return self.sheet.discord(kind) is not None and (not self.body.effects or bool(self.troubles(kind)))

    def lacks(self, faculties: tuple[terms.Faculty, ...]) -> terms.Faculty | None:
        if not (faculties and self.sheet.discords):
            return None
        flaws = (*self.troubles("damaged-sense"), *self.troubles("crippled"))
        return next((flaw.faculty for flaw in flaws if flaw.faculty in faculties), None)

    def unfulfilled(self, duty: Literal["need", "geas"], which: str = "") -> list[Discord]:
        being = self.being
        every, some = (being.need_met, being.needs_met) if duty == "need" else (being.geas_done, being.geases_done)
        return [] if every else [each for each in self.sheet.discords_of(duty, which) if each.particular not in some]
