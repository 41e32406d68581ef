"""Puppets: Eostre's, Hothar's and Vali's runes and the spell itself, and the orders that a master gives."""

from collections.abc import Iterable
from functools import partial
from typing import Self

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.data.runes import PUPPETRY, RUNES, stone_name
from tablelog_domain.games.hellfrost.model.contests import Circumstances, Contest, Deed
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import ARCANE, RuneId, Trait, Until
from tablelog_domain.games.hellfrost.rules import effects, figures, guards, offering
from tablelog_domain.games.hellfrost.rules.bennies import pot
from tablelog_domain.games.hellfrost.rules.combat import attacks, holding, turns
from tablelog_domain.games.hellfrost.rules.passing import Automatic, Pass, Step
from tablelog_domain.games.hellfrost.rules.rolls import circumstances, contests
from tablelog_domain.games.hellfrost.rules.rolls.traits import INTENT_INPUT, Intent
from tablelog_domain.kernel.commands import Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import choice, deliberate, note_input
from tablelog_domain.kernel.refusals import BadTarget
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId


def _control_trait(game: Game, master: str, rune: RuneId | None) -> Trait:
    return "spirit" if rune else max(ARCANE, key=lambda skill: game.sheets[master].die_for(skill) or 0)


def _is_guarding(game: Game, character: str) -> bool:
    """Whether a foe's roll against it is yet to be made. No puppet is made in answer to another's making."""
    if not game.contests or game.contest.step != "guarding":
        return False
    deed = game.contest.deed
    return character in game.contest.asked and character in deed.targets and deed.kind != "enthral"


def is_cut_short(game: Game, deed: Deed) -> bool:
    """Whether the actor has become a puppet since declaring this. What a master orders is free and plain."""
    is_ordered = deed.free and deed.manner == "plain"
    return not is_ordered and guards.master_of(game.characters[deed.actor]) is not None


class Enthral(Command, tag="enthral"):
    """As an action, try to make another a puppet, against their Spirit. The reach is the actor's Smarts in inches.

    Any target may be tried. One of a kind that the rune cannot hold seems simply to resist. In style 3 a rune may
    also be used out of turn, for no action: between rolls, or by the target of a roll that is yet to be made.
    """

    answers = ("up", "acting", "guarding")

    character: CharacterId
    target: CharacterId
    stone: RuneId | None = None
    """Eostre, Hothar or Vali, rolled with Spirit, until the target's next turn ends. Null for the three-round spell."""
    intent: Intent = ""
    circumstances: Circumstances = Circumstances()

    def _is_free(self, game: Game) -> bool:
        if self.stone is None or game.options.style != 3:
            return False
        current = game.turn_of(self.character)
        has_action = current and current.stage == "acting" and current.has_action
        return bool(game.contests or (game.fight and not has_action))

    def check(self, at: Situation[Game]) -> None:
        if self._is_free(at.game):
            actor = guards.require_control(at, self.character)
            guards.require_able(at.game, require_in_scene(at, self.character))
            if not _is_guarding(at.game, actor.id):
                guards.require_no_contest(at.game)
        else:
            actor = guards.require_action(at, self.character)
        if self.stone is None:
            if not figures.has_edge(at.game, actor.id, "puppet"):
                raise guards.LacksEdge(f"{actor.label} does not know Puppet, and so needs a rune's stone.")
        else:
            pot.require_power(at.game, actor, self.stone)
            if self.stone not in PUPPETRY:
                raise pot.RuneDoesNotApply(f"The rune of {stone_name(self.stone)} makes no puppets.")
        guards.require_target(at, self.character, self.target, conscious=True)
        circumstances.require_valid(at, self.circumstances)

    def decide(self, turn: Turn[Game]) -> Events:
        trait = _control_trait(turn.game, self.character, self.stone)
        deed = Deed("enthral", self.character, (self.target,), trait, "", "spirit", self.intent, self.circumstances)
        deed = replace(deed, rune=self.stone, magical=True, free=self._is_free(turn.game))
        yield from contests.declare(turn, deed)
        # A villain's stone is never taken, since a public deed cannot say which purse it would go back to.
        if self.stone and turn.game.characters[deed.actor].side == "enemies" and is_out_of_reach(turn.game, deed):
            yield contests.DeedThwarted(deed.actor, deed.target, "out-of-reach")
        elif self.stone:
            yield from pot.return_to_pot(turn.game, self.character, self.stone)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game, actors = at.game, offering.actors(at)
        users = offering.playable(at, game.cast) if game.options.style == 3 else actors
        for stone in (None, *[RUNES[each].id for each in PUPPETRY]):
            if stone:
                able = [each for each in users if each.wild_card and stone in game.stones_of(each.id)]
                able = [each for each in able if not guards.why_unable(game, each)]
            else:
                able = [each for each in actors if figures.has_edge(game, each.id, "puppet")]
            if able:
                label = f"invoke {stone_name(stone)} to {PUPPETRY[stone].summary}" if stone else "cast Puppet"
                inputs = circumstances.inputs_for(at, Deed("enthral", None, against="spirit"))
                inputs = {"intent": INTENT_INPUT} | inputs
                yield from offering.offer_against(at, able, partial(cls, stone=stone), label, **inputs)


def is_out_of_reach(game: Game, deed: Deed) -> bool:
    return deed.kind == "enthral" and deed.circumstances.distance > game.sheets[deed.actor].attributes.smarts


def return_stone(game: Game, deed: Deed) -> Events:
    """Give back a stone that was spent before the GM said that the target is out of reach."""
    if deed.rune and deed.rune in game.pot:
        yield pot.StonesDrawn(deed.actor, (deed.rune,), "restored").shown_to(game.audience_for(deed.actor))


def settle_enthralment(turn: Turn[Game], contest: Contest) -> Events:
    deed = contest.deed
    yield from contests.spend_action(turn.game, deed)
    if contest.verdicts[0].outcome == "success":
        until: Until = "next-turn-end" if deed.rune else "spell-end"
        yield from effects.impose(turn, deed.target, "puppet", until, other=deed.actor, rune=deed.rune)
        if (current := turn.game.turn_of(deed.target)) and current.stage == "acting" and current.taken:
            yield contests.ActionSpent(deed.target, 0, whole_turn=True)


class PuppetOffHold(Automatic):
    """A puppet cannot stay on Hold: it acts next, for its master."""

    name = "puppet-off-hold"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        for holder in game.the_fight.holding:
            if guards.master_of(game.characters[holder]) and not game.characters[holder].is_down:
                return [cls(characters=(holder,))]
        return ()

    def follow(self, turn: Turn[Game]) -> Events:
        yield holding.off_hold(turn.game, self.characters[0], turns.USUAL_ACTIONS)


class Ordering(Step):
    """A puppet's turn has begun, and its master spends it."""

    name = "ordering"
    label = "give the puppet an order"
    pass_label = "give no order"
    orders = ("never",)
    order_label = "Giving a puppet its order"

    @classmethod
    def find(cls, game: Game) -> Iterable[Self]:
        current = game.the_turn
        master = guards.master_of(game.characters[current.character])
        return [cls.of(game, current.prompt, master)] if master else ()

    def on_pass(self, turn: Turn[Game], command: Pass) -> Events:
        return turns.end_turn(turn)


class GiveOrder(Command, tag="give-order"):
    """Spend a puppet's turn for it. Outside a fight a puppet obeys one order, at any time, and is then free."""

    answers = ("ordering",)

    character: CharacterId
    """The master."""
    puppet: CharacterId
    intent: Intent = ""
    target: CharacterId | None = None
    """In a fight, whom it is to attack, with the first weapon on its sheet."""
    circumstances: Circumstances = Circumstances()

    def check(self, at: Situation[Game]) -> None:
        master, puppet = guards.require_control(at, self.character), require_in_scene(at, self.puppet)
        guards.require_no_contest(at.game)
        if guards.master_of(puppet) != master.id:
            raise BadTarget(f"{puppet.label} is not {master.label}'s puppet.")
        if at.game.fight:
            guards.require_turn(at.game, puppet)
        if self.target:
            guards.require_fight(at.game)
            guards.require_target(at, puppet.id, self.target)
        circumstances.require_valid(at, self.circumstances)

    def decide(self, turn: Turn[Game]) -> Events:
        control = turn.game.characters[self.puppet].under("puppet")
        assert control is not None
        trait = _control_trait(turn.game, self.character, control.rune)
        deed = Deed("order", self.character, (self.puppet,), trait, "", "spirit", self.intent, self.circumstances)
        yield from contests.declare(turn, replace(deed, free=True, magical=True, then=self.target))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game = at.game
        for puppet in [each for each in game.cast if each.effects]:
            master = guards.master_of(puppet)
            if master and at.allows(command := cls(master, puppet.id)):
                inputs = {"intent": note_input("The order")} | circumstances.inputs_for(at, Deed("order", None))
                if game.fight:
                    foes = (None, *offering.targets(game, puppet))
                    inputs["target"] = deliberate(choice("Attack", foes, lambda foe: at.name(foe) if foe else "Nobody"))
                yield offering.offer_for(at, game.characters[master], command, f"command {puppet.label}", **inputs)


def obey(turn: Turn[Game], deed: Deed) -> Events:
    game, puppet = turn.game, deed.target
    if game.fight is None:
        yield from _set_free(game, puppet)
        return
    yield contests.ActionSpent(puppet, 0, whole_turn=True)
    if deed.then:
        attack = Deed("attack", puppet, (deed.then,), circumstances=deed.circumstances, free=True)
        yield contests.DeedDeclared(attacks.with_weapon(game, attack, attacks.weapons_of(game, puppet)[0]))


def _set_free(game: Game, puppet: str) -> Events:
    if control := game.characters[puppet].under("puppet"):
        yield effects.EffectEnded(puppet, control)


def settle_order(turn: Turn[Game], contest: Contest) -> Events:
    if contest.verdicts[0].outcome == "success":
        yield from obey(turn, contest.deed)
    else:
        yield from _set_free(turn.game, contest.deed.target)
