"""Every Song, as data: its cost, reach, duration, contest and noise."""

from typing import Literal

from msgspec.structs import replace

from tablelog_domain.games.in_nomine.model.own import AnySong, Formula, OwnSong
from tablelog_domain.games.in_nomine.model.terms import OWN_SONG, EffectKind, Level, Reach, Realm, SongId, caption
from tablelog_domain.kernel.values import Name, Phrase, Value

FOOT, YARD = 1, 3
MINUTE, HOUR = 60, 3_600
NEAR_FEET = 5 * YARD
ROOM_FEET = 30 * YARD
Aim = Literal["self", "one", "one-or-none", "many", "area", "anyone"]


class Song(Value):
    """One version of a Song."""

    id: SongId
    name: Name
    summary: Phrase
    realm: Realm
    """The Force that it is sung with."""
    disturbance: Level | None
    """Null where it depends on how many are affected."""
    aim: Aim = "self"
    """Whom `targets` names: nobody for `self` and `area`; `anyone` is one character, however far away."""
    cost: int = 1
    """The least Essence that it takes."""
    scales: bool = False
    """Whether more Essence in the casting does more."""
    most: int | None = None
    """The most Essence that the casting may take, where there is a limit."""
    cap: int | None = None
    """The most Essence for casting and boost together, where there is a limit."""
    feet: Formula | None = None
    """Its range or radius. With none, a target need only be in the room."""
    seconds: Formula | None = None
    """How long it lasts. With none, it is over at once or its effect lasts the session."""
    effect: EffectKind | None = None
    """The effect that it leaves."""
    resisted_with: Realm | None = None
    """The Force of the target's that it must overcome."""
    hostile: bool = False
    """Whether an Ethereal shield stops it."""
    heard_at_end: bool = False
    """Whether its Disturbance sounds when it ends, not when it is sung."""
    asks: str = ""
    """What `text` should say, if the Song takes any."""
    needs_text: bool = False
    """Whether `text` may not be empty."""


def reach_of(feet: int) -> Reach:
    return "near" if feet <= NEAR_FEET else "room" if feet <= ROOM_FEET else "venue"


def song_name(song: SongId) -> str:
    return {"numinous-wings": "Numinous Corpus: Wings", OWN_SONG: "a Song"}.get(song) or caption(song)


def _family(noise: Level | None, **shared: object) -> Song:
    """What the versions of a Song have in common."""
    return replace(Song("thunder", "", "", "corporeal", noise), **shared)


def _version(family: Song, song: SongId, summary: str, **own: object) -> Song:
    realm = song.partition("-")[0] if song.startswith(("ethereal", "celestial")) else "corporeal"
    return replace(family, id=song, name=song_name(song), summary=summary, realm=realm, **own)


_TOUCH = Formula(YARD, "one")
_FEET_A_POINT = Formula(FOOT, "force-times-essence")
_YARDS_A_POINT = Formula(YARD, "force-times-essence")
_MINUTES = Formula(MINUTE, "force")
_TENS_OF_SECONDS = Formula(10, "force")

# fmt: off
_ATTRACTION = _family("audible")
_CHARM = _family("audible", aim="many", cost=2, scales=True, feet=Formula(YARD, "force-plus-extra-essence"),
                 effect="weakened", hostile=True)
_ENTROPY = _family("raucous", aim="one", hostile=True)
_FORM = _family("audible", seconds=Formula(MINUTE, "force-squared"), heard_at_end=True)
_HARMONY = _family(None, aim="area", scales=True, feet=_YARDS_A_POINT)
_LIGHT = _family("quiet", scales=True, cap=3)
_MOTION = _family("audible")
_QUIET = _family("quiet")
_SHIELDS = _family("audible", aim="area", scales=True, feet=_FEET_A_POINT, effect="shielding")

_SONGS = (
    _version(_ATTRACTION, "corporeal-attraction", "Ties two objects, so that the holder of one can find the other.",
             effect="attuned", asks="The two objects", needs_text=True),
    _version(_ATTRACTION, "ethereal-attraction", "Makes the target fall in love; for 2 Essence, into downtime.",
             aim="one", scales=True, most=2, feet=Formula(FOOT, "force"), effect="in-love", resisted_with="celestial",
             hostile=True, asks="The object of desire", needs_text=True),
    _version(_ATTRACTION, "celestial-attraction", "Attunes the singer to someone or something, as a Cherub does.",
             aim="one-or-none", feet=_TOUCH, effect="attuned", asks="The thing, if it is not a character"),
    _version(_CHARM, "corporeal-charm", "Lowers the targets' Corporeal Forces by the singer's, for minutes.",
             seconds=_MINUTES),
    _version(_CHARM, "ethereal-charm", "Lowers the targets' Ethereal Forces by the singer's, for hours.",
             seconds=Formula(HOUR, "force")),
    _version(_CHARM, "celestial-charm", "Lowers the targets' Celestial Forces by the singer's, for seconds.",
             seconds=Formula(5, "force")),
    _version(_ENTROPY, "corporeal-entropy", "Adds or removes years: Celestial Forces times the Essence.",
             scales=True, resisted_with="corporeal"),
    _version(_ENTROPY, "ethereal-entropy", "Terrifies. With Essence to match its Ethereal Forces, the target faints.",
             scales=True, effect="terrified", resisted_with="ethereal"),
    _version(_ENTROPY, "celestial-entropy", "Freezes the target. A celestial resists with 1 more.",
             cost=2, seconds=_MINUTES, effect="frozen", resisted_with="celestial"),
    _version(_FORM, "corporeal-form", "Armour: extra Hits, which are lost first.", effect="armoured"),
    _version(_FORM, "ethereal-form", "Invisibility. Only greater Ethereal Forces sense the singer, and vaguely.",
             effect="invisible"),
    _version(_FORM, "celestial-form", "Another shape, for the Essence that a GM names from the base book.",
             scales=True, effect="shapechanged", asks="The new shape", needs_text=True),
    _version(_HARMONY, "corporeal-harmony", "All in range, the singer too, lose half the singer's Corporeal Forces.",
             seconds=_TENS_OF_SECONDS, effect="weakened", hostile=True),
    _version(_HARMONY, "ethereal-harmony", "Nobody in range can be violent without greater Celestial Forces.",
             seconds=_MINUTES, effect="subdued", hostile=True),
    _version(_HARMONY, "celestial-harmony", "Stills one of the target's Discords.",
             aim="one", seconds=_MINUTES, effect="soothed", asks="Which, if they have several of that kind"),
    _version(_family("audible"), "corporeal-healing", "A touch restores as many Hits as the singer's Corporeal Forces.",
             aim="one", feet=_TOUCH),
    _version(_LIGHT, "corporeal-light", "A light that can be put out and lit again.",
             feet=_YARDS_A_POINT, seconds=Formula(2 * MINUTE, "force"), effect="glowing"),
    _version(_LIGHT, "ethereal-light", "An illusion, which only greater Ethereal Forces see through.",
             aim="area", feet=_FEET_A_POINT, seconds=Formula(20 * MINUTE, "force"), effect="deceived",
             asks="The illusion", needs_text=True),
    _version(_LIGHT, "celestial-light", "A beam that does a Hit for each Essence, and dazzles.",
             aim="one", seconds=Formula(30, "one"), effect="dazzled", hostile=True),
    _version(_MOTION, "corporeal-motion", "Flight, fast enough to escape any fight.",
             seconds=_MINUTES, effect="flying"),
    _version(_MOTION, "ethereal-motion", "Lifts Ethereal Forces times the Essence in pounds, even from a grip.",
             aim="one-or-none", scales=True, feet=Formula(YARD, "force"), seconds=_MINUTES, effect="telekinetic",
             resisted_with="corporeal", hostile=True, asks="What is lifted"),
    _version(_MOTION, "celestial-motion", "Teleports the singer. Going outside, or sending another, needs leave.",
             aim="one-or-none", cost=2, resisted_with="corporeal", hostile=True),
    _version(_QUIET, "numinous-corpus", "A natural weapon: 1 more Corporeal Force to attack, and 1 more Hit.",
             effect="numinous", asks="What grows"),
    _version(_QUIET, "numinous-wings", "Wings that all can see, fast enough to escape any fight.",
             seconds=_MINUTES, effect="flying"),
    _version(_SHIELDS, "corporeal-shields", "Those inside take no physical damage. It moves with the singer.",
             seconds=_TENS_OF_SECONDS),
    _version(_SHIELDS, "ethereal-shields", "Stops Attunements, resonances and hostile Songs. It moves with the singer.",
             seconds=_TENS_OF_SECONDS),
    _version(_SHIELDS, "celestial-shields", "Blocks celestial senses, and holds Disturbances back until it falls.",
             seconds=Formula(2 * MINUTE, "force")),
    _version(_family("raucous"), "thunder", "Stuns all in range who do not overcome it, and drowns other noise.",
             aim="area", scales=True, feet=_YARDS_A_POINT, seconds=Formula(MINUTE, "one"), effect="stunned",
             hostile=True),
    _version(_QUIET, "corporeal-tongues", "Speaks and understands every language.", effect="all-tongues"),
    _version(_QUIET, "ethereal-tongues", "Telepathy with anyone in range who does not shut it out.",
             scales=True, feet=_YARDS_A_POINT, seconds=_MINUTES, effect="telepathic"),
    _version(_QUIET, "celestial-tongues", "Sends anyone a note of up to 15 words, with a point of Essence.",
             aim="anyone", asks="The note", needs_text=True),
)
# fmt: on
SONGS: dict[SongId, Song] = {song.id: song for song in _SONGS}
HARMFUL = ("damage", "weakened", "frozen", "subdued", "dazzled")


def song_of(song: AnySong) -> Song:
    """A Song of the table's own is sung by the same rules as the catalog's."""
    if not isinstance(song, OwnSong):
        return SONGS[song]
    formulas = [formula.of for formula in (song.feet, song.seconds) if formula]
    return Song(
        OWN_SONG,
        song.name,
        song.summary,
        song.realm,
        song.disturbance,
        song.aim,
        song.cost,
        scales=song.effect == "damage" or any(each.endswith("essence") for each in formulas),
        cap=song.cap,
        feet=song.feet,
        seconds=song.seconds,
        effect=None if song.effect in ("damage", "healing") else song.effect,
        resisted_with=song.resisted_with,
        hostile=song.resisted_with is not None or song.effect in HARMFUL,
        asks="What is said besides",
    )


_ONLY_THE_BODY = "only the Corporeal Song of Healing has a use in live play"
_NO_MARCHES = "Dreams has no use in live play, which does not enter the Marches"
_NO_POSSESSION = "Possession is too hard to represent in live play"
_NO_PROJECTION = "Projection cannot be made to work in live play"
UNPLAYABLE: dict[SongId, str] = {
    "ethereal-healing": _ONLY_THE_BODY,
    "celestial-healing": _ONLY_THE_BODY,
    "corporeal-dreams": _NO_MARCHES,
    "ethereal-dreams": _NO_MARCHES,
    "celestial-dreams": _NO_MARCHES,
    "corporeal-possession": _NO_POSSESSION,
    "ethereal-possession": _NO_POSSESSION,
    "celestial-possession": _NO_POSSESSION,
    "corporeal-projection": _NO_PROJECTION,
    "ethereal-projection": _NO_PROJECTION,
    "celestial-projection": _NO_PROJECTION,
}


def why_unplayable(song: SongId) -> str:
    return f"{song_name(song)} is ruled out: {UNPLAYABLE[song]}."
