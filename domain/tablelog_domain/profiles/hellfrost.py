from random import Random
from typing import Any

from msgspec.structs import replace

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.data import samples
from tablelog_domain.games.hellfrost.data.edges import EDGES
from tablelog_domain.games.hellfrost.model.characters import Attributes, OwnEdge, Sheet, Spell
from tablelog_domain.games.hellfrost.model.contests import Circumstances
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.terms import GM, Condition, RuneId, Trait
from tablelog_domain.games.hellfrost.rules.bennies.pot import RedrawStones
from tablelog_domain.games.hellfrost.rules.bennies.spending import TakeBonus
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.damage import DealDamage
from tablelog_domain.games.hellfrost.rules.combat.foresight import GiveCard
from tablelog_domain.games.hellfrost.rules.combat.healing import Heal
from tablelog_domain.games.hellfrost.rules.combat.holding import Hold, Interrupt, StopHolding
from tablelog_domain.games.hellfrost.rules.combat.manoeuvres import Escape
from tablelog_domain.games.hellfrost.rules.combat.movement import Move
from tablelog_domain.games.hellfrost.rules.combat.openings import Strike
from tablelog_domain.games.hellfrost.rules.combat.rounds import EndFight, StartRound
from tablelog_domain.games.hellfrost.rules.combat.stances import Defend, GoProne, StandUp, TakeAim
from tablelog_domain.games.hellfrost.rules.combat.turns import TakeTurn
from tablelog_domain.games.hellfrost.rules.combat.wounds import CalmDown, ClearShaken, Recover, Soak
from tablelog_domain.games.hellfrost.rules.creation.characters import CreateCharacter
from tablelog_domain.games.hellfrost.rules.creation.own_edges import AddEdge
from tablelog_domain.games.hellfrost.rules.fatigue import DealFatigue, Rest
from tablelog_domain.games.hellfrost.rules.gm.corrections import (
    CancelContest,
    HandOver,
    LiftEffect,
    RetireCharacter,
    SetCondition,
    SetSheet,
    SetStone,
    SetTrack,
)
from tablelog_domain.games.hellfrost.rules.gm.npcs import PrepareNpc
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.traits import CallForRoll, RollTrait
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune, PassTime
from tablelog_domain.games.hellfrost.rules.runes.puppets import Enthral, GiveOrder
from tablelog_domain.games.hellfrost.rules.runes.trade import Buy, OfferWare
from tablelog_domain.games.hellfrost.rules.scenes import BringIn, Dismiss, EndScene, SetCrew, StartScene
from tablelog_domain.games.hellfrost.rules.sessions import EndSession, StartSession
from tablelog_domain.games.hellfrost.rules.spells import AddEffect
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.table.pacing import SetPace
from tablelog_domain.kernel.values import type_of
from tablelog_domain.simulation.bots import new_table
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_domain.testing import Profile

SURE = Circumstances(modifier=20, opposing_modifier=-20)
TRAITS: tuple[Trait, ...] = ("fighting", "strength", "vigor")
KINDS = ("undead", "animal", "plant", "rat", "supernatural-evil")


def varied(command: Command, random: Random) -> Command:
    if isinstance(command, AddEffect):
        trait, steps = random.choice(TRAITS), random.randint(-4, 4)
        return replace(command, spell=Spell("Galdr", trait, steps, deflection=1, trapping="ice", pace=-steps))
    if not isinstance(command, PrepareNpc):
        return command
    kinds = ("ship",) if random.random() < 0.1 else tuple(random.sample(KINDS, random.randint(0, 2)))
    sheet = replace(command.sheet, edges=tuple(random.sample(list(EDGES), 10)), kinds=kinds)
    return PrepareNpc(sheet, min(command.count, 3))


class Script:
    """A GM, one hero, a troll that nothing hurts and a ship, in style 3. It plays on whatever the dice show."""

    def __init__(self, seed: str) -> None:
        self.table = new_table(RULESET, 1, seed, Options(style=3, players_give_circumstances=True))
        self.keeper, self.ada = self.table.state.table.seats
        troll = Sheet("Troll", Attributes(vigor=4), edges=("harder-to-kill", "first-strike"), toughness_bonus=20)
        self.table.send(self.ada, CreateCharacter(samples.HEROES["warrior"]))
        self.gm(CreateCharacter(samples.ALLIES["a ship"]), PrepareNpc(troll), StartSession())
        self.hero, self.ship, self.troll = self.game.sheets
        self.gm(StartScene("The ford", npcs=(self.troll,)))

    @property
    def game(self) -> Any:
        return self.table.state.branch.game

    @property
    def view(self) -> Any:
        return self.table.view(None).game

    @property
    def prompt(self) -> str:
        return self.table.view(None).table.waiting_on[0].prompt

    def gm(self, *commands: Command) -> None:
        for command in commands:
            self.table.send(self.keeper, command)

    def play(self, command: Command) -> None:
        self.table.send(self.ada, command)

    def give(self, stone: RuneId) -> RuneId:
        for holder, purse in self.game.purses.items():
            if stone in purse:
                self.gm(SetStone("For the story.", None if holder == GM else holder, stone, False))
        self.gm(SetStone("For the story.", self.hero, stone, True))
        return stone

    def put(self, character: str, *conditions: Condition) -> None:
        for condition in set(conditions) - set(self.game.characters[character].conditions):
            self.gm(SetCondition("For the story.", character, condition, True))

    def move_on(self) -> None:
        if waiting := self.table.view(None).table.waiting_on:
            self.table.send(waiting[0].seats[0], Pass(waiting[0].prompt))
        else:
            self.gm(StartRound())

    def until(self, phase: str, character: str) -> None:
        while (self.view.phase, self.view.awaited[:1]) != (phase, (character,)):
            self.move_on()

    def settle(self) -> None:
        while self.game.contests:
            self.move_on()

    def hero_acts(self) -> None:
        self.until("up", self.hero)
        self.play(TakeTurn(self.prompt))

    def saw(self, kind: str) -> bool:
        return any(type_of(event.data) == kind for entry in self.table.log[-8:] for event in entry.events)


def runes_outside_a_fight() -> MemoryCampaign:
    script = Script("free-play")
    hero = script.hero
    script.gm(OfferWare("Rope", 3), SetCrew(script.ship, (hero,)))
    script.play(Buy(hero, script.game.scene.wares[0].id, 3, script.give("var")))
    script.give("nauthiz")
    script.play(RedrawStones(hero))
    script.play(InvokeRune(hero, script.give("tiw"), edge="block"))
    script.gm(PassTime())
    script.give("freo")
    script.play(Move(hero, run=True))
    script.play(TakeBonus(script.prompt, "freo"))
    script.play(Enthral(hero, script.troll, script.give("vali"), circumstances=Circumstances(distance=50)))
    script.settle()
    while not script.game.characters[script.troll].under("puppet"):
        script.play(Enthral(hero, script.troll, script.give("hothar"), circumstances=SURE))
        script.settle()
    script.play(GiveOrder(hero, script.troll, "Sit."))
    cures: dict[Condition, Command] = {"entangled": Escape(hero), "berserk": CalmDown(hero), "shaken": Recover(hero)}
    for condition, cure in cures.items():
        script.put(hero, condition)
        script.play(cure)
        script.settle()
    script.put(hero, "shaken")
    script.play(ClearShaken(hero, script.give("norns")))
    while not script.saw("total-raised"):
        script.give("sigel")
        script.play(RollTrait(hero, "notice"))
        if not script.view.contest.roll.critical:
            script.play(TakeBonus(script.prompt, "sigel"))
        script.settle()
    while not script.saw("wounds-healed"):
        script.gm(SetTrack("For the story.", hero, "wounds", 1))
        script.play(Heal(hero, hero, circumstances=SURE))
        script.settle()
    while not script.saw("wounds-soaked"):
        script.gm(SetTrack("For the story.", script.ship, "wounds", 0))
        script.give("neorthe")
        script.gm(DealDamage((script.ship,), "A reef", 1, 4, 14))
        script.play(Soak(script.prompt, "neorthe"))
        script.settle()
    return script.table


def runes_in_a_fight() -> MemoryCampaign:
    script = Script("fight")
    hero, troll = script.hero, script.troll
    script.play(InvokeRune(hero, script.give("hoenir")))
    script.gm(StartRound())
    script.play(GiveCard(script.prompt, hero))
    script.until("up", hero)
    script.play(Hold(script.prompt))
    script.until("up", troll)
    script.play(Interrupt(hero, script.give("rigr")))
    script.until("up", hero)
    script.play(Hold(script.prompt))
    script.play(StopHolding(hero))
    script.until("up", troll)
    script.gm(TakeTurn(script.prompt), Move(troll, closes_with=(hero,)))
    script.play(Strike(script.prompt, circumstances=Circumstances(modifier=-20)))
    script.settle()
    script.play(InvokeRune(hero, script.give("eira")))
    script.gm(Attack(troll, hero, circumstances=Circumstances(modifier=-20)))
    script.settle()
    script.put(hero, "berserk")
    while not script.saw("blow-strayed"):
        script.hero_acts()
        wild = Circumstances(modifier=-20, damage_modifier=-20, neighbours=(troll,))
        script.play(Attack(hero, troll, manner="frenzy", circumstances=wild))
        script.settle()
    script.gm(EndFight())
    return script.table


def an_ambush_in_the_cold() -> MemoryCampaign:
    script = Script("ambush")
    hero = script.hero
    script.gm(PrepareNpc(replace(samples.ENEMIES["an Extra"], edges=("fleet-footed",)), 2))
    script.gm(BringIn((script.view.prepared[0].group,)), DealFatigue((hero,)), Rest((hero,)))
    script.gm(AddEffect((hero,), Spell("Smite", damage=2, trapping="ice")), StartRound((script.troll,)))
    script.put(script.troll, "shaken")
    script.hero_acts()
    for command in (GoProne(hero), StandUp(hero), Defend(hero)):
        script.play(command)
    script.hero_acts()
    script.play(TakeAim(hero, script.troll))
    return script.table


def a_brisk_fight() -> MemoryCampaign:
    script = Script("brisk")
    hero, troll = script.hero, script.troll
    script.gm(SetPace("brisk"), CallForRoll(hero, "notice", others=(troll,)))
    script.settle()
    script.until("up", hero)
    script.play(Attack(hero, troll, move="walk"))
    script.gm(Strike(script.prompt, circumstances=Circumstances(modifier=20, damage_modifier=6)))
    script.settle()
    return script.table


def a_troll_that_is_hard_to_kill() -> MemoryCampaign:
    script = Script("bleeding")
    script.gm(SetTrack("For the story.", script.troll, "wounds", 3))
    while not script.saw("death-defied"):
        script.put(script.troll, "incapacitated", "bleeding-out")
        script.gm(Recover(script.troll))
        script.settle()
    return script.table


def a_gm_who_puts_things_right() -> MemoryCampaign:
    script, why = Script("corrections"), "A slip."
    script.gm(PrepareNpc(samples.ENEMIES["an animal"]), AddEdge(OwnEdge("Shield Wall")))
    script.gm(RetireCharacter(why, script.view.prepared[0].id), SetSheet(why, script.troll, Sheet("Old troll")))
    script.play(InvokeRune(script.hero, script.give("ertha")))
    script.gm(LiftEffect(why, script.game.characters[script.hero].effects[0].id))
    script.play(RollTrait(script.hero, "notice"))
    script.gm(CancelContest(why), HandOver(why, script.troll, script.ada), Dismiss(script.ship))
    script.gm(RetireCharacter(why, script.ship), EndScene(), EndSession())
    return script.table


RARELY = ("add-edge", "offer-ware", "set-surroundings", "set-crew", "call-for-roll", "roll-trait", "add-effect")
PROFILE = Profile(
    players=(2, 3, 4),
    moves=600,
    weights={
        **dict.fromkeys((*RARELY, "prepare-npc", "deal-damage", "end-scene", "end-fight", "end-session"), 0.15),
        "create-character": 0.02,
        "deal-fatigue": 0.02,
        "attack": 4,
        "start-round": 8,
        "invoke-rune": 3,
        "stop-passing": 0.5,
    },
    improvise=varied,
    points=lambda game: {holder: len(game.purses.get(holder, ())) for holder in (*game.characters, GM)},
    openings=(
        runes_outside_a_fight,
        runes_in_a_fight,
        an_ambush_in_the_cold,
        a_brisk_fight,
        a_troll_that_is_hard_to_kill,
        a_gm_who_puts_things_right,
    ),
)
