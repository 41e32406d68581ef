"""What is under way and waits for someone. What one party may not know is kept apart from what both do."""

from typing import Annotated, Literal

from msgspec import Meta

from tablelog_domain.games.in_nomine.model import terms
from tablelog_domain.games.in_nomine.model.own import OwnSong
from tablelog_domain.games.in_nomine.model.sheet import Discords, Resources, Sheet
from tablelog_domain.kernel.values import CharacterId, Name, PromptId, SeatId, Value

ContestKind = Annotated[
    Literal["task", "attack", "song", "resonance", "attunement", "possession"],
    Meta(description="What it is over. Only a `task` or an `attack` in plain sight names its actor."),
]
Total = Annotated[int, Meta(description="The Force, doubled or tripled by a Skill, and then the Essence bid.")]
WeaponWords = Annotated[terms.Words, Meta(description="What the story calls the weapon, such as “a broken bottle”.")]


class Cover(Value):
    """Who is close to an action that makes a Disturbance, and what makes it quieter."""

    near: terms.Near = ()
    role: terms.RoleName | None = None
    artifact: terms.ToolName | None = None


class Contest(Value):
    """A comparison of Forces, as both parties know it."""

    id: terms.ContestId
    prompt: PromptId
    kind: ContestKind
    actor: CharacterId | None
    """Who acts, or null where the target may not know."""
    target: CharacterId
    """Who resists, or `unseen` in an attack on someone invisible."""
    resisted_with: terms.Realm
    """The target's Force."""
    actor_total: Total
    actor_bid: int = 0
    """The Essence that the actor has bid."""
    intent: terms.Words = ""
    song: terms.SongId | None = None
    weapon: terms.Weapon | None = None
    target_uses: terms.Faculties = ()
    fixed: bool = False
    """Whether the actor's total was fixed by the casting, so that the target's reply ends it."""
    target_total: int | None = None
    """The target's total, or null until it has replied."""
    target_bid: int = 0
    """The Essence that the target has bid."""
    awaiting: terms.Side | None = "target"
    """Who may bid. Null for an attack whose bidding is over, and which waits for the rest of the fight."""
    weapon_name: WeaponWords = ""


class Casting(Value):
    """One singing of a Song."""

    character: CharacterId
    song: terms.SongId
    essence: int
    """The Essence of the casting itself, the Song's cost included."""
    boost: int = 0
    """The Essence spent besides, to raise the Force."""
    relic: bool = False
    """Whether a Relic pays the Song's cost."""
    targets: tuple[CharacterId, ...] = ()
    text: terms.Words = ""
    room: terms.RoomId | None = None
    """Where a teleport leads, or null for outside."""
    discord: terms.DiscordId | None = None
    younger: bool = False
    """Whether Entropy takes years away."""
    cover: Cover = Cover()
    force: int = 0
    """The Force that it is sung with, boost and invocation included. 0 until it is sung."""
    power: int = 0
    """The figure of its effect: Forces taken, years, pounds or Hits. For other Songs, the Force."""
    up_to: terms.UpTo | None = None
    own_song: OwnSong | None = None
    """The Song as it is written, where `song` is `own-song`."""


class Stake(Value):
    """What only the actor and the GMs know of a contest."""

    contest: terms.ContestId
    character: CharacterId
    """Who acts."""
    casting: Casting | None = None
    attunement: Name | None = None
    """The Attunement or Distinction that is used."""
    text: terms.Words = ""
    """What the actor means to bring about."""
    extra_damage: int = 0
    """The Hits that a weapon and Numinous Corpus add to a blow."""
    cover: Cover = Cover()
    takes: terms.Words | None = None
    """In a theft, the Artifact that is reached for, or empty for any. Otherwise null."""
    defend_up_to: terms.UpTo | None = None


class BidLimits(Value):
    """The most that the server may bid for each side of a contest. Neither knows the other's."""

    actor: int | None = None
    """Null if the actor is asked, or this viewer may not know."""
    target: int | None = None
    """Null if the target is asked, or this viewer may not know."""


class OpenTask(Value):
    """An unopposed task that waits for a GM to say how hard it is, or for its character to spend Essence."""

    prompt: PromptId
    character: CharacterId
    realm: terms.Realm
    skill: terms.SkillId | None
    essence: terms.Spend
    total: Total
    intent: terms.Words
    difficulty: terms.Difficulty | None
    """Null until a GM has given it."""
    own_skill: terms.OwnSkillName | None = None


class Riposte(Value):
    """Someone who is attacked, and may strike back in the same exchange."""

    prompt: PromptId
    character: CharacterId


QuestionKind = Annotated[
    Literal["reading", "surroundings", "whereabouts", "demonic-effect", "order", "song-effect"],
    Meta(
        description="An angel's reading; the surroundings; where a thing is; what a demon does; a Servant's work; "
        "what comes of a Song of the table's own."
    ),
]


class Question(Value):
    """Something that a player or the GMs must answer. It does not say who asks."""

    prompt: PromptId
    kind: QuestionKind
    seat: SeatId | None
    """Who answers, or null for the GMs."""
    target: CharacterId | None
    """Whom it is about."""
    text: str
    """What is asked."""
    choir: terms.Order | None = None
    """The Choir or Band whose page in the base book applies."""
    level: int | None = None
    """How much the answer tells, from 1 to 6: the check digit to read that page's chart with."""


class Inquiry(Value):
    """Who waits for the answer to a question."""

    prompt: PromptId
    character: CharacterId
    seat: SeatId | None
    """Who ran the character when it asked, or null for the GMs."""


class Overture(Value):
    """Something that a Kyriotate needs another player to agree to."""

    prompt: PromptId
    kind: Literal["invitation", "consent", "takeover"]
    """To be its second host; to let its other half try a possession; or, once possessed, to stay as a host."""
    kyriotate: CharacterId
    """The host that asks."""
    asker: SeatId | None
    """That host's player, or null for the GMs."""
    character: CharacterId
    """Who is asked."""
    seat: SeatId | None
    """That character's player, or null for the GMs."""
    target: CharacterId | None = None
    """Whom the possession is aimed at."""
    essence: int = 0
    """The opening bid for it."""


class Request(Value, tag_field="kind"):
    """Something that needs a GM's permission."""


class SheetRequest(Request, tag="sheet"):
    """A new character with a Servant, a special Artifact, background Skills, or a Song or Skill of the table's own."""

    sheet: Sheet


class PurchaseRequest(Request, tag="purchase"):
    """Resources that need leave at creation, to be bought with experience."""

    character: CharacterId
    resources: Resources


class ConversionRequest(Request, tag="conversion"):
    """Dissonance to be turned into Discord."""

    character: CharacterId
    discords: Discords


class CureRequest(Request, tag="cure"):
    """A Discord to be bought off."""

    character: CharacterId
    discord: terms.DiscordId
    which: terms.Which = ""


class TeleportRequest(Request, tag="teleport"):
    """A teleport of someone else, or out of the venue."""

    casting: Casting


class SummonsRequest(Request, tag="summons"):
    """The summoning of a Superior."""

    character: CharacterId


AnyRequest = SheetRequest | PurchaseRequest | ConversionRequest | CureRequest | TeleportRequest | SummonsRequest


class Petition(Value):
    """A request that waits for a GM's `accept` or `pass`. Nothing is spent until then."""

    prompt: PromptId
    seat: SeatId
    """Who asks."""
    text: str
    """The request in a few words."""
    request: AnyRequest
