"""The resonances of angels and demons, and finding what one is attuned to."""

from tablelog_domain.games.in_nomine.data.choirs import Resonance
from tablelog_domain.games.in_nomine.model.characters import Effect, Person
from tablelog_domain.games.in_nomine.model.state import Game
from tablelog_domain.games.in_nomine.model.terms import MAX_SPEND, EffectId, RoomId, Spend, UpTo, Words
from tablelog_domain.games.in_nomine.rules.acting import CharacterCommand
from tablelog_domain.games.in_nomine.rules.combat.attacks import break_away
from tablelog_domain.games.in_nomine.rules.figures import resonance_of
from tablelog_domain.games.in_nomine.rules.guards import NeedsText, UnknownEffect, effect_of, require_in_sight
from tablelog_domain.games.in_nomine.rules.live import effects
from tablelog_domain.games.in_nomine.rules.live.venue import move, require_room
from tablelog_domain.games.in_nomine.rules.mechanics.contests import new_stake, open_contest, require_room_for_contest
from tablelog_domain.games.in_nomine.rules.mechanics.essence import amounts, require_essence, spend
from tablelog_domain.games.in_nomine.rules.mechanics.limits import limit_input
from tablelog_domain.games.in_nomine.rules.offering import amount_input, character_input, room_input, words_input
from tablelog_domain.games.in_nomine.rules.powers.questions import ask, require_room_for_question
from tablelog_domain.games.in_nomine.rules.secrecy import CharacterEvent, quoting
from tablelog_domain.games.in_nomine.rules.songs import zones
from tablelog_domain.kernel.commands import STAND_IN, Actions
from tablelog_domain.kernel.events import Events, EventWithAudience
from tablelog_domain.kernel.inputs import phrase_input, yes_or_no
from tablelog_domain.kernel.prose import Names, counted, sentence
from tablelog_domain.kernel.refusals import BadTarget, LacksPower, NothingChanges, OutOfRange, Refusal
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Phrase

TOP_LEVEL = 6


class NoUsesLeft(Refusal):
    """An angel's resonance has as many uses a session as its Celestial Forces, and they are spent."""


class ResonanceUsed(CharacterEvent, tag="resonance-used"):
    """An angel spends a use of its resonance."""

    used: int
    """How many it has spent this session."""
    left: int
    """How many remain."""

    def apply(self, game: Game) -> Game:
        return game.with_being(self.character, resonated=self.used)

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} resonates, with {counted(self.left, 'use')} left."


class DemonResonated(CharacterEvent, tag="demon-resonated"):
    """A demon uses its resonance, and a contest follows. The target does not see this."""

    target: CharacterId
    text: Words
    """What it means to bring about."""

    def describe(self, names: Names) -> str:
        return quoting(f"{names[self.character]} reaches for {names[self.target]}'s will", self.text)


def use_resonance(person: Person) -> EventWithAudience[ResonanceUsed]:
    return ResonanceUsed(person.id, person.being.resonated + 1, person.resonances_left - 1).shown_to(person.audience)


def require_resonance(person: Person, *kinds: Resonance) -> None:
    if resonance_of(person) not in kinds:
        raise LacksPower(f"{person.name} has no resonance that does that.")


def require_use(person: Person) -> None:
    if not person.resonances_left:
        raise NoUsesLeft(f"{person.name} has no use of its resonance left this session.")


def level_of(force: int) -> int:
    return max(1, min(TOP_LEVEL, force))


def _a_use(person: Person) -> str:
    return f"It spends a use of your resonance. You have {person.resonances_left} left this session."


def _headroom(force: int) -> int:
    return max(0, TOP_LEVEL - force)


def _require_level(person: Person, force: int, essence: int) -> None:
    if essence > _headroom(force):
        raise OutOfRange(f"Level {TOP_LEVEL} tells the most, and {_headroom(force)} Essence reaches it.")
    require_essence(person, essence)


class Resonate(CharacterCommand, tag="resonate"):
    """Use a resonance on someone, who does not learn whose it is; or as an Ofanite, ask a GM about the area.

    An angel spends a use, and its question is answered at the level of its Celestial Forces plus `essence`. A demon
    opens a contest with `essence` as its bid; if it wins, a GM says what follows.
    """

    topic = "Powers"

    target: CharacterId | None = None
    """Someone in the room. An Ofanite names nobody."""
    text: Words = ""
    """What an angel asks, or what a demon means to bring about."""
    essence: Spend = 0
    through_gm: bool = False
    """Whether a GM answers an angel's question, so that the target never hears of it."""
    up_to: UpTo | None = None

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_resonance(person, "reading", "motion", "contest")
        if (self.target is None) != (resonance_of(person) == "motion"):
            raise BadTarget("An Ofanite's question takes no target." if self.target else "Name a target.")
        if self.target:
            require_in_sight(at, person, self.target)
        require_room_for_question(at.game, person)
        if resonance_of(person) == "contest":
            require_room_for_contest(at.game, person)
            require_essence(person, self.essence)
        else:
            require_use(person)
            _require_level(person, person.force("celestial"), self.essence)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        game, target, total = turn.game, self.target, person.force("celestial") + self.essence
        screened = resonance_of(person) == "reading" and zones.screened(game, person.id, target)
        if screened or zones.warded(game, person.id, target):
            yield zones.blocked(person, target)
            return
        yield from spend(person, self.essence)
        if target and resonance_of(person) == "contest":
            yield DemonResonated(person.id, target, self.text).shown_to(person.audience)
            stake = new_stake(person.id, text=self.text)
            yield from open_contest(
                turn, "resonance", stake, target, "celestial", total, self.up_to, actor_bid=self.essence
            )
            return
        yield use_resonance(person)
        seat = game.characters[target].seat if target and not self.through_gm else None
        chart = {"choir": person.sheet.choir, "level": level_of(total)}
        yield from ask(turn, person, "reading" if target else "surroundings", self.text, target, seat, **chart)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if resonance_of(person) not in ("reading", "motion", "contest"):
            return
        most = MAX_SPEND if resonance_of(person) == "contest" else _headroom(person.force("celestial"))
        essence = amount_input(amounts(person, most=most))
        if resonance_of(person) == "motion":
            action = cls(person.id).offer("Resonate, to ask the way", text=words_input("What you ask"), essence=essence)
            yield action.with_warning(_a_use(person))
        elif company := at.game.company(person):
            command, target = cls(person.id, company[0]), character_input(at, "On whom", company)
            if resonance_of(person) == "contest":
                text = words_input("What you intend")
                yield command.offer("Resonate", target=target, text=text, essence=essence, **limit_input(at, person))
            else:
                text, quietly = words_input("What you ask"), yes_or_no("Ask a GM instead of them")
                yield command.offer(
                    "Resonate", target=target, text=text, essence=essence, through_gm=quietly
                ).with_warning(_a_use(person))


class Quicken(CharacterCommand, tag="quicken"):
    """As an Ofanite, spend a use to add your Celestial Forces to your next Corporeal task or dodge.

    It is for a feat of movement or agility, so send it just before one. It never adds to an attack.
    """

    topic = "Powers"

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_resonance(person, "motion")
        require_use(person)
        if person.effect("quickened"):
            raise NothingChanges(f"{person.name} is quickened already.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        if zones.warded(turn.game, person.id):
            yield zones.blocked(person)
            return
        force = person.force("celestial")
        yield use_resonance(person)
        text = f"Your next feat of movement has {force} more Corporeal Forces."
        yield from effects.take_up(turn, person, "quickened", text, power=force)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if resonance_of(person) == "motion":
            yield cls(person.id).offer("Resonate, to speed your next feat of movement").with_warning(_a_use(person))


class Escaped(CharacterEvent, tag="escaped"):
    """A character gets away."""

    by_flight: bool
    """Whether it flies, or else uses an Ofanite's resonance."""

    def describe(self, names: Names) -> str:
        return f"{names[self.character]} {'flies' if self.by_flight else 'races'} out of reach."


class Escape(CharacterCommand, tag="escape"):
    """Get away. Flight is free, and leaves every fight and challenge; an Ofanite's use leaves every contest."""

    room: RoomId | None = None
    """Where to, or null for out of the venue."""
    by_resonance: bool = False
    """Whether an Ofanite spends a use although it can fly."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        if self.by_resonance:
            require_resonance(person, "motion")
        if self.by_resonance or not person.effect("flying"):
            if resonance_of(person) != "motion":
                raise LacksPower(f"{person.name} can neither fly nor move as an Ofanite does.")
            require_use(person)
        require_room(at, self.room)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        flying = person.effect("flying") is not None and not self.by_resonance
        if not flying:
            if zones.warded(turn.game, person.id):
                yield zones.blocked(person)
                return
            yield use_resonance(person)
        yield Escaped(person.id, flying).shown_to(person.audience)
        yield from break_away(turn, person.id, from_powers=not flying)
        if self.room != person.body.room:
            yield from move(turn, person.id, self.room)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        flying, is_ofanite = person.effect("flying") is not None, resonance_of(person) == "motion"
        if flying or is_ofanite:
            here, rooms = person.body.room, room_input(at, (*at.game.rooms, None))
            if flying:
                action = cls(person.id, here).offer("Fly away", room=rooms)
                yield action.with_warning("Whatever you have bid in a fight is lost.")
            if is_ofanite:
                action = cls(person.id, here, by_resonance=flying).offer("Resonate, to escape", room=rooms)
                yield action.with_warning(_a_use(person))


class Attune(CharacterCommand, tag="attune"):
    """As a Cherub, attune to someone in the room or to a thing. It is free and lasts; `trace` costs a use."""

    topic = "Powers"

    target: CharacterId | None = None
    text: Words = ""
    """The thing, if there is no target."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_resonance(person, "guarding")
        effects.require_room_for_effects(person)
        if self.target:
            require_in_sight(at, person, self.target)
        elif not self.text.strip():
            raise NeedsText("Name a target, or say in `text` what thing you attune to.")

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        if zones.warded(turn.game, person.id, self.target):
            yield zones.blocked(person, self.target)
            return
        thing = "" if self.target else self.text
        text = sentence(f"You watch over {turn.name(self.target) if self.target else f'“{thing}”'}")
        yield from effects.take_up(turn, person, "guarding", text, subject=self.target, lasting=True, thing=thing)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        if resonance_of(person) == "guarding":
            if company := at.game.company(person):
                target = character_input(at, "To whom", company)
                yield cls(person.id, company[0]).offer("Attune to someone", target=target)
            yield cls(person.id, text=STAND_IN).offer("Attune to a thing", text=phrase_input("To what"))


class SubjectTraced(CharacterEvent, tag="subject-traced"):
    """An attunement tells where a character is, even one who is invisible."""

    subject: CharacterId
    room: RoomId | None
    """Where the subject is, or null if it is not in the venue."""

    def describe(self, names: Names) -> str:
        where = f"in {names[self.room]}" if self.room else "nowhere in the venue"
        return sentence(f"{names[self.character]} feels that {names[self.subject]} is {where}")


def _strength(person: Person, bond: Effect) -> int:
    return person.force("celestial") if bond.kind == "guarding" else bond.power


class Trace(CharacterCommand, tag="trace"):
    """Find what a Cherub's resonance or a Song of Attraction attuned you to. For a thing, a GM answers.

    A Cherub spends a use of its resonance, and Celestial Attraction one of the effect's own `uses`.
    """

    topic = "Powers"

    effect: EffectId
    essence: Spend = 0
    """Essence to raise the level of a GM's answer, up to 6."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        bond = effect_of(person, self.effect)
        if bond.kind not in ("guarding", "attuned"):
            raise UnknownEffect("That effect is not an attunement.")
        if bond.kind == "guarding":
            require_use(person)
        require_room_for_question(at.game, person)
        _require_level(person, TOP_LEVEL if bond.subject else _strength(person, bond), self.essence)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        game, bond = turn.game, effect_of(person, self.effect)
        subject = bond.subject if bond.subject in game.bodies else None
        if zones.screened(game, person.id, subject) or zones.warded(game, person.id, subject):
            yield zones.blocked(person, subject)
            return
        yield from spend(person, self.essence)
        if bond.kind == "guarding":
            yield use_resonance(person)
        if bond.subject:
            room = game.bodies[subject].room if subject else None
            yield SubjectTraced(person.id, bond.subject, room).shown_to(person.audience)
        else:
            level = level_of(_strength(person, bond) + self.essence)
            yield from ask(turn, person, "whereabouts", bond.thing, level=level)
        if bond.uses == 1:
            yield from effects.end(game, person.id, bond)
        elif bond.uses:
            yield from effects.change(game, person.id, bond, uses=bond.uses - 1)

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        for bond in person.body.effects:
            if bond.kind in ("guarding", "attuned"):
                essence = amount_input(amounts(person, most=_headroom(_strength(person, bond))))
                label = f"Trace {at.name(bond.subject) if bond.subject else f'“{bond.thing}”'}"
                action = cls(person.id, bond.id).offer(label, **({} if bond.subject else {"essence": essence}))
                limited = f"It spends 1 of the Song’s {counted(bond.uses, 'use')}." if bond.uses else None
                yield action.with_warning(_a_use(person) if bond.kind == "guarding" else limited)


class TraceObject(CharacterCommand, tag="trace-object"):
    """Holding one of two objects that Corporeal Attraction has tied, ask a GM where the other is. Anyone may."""

    topic = "Artifacts"

    text: Phrase
    """What you hold. The GMs know whether it is tied to anything."""

    def guard(self, at: Situation[Game], person: Person) -> None:
        require_room_for_question(at.game, person)

    def perform(self, turn: Turn[Game], person: Person) -> Events:
        if zones.warded(turn.game, person.id):
            yield zones.blocked(person)
        else:
            yield from ask(turn, person, "whereabouts", f"Where is the thing that is tied to {self.text}?")

    @classmethod
    def offers_for(cls, at: Situation[Game], person: Person) -> Actions:
        yield cls(person.id, STAND_IN).offer("Follow the pull of an object", text=phrase_input("What you hold"))
