"""What each Song does, once it is sung and has won any contest."""

from collections.abc import Callable
from typing import get_args

from tablelog_domain.games.in_nomine.data.songs import MINUTE, YARD, Song, reach_of, song_of
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.own import OwnSong
from tablelog_domain.games.in_nomine.model.pending import Casting
from tablelog_domain.games.in_nomine.model.state import Game, Illusion, Zone, ZoneKind
from tablelog_domain.games.in_nomine.model.terms import EffectKind, Reach, SongId, Words, caption
from tablelog_domain.games.in_nomine.rules.combat import harm
from tablelog_domain.games.in_nomine.rules.combat.attacks import break_away
from tablelog_domain.games.in_nomine.rules.creation.lending import called, steal
from tablelog_domain.games.in_nomine.rules.disturbance import finish, muffled
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.live.venue import move
from tablelog_domain.games.in_nomine.rules.mechanics.contests import flip
from tablelog_domain.games.in_nomine.rules.mechanics.essence import regain
from tablelog_domain.games.in_nomine.rules.powers.questions import ask
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, instruct, quoting
from tablelog_domain.games.in_nomine.rules.songs import illusions, zones
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.prose import Names, counted, sentence
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.kernel.turn import Turn
from tablelog_domain.kernel.values import CharacterId, distinct

MAX_YEARS = 1_000
_ZONES: dict[SongId, ZoneKind] = {kind: kind for kind in get_args(ZoneKind)}
_SHIELDS: dict[SongId, str] = {
    "corporeal-shields": "No physical harm reaches those inside.",
    "ethereal-shields": "No Attunement, resonance or hostile Song works inside.",
    "celestial-shields": "No celestial sense crosses it, and it holds every Disturbance back until it falls.",
}
# What the singer is told. {text} is the singer's own words.
_ON_THE_SINGER: dict[SongId, str] = {
    "corporeal-attraction": "Whoever holds one of these can find the other: “{text}”",
    "celestial-attraction": "You can find “{text}”, up to {times}.",
    "corporeal-form": "The armour takes damage first, up to {hits} in all.",
    "ethereal-form": "Show by a sign or a gesture that you cannot be seen.",
    "celestial-form": "Show your new shape: “{text}”",
    "corporeal-light": "The light reaches {yards}.",
    "ethereal-light": "It fills up to {bulk}, within {feet}: “{text}”",
    "corporeal-motion": "You can outfly any fight.",
    "ethereal-motion": "You can lift {pounds}, up to {yards} away.",
    "numinous-corpus": "Your attacks have 1 more Corporeal Force and do 1 more Hit.",
    "numinous-wings": "Everyone can see your wings, and you can outfly any fight.",
    "corporeal-tongues": "Everyone understands you, and you them.",
    "ethereal-tongues": "You can send thoughts up to {yards}.",
    "thunder": "No Disturbance is heard from within {yards} of where you sang.",
    **{song: f"Its radius is {{feet}}. {text}" for song, text in _SHIELDS.items()},
}
_ON_A_TARGET: dict[EffectKind, str] = {
    "weakened": "Your {realm} Forces are lower by {power}.",
    "in-love": "Play out your desire for “{text}”",
    "terrified": "Play out dread and panic for the rest of the session.",
    "frozen": "Stand still, and do nothing.",
    "subdued": "Be calm and reasonable. Violence takes Celestial Forces above {power}.",
    "dazzled": "You have 1 Force less for whatever needs your eyes.",
    "stunned": "You cannot act unless your Celestial Forces overcome {power}.",
    "armoured": _ON_THE_SINGER["corporeal-form"],
    "invisible": _ON_THE_SINGER["ethereal-form"],
    "flying": _ON_THE_SINGER["corporeal-motion"],
    "enchanted": "Play it out.",
}


class AgeChanged(CharacterEvent, AnonymousEvent, tag="age-changed"):
    """A Song of Entropy makes a character older or younger."""

    years: int
    """How many are added, or below 0 taken away."""
    aged: int
    """The sum of all such changes."""

    def apply(self, game: Game) -> Game:
        return game.with_body(self.character, aged=self.aged)

    def describe(self, names: Names) -> str:
        change = f"{counted(abs(self.years), 'year')} {'younger' if self.years < 0 else 'older'}"
        return f"{names[self.character]} grows {change}, and should play it so."


class HealingGiven(CharacterEvent, tag="healing-given"):
    """A healer learns what the Song has done."""

    target: CharacterId
    healed: int
    """The Hits that it restores."""
    dead: bool
    """Whether the target is past healing."""

    def describe(self, names: Names) -> str:
        song, target = f"{names[self.character]}'s Song", names[self.target]
        if self.healed:
            return f"{song} heals {target} of {counted(self.healed, 'Hit')}."
        return (
            f"{song} comes too late: {target} is dead." if self.dead else f"{song} finds nothing to heal in {target}."
        )


class NoteDelivered(CharacterEvent, AnonymousEvent, tag="note-delivered"):
    """A Celestial Song of Tongues brings a character a note. It is unsigned unless its words say otherwise."""

    personal = True

    text: Words

    def describe(self, names: Names) -> str:
        return quoting(f"Words come to {names[self.character]} out of the Symphony", self.text)


def sung(casting: Casting) -> Song:
    return song_of(casting.own_song or casting.song)


def feet_of(casting: Casting) -> int | None:
    song = sung(casting)
    return song.feet.figure(casting.force, casting.essence, song.cost) if song.feet else None


def reach(casting: Casting) -> Reach:
    feet = feet_of(casting)
    return "venue" if sung(casting).aim == "anyone" else "room" if feet is None else reach_of(feet)


def seconds_of(casting: Casting) -> int | None:
    song = sung(casting)
    return song.seconds.figure(casting.force, casting.essence, song.cost) if song.seconds else None


def _worded(template: str, casting: Casting, text: str = "") -> str:
    feet, realm = feet_of(casting) or 0, caption(sung(casting).realm)
    return template.format(
        text=text or casting.text,
        realm=realm,
        power=casting.power,
        hits=counted(casting.power, "Hit"),
        times=counted(max(1, casting.power), "time"),
        pounds=counted(casting.power, "pound"),
        bulk=counted(casting.force, "cubic foot", "cubic feet"),
        feet=counted(feet, "foot", "feet"),
        yards=counted(feet // YARD, "yard"),
    )


def on_the_singer(turn: Turn[Game], singer: Person, casting: Casting) -> Events:
    song = sung(casting)
    if song.id not in _ON_THE_SINGER or song.effect is None:
        return
    kind, seconds = "illusion" if song.id == "ethereal-light" else song.effect, seconds_of(casting)
    if song.id == "thunder":
        kind, seconds = "thundering", casting.essence * singer.sheet.forces.total * MINUTE
    subject = casting.targets[0] if song.id == "celestial-attraction" and casting.targets else None
    text = _worded(_ON_THE_SINGER[song.id], casting, turn.name(subject) if subject else "")
    figures: dict[str, object] = {
        "power": casting.power,
        "song": song.id,
        "subject": subject,
        "reach": song.feet and reach(casting),
    }
    if kind == "attuned" and subject is None:
        figures["thing"] = casting.text
    if song.id == "celestial-attraction":
        figures["uses"] = max(1, casting.power)
    if song.heard_at_end and song.disturbance:
        figures |= {"echo": muffled(singer, song.disturbance, casting.cover), "others": casting.cover.near}
    if worn := singer.effect("armoured") if kind == "armoured" else None:
        yield from finish(turn, singer.id, worn)
    yield from effects.begin(turn, singer.id, kind, text, seconds, **figures)
    effect = turn.game.bodies[singer.id].effects[-1].id
    if kind == "illusion" and singer.body.room:
        yield from illusions.show(turn, Illusion(effect, singer.id, singer.body.room, casting.text, seen_by=()))
    elif zone := _ZONES.get(song.id):
        room = singer.body.room if zone in ("celestial-shields", "thunder") else None
        inside = distinct((singer.id, *casting.cover.near, *turn.game.standing_near(singer.id)))
        yield zones.ZoneRaised(Zone(effect, zone, singer.id, room, reach(casting), inside)).shown_to(GMS)


def _account(casting: Casting) -> str:
    """A Song of the table's own is in no catalog, so whoever must act on it is told what it says."""
    song = sung(casting)
    return " ".join([f"{song.name}:", *(sentence(words) for words in (song.summary, casting.text) if words.strip())])


def _afflict(turn: Turn[Game], casting: Casting, target: Person, **figures: object) -> Events:
    song = sung(casting)
    assert song.effect is not None
    text = _worded(_ON_A_TARGET[song.effect], casting)
    if casting.own_song:
        text, figures = f"{_account(casting)} {text}", figures | {"own_song": song.name}
    yield from effects.afflict(turn, target.id, song.effect, text, seconds_of(casting), song=song.id, **figures)


def _weaken(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    if casting.power:
        yield from _afflict(turn, casting, target, power=casting.power, realm=sung(casting).realm)


def _enamour(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    return _afflict(turn, casting, target, lasting=casting.essence > sung(casting).cost)


def _age(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    years = -casting.power if casting.younger else casting.power
    aged = max(-MAX_YEARS, min(MAX_YEARS, target.body.aged + years))
    yield AgeChanged(target.id, years, aged).shown_to(target.audience)


def _terrify(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    yield from _afflict(turn, casting, target)
    if casting.essence >= target.force("ethereal"):
        yield from effects.afflict(turn, target.id, "fainted", "Fear is too much for you.", harm.RECOVERY)


def _subdue(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    return _afflict(turn, casting, target, power=casting.power, realm="celestial")


def _soothe(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    kinds = [flaw.kind for flaw in target.sheet.discords if casting.discord in (None, flaw.kind)]
    named = [flaw for kind in kinds for flaw in target.troubles(kind, casting.text)]
    if flaw := next(iter(named or [flaw for kind in kinds for flaw in target.troubles(kind)]), None):
        text = f"{target.title(flaw)} does not trouble you."
        figures = {"song": casting.song, "discord": flaw.kind, "thing": target.which(flaw)}
        yield from effects.afflict(turn, target.id, "soothed", text, seconds_of(casting), **figures)


def _heal(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    if not target.has("dead"):
        yield from harm.restore(turn, target.id, target.body.hits + casting.power)
    # To tell of everyone in an area would show who is there unseen.
    if sung(casting).aim == "area":
        return
    healed = turn.game.bodies[target.id].hits - target.body.hits
    given = HealingGiven(casting.character, target.id, healed, target.has("dead"))
    yield given.shown_to(turn.game.person(casting.character).audience)


def _hurt(turn: Turn[Game], casting: Casting, target: Person, cause: harm.DamageCause) -> Events:
    if not harm.is_shielded(turn.game, target.id):
        yield from harm.wound(turn, target.id, casting.essence, cause)
        yield from harm.sound_violence(
            turn, turn.game.person(casting.character), target, casting.essence, casting.cover
        )


def _burn(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    yield from _hurt(turn, casting, target, "light")
    yield from _afflict(turn, casting, target)


def _pull(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    yield from instruct(turn.game, target.id, quoting("An unseen force pulls something from your grasp", casting.text))
    if casting.text.strip() and called(target.carried, casting.text):
        yield from steal(turn, casting.character, target.id, casting.text)


def _teleport(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    yield from break_away(turn, target.id)
    yield from move(turn, target.id, casting.room if casting.room in turn.game.rooms else None)


def _shield(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    return instruct(turn.game, target.id, f"A shield stands around you. {_SHIELDS[casting.song]}")


def _stun(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    will = target.force("celestial")
    resists = will > casting.power
    if will == casting.power and not turn.game.options.tie_is_stand_off:
        coin = flip(turn, target.id)
        yield coin.shown_to(target.audience)
        resists = coin.won
    if resists:
        yield from instruct(turn.game, target.id, "Thunder rolls over you, and you keep your wits.")
    else:
        yield from _afflict(turn, casting, target, power=casting.power, realm="celestial", tried=True)


def _deliver(turn: Turn[Game], casting: Casting, target: Person) -> Events:
    yield NoteDelivered(target.id, casting.text).shown_to(turn.game.players_of(target.id))
    yield from regain(target, 1)


_OUTCOMES: dict[SongId, Callable[[Turn[Game], Casting, Person], Events]] = {
    "ethereal-attraction": _enamour,
    "corporeal-charm": _weaken,
    "ethereal-charm": _weaken,
    "celestial-charm": _weaken,
    "corporeal-entropy": _age,
    "ethereal-entropy": _terrify,
    "celestial-entropy": _afflict,
    "corporeal-harmony": _weaken,
    "ethereal-harmony": _subdue,
    "celestial-harmony": _soothe,
    "corporeal-healing": _heal,
    "celestial-light": _burn,
    "ethereal-motion": _pull,
    "celestial-motion": _teleport,
    "corporeal-shields": _shield,
    "ethereal-shields": _shield,
    "celestial-shields": _shield,
    "thunder": _stun,
    "celestial-tongues": _deliver,
}


def leave_to_gms(turn: Turn[Game], casting: Casting, target: str | None) -> Events:
    other = None if target == casting.character else target
    return ask(turn, turn.game.person(casting.character), "song-effect", _account(casting), other)


def _own_outcome(turn: Turn[Game], casting: Casting, song: OwnSong, target: Person) -> Events:
    match song.effect:
        case None:
            yield from leave_to_gms(turn, casting, target.id)
        case "damage":
            yield from instruct(turn.game, target.id, _account(casting))
            yield from _hurt(turn, casting, target, "song")
        case "healing":
            yield from instruct(turn.game, target.id, _account(casting))
            yield from _heal(turn, casting, target)
        case "weakened":
            yield from _weaken(turn, casting, target)
        case "subdued":
            yield from _subdue(turn, casting, target)
        case "armoured" if worn := target.effect("armoured"):
            if worn.power < casting.power:
                yield from finish(turn, target.id, worn)
                yield from _afflict(turn, casting, target, power=casting.power)
        case _:
            yield from _afflict(turn, casting, target, power=casting.power)


def take_hold(turn: Turn[Game], casting: Casting, target: str) -> Events:
    if casting.own_song:
        yield from _own_outcome(turn, casting, casting.own_song, turn.game.person(target))
    elif outcome := _OUTCOMES.get(casting.song):
        yield from outcome(turn, casting, turn.game.person(target))
