"""All the game's tables in one place, for frontends."""

from tablelog_domain.games.in_nomine.data import resources
from tablelog_domain.games.in_nomine.data.choirs import ORDERS, OrderEntry
from tablelog_domain.games.in_nomine.data.discords import DISCORDS, DiscordEntry
from tablelog_domain.games.in_nomine.data.effect_kinds import EFFECTS
from tablelog_domain.games.in_nomine.data.natures import NATURES, NatureEntry
from tablelog_domain.games.in_nomine.data.skills import DIFFICULTIES, SKILLS, SkillEntry
from tablelog_domain.games.in_nomine.data.songs import SONGS, UNPLAYABLE, Song, song_name, why_unplayable
from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.games.in_nomine.model.terms import Difficulty, EffectKind, Level, SongId, caption
from tablelog_domain.kernel.house_rules import HouseRule, house_rules_of
from tablelog_domain.kernel.prose import titled
from tablelog_domain.kernel.values import Name, Phrase, Value


class UnplayableSong(Value):
    """A Song that live play leaves out."""

    id: SongId
    name: Name
    summary: Phrase
    """Why."""


class DifficultyEntry(Value):
    """How hard a task can be."""

    id: Difficulty
    name: Name
    total: int
    """The least total that succeeds."""


class LevelEntry(Value):
    """How loud a Disturbance can be. Ordinary mortals hear none."""

    id: Level
    name: Name
    summary: Phrase
    """Who hears it."""


class EffectEntry(Value):
    """A kind of effect."""

    id: EffectKind
    name: Name
    summary: Phrase


class Prices(Value):
    """What things cost, where the kind does not say."""

    vessel_level: int
    """In Resources."""
    skill: int
    """In Resources."""
    song: int
    """In Resources, for one version."""
    role: int
    """In Resources."""
    choir_attunement: int
    """In Resources."""
    superior_attunement: int
    """In Resources."""
    resource: int
    """In experience, for one Resource or to be rid of one Discord."""
    force: int
    """In experience."""


class Catalog(Value):
    """What a frontend needs to explain the In Nomine LARP."""

    natures: tuple[NatureEntry, ...]
    choirs: tuple[OrderEntry, ...]
    """The Choirs, and then the Bands."""
    skills: tuple[SkillEntry, ...]
    songs: tuple[Song, ...]
    unplayable_songs: tuple[UnplayableSong, ...]
    discords: tuple[DiscordEntry, ...]
    artifacts: tuple[resources.ArtifactEntry, ...]
    servants: tuple[resources.ServantEntry, ...]
    prices: Prices
    difficulties: tuple[DifficultyEntry, ...]
    disturbances: tuple[LevelEntry, ...]
    effects: tuple[EffectEntry, ...]
    options: tuple[HouseRule, ...]
    """The house rules."""


CATALOG = Catalog(
    natures=tuple(NATURES.values()),
    choirs=tuple(ORDERS.values()),
    skills=tuple(SKILLS.values()),
    songs=tuple(SONGS.values()),
    unplayable_songs=tuple(UnplayableSong(song, song_name(song), why_unplayable(song)) for song in UNPLAYABLE),
    discords=tuple(DISCORDS.values()),
    artifacts=tuple(resources.ARTIFACTS.values()),
    servants=tuple(resources.SERVANTS.values()),
    prices=Prices(
        vessel_level=1,
        skill=1,
        song=1,
        role=1,
        choir_attunement=resources.ATTUNEMENT_COSTS["choir-attunement"],
        superior_attunement=resources.ATTUNEMENT_COSTS["superior-attunement"],
        resource=resources.RESOURCE_PRICE,
        force=resources.FORCE_PRICE,
    ),
    difficulties=tuple(DifficultyEntry(each, caption(each), total) for each, total in DIFFICULTIES.items()),
    disturbances=(
        LevelEntry("quiet", "Quiet", "Those near who have 4 or more Celestial Forces."),
        LevelEntry("audible", "Audible", "Those near, and in the room those with 4 or more Celestial Forces."),
        LevelEntry("loud", "Loud", "The room, and in the whole venue those with 4 or more Celestial Forces."),
        LevelEntry("raucous", "Raucous", "The whole venue, even those with Celestial Blindness."),
    ),
    effects=tuple(EffectEntry(kind, titled(kind), summary) for kind, (_, summary) in EFFECTS.items()),
    options=house_rules_of(Options),
)
