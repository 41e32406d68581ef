"""Aspects on characters and scenes: adding and removing them, and their free tags."""

from collections.abc import Iterator

from tablelog_domain.games.mu.model.bookkeeping import aspects_on, with_aspects, with_free_tag
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.model.terms import ASPECT_TYPES, AspectId, AspectType
from tablelog_domain.games.mu.model.traits import Aspect
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, ActionKind, Actions, Command, Correction
from tablelog_domain.kernel.common.characters import require_in_scene, runs
from tablelog_domain.kernel.events import AddressedEvent, Events, EventWithAudience, PublicEvent
from tablelog_domain.kernel.inputs import ChoiceInput, choice, deliberate, name_input, plain_label
from tablelog_domain.kernel.prose import Names
from tablelog_domain.kernel.refusals import NoScene, NothingChanges, Refusal, TooMany
from tablelog_domain.kernel.seats import EVERYONE, GMS
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, Value, minus

MAX_LASTING = 20
TYPE_INPUT = choice("Type", (None, *ASPECT_TYPES), lambda kind: plain_label(kind or "none"))


class UnknownAspect(Refusal):
    """This seat knows of no such aspect, or it is not one that can be used so."""


class Located(Value):
    """An aspect, and where it is."""

    aspect: Aspect
    bearer: str | None
    veiled: bool = False


def label(aspect: Aspect) -> str:
    note = aspect.type or aspect.severity or (aspect.kind if aspect.temporary else None)
    return f"{aspect.name} ({note})" if note else aspect.name


def aspect_input(at: Situation[Game], found: list[Located]) -> ChoiceInput:
    labels = {
        each.aspect.id: f"{at.name(each.bearer) if each.bearer else 'The scene'}: {label(each.aspect)}"
        + (", veiled" if each.veiled else "")
        for each in found
    }
    return deliberate(choice("Aspect", labels, labels.__getitem__))


def on(game: Game, *bearers: str | None) -> Iterator[Located]:
    """What the table can see on some characters. None stands for the scene."""
    for bearer in bearers:
        for aspect in aspects_on(game, bearer):
            yield Located(aspect, bearer)


def in_play(game: Game) -> Iterator[Located]:
    """What the table can see in the scene."""
    return on(game, None, *game.scene.cast) if game.scene else iter(())


def everywhere(game: Game) -> Iterator[Located]:
    """Every aspect of the scene and of the characters in play, veiled ones too. Use it only for a GM."""
    for bearer in (*([None] if game.scene else []), *game.characters):
        for veiled in (False, True) if bearer in game.veils else (False,):
            for aspect in aspects_on(game, bearer, veiled):
                yield Located(aspect, bearer, veiled)


def find(among: Iterator[Located], aspect: str) -> Located:
    for each in among:
        if each.aspect.id == aspect:
            return each
    raise UnknownAspect(f"No aspect “{aspect}” can be used for that.")


def has_room(game: Game, bearer: str | None) -> bool:
    """Counts veiled aspects, so only a GM's guard may ask."""
    every = aspects_on(game, bearer) + (aspects_on(game, bearer, True) if bearer else ())
    return sum(aspect.kind == "lasting" for aspect in every) < MAX_LASTING


def require_room(game: Game, bearer: str | None) -> None:
    if not has_room(game, bearer):
        raise TooMany(f"A character or a scene has {MAX_LASTING} lasting aspects at most.")


def _told(names: Names, bearer: str | None, predicate: str) -> str:
    return told_of(names, bearer, predicate) if bearer else f"The scene {predicate}"


class AspectPlaced(AddressedEvent, tag="aspect-placed"):
    """A character or the scene gains an aspect. Only the GMs see a veiled one."""

    character: CharacterId | None
    """Whom it is on, or null for the scene."""
    aspect: Aspect
    veiled: bool = False
    """Whether it is kept from the players."""

    def apply(self, game: Game) -> Game:
        return with_aspects(
            game, self.character, (*aspects_on(game, self.character, self.veiled), self.aspect), self.veiled
        )

    def describe(self, names: Names) -> str:
        kind = "veiled " if self.veiled else f"{self.aspect.kind} " if self.aspect.temporary else ""
        tagger = self.aspect.tagger
        holder = f" for {names[tagger]}" if tagger and tagger != self.character else ""
        tag = f", with a free tag{holder}" if tagger else ""
        return _told(names, self.character, f"gains the {kind}aspect “{self.aspect.name}”{tag}.")


class AspectRemoved(AddressedEvent, tag="aspect-removed"):
    """An aspect ends, or a consequence heals. Only the GMs see it of a veiled one."""

    character: CharacterId | None
    """Whom it was on, or null for the scene."""
    aspect: Aspect
    veiled: bool = False
    """Whether it was kept from the players."""

    def apply(self, game: Game) -> Game:
        left = tuple(aspect for aspect in aspects_on(game, self.character, self.veiled) if aspect.id != self.aspect.id)
        return with_aspects(game, self.character, left, self.veiled)

    def describe(self, names: Names) -> str:
        verb = "recovers from" if self.aspect.severity else "loses the aspect"
        return _told(names, self.character, f"{verb} “{self.aspect.name}”.")


def placed(bearer: str | None, aspect: Aspect, veiled: bool = False) -> EventWithAudience[AspectPlaced]:
    return AspectPlaced(bearer, aspect, veiled).shown_to(GMS if veiled else EVERYONE)


def removed(found: Located) -> EventWithAudience[AspectRemoved]:
    return AspectRemoved(found.bearer, found.aspect, found.veiled).shown_to(GMS if found.veiled else EVERYONE)


class AddAspect(Command, tag="add-aspect"):
    """Give the scene or a character a lasting aspect."""

    senders = GM_ONLY

    name: Name
    character: CharacterId | None = None
    """Whom it is on. Left out, the scene."""
    aspect_type: AspectType | None = None

    def check(self, at: Situation[Game]) -> None:
        if self.character:
            guards.require_sheet(at, self.character)
        elif at.game.scene is None:
            raise NoScene
        require_room(at.game, self.character)

    def decide(self, turn: Turn[Game]) -> Events:
        yield placed(self.character, Aspect(turn.fresh_id("a"), self.name, type=self.aspect_type))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls(STAND_IN).offer("Give the scene an aspect", name=name_input("Aspect"))
        if who := [found.id for found in guards.with_sheets(at.game) if has_room(at.game, found.id)]:
            yield cls(STAND_IN, who[0]).offer(
                "Give a character an aspect",
                "correction",
                character=deliberate(choice("Who", who, at.name)),
                name=name_input("Aspect"),
                aspect_type=TYPE_INPUT,
            )


class RemoveAspect(Correction, tag="remove-aspect"):
    """Take any aspect off the scene or a character."""

    aspect: AspectId

    def check(self, at: Situation[Game]) -> None:
        find(everywhere(at.game), self.aspect)

    def decide(self, turn: Turn[Game]) -> Events:
        yield removed(find(everywhere(turn.game), self.aspect))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if found := list(everywhere(at.game)):
            yield cls(STAND_IN, found[0].aspect.id).offer("Remove an aspect", aspect=aspect_input(at, found))


def consequences(game: Game) -> Iterator[Located]:
    for character in game.characters.values():
        yield from (Located(aspect, character.id) for aspect in character.traits.aspects if aspect.severity)


class Recover(Command, tag="recover"):
    """Say that enough time has passed to heal a consequence: days for a major one, weeks for a severe."""

    senders = GM_ONLY

    aspect: AspectId

    def check(self, at: Situation[Game]) -> None:
        find(consequences(at.game), self.aspect)
        if at.game.conflict:
            raise guards.ConflictOpen("Nobody recovers in the middle of a conflict.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield removed(find(consequences(turn.game), self.aspect))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if found := list(consequences(at.game)):
            yield cls(found[0].aspect.id).offer("Heal a consequence", aspect=aspect_input(at, found))


class TagGiven(PublicEvent, tag="tag-given"):
    """A free tag passes to an ally."""

    retractable = True

    character: CharacterId
    """Who held it."""
    target: CharacterId
    """Who holds it now."""
    aspect: AspectId
    name: Name
    bearer: CharacterId | None
    """Whom the aspect is on, or null for the scene."""

    def apply(self, game: Game) -> Game:
        return with_free_tag(game, self.bearer, self.aspect, self.target)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"passes the free tag on “{self.name}” to {names[self.target]}.")


def _held_tags(at: Situation[Game]) -> Iterator[Located]:
    cast = at.game.scene.cast if at.game.scene else ()
    for each in in_play(at.game):
        if (tagger := each.aspect.tagger) and tagger in cast and guards.may_act_for(at, tagger):
            yield each


class GiveTag(Command, tag="give-tag"):
    """Pass a free tag that you hold to an ally in the scene."""

    aspect: AspectId
    target: CharacterId

    def check(self, at: Situation[Game]) -> None:
        if find(_held_tags(at), self.aspect).aspect.tagger == require_in_scene(at, self.target).id:
            raise NothingChanges(f"{at.name(self.target)} holds that tag already.")

    def decide(self, turn: Turn[Game]) -> Events:
        found = find(_held_tags(turn), self.aspect)
        assert found.aspect.tagger is not None
        yield TagGiven(found.aspect.tagger, self.target, self.aspect, found.aspect.name, found.bearer)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        held: dict[str, list[Located]] = {}
        for each in _held_tags(at):
            held.setdefault(each.aspect.tagger or "", []).append(each)
        for holder, tags in held.items():
            if allies := minus(at.game.the_scene.cast, holder):
                kind: ActionKind = "open" if runs(at, at.game.characters[holder]) else "correction"
                inputs = {"aspect": aspect_input(at, tags), "target": deliberate(choice("To", allies, at.name))}
                action = cls(tags[0].aspect.id, allies[0]).offer("pass on a free tag", kind, **inputs)
                yield action.under(at.name(holder))
