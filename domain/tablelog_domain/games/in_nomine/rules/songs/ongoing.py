"""What a character can do about an effect while it lasts: switch it, resist it, give it up, or use it."""

from collections import Counter

from tablelog_domain.games.in_nomine.data.effect_kinds import EFFECTS
from tablelog_domain.games.in_nomine.model.characters import Effect, Person
from tablelog_domain.games.in_nomine.model.pending import Total
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import EffectId, EffectKind, Spend
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.disturbance import finish
from tablelog_domain.games.in_nomine.rules.guards import UnknownEffect, effect_of, require_in_sight
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.mechanics.contests import flip
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.offering import amount_input, character_input
from tablelog_domain.games.in_nomine.rules.secrecy import AnonymousEvent, CharacterEvent, quoting
from tablelog_domain.games.in_nomine.rules.songs import zones
from tablelog_domain.kernel.commands import STAND_IN, Actions
from tablelog_domain.kernel.common.characters import known
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import deliberate, phrase_input
from tablelog_domain.kernel.namesakes import told_apart
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, LacksPower, NothingChanges, OutOfRange
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Phrase, distinct

_SWITCHES: dict[EffectKind, str] = {"glowing": "your light", "numinous": "Numinous Corpus"}
_SWITCHINGS = {"glowing": ("puts out the light", "shines"), "numinous": ("sheathes the Corpus", "bares the Corpus")}
_RESISTIBLE: dict[EffectKind, str] = {
    "stunned": "the Thunder",
    "mind-touched": "the other mind",
    "subdued": "the calm",
    "deceived": "the illusion",
}
_BY_COIN: tuple[EffectKind, ...] = ("stunned", "mind-touched")
"""Those must be overcome, so a tie is flipped for. The others take a greater Force."""
_VOLUNTARY: dict[EffectKind, str] = {
    "exposed": "Get clear of your bane",
    "guarding": "Give up an attunement",
    "armoured": "Shed your armour",
    "invisible": "Show yourself",
    "shapechanged": "Take your own shape again",
}


def _of_kind(person: Person, effect: str, kinds: dict[EffectKind, str], verb: str) -> Effect:
    found = effect_of(person, effect)
    if found.kind not in kinds:
        raise UnknownEffect(f"Being {EFFECTS[found.kind][0]} cannot be {verb}.")
    return found


class EffectSwitched(CharacterEvent, tag="effect-switched"):
    """A character switches its light or its Numinous Corpus."""

    retractable = True

    effect: EffectId
    kind: EffectKind
    on: bool
    """Whether it is now on."""

    def apply(self, game: Game) -> Game:
        return game.with_effect(self.character, self.effect, on=self.on)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {_SWITCHINGS[self.kind][self.on]}."


class SwitchEffect(CharacterCommand, tag="switch-effect"):
    """Switch a Corporeal Song of Light, or Numinous Corpus, off or on. It costs nothing and makes no noise."""

    topic = "Songs"

    effect: EffectId
    on: bool
    """Whether it should be on."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        if _of_kind(person, self.effect, _SWITCHES, "switched").on == self.on:
            raise NothingChanges(f"It is {'on' if self.on else 'off'} already.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        kind = effect_of(person, self.effect).kind
        yield EffectSwitched(person.id, self.effect, kind, self.on).shown_to(person.audience)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for effect in person.body.effects:
            if effect.kind in _SWITCHES:
                label = f"Switch {_SWITCHES[effect.kind]} {'off' if effect.on else 'on'}"
                yield cls(person.id, effect.id, not effect.on).offer(label)


class EndEffect(CharacterCommand, tag="end-effect"):
    """Drop a Song of Form, whose noise then sounds; get clear of your bane; or as a Cherub give up an attunement."""

    when = "always"

    effect: EffectId

    def guard(self, at: Situation[Game], person: Person) -> None:
        _of_kind(person, self.effect, _VOLUNTARY, "ended at will")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        return finish(turn, person.id, effect_of(person, self.effect), given_up=True)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for effect in person.body.effects:
            if effect.kind in _VOLUNTARY:
                which = f": {effect.text}" if effect.kind == "guarding" else ""
                noise = ", and its Disturbance sounds" if effect.echo else ""
                warning = None if effect.kind == "exposed" else f"It ends now{noise}."
                yield cls(person.id, effect.id).offer(_VOLUNTARY[effect.kind] + which).with_warning(warning)


class EffectResisted(CharacterEvent, tag="effect-resisted"):
    """A character sets its Force against a Song that holds it. The singer is not told."""

    kind: EffectKind
    total: Total
    against: int
    """The total that the singer fixed at the casting."""

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} fights {_RESISTIBLE[self.kind]}, {self.total} to {self.against}."


def _least_essence(game: Game, person: Person, effect: Effect) -> int:
    """The least that gives a chance against an effect."""
    assert effect.realm is not None
    to_tie = effect.power - person.force(effect.realm)
    by_coin = effect.kind in _BY_COIN and not game.options.tie_is_stand_off and (to_tie > 0 or not effect.tried)
    return max(0, to_tie + (not by_coin))


class Resist(CharacterCommand, tag="resist"):
    """Throw off Thunder, Ethereal Harmony, an illusion or telepathy, by exceeding the effect's `power`."""

    when = "present"

    effect: EffectId
    essence: Spend = 0

    def guard(self, at: Situation[Game], person: Person) -> None:
        effect = _of_kind(person, self.effect, _RESISTIBLE, "resisted")
        if person.is_out:
            raise CannotAct(f"{person.name} is {person.hindrance}.")
        if self.essence < (least := _least_essence(at.game, person, effect)):
            raise OutOfRange(f"It takes at least {least} Essence to stand a chance against {effect.power}.")
        require_essence(person, self.essence)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        effect = effect_of(person, self.effect)
        assert effect.realm is not None
        total = person.force(effect.realm) + self.essence
        yield from spend(person, self.essence)
        yield EffectResisted(person.id, effect.kind, total, effect.power).shown_to(person.audience)
        if total == effect.power:
            coin = flip(turn, person.id)
            yield coin.shown_to(person.audience)
            if not coin.won:
                yield from effects.change(turn.game, person.id, effect, tried=True)
                return
        yield from effects.end(turn.game, person.id, effect)
        if effect.kind == "mind-touched":
            text = "Those thoughts no longer reach you."
            yield from effects.begin(turn, person.id, "mind-closed", text, ends=effect.ends, power=effect.power)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        labels = Counter[str]()
        for effect in person.body.effects:
            if effect.kind in _RESISTIBLE and (allowed := amounts(person, _least_essence(at.game, person, effect))):
                label = told_apart(f"Resist {_RESISTIBLE[effect.kind]}", labels)
                yield cls(person.id, effect.id, allowed[0]).offer(label, essence=deliberate(amount_input(allowed)))


class ThoughtSent(CharacterEvent, tag="thought-sent"):
    """A character sends a thought. It is not told whether the thought arrives."""

    target: CharacterId | None
    """To whom, or null for an answer to whoever is in its mind."""
    text: Phrase

    def describe(self, names: Names) -> str:
        whom = f"to {names[self.target]}" if self.target else "back"
        return quoting(f"{names[self.character]} thinks {whom}", self.text)


class ThoughtReceived(CharacterEvent, AnonymousEvent, tag="thought-received"):
    """A thought arrives."""

    personal = True

    sender: CharacterId | None
    """Who answers, for the telepath. A telepath is never named."""
    text: Phrase

    def describe(self, names: Names) -> str:
        voice = f"{names[self.sender]} answers" if self.sender else "A voice speaks"
        return quoting(f"{voice} in {names[self.character]}'s mind", self.text)


def _is_touched_by(person: Person, song: Effect) -> bool:
    """An effect never names its singer, so a telepath's Song is known by its end and its strength."""
    touches = (effect for effect in person.body.effects if effect.kind == "mind-touched")
    return any((touch.ends, touch.power) == (song.ends, song.power) for touch in touches)


class SendThought(CharacterCommand, tag="send-thought"):
    """Speak into a mind, under the Ethereal Song of Tongues; or answer whoever speaks into yours."""

    topic = "Songs"

    text: Phrase
    target: CharacterId | None = None
    """Someone in the Song's reach, or null to answer."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        song = person.effect("telepathic")
        if self.target is None:
            if not person.effect("mind-touched"):
                raise BadTarget(f"Nobody is in {person.name}'s mind to answer. Name a target.")
        elif song is None:
            raise LacksPower(f"{person.name} is not under an Ethereal Song of Tongues.")
        elif song.reach != "venue" or known(at, self.target).id == person.id:
            require_in_sight(at, person, self.target)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        yield ThoughtSent(person.id, self.target, self.text).shown_to(person.audience)
        yield from self._speak(turn, person, turn.game.person(self.target)) if self.target else self._answer(turn.game)

    def _speak(self, turn: Turn[Game], person: Person, target: Person) -> Events:
        song = person.effect("telepathic")
        assert song is not None
        if target.id not in song.others:
            yield from effects.change(turn.game, person.id, song, others=distinct((*song.others, target.id)))
        closed = any(effect.kind == "mind-closed" and effect.power >= song.power for effect in target.body.effects)
        if closed or target.is_out or target.body.room is None or zones.warded(turn.game, person.id, target.id):
            return
        if not _is_touched_by(target, song):
            text, figures = "You can answer, or shut it out.", {"ends": song.ends, "power": song.power}
            yield from effects.afflict(turn, target.id, "mind-touched", text, None, realm="celestial", **figures)
        yield ThoughtReceived(target.id, None, self.text).shown_to(turn.game.players_of(target.id))

    def _answer(self, game: Game) -> Events:
        person = game.person(self.character)
        for telepath in game.people:
            song = telepath.effect("telepathic")
            if song and self.character in song.others and _is_touched_by(person, song):
                yield ThoughtReceived(telepath.id, self.character, self.text).shown_to(game.players_of(telepath.id))

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if song := person.effect("telepathic"):
            everyone = [character for character in at.game.characters if character != person.id]
            if minds := everyone if song.reach == "venue" else at.game.company(person):
                target, text = character_input(at, "To whom", minds), phrase_input("The thought")
                yield cls(person.id, STAND_IN, minds[0]).offer("Send a thought", target=target, text=text)
        if person.effect("mind-touched"):
            yield cls(person.id, STAND_IN).offer("Answer the voice in your mind", text=phrase_input("The thought"))
