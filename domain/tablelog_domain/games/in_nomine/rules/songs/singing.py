"""Singing: what a casting must have, what it costs, whom it reaches and how loud it is."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import asdict, replace

from tablelog_domain.games.in_nomine.data.discords import DISCORDS
from tablelog_domain.games.in_nomine.data.effect_kinds import EFFECTS
from tablelog_domain.games.in_nomine.data.songs import MINUTE, SONGS, Song, song_name, song_of
from tablelog_domain.games.in_nomine.model import terms
from tablelog_domain.games.in_nomine.model.characters import Person
from tablelog_domain.games.in_nomine.model.own import AnySong
from tablelog_domain.games.in_nomine.model.pending import Casting, TeleportRequest
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.disturbance import NoisyCommand, cover_inputs, disturb, with_near
from tablelog_domain.games.in_nomine.rules.gm.petitions import WordedRequest
from tablelog_domain.games.in_nomine.rules.guards import NeedsText, require_in_sight, require_violent
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.live.venue import require_room
from tablelog_domain.games.in_nomine.rules.mechanics.contests import new_stake, open_contest, require_room_for_contest
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.mechanics.limits import limit_input
from tablelog_domain.games.in_nomine.rules.offering import (
    amount_input,
    character_input,
    characters_input,
    room_input,
    words_input,
)
from tablelog_domain.games.in_nomine.rules.powers.questions import require_room_for_question
from tablelog_domain.games.in_nomine.rules.secrecy import quoting
from tablelog_domain.games.in_nomine.rules.songs import outcomes, zones
from tablelog_domain.games.in_nomine.rules.songs.repertoire import catalog_songs, charged_relic, require_song
from tablelog_domain.kernel.commands import STAND_IN, Actions
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import FormInput, Input, choice, deliberate, phrase_input, secondary, yes_or_no
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import BadTarget, LacksPower, NothingChanges, OutOfRange
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import Name, distinct, minus

NOTE_WORDS = 15
_ON_ONESELF_TOO: tuple[terms.SongId, ...] = ("corporeal-entropy", "celestial-harmony", "corporeal-healing")
_VIOLENT: tuple[terms.SongId, ...] = ("ethereal-entropy", "celestial-light", "thunder")


class SongSung(AddressedEvent, tag="song-sung"):
    """A character sings. Only its players and the GMs see this; a target learns the effect, and not the singer."""

    casting: Casting
    relic: Name | None
    """The Relic that gives up its Essence for it."""
    feet: int | None
    """Its exact range or radius, if it has one."""
    reach: terms.Reach
    seconds: int | None
    """How long it lasts, if time ends it."""

    def apply(self, game: Game) -> Game:
        if self.relic is None:
            return game
        singer = self.casting.character
        return game.with_being(singer, relics_used=(*game.being_of(singer).relics_used, self.relic))

    def describe(self, names: Names) -> str:
        casting = self.casting
        targets = f" to {listed(names[target] for target in casting.targets)}" if casting.targets else ""
        relic = f", out of {self.relic}," if self.relic else ""
        sings = f"{names[casting.character]} sings {outcomes.sung(casting).name}{targets}{relic}"
        essence = "" if self.relic else f", for {casting.essence + casting.boost} Essence"
        return quoting(f"{sings} with a Force of {casting.force}{essence}", casting.text)


def _price(casting: Casting) -> int:
    return casting.essence + casting.boost - (outcomes.sung(casting).cost if casting.relic else 0)


def _most(song: Song) -> int:
    return (song.most or song.cap or terms.MAX_SPEND) if song.scales else song.cost


def _on_oneself_too(song: Song) -> bool:
    return not song.hostile if song.id == terms.OWN_SONG else song.id in _ON_ONESELF_TOO


def _is_left_to_gms(casting: Casting) -> bool:
    return casting.own_song is not None and casting.own_song.effect is None


def _relic_for(person: Person, casting: Casting) -> str | None:
    return charged_relic(person, casting.own_song or casting.song)


def _resistance(game: Game, song: Song) -> terms.Realm | None:
    return song.realm if song.id.endswith("charm") and game.options.charm_is_resisted else song.resisted_with


def _with_force(person: Person, casting: Casting) -> Casting:
    """A casting with its Force and the figure of its effect worked out."""
    song, poised = outcomes.sung(casting), person.effect("invoked")
    own_song = casting.own_song.name if casting.own_song else None
    invoked = poised is not None and (poised.song, poised.own_song) == (song.id, own_song)
    force = person.force(song.realm, invoked) + casting.boost
    powers = {
        "corporeal-entropy": person.force("celestial", invoked) * casting.essence,
        "corporeal-harmony": force // 2,
        "celestial-light": casting.essence,
        "ethereal-motion": force * casting.essence,
    }
    power = max(0, force - (len(casting.targets) - 1)) if song.aim == "many" else powers.get(song.id, force)
    return replace(casting, force=force, power=power)


def _require_targets(at: Situation[Game], person: Person, casting: Casting) -> None:
    song, count = outcomes.sung(casting), len(casting.targets)
    fits, wanted = {
        "self": (count == 0, "no target"),
        "area": (count == 0, "no target: name those close by in `near`"),
        "one": (count == 1, "one target"),
        "anyone": (count == 1, "one target"),
        "one-or-none": (count <= 1, "one target at most"),
        "many": (count >= 1, "at least one target"),
    }[song.aim]
    if not fits:
        raise BadTarget(f"{song.name} takes {wanted}.")
    far = outcomes.reach(_with_force(person, casting)) == "venue"
    for target in casting.targets:
        if far and target != person.id:
            known(at, target)
        elif target != person.id or not _on_oneself_too(song):
            require_in_sight(at, person, target)


def _require_text(song: Song, casting: Casting) -> None:
    needed = song.needs_text or (song.id == "celestial-attraction" and not casting.targets)
    if needed and not casting.text.strip():
        raise NeedsText(f"{song.name} needs `text`: {song.asks.lower()}.")
    if song.id == "celestial-tongues" and (words := len(casting.text.split())) > NOTE_WORDS:
        raise NeedsText(f"The note may have {NOTE_WORDS} words, and this has {words}.")


def _require_casting(at: Situation[Game], person: Person, casting: Casting) -> None:
    song = outcomes.sung(casting)
    if not song.cost <= casting.essence <= _most(song):
        takes = f"from {song.cost} to {_most(song)}" if song.scales else f"exactly {song.cost}"
        raise OutOfRange(f"{song.name} takes {takes} Essence. More goes in `boost`.")
    if song.cap and casting.essence + casting.boost > song.cap:
        raise OutOfRange(f"{song.name} takes {song.cap} Essence at most, boost included.")
    if casting.relic and _relic_for(person, casting) is None:
        raise LacksPower(f"{person.name} carries no Relic of {song.name} that still has its Essence.")
    require_essence(person, _price(casting))
    _require_targets(at, person, casting)
    _require_text(song, casting)
    require_room(at, casting.room)
    only_once = song.aim == "self" and song.effect not in ("attuned", "enchanted")
    held = person.effect(song.effect) if only_once and song.effect else None
    # New armour takes the place of armour that has less left.
    if held and not (held.kind == "armoured" and held.power < max(1, _with_force(person, casting).power)):
        raise NothingChanges(f"{person.name} is {EFFECTS[held.kind][0]} already.")
    effects.require_room_for_effects(person)
    if song.id in _VIOLENT or (casting.own_song and casting.own_song.effect == "damage"):
        require_violent(person)
    if _is_left_to_gms(casting):
        require_room_for_question(at.game, person)
    if _resistance(at.game, song):
        require_room_for_contest(at.game, person)


def _reached(game: Game, singer: Person, casting: Casting) -> list[str]:
    song, reach = outcomes.sung(casting), outcomes.reach(casting)
    if song.id == "celestial-motion" or (casting.own_song and song.aim == "self"):
        return list(casting.targets or (singer.id,))
    if song.aim != "area":
        return [target for target in casting.targets if song.aim == "anyone" or game.bodies[target].room]
    near = (singer.id, *casting.cover.near, *game.standing_near(singer.id))
    return [
        other
        for other, body in game.bodies.items()
        if body.room and "dead" not in body.conditions
        if reach == "venue" or (body.room == singer.body.room and (reach == "room" or other in near))
        if other != singer.id or song.id == "corporeal-harmony" or _on_oneself_too(song)
    ]


def _cast(turn: Turn[Game], casting: Casting) -> Events:
    singer, song = turn.game.person(casting.character), outcomes.sung(casting)
    casting = _with_force(singer, casting)
    reach = outcomes.reach(casting)
    if reach == "near":
        casting = replace(casting, cover=with_near(casting.cover, *(t for t in casting.targets if t != singer.id)))
    relic = _relic_for(singer, casting) if casting.relic else None
    sung = SongSung(casting, relic, outcomes.feet_of(casting), reach, outcomes.seconds_of(casting))
    yield sung.shown_to(singer.audience)
    yield from effects.interrupt(turn.game, singer.id)
    yield from spend(singer, _price(casting))

    reached = _reached(turn.game, singer, casting)
    enemies = minus(reached, singer.id) if song.hostile else ()
    safe = [other for other in enemies if zones.warded(turn.game, singer.id, other)]
    affected = [other for other in reached if other not in safe]
    # Harmony is a level louder from 3, 6 and 9 people. The noise comes first, so that a Song never masks itself.
    level = song.disturbance or terms.LEVELS[min(len(affected) // 3, len(terms.LEVELS) - 1)]
    if not song.heard_at_end:
        yield from disturb(turn, singer, "song", level, casting.cover)
    yield from outcomes.on_the_singer(turn, singer, casting)
    for target in safe if casting.targets else ():
        yield zones.blocked(singer, target)
    if _is_left_to_gms(casting) and song.aim == "area":
        yield from outcomes.leave_to_gms(turn, casting, None)
        return
    for target in affected:
        if target != singer.id and (against := _resistance(turn.game, song)):
            stake, fixed = new_stake(singer.id, casting=casting), len(casting.targets) > 1
            up_to = None if fixed else casting.up_to
            yield from open_contest(
                turn, "song", stake, target, against, casting.force, up_to, song=song.id, fixed=fixed
            )
        else:
            yield from outcomes.take_hold(turn, casting, target)


class Sing(NoisyCommand, tag="sing"):
    """Sing a Song that you know or whose Relic you carry. It never fails, but a target may resist it in a contest.

    The catalog's `songs` say what each takes, and a sheet does for the table's own. A Song with an area reaches
    those in `near`, the room or the venue.
    """

    topic = "Songs"
    interrupts = False

    song: terms.SongId = terms.OWN_SONG
    targets: terms.Characters = ()
    """Whom it is sung at. One within a few yards need not be named in `near` too."""
    essence: Annotated[int, Meta(ge=1, le=terms.MAX_SPEND)] | None = None
    """The Essence of the casting, which some Songs multiply by. The default is the Song's cost."""
    boost: terms.Spend = 0
    """Essence spent besides. Each point adds 1 to the Force, for contest, range, duration and effect."""
    relic: bool = False
    """Whether a Relic pays the Song's cost, as it can once a session."""
    text: terms.Words = ""
    """What the Song `asks` for in the catalog: the illusion, the note, the object of desire."""
    room: terms.RoomId | None = None
    """Where Celestial Motion leads. Null is out of the venue, which needs a GM's leave."""
    discord: terms.DiscordId | None = None
    """The Discord that Celestial Harmony suppresses. The default is the target's first."""
    younger: bool = False
    """Whether Corporeal Entropy takes years away."""
    up_to: terms.UpTo | None = None
    own_song: terms.OwnSongName | None = None

    @classmethod
    def of(cls, casting: Casting) -> Self:
        fields = asdict(casting) | asdict(casting.cover)
        return cls(**{field: fields[field] for field in cls.__struct_fields__})

    def casting(self, person: Person) -> Casting:
        own = require_song(person, self.song, self.own_song)
        essence = self.essence or (own or SONGS[self.song]).cost
        aim = distinct(self.targets), self.text, self.room, self.discord, self.younger
        return Casting(
            self.character, self.song, essence, self.boost, self.relic, *aim, self.cover, up_to=self.up_to, own_song=own
        )

    def guard(self, at: Situation[Game], person: Person) -> None:
        _require_casting(at, person, self.casting(person))

    def request(self, turn: Turn[Game], person: Person) -> WordedRequest | None:
        if self.song != "celestial-motion" or (self.room and not self.targets):
            return None
        whom = turn.name(self.targets[0]) if self.targets else "themselves"
        where = f"to {turn.name(self.room)}" if self.room else "outside"
        return TeleportRequest(self.casting(person)), f"{person.name} would teleport {whom} {where}"

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        return _cast(turn, self.casting(person))

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        shared = cover_inputs(at, person)
        repertoire: list[AnySong] = [*catalog_songs(person), *person.own_songs]
        for each in repertoire:
            song = song_of(each)
            own_song = song.name if song.id == terms.OWN_SONG else None
            targets = _possible_targets(at.game, person, song)
            needs_one = song.aim in ("one", "many", "anyone")
            limit = limit_input(at, person) if targets and _resistance(at.game, song) else {}
            text = STAND_IN if song.needs_text or song.id == "celestial-attraction" else ""
            room = person.body.room if song.id == "celestial-motion" else None
            for relic in (False, True) if charged_relic(person, each) else (False,):
                spending = _spending_inputs(person, song, relic)
                if spending is not None and (targets or not needs_one):
                    essence, boost, inputs = spending
                    first = tuple(targets[:1] if needs_one else ())
                    command = cls(person.id, song.id, first, essence, boost, relic, text, room, own_song=own_song)
                    label = f"Sing {song.name}" + (" from the Relic" if relic else "")
                    action = command.offer(label, **_aim_inputs(at, song, targets), **inputs, **shared, **limit)
                    yield action.with_warning(_price_in_words(song, essence + boost, relic))


def _possible_targets(game: Game, person: Person, song: Song) -> list[str]:
    if song.aim == "anyone":
        return [character for character in game.characters if character != person.id]
    return game.company(person) + ([person.id] if _on_oneself_too(song) else [])


def _price_in_words(song: Song, essence: int, relic: bool) -> str:
    price = "the Relic’s Essence for this session" if relic else f"at least {essence} Essence"
    noise = f"is {terms.caption(song.disturbance)}" if song.disturbance else "is the louder the more it reaches"
    return f"It spends {price}, and {noise}{' when it ends' if song.heard_at_end else ''}."


def _aim_inputs(at: Situation[Game], song: Song, targets: list[str]) -> dict[str, Input]:
    inputs: dict[str, Input] = {}
    if song.aim in ("one", "anyone"):
        inputs["targets__0"] = character_input(at, "To whom", targets)
    elif song.aim == "many":
        inputs["targets"] = characters_input(at, "To whom", targets, least=1)
    elif song.aim == "one-or-none" and targets:
        inputs["targets"] = characters_input(at, "At someone, if at all", targets, most=1)
    if song.id == "celestial-tongues":
        inputs["text"] = FormInput(f"{song.asks}, in up to {NOTE_WORDS} words")
    elif song.asks:
        required = song.needs_text or song.id == "celestial-attraction"
        inputs["text"] = phrase_input(song.asks) if required else words_input(song.asks)
    if song.id == "celestial-motion":
        inputs["room"] = deliberate(room_input(at, (*at.game.rooms, None)))
    if song.id == "celestial-harmony":
        inputs["discord"] = choice(
            "Which Discord", (None, *DISCORDS), lambda kind: terms.caption(kind or "their-first")
        )
    if song.id == "corporeal-entropy":
        inputs["younger"] = yes_or_no("Make them younger")
    return inputs


def _spending_inputs(person: Person, song: Song, relic: bool) -> tuple[int, int, dict[str, Input]] | None:
    """The least casting Essence and boost that the singer can pay, with the inputs that raise them."""
    own_share = 0 if relic else song.cost
    most = song.cap - song.cost + own_share if song.cap else terms.MAX_SPEND
    extras = [amount - own_share for amount in amounts(person, own_share, most)]
    if not extras:
        return None
    if not extras[1:] and not extras[0]:
        return song.cost, 0, {}
    label = "More Essence, to raise the Force"
    castings = [song.cost + extra for extra in extras if song.cost + extra <= _most(song)]
    if not song.scales or not castings:
        return song.cost, extras[0], {"boost": secondary(amount_input(extras, label))}
    # The two share one pool, so the rules judge the boost.
    return (
        castings[0],
        0,
        {"essence": amount_input(castings, "Essence in the casting"), "boost": secondary(FormInput(label))},
    )


class InvokeSong(CharacterCommand, tag="invoke-song"):
    """Spend a full minute on nothing but invoking a Song. If you sing it next, its Force is 1 more."""

    topic = "Songs"

    song: terms.SongId = terms.OWN_SONG
    own_song: terms.OwnSongName | None = None

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_song(person, self.song, self.own_song)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        own = require_song(person, self.song, self.own_song)
        text = f"Do nothing else, and {song_of(own or self.song).name} will be the stronger."
        yield from effects.take_up(turn, person, "invoking", text, MINUTE, song=self.song, own_song=own and own.name)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if songs := catalog_songs(person):
            yield cls(person.id, songs[0]).offer("Invoke a Song for a minute", song=choice("Song", songs, song_name))
        if own := [song.name for song in person.own_songs]:
            command = cls(person.id, own_song=own[0])
            yield command.offer("Invoke a Song of the table's own for a minute", own_song=choice("Song", own, str))
