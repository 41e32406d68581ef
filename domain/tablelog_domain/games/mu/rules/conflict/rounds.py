"""Conflicts: their ground, their order, and their rounds."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu import legacy
from tablelog_domain.games.mu.model.bookkeeping import after_action
from tablelog_domain.games.mu.model.state import Border, Conflict, Game
from tablelog_domain.games.mu.model.terms import MAX_ZONES, ZoneName
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.conflict.ambush import AmbushSprung, SurpriseEnded
from tablelog_domain.games.mu.rules.figures import by_quickness
from tablelog_domain.games.mu.rules.passing import Step
from tablelog_domain.games.mu.rules.rolls import actions
from tablelog_domain.games.mu.rules.rolls.actions import CharacterAction
from tablelog_domain.kernel import common
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.choices import Choices, one_of
from tablelog_domain.kernel.commands import GM_ONLY, STAND_IN, ActionKind, Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import Events, PublicEvent
from tablelog_domain.kernel.inputs import FormInput, choice, deliberate, subset, yes_or_no
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import BadTarget, CannotAct, Fault, NoScene, NotInScene, Refusal, RoundOpen
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, PromptId, Value, distinct, minus

Combatants = Annotated[tuple[CharacterId, ...], Meta(max_length=guards.MAX_CHARACTERS)]
Breather = Annotated[bool, Meta(description="Whether there is time to rest, which clears everyone's stress.")]


class IllegalGround(Refusal):
    """The zones, borders and places do not fit together; `errors` lists each fault."""


class Place(Value):
    """Where one character stands."""

    character: CharacterId
    zone: ZoneName


class Ground(Value):
    """Where a conflict is fought."""

    zones: Annotated[tuple[ZoneName, ...], Meta(min_length=1, max_length=MAX_ZONES)] = ("The fray",)
    borders: Annotated[tuple[Border, ...], Meta(max_length=MAX_ZONES * MAX_ZONES)] | None = None
    """Which zones meet. If not given, they lie in a row."""
    places: Annotated[tuple[Place, ...], Meta(max_length=guards.MAX_CHARACTERS)] = ()
    """Who starts where. Anyone who is not listed starts in the first zone."""


ONE_ZONE = Ground()


def _ground_faults(ground: Ground, characters: tuple[str, ...]) -> Iterator[Fault]:
    for index, zone in enumerate(ground.zones):
        if zone in ground.zones[:index]:
            yield Fault(f"/ground/zones/{index}", f"Two zones are called {zone}.")
    for index, border in enumerate(ground.borders or ()):
        if len({*border.zones} & {*ground.zones}) != len(border.zones):
            yield Fault(f"/ground/borders/{index}/zones", "A border lies between two of the listed zones.")
    for index, place in enumerate(ground.places):
        if place.zone not in ground.zones:
            yield Fault(f"/ground/places/{index}/zone", f"No zone is called {place.zone}.")
        if place.character not in characters:
            yield Fault(f"/ground/places/{index}/character", f"“{place.character}” is not in the conflict.")


class ConflictStarted(PublicEvent, tag="conflict-started"):
    """A conflict breaks out."""

    zones: tuple[ZoneName, ...]
    borders: tuple[Border, ...]
    order: tuple[Place, ...]
    """Who takes part and where they stand, from the first to act to the last."""

    def apply(self, game: Game) -> Game:
        places = {place.character: place.zone for place in self.order}
        return replace(game, conflict=Conflict(self.zones, self.borders, tuple(places), places))

    def describe(self, names: Names) -> str:
        return f"A conflict breaks out. The order is {listed(names[place.character] for place in self.order)}."


class RoundStarted(PublicEvent, tag="round-started"):
    """A round begins: one exchange, in which everyone acts once."""

    number: int
    """The round's number in its conflict, from 1."""
    queue: tuple[CharacterId, ...] | None = None
    """Who has an action in it, in turn. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        return game.with_conflict(rounds=self.number, in_round=True, queue=legacy.queue(self.queue, game))

    def describe(self, names: Names) -> str:
        return f"Round {self.number} begins."


class TurnStarted(PublicEvent, tag="turn-started"):
    """A character is up."""

    retractable = True
    bookkeeping = True

    prompt: PromptId
    character: CharacterId

    def apply(self, game: Game) -> Game:
        return game.with_conflict(up=self.character, prompt=self.prompt, hurried=False)

    def describe(self, names: Names) -> str:
        return f"It is the turn of {names[self.character]}."


class RoundEnded(PublicEvent, tag="round-ended"):
    """Everyone has acted."""

    bookkeeping = True

    defences_ended: tuple[CharacterId, ...] | None = None
    """Those whose full defence ends. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        defending = minus(game.the_conflict.full_defence, *legacy.defences_ended(self.defences_ended, game))
        return game.with_conflict(in_round=False, queue=(), held=(), full_defence=defending)

    def describe(self, names: Names) -> str:
        return "The round ends."


class ConflictEnded(PublicEvent, tag="conflict-ended"):
    """The conflict is over."""

    def apply(self, game: Game) -> Game:
        return replace(game, conflict=None)

    def describe(self, names: Names) -> str:
        return "The conflict is over."


class StressCleared(PublicEvent, tag="stress-cleared"):
    """A breather clears stress. Consequences stay."""

    bookkeeping = True

    characters: tuple[CharacterId, ...] | None = None
    """Those whose tracks, shown or veiled, are now empty. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        for character in legacy.rested(self.characters, game):
            for veiled, traits in ((False, game.characters[character].traits), (True, game.veil(character))):
                if traits.health or traits.resolve:
                    game = game.with_traits(character, veiled, health=(), resolve=())
        return game

    def describe(self, names: Names) -> str:
        return "A breather clears all stress."


def stress_cleared(game: Game) -> StressCleared:
    """Every screened character is listed, so that the list does not say which of them had stress."""
    everyone = game.characters.values()
    return StressCleared(tuple([c.id for c in everyone if c.screened or c.traits.health or c.traits.resolve]))


def yet_to_act(game: Game) -> tuple[str, ...]:
    return tuple([character for character in game.the_conflict.queue if not game.characters[character].leader])


class NextTurn(Step):
    """While nobody is up, the next turn starts, or the round ends. It asks nobody."""

    name = "next-turn"

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        return [cls("", (), "")] if game.conflict and game.conflict.in_round else []

    def follow(self, turn: Turn[Game]) -> Events:
        if waiting := yet_to_act(turn.game):
            yield TurnStarted(turn.fresh_id("p"), waiting[0])
            return
        if surprised := turn.game.the_conflict.surprised:
            yield SurpriseEnded(surprised)
        yield RoundEnded(turn.game.the_conflict.full_defence)


def _order(turn: Turn[Game], characters: tuple[str, ...]) -> list[str]:
    speeds, order = by_quickness(turn.game, characters), []
    for _, group in groupby(sorted(characters, key=speeds.__getitem__), speeds.__getitem__):
        level = list(group)
        drawn = turn.chance.take(level, len(level) - 1)
        order += [*drawn, *minus(level, *drawn)]
    return order


class StartConflict(Command, tag="start-conflict"):
    """Open a conflict and its first round. The order is by Sense, then Cool, then lot."""

    senders = GM_ONLY

    characters: Annotated[tuple[CharacterId, ...], Meta(min_length=1, max_length=guards.MAX_CHARACTERS)] | None = None
    """Who takes part. Left out, everyone in the scene. Attached minions go with their leader."""
    ground: Ground = ONE_ZONE
    ambushed: Combatants = ()
    """Those who notice an ambush only as it falls. They have no action in the first round."""
    surprised: Combatants = ()
    """Those who do not notice it at all. They have no action either, and their first defence is Mediocre."""

    def _taking_part(self, game: Game) -> tuple[str, ...]:
        named = {game.characters[character].leader or character for character in self.characters or game.the_scene.cast}
        return tuple(found.id for found in game.cast if (found.leader or found.id) in named)

    def check(self, at: Situation[Game]) -> None:
        if at.game.scene is None:
            raise NoScene
        if at.game.conflict:
            raise guards.ConflictOpen
        guards.require_settled(at.game)
        for character in self.characters or ():
            require_in_scene(at, character)
        if not at.game.scene.cast:
            raise NotInScene("Nobody is in the scene.")
        for character in self.ambushed + self.surprised:
            if require_in_scene(at, character).id not in self._taking_part(at.game):
                raise BadTarget(f"{at.name(character)} cannot be ambushed without taking part.")
        if errors := tuple(_ground_faults(self.ground, self._taking_part(at.game))):
            raise IllegalGround(" ".join(fault.detail for fault in errors), errors)

    def choices(self, at: Situation[Game]) -> Choices:
        zones = minus(distinct(self.ground.zones), STAND_IN)
        yield one_of("/ground/borders/*/zones", zones, str, hint="The two that meet.")
        yield one_of("/ground/places/*/zone", zones, str)
        yield one_of("/ground/places/*/character", [found.id for found in at.game.cast], at.name, hint="Who.")

    def decide(self, turn: Turn[Game]) -> Events:
        zones, borders = self.ground.zones, self.ground.borders
        placed = {place.character: place.zone for place in self.ground.places}
        order = [
            Place(character, placed.get(turn.game.characters[character].leader or character, zones[0]))
            for character in _order(turn, self._taking_part(turn.game))
        ]
        yield ConflictStarted(zones, tuple(map(Border, pairwise(zones))) if borders is None else borders, tuple(order))
        if caught := distinct(self.ambushed + self.surprised):
            yield AmbushSprung(caught, distinct(self.surprised))
        yield RoundStarted(1, minus(turn.game.the_conflict.order, *caught))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if at.game.scene and not at.game.conflict and (cast := at.game.scene.cast):
            most = guards.MAX_CHARACTERS
            yield cls(cast[:most]).offer("Start a conflict", characters=subset("Who", cast, at.name, 1, most))
            yield cls(surprised=cast[:1]).offer(
                "Start a conflict with an ambush",
                surprised=deliberate(subset("Caught wholly off guard", cast, at.name, 0, most)),
                ambushed=subset("Warned at the last moment", cast, at.name, 0, most),
            )
            zones = ("The dunes", "The gate", "The tower")
            places = tuple(Place(found.id, zones[0 if found.seat or found.master else 1]) for found in at.game.cast)
            ground = Ground(zones, (Border(zones[:2]), Border(zones[1:], 1)), places[:most])
            yield cls(ground=ground).offer("Start a conflict over several zones", ground=FormInput("Ground"))


class StartRound(common.StartRound[Game], tag="start-round"):
    """Play another round of the conflict."""

    def check(self, at: Situation[Game]) -> None:
        if guards.require_conflict(at.game).in_round:
            raise RoundOpen

    def decide(self, turn: Turn[Game]) -> Events:
        yield RoundStarted(turn.game.the_conflict.rounds + 1, turn.game.the_conflict.order)


class EndConflict(Command, tag="end-conflict"):
    """Close the conflict, even in mid-round. The scene goes on."""

    senders = GM_ONLY

    breather: Breather = True

    def check(self, at: Situation[Game]) -> None:
        guards.require_conflict(at.game)
        guards.require_settled(at.game)

    def decide(self, turn: Turn[Game]) -> Events:
        yield ConflictEnded()
        if self.breather:
            yield stress_cleared(turn.game)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if conflict := at.game.conflict:
            kind: ActionKind | None = "correction" if conflict.in_round else None
            yield cls().offer("End the conflict", kind, breather=yes_or_no("With a breather, clearing stress"))


class ActionHeld(PublicEvent, tag="action-held"):
    """A character waits, to act later in the round."""

    retractable = True

    character: CharacterId
    after: CharacterId
    """Whom it will follow."""

    def apply(self, game: Game) -> Game:
        conflict = game.the_conflict
        others = minus(conflict.queue, self.character)
        cut = others.index(self.after) + 1
        queue = (*others[:cut], self.character, *others[cut:])
        return game.with_conflict(queue=queue, up=None, held=(*conflict.held, self.character))

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, f"waits to see what {told_of(names, self.after, 'does')}.")


class Hold(CharacterAction, tag="hold"):
    """Put off your turn until later in the round, once a round."""

    after: CharacterId | None = None
    """Whom to follow, among those yet to act. Left out, the last of them."""

    def check(self, at: Situation[Game]) -> None:
        found, conflict = self.combatant(at), at.game.the_conflict
        if found.id in conflict.held or conflict.hurried:
            raise CannotAct(f"{found.label} has held or begun this round's action already.")
        others = minus(yet_to_act(at.game), found.id)
        if not others or (self.after and self.after not in others):
            raise BadTarget("An action can be held only for someone who is yet to act.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield ActionHeld(self.character, self.after or minus(yet_to_act(turn.game), self.character)[-1])

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.combatants(at):
            if others := minus(yet_to_act(at.game), actor.id):
                yield actor.offer(cls(actor.id, others[-1]), "act later", after=choice("After", others, at.name))


class FullDefenceDeclared(PublicEvent, tag="full-defence-declared"):
    """A character gives up its action, for +2 to every defence until the round ends."""

    retractable = True

    character: CharacterId
    ends_block: bool | None = None
    """Whether any block that the character held ends. Null in entries written before this was recorded."""

    def apply(self, game: Game) -> Game:
        conflict = game.the_conflict
        up = None if conflict.up == self.character else conflict.up
        full_defence = distinct((*conflict.full_defence, self.character))
        game = after_action(game, self.character, legacy.always(self.ends_block))
        return game.with_conflict(up=up, full_defence=full_defence)

    def describe(self, names: Names) -> str:
        return told_of(names, self.character, "goes on full defence.")


class FullDefence(CharacterAction, tag="full-defence"):
    """Spend your turn on +2 to every defence until the round ends. `defend` can declare it before your turn."""

    def check(self, at: Situation[Game]) -> None:
        self.combatant(at)

    def decide(self, turn: Turn[Game]) -> Events:
        yield FullDefenceDeclared(self.character, ends_block=True)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        for actor in actions.combatants(at):
            yield actor.offer(cls(actor.id), "full defence, for +2 until the round ends")
