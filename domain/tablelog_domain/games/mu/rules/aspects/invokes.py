"""Invoking and tagging aspects on an open roll, and spin."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tablelog_domain.games.mu.data.skills import rung
from tablelog_domain.games.mu.model.bookkeeping import with_free_tag, with_roll
from tablelog_domain.games.mu.model.purposes import Sprinting
from tablelog_domain.games.mu.model.state import Dice, Game, Invocation, Modifier, Workings
from tablelog_domain.games.mu.model.terms import DICE, AspectId, Pool, Total
from tablelog_domain.games.mu.rules import guards
from tablelog_domain.games.mu.rules.aspects import aspects
from tablelog_domain.games.mu.rules.aspects.aspects import Located
from tablelog_domain.games.mu.rules.conflict import zones
from tablelog_domain.games.mu.rules.fate_points import paying, points
from tablelog_domain.games.mu.rules.fate_points.paying import Payment
from tablelog_domain.games.mu.rules.figures import audience_of, figure_of
from tablelog_domain.games.mu.rules.passing import Pass, Step
from tablelog_domain.games.mu.rules.rolls import actions, outcomes
from tablelog_domain.kernel.agreement import told_of
from tablelog_domain.kernel.commands import ActionKind, Actions, Answer, Command
from tablelog_domain.kernel.common.characters import require_own_or_gm, runs
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, deliberate, subset
from tablelog_domain.kernel.odds import Sample, fate_sample
from tablelog_domain.kernel.prose import Names, listed
from tablelog_domain.kernel.refusals import NotAwaited, Refusal
from tablelog_domain.kernel.seats import Seat
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, PromptId, minus

BONUS = 2
MATCHING_BONUS = 3


class AspectUsed(Refusal):
    """Each side may use an aspect once on a roll."""


class NoMatch(Refusal):
    """Only one's own aspect of the skill's pool rerolls chosen dice."""


class AspectInvoked(PublicEvent, tag="aspect-invoked"):
    """One side uses an aspect: its own (an invoke) or another's (a tag). Every side is asked again."""

    prompt: PromptId
    character: CharacterId
    aspect: AspectId | None
    """Null if a screened character uses a lasting aspect of its own, so as not to say whether it was veiled."""
    name: Name | None
    """The aspect's name, or null as above."""
    bearer: CharacterId | None
    """Whom the aspect is on, or null for the scene."""
    pay: Payment
    victim: CharacterId | None = None
    """The opponent or a rite's demon, if this is a paid tag on them. They gain a point once the roll is settled."""

    def apply(self, game: Game) -> Game:
        tagged = game.the_contest.tagged + ((self.victim,) if self.victim else ())
        game = game.with_contest(prompt=self.prompt, standing=(), tagged=tagged)
        return with_free_tag(game, self.bearer, self.aspect, None) if self.aspect and self.pay == "free" else game

    def describe(self, names: Names) -> str:
        if self.name is None:
            return told_of(names, self.character, "calls on something unseen.")
        free = " for free" if self.pay == "free" else ""
        if self.bearer == self.character:
            return told_of(names, self.character, f"invokes “{self.name}”{free}.")
        return told_of(
            names, self.character, f"tags “{self.name}” on {names[self.bearer] if self.bearer else 'the scene'}{free}."
        )


class RollChanged(AddressedEvent, tag="roll-changed"):
    """What an aspect does to a roll. Only the GMs see it of a screened character."""

    character: CharacterId
    seat: points.Roller | None
    workings: Workings
    rerolled: Dice
    """The new faces, if it was a reroll."""
    total: Total
    screened: actions.Screened = False

    def apply(self, game: Game) -> Game:
        return with_roll(game, self.character, self.workings, self.total)

    def samples(self) -> Iterable[Sample]:
        return [fate_sample(self.seat, die) for die in self.rerolled]

    def describe(self, names: Names) -> str:
        used = self.workings.invoked[-1]
        effect = f"turns the dice to {points.faces(self.workings.dice)}" if self.rerolled else f"adds {used.bonus}"
        result = "" if self.screened else ", and " + told_of(names, self.character, f"reaches {rung(self.total)}")
        return f"“{used.name}” {effect}{result}."


class Side:
    """One side of the open roll. It holds secrets, so it is made only for a seat that may act for it."""

    def __init__(self, at: Situation[Game], character: str) -> None:
        self.game = at.game
        self.character = at.game.characters[character]
        contest = at.game.the_contest
        self.opponent = contest.opponent_of(character)
        self.has_dice = character != contest.resisting
        self.pools: tuple[Pool, ...] = ()
        if self.has_dice:
            self.workings = contest.workings[character]
            self.pools = figure_of(at.game, character).pools(self.workings.skill)
        else:
            power = Workings("Power", (Modifier("skill", "Power", at.game.demon(character).power),))
            self.workings = contest.workings.get(character, power)

    def reachable(self) -> Iterator[Located]:
        yield from aspects.in_play(self.game)
        if (demon := self.game.the_contest.resisting) and demon not in self.game.the_scene.cast:
            yield from (Located(aspect, demon) for aspect in self.game.characters[demon].traits.aspects)
        # An unscreened character's roll is public, so its veiled aspects must be revealed before they are used.
        if self.character.screened:
            yield from (
                Located(aspect, self.character.id, True) for aspect in self.game.veil(self.character.id).aspects
            )

    def has_used(self, found: Located) -> bool:
        return any(
            (used.bearer, used.name) == (found.bearer, found.aspect.name) and used.aspect in (None, found.aspect.id)
            for used in self.workings.invoked
        )

    def matches(self, found: Located) -> bool:
        return found.bearer == self.character.id and found.aspect.type in self.pools

    def bonus(self, found: Located) -> int:
        had = any(used.bonus == MATCHING_BONUS for used in self.workings.invoked)
        return MATCHING_BONUS if self.matches(found) and not had else BONUS

    def is_free(self, found: Located) -> bool:
        return paying.is_free(self.game, self.character.id, self.opponent, found)

    def paid(self) -> list[Payment]:
        return paying.paid(self.game, self.character.id, self.opponent)

    def payments(self, found: Located) -> list[Payment]:
        return ["free", *self.paid()] if self.is_free(found) else self.paid()


def could_invoke(game: Game, character: str) -> bool:
    """Whether a side has a point or a free tag, which everyone knows."""
    opponent = game.the_contest.opponent_of(character)
    if paying.paid(game, character, opponent):
        return True
    return any(paying.is_free(game, character, opponent, each) for each in aspects.in_play(game))


def waiting_for(game: Game) -> tuple[str, ...]:
    """Those who have yet to stand. A rite's demon is among them only while it has the means to change the roll."""
    contest = game.the_contest
    if (demon := contest.resisting) and demon != contest.spin and not could_invoke(game, demon):
        return minus(contest.waiting, demon)
    return contest.waiting


def _answering_for(at: Situation[Game], among: tuple[str, ...], named: str | None) -> str:
    """Which of some characters a seat answers the open roll for."""
    if named:
        if require_own_or_gm(at, named).id not in among:
            raise NotAwaited(f"The roll does not wait for that from {at.name(named)}.")
        return named
    for character in among:
        if runs(at, at.game.characters[character]):
            return character
    raise NotAwaited(f"The roll does not wait for that from {at.seat.name}.")


def offered_for(at: Situation[Game], among: Iterable[str]) -> Iterator[tuple[str, ActionKind]]:
    for character in among:
        if guards.may_act_for(at, character):
            yield character, "awaited" if runs(at, at.game.characters[character]) else "correction"


class Invoking(Step):
    """The dice are down. Each side, and whoever has spin, changes the roll or stands. Then it is settled."""

    name = "invoking"
    label = "Invoke or stand on the roll of {}"
    pass_label = "Stand"
    orders = ("never", "if-failing")
    order_label = "Invoking aspects or using spin on a roll"

    @classmethod
    def find(cls, game: Game) -> list[Self]:
        if (contest := game.contest) and contest.totals:
            waiting = waiting_for(game)
            runners = tuple([game.characters[character].seat for character in waiting])
            return [cls(contest.prompt, runners, contest.actor, characters=waiting)]
        return []

    def admits_unawaited(self, seat: Seat) -> bool:
        """Each answer checks the character that it is for, and so refuses more exactly than a check of the seat."""
        return True

    def check_pass(self, at: Situation[Game], command: Pass) -> None:
        if not at.is_gm:
            at.require_awaited(self.prompt)
        _answering_for(at, self.characters, command.character)

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        yield SidesStood((command.character,) if command.character else self.answered_for(turn))

    def answered_for(self, at: Situation[Game]) -> tuple[str, ...]:
        return tuple([who for who in self.characters if runs(at, at.game.characters[who])])

    def only_answer(self, at: Situation[Game]) -> Command | None:
        game, spin = at.game, at.game.the_contest.spin
        has_choice = any(
            who == spin or could_invoke(game, who) or paying.could_be_given_a_tag(game, who)
            for who in self.answered_for(at)
        )
        return None if has_choice else Pass(self.prompt)

    def would_fail(self, game: Game, character: str | None) -> bool:
        """A tie fails for both sides, and a sprint unless it goes all the way. One who only has spin is asked."""
        contest = game.the_contest
        if character != contest.actor:
            return character not in contest.invokers or outcomes.outcome_of(game, contest) != "failure"
        if isinstance(sprint := contest.purpose, Sprinting):
            return zones.reached(game, character, sprint.path, contest.shifts) != sprint.path[-1]
        return outcomes.outcome_of(game, contest) != "success"

    def waive(self, at: Situation[Game], characters: tuple[str, ...]) -> Command:
        return Pass(self.prompt, characters[0])

    def offer_pass(self, at: Situation[Game], command: Pass) -> Actions:
        totals = at.game.the_contest.totals
        for character, kind in offered_for(at, self.characters):
            idle = "let the roll stand" if character == at.game.the_contest.resisting else "let the spin go"
            label = f"stand on {rung(totals[character])}" if character in totals else idle
            yield Pass(self.prompt, character).offer(label, kind).under(at.name(character)).as_usual(kind == "awaited")

    def follow(self, turn: Turn[Game]) -> Events:
        return outcomes.settle(turn)


class Invoke(Answer, tag="invoke"):
    """Use an aspect on the open roll: your own, the scene's, or that of anyone in it.

    It adds 2 or rerolls all four dice. Your own aspect of the skill's pool adds 3, once a roll, or rerolls chosen dice.
    A demon that is being bound, banished or spoken with adds 2 to its Power.
    """

    answers = ("invoking",)

    aspect: AspectId
    reroll: Annotated[tuple[Annotated[int, Meta(ge=0, le=DICE - 1)], ...], Meta(max_length=DICE)] = ()
    """The dice to roll again, by position from 0. Left out, the aspect gives its bonus."""
    pay: Payment | None = None
    """Left out: a free tag, Despair, Hope, a fate point or Doom, whichever is first to hand."""
    character: CharacterId | None = None
    """Which side. Needed only by a seat that runs both, or by a GM who answers for a player."""

    def _side(self, at: Situation[Game]) -> Side:
        return Side(at, _answering_for(at, at.game.the_contest.invokers, self.character))

    def check(self, at: Situation[Game]) -> None:
        side = self._side(at)
        found, name = aspects.find(side.reachable(), self.aspect), side.character.label
        if side.has_used(found):
            raise AspectUsed(f"{name} has used “{found.aspect.name}” on this roll already.")
        if self.reroll and not side.has_dice:
            raise NoMatch(f"{name} has no dice to reroll: an aspect adds to its Power.")
        if 0 < len(set(self.reroll)) < DICE and not side.matches(found):
            raise NoMatch(f"“{found.aspect.name}” does not match this skill for {name}, so it rerolls all four dice.")
        paying.require_means(name, side.payments(found), self.pay)

    def decide(self, turn: Turn[Game]) -> Events:
        side = self._side(turn)
        found, me = aspects.find(side.reachable(), self.aspect), side.character
        pay = self.pay or side.payments(found)[0]
        victim = found.bearer if pay != "free" and found.bearer == turn.game.the_contest.opponent_of(me.id) else None
        unnamed = me.screened and found.bearer == me.id and found.aspect.kind == "lasting" and pay != "free"
        aspect, name = (None, None) if unnamed else (found.aspect.id, found.aspect.name)
        yield AspectInvoked(turn.fresh_id("p"), me.id, aspect, name, found.bearer, pay, victim)
        yield from paying.pay(me.id, pay)
        yield from self._take_effect(turn, side, found)
        if found.aspect.kind == "fragile":
            yield aspects.removed(found)

    def _take_effect(self, turn: Turn[Game], side: Side, found: Located) -> Events:
        me, before, name = side.character, side.workings, found.aspect.name
        new = {die: turn.chance.fate() for die in sorted(set(self.reroll))}
        bonus = 0 if new else side.bonus(found)
        # A lasting aspect goes by its name, since it gets a new id if it is unveiled during the roll.
        aspect = None if found.aspect.kind == "lasting" else found.aspect.id
        after = replace(
            before,
            dice=tuple(new.get(die, face) for die, face in enumerate(before.dice)),
            modifiers=before.modifiers + ((Modifier("aspect", name, bonus),) if bonus else ()),
            invoked=(*before.invoked, Invocation(name, found.bearer, bonus, aspect)),
        )
        yield RollChanged(me.id, me.seat, after, tuple(new.values()), after.total, me.screened).shown_to(
            audience_of(me)
        )
        if me.screened:
            yield actions.TotalAnnounced(me.id, after.total)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        contest = at.game.contest
        if contest and contest.totals:
            for character, kind in offered_for(at, contest.invokers):
                yield from cls._offers_for(at, Side(at, character), kind)

    @classmethod
    def _offers_for(cls, at: Situation[Game], side: Side, kind: ActionKind) -> Actions:
        prompt, me, every = at.game.the_contest.prompt, side.character, tuple(range(DICE))
        unused = sorted((each for each in side.reachable() if not side.has_used(each)), key=lambda e: e.bearer != me.id)
        free, paid = [each for each in unused if side.is_free(each)], side.paid()
        matching = [each for each in unused if side.matches(each)]
        faces = side.workings.dice
        dice = subset("Dice", range(len(faces)), lambda die: f"Die {die + 1}: {points.faces([faces[die]])}", least=1)
        offered: list[tuple[str, list[Located], tuple[int, ...], list[Payment], dict[str, Input]]] = [
            ("use a free tag for +2", free, (), ["free"], {}),
            ("use a free tag to reroll", free, every, ["free"], {}),
            ("invoke for +3", [each for each in matching if side.bonus(each) > BONUS], (), paid, {}),
            ("invoke or tag for +2", [each for each in unused if side.bonus(each) == BONUS], (), paid, {}),
            ("invoke to reroll chosen dice", matching, every, paid, {"reroll": deliberate(dice)}),
            ("invoke or tag to reroll", unused, every, paid, {}),
        ]
        for label, found, reroll, ways, inputs in offered:
            if found and ways and (side.has_dice or not reroll):
                pay = {"pay": paying.pay_input(at.game, me.id, ways)} if ways != ["free"] else {}
                command = cls(prompt, found[0].aspect.id, reroll, ways[0], me.id)
                yield command.offer(label, kind, aspect=aspects.aspect_input(at, found), **pay, **inputs).under(
                    me.label
                )


class SidesStood(PublicEvent, tag="sides-stood"):
    """Characters let the open roll stand, unless someone changes it."""

    retractable = True
    bookkeeping = True

    characters: tuple[CharacterId, ...]

    def apply(self, game: Game) -> Game:
        return game.with_contest(standing=game.the_contest.standing + self.characters)

    def describe(self, names: Names) -> str:
        return f"{listed(names[character] for character in self.characters)} will let the roll stand."
