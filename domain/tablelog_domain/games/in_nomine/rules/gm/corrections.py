"""The GM's corrections. At a crowded game they serve better than a rewind, which takes back everyone's moves."""

from functools import partial
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.in_nomine.data.effect_kinds import EFFECTS
from tablelog_domain.games.in_nomine.model.characters import Effect
from tablelog_domain.games.in_nomine.model.options import Options
from tablelog_domain.games.in_nomine.model.sheet import Sheet
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import Condition, ConditionName, ContestId, EffectId
from tablelog_domain.games.in_nomine.rules.combat import harm
from tablelog_domain.games.in_nomine.rules.creation import legality
from tablelog_domain.games.in_nomine.rules.creation.characters import rewrite, show_sheet
from tablelog_domain.games.in_nomine.rules.creation.choices import sheet_choices
from tablelog_domain.games.in_nomine.rules.dissonance import MAX_DISSONANCE, fall_if_due
from tablelog_domain.games.in_nomine.rules.disturbance import finish, release
from tablelog_domain.games.in_nomine.rules.figures import LOWEST_HITS, full_hits
from tablelog_domain.games.in_nomine.rules.guards import UnknownEffect, require_control
from tablelog_domain.games.in_nomine.rules.live import clock, effects
from tablelog_domain.games.in_nomine.rules.live.venue import show_room
from tablelog_domain.games.in_nomine.rules.mechanics.contests import call_off, headline
from tablelog_domain.games.in_nomine.rules.offering import character_input, filed
from tablelog_domain.games.in_nomine.rules.powers.lore import lore_known
from tablelog_domain.games.in_nomine.rules.secrecy import instruct
from tablelog_domain.games.in_nomine.rules.sessions import MAX_EXPERIENCE, MAX_GEAS_DAMAGE
from tablelog_domain.kernel import common, refusals
from tablelog_domain.kernel.choices import Choices
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, Actions, Command, Correction
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import AddressedEvent, Events
from tablelog_domain.kernel.inputs import FormInput, choice, text_input
from tablelog_domain.kernel.seats import seated
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Text, minus, without

TrackName = Literal["essence", "hits", "dissonance", "experience", "resonances-used", "geas-damage"]
Track = Annotated[TrackName, Meta(description="A number on a sheet. `dissonance` leaves out a permanent point.")]


class TrackSet(common.CharacterTrackSet, AddressedEvent, tag="track-set"):
    """A GM sets one of a character's numbers."""

    track: Track
    value: int
    """The new value."""

    def apply(self, game: Game) -> Game:
        if self.track == "hits":
            return game.with_body(self.character, hits=self.value)
        if self.track == "geas-damage":
            return game.with_being(self.character, geas_damage=self.value, geas_shares=())
        field = "resonated" if self.track == "resonances-used" else self.track
        return game.with_being(self.character, **{field: self.value})


class SetTrack(common.SetCharacterTrack[Game], tag="set-track"):
    """Set one of a character's numbers. Falling, waking and dying follow from it as they would in play."""

    track: Track
    value: Annotated[int, Meta(ge=LOWEST_HITS, le=MAX_EXPERIENCE)]
    """The new value. Hits of −1 are death."""

    @classmethod
    def bounds(cls, game: Game, character: str, track: str) -> tuple[int, int]:
        if track == "hits":
            return LOWEST_HITS, full_hits(game, game.person(character))
        sheet = game.being_of(character).sheet
        return 0, {
            "essence": sheet.forces.total,
            "dissonance": MAX_DISSONANCE if sheet.is_celestial else 0,
            "experience": MAX_EXPERIENCE,
            "resonances-used": sheet.forces.celestial if sheet.nature == "angel" else 0,
            "geas-damage": MAX_GEAS_DAMAGE if sheet.discord("geas") else 0,
        }[track]

    @classmethod
    def current(cls, game: Game, character: str, track: str) -> int:
        being = game.being_of(character)
        return {
            "hits": game.bodies[character].hits,
            "essence": being.essence,
            "dissonance": being.dissonance,
            "experience": being.experience,
            "resonances-used": being.resonated,
            "geas-damage": being.geas_damage,
        }[track]

    def decide(self, turn: Turn[Game]) -> Events:
        person = turn.game.person(self.character)
        yield TrackSet(person.id, self.track, self.value).shown_to(person.audience)
        if self.track == "hits":
            yield from harm.follow_hits(turn, person.id)
        elif self.track == "dissonance":
            yield from fall_if_due(turn.game, person.id)
        for host in person.being.hosts:
            yield from harm.restore(turn, host, turn.game.bodies[host].hits)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for track in get_args(TrackName):
            bounds = {key: ends for key in at.game.characters if (ends := cls.bounds(at.game, key, track)) != (0, 0)}
            for action in common.offer_track(at, cls, track, bounds, partial(cls.current, at.game, track=track)):
                yield filed(action, "Numbers on a sheet")


class SetCondition(common.SetCondition, tag="set-condition"):
    """Put a character into a state or out of it: wake it, kill it, raise it, or flag a Fall, Trauma or a Tether."""

    condition: Condition
    value: bool
    """Whether the character is in that state. One raised from the dead has at least 0 Hits."""

    def check(self, at: Situation[Game]) -> None:
        person = require_control(at, self.character)
        if person.has(self.condition) == self.value:
            raise refusals.NothingChanges(f"{person.name} is {'already' if self.value else 'not'} in that state.")

    def decide(self, turn: Turn[Game]) -> Events:
        person = turn.game.person(self.character)
        yield from harm.set_condition(turn.game, person.id, self.condition, self.value)
        if self.condition == "dead":
            hits = LOWEST_HITS if self.value else min(max(0, person.body.hits), full_hits(turn.game, person))
            yield TrackSet(person.id, "hits", hits).shown_to(person.audience)
            yield from effects.drop(turn.game, person.id, "waking", "returning", "exposed")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        return cls.offer_each(at, get_args(ConditionName), at.game.people)


class SetSheet(Correction, tag="set-sheet"):
    """Rewrite a character's sheet, with no budget: for a Fall, a broken Artifact, a new Geas. Its name stays."""

    character: CharacterId
    sheet: Sheet

    def check(self, at: Situation[Game]) -> None:
        person = require_control(at, self.character)
        faults = list(legality.shape_faults(lore_known(at), self.sheet))
        faults += legality.namesake_faults(self.sheet.resources, person.being.borrowed, "/sheet/resources")
        if self.sheet.name != person.sheet.name:
            faults.append(refusals.Fault("/sheet/name", f"Everyone knows the character as {person.sheet.name}."))
        if len(person.being.hosts) > 1 and self.sheet.choir != "kyriotate":
            faults.append(refusals.Fault("/sheet/choir", "Only a Kyriotate has two hosts. Retire one first."))
        refusals.refuse_sheet(faults)

    def choices(self, at: Situation[Game]) -> Choices:
        return sheet_choices(at, lore_known(at), self.sheet)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from rewrite(turn, turn.game.person(self.character), self.sheet)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        focus = at.game.focus.get(at.seat.id)
        if character := focus if focus in at.game.characters else next(iter(at.game.characters), None):
            command = cls(STAND_IN, character, at.game.being_of(character).sheet)
            yield command.offer(f"Rewrite the sheet of {at.name(character)}", sheet=FormInput("Sheet"))


def _every_effect(game: Game) -> dict[str, tuple[str, Effect]]:
    return {effect.id: (character, effect) for character, body in game.bodies.items() for effect in body.effects}


class LiftEffect(Correction, tag="lift-effect"):
    """End any effect now. A noise that waited for its end sounds."""

    effect: EffectId

    def check(self, at: Situation[Game]) -> None:
        if self.effect not in _every_effect(at.game):
            raise UnknownEffect(f"Nobody is under an effect “{self.effect}”.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield from finish(turn, *_every_effect(turn.game)[self.effect])

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        every = _every_effect(at.game).values()
        if labels := {effect.id: f"{at.name(whose)} is {EFFECTS[effect.kind][0]}" for whose, effect in every}:
            which = choice("Which", labels, labels.__getitem__)
            yield cls(STAND_IN, next(iter(labels))).offer("Lift an effect", effect=which)


class CancelContest(common.CancelContest[Game], tag="cancel-contest"):
    """Call off a contest or an attack. Both sides get their bids back; what a Song cost stays spent."""

    contest: ContestId

    def check(self, at: Situation[Game]) -> None:
        if self.contest not in at.game.contests:
            raise refusals.NoContest

    def decide(self, turn: Turn[Game]) -> Events:
        yield from call_off(turn, turn.game.contests[self.contest], refunded=True)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        def label(contest: str) -> str:
            found = at.game.contests[contest]
            return headline(found, at.name(at.game.stakes[contest].character), at.name(at.game.target_of(found)))

        if contests := list(at.game.contests):
            yield cls(STAND_IN, contests[0]).offer("Cancel a contest", contest=choice("Which", contests, label))


def _require_uncontested(at: Situation[Game], character: str) -> None:
    if known(at, character).id not in _uncontested(at.game):
        raise refusals.ContestOpen(f"{at.name(character)} is in a contest or a task. Finish or cancel it first.")


def _uncontested(game: Game) -> tuple[str, ...]:
    acting = [each.character for each in game.stakes.values()] + [each.character for each in game.tasks.values()]
    return minus(game.characters, *acting, *map(game.target_of, game.contests.values()))


class CharacterHandedOver(common.HandedToPlayerOrGm[Game], tag="character-handed-over"):
    """Another seat runs a character from now on. `sheet-shown` tells it the character's secrets."""

    def apply(self, game: Game) -> Game:
        # Its new player was not told whom it stood near.
        return replace(super().apply(game), beside=without(game.beside, self.character))


class HandOver(common.HandOver[Game], tag="hand-over"):
    """Give a character to another seat, which is told its secrets. A GM can act for it without this."""

    def check(self, at: Situation[Game]) -> None:
        _require_uncontested(at, self.character)
        at.present(self.seat, "gm", "player")

    def decide(self, turn: Turn[Game]) -> Events:
        yield CharacterHandedOver.of(self.character, turn.seats[self.seat])
        yield from show_sheet(turn, self.character, turn.game.being_of(self.character))
        yield from show_room(turn.game, self.character)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if free := _uncontested(at.game):
            seats = seated(at.seats, "gm", "player")
            inputs = {"character": character_input(at, "Whom", free), "seat": choice("To", seats, at.name)}
            action = cls(STAND_IN, free[0], seats[0]).offer("Hand a character over", **inputs)
            yield action.with_warning("That seat is told the character’s secrets.")


class CharacterRetired(common.CharacterRetired, tag="character-retired"):
    def apply(self, game: Game) -> Game:
        gone = self.character
        beings = without(game.beings, game.dormant.get(gone, ""))
        if (body := game.bodies.get(gone)) and (being := beings.pop(body.being, None)):
            beings |= {being.id: replace(being, hosts=hosts)} if (hosts := minus(being.hosts, gone)) else {}
        return replace(
            game,
            beside=without(game.apart(gone).beside, gone),
            illusions={effect: each for effect, each in game.illusions.items() if each.singer != gone},
            characters=without(game.characters, gone),
            bodies=without(game.bodies, gone),
            beings=beings,
            seen=without(game.seen, gone),
            dormant=without(game.dormant, gone),
            zones={effect: zone for effect, zone in game.zones.items() if zone.singer != gone},
        )


class RetireCharacter(common.RetireCharacter, tag="retire-character"):
    def check(self, at: Situation[Game]) -> None:
        _require_uncontested(at, self.character)

    def decide(self, turn: Turn[Game]) -> Events:
        its_zones = [zone for zone in turn.game.zones.values() if zone.singer == self.character]
        yield CharacterRetired(self.character)
        for zone in its_zones:
            yield from release(turn, zone)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if free := _uncontested(at.game):
            action = cls(STAND_IN, free[0]).offer("Retire a character", character=character_input(at, "Whom", free))
            yield action.with_warning(cls.warning)


class OptionsSet(common.OptionsSet[Game], tag="options-set"):
    options: Options


class SetOptions(common.SetOptions[Game], tag="set-options"):
    """Replace the house rules. One that is left out takes its default. The plane changes only between sessions."""

    options: Options

    def check(self, at: Situation[Game]) -> None:
        super().check(at)
        if at.game.in_session and self.options.plane != at.game.options.plane:
            raise refusals.SessionOpen("The plane changes only between sessions.")

    def decide(self, turn: Turn[Game]) -> Events:
        before = turn.game.options
        yield OptionsSet(self.options)
        if turn.game.in_session and self.options.clock != before.clock:
            yield from clock.stop(turn, turn.now)
            yield from clock.start(turn)
        for character, body in turn.game.bodies.items():
            yield from harm.restore(turn, character, body.hits)


class Instruct(Command, tag="instruct"):
    """Tell a character's player something in private: what a Fall, a Superior or a plot means for them."""

    senders = GM_ONLY

    character: CharacterId
    text: Text

    def check(self, at: Situation[Game]) -> None:
        known(at, self.character)

    def decide(self, turn: Turn[Game]) -> Events:
        yield from instruct(turn.game, self.character, self.text)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if everyone := list(at.game.characters):
            inputs = character_input(at, "To whom", everyone), text_input("What they are told")
            yield cls(everyone[0], STAND_IN).offer("Give a private instruction", character=inputs[0], text=inputs[1])
