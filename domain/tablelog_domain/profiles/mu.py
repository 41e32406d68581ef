from random import Random
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from tablelog_domain.games.mu import RULESET
from tablelog_domain.games.mu.data.samples import ISHTAL, KORTO
from tablelog_domain.games.mu.model.sheets import DemonSheet
from tablelog_domain.games.mu.model.state import Game
from tablelog_domain.games.mu.rules.fate_points.points import spendable
from tablelog_domain.games.mu.rules.sorcery.demons import CompleteDemon
from tablelog_domain.games.mu.rules.sorcery.recasting import RecastDemon, SetDemon
from tablelog_domain.kernel.commands import Command
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.values import type_of
from tablelog_domain.simulation.bots import new_table
from tablelog_domain.simulation.memory import MemoryCampaign
from tablelog_domain.testing import Profile

HASK = {"skills": {"bind": 2}, "aspects": [{"name": "Never Blinks", "type": "will"}]}


class Script:
    """Korto (Ada's) and Ishtal (Bram's) in a scene, played through the actions that are offered."""

    def __init__(self, seed: str) -> None:
        self.table = new_table(RULESET, 2, seed)
        self.keeper, self.ada, self.bram = self.table.state.table.seats
        self.do(self.ada, "create-character", sheet=msgspec.to_builtins(KORTO))
        self.do(self.bram, "create-character", sheet=msgspec.to_builtins(ISHTAL))
        self.korto, self.gnaw, self.ishtal, self.echo = self.game.characters
        self.gm("start-session").gm("start-scene")

    @property
    def game(self) -> Any:
        return self.table.state.branch.game

    def do(self, seat: str, kind: str, /, **fields: object) -> Self:
        offered = next(action.command for action in self.table.actions(seat) if type_of(action.command) == kind)
        body = msgspec.to_builtins(offered) | fields
        self.table.send(seat, msgspec.convert(body, vocabulary_of(RULESET).command_type))
        return self

    def gm(self, kind: str, /, **fields: object) -> Self:
        return self.do(self.keeper, kind, **fields)

    def stand(self) -> Self:
        while self.game.contest:
            self.gm("pass" if self.game.contest.totals else "defend")
        return self

    def turn_of(self, character: str) -> Self:
        while self.game.conflict.up != character:
            self.gm("pass" if self.game.conflict.up else "start-round")
        return self

    def prepare(self, kind: str) -> str:
        (character,) = self.gm(kind).game.prepared
        self.gm("bring-in", characters=[character])
        return str(character)


def a_massacre() -> MemoryCampaign:
    play = Script("massacre")
    queen, guards = play.prepare("prepare-npc"), play.prepare("prepare-minions")
    play.gm("set-skill", character=play.korto, skill="steel", value=12)
    play.gm("attach-minions", character=guards, leader=queen).gm("attach-minions", character=guards, leader=None)
    play.gm("start-conflict", ground={"zones": ["Yard", "Wall"]}).turn_of(play.korto)
    play.do(play.ada, "disarm", target=queen, item="Sword").stand().turn_of(queen).gm("ready")
    play.gm("attack", target=play.korto, weapon="Fist").stand().turn_of(play.korto)
    play.do(play.ada, "attack", target=guards, weapon="Gnaw's Edge").gm("defend").do(play.ada, "use-spin").stand()
    play.turn_of(play.korto).do(play.ada, "attack", target=queen, weapon="Gnaw's Edge").stand()
    play.gm("take-consequence").gm("concede").do(play.ada, "refuse-terms").gm("take-hit")
    play.gm("offer-terms").do(play.ada, "refuse-terms").gm("pass").gm("impose-terms")
    play.turn_of(play.korto).do(play.ada, "attack", target=play.echo, weapon="Gnaw's Edge").stand()
    play.gm("concede").do(play.ada, "accept-terms").turn_of(play.korto).do(play.ada, "step", zone="Wall")
    play.do(play.ada, "sprint").stand().gm("place-character").turn_of(play.ishtal).do(play.bram, "block").stand()
    play.do(play.ada, "do-aside").do(play.ada, "attack", target=play.ishtal, weapon="Provoke").do(play.bram, "defend")
    play.do(play.ada, "invoke").stand().do(play.bram, "take-consequence", severity="severe").do(play.bram, "take-hit")
    play.turn_of(play.ishtal).do(play.bram, "hold").gm("full-defence")
    return make_a_sorcerer_in_steps(play.gm("end-conflict").gm("recover").gm("set-condition"))


def a_fall_from_grace() -> MemoryCampaign:
    play = Script("grace")
    play.gm("set-doom", value=9).gm("set-skill", character=play.ishtal, skill="contact", value=12)
    play.gm("set-track", character=play.ishtal, track="humanity", value=6)
    play.do(play.bram, "contact").stand().do(play.bram, "summon").stand().do(play.bram, "define-demon")
    play.gm("complete-demon", doom=1).gm("recast-demon").gm("declare-fiat").gm("edit-truth").gm("set-demon", sheet={})
    play.do(play.bram, "bind").stand().do(play.bram, "banish").stand().gm("set-standing")
    play.do(play.ada, "summon-outright", power=10).stand().gm("complete-demon")
    play.gm("reveal-aspect", finder=play.korto).do(play.ada, "give-tag").gm("reveal-ability").gm("reveal-sheet")
    play.gm("compel").do(play.ada, "buy-off").gm("escalate-compel").do(play.ada, "buy-off").gm("pass")
    play.gm("compel").do(play.ada, "accept-compel").gm("add-aspect").gm("narrate")
    play.gm("compel").gm("withdraw-compel").gm("set-track", character=play.korto, track="hope", value=5)
    play.gm("set-track", character=play.korto, track="despair", value=5)
    play.gm("declare-fiat", characters=[play.korto]).gm("set-track", character=play.korto, track="humanity", value=0)
    play.gm("set-track", character=play.korto, track="humanity", value=1)
    while not play.game.crises:
        play.gm("check-humanity", character=play.korto)
    play.do(play.ada, "pass").gm("end-scene").gm("start-scene")
    return play.do(play.ada, "face-crisis").table


def an_ambush() -> MemoryCampaign:
    play = Script("ambush")
    play.gm("prepare-demon", sheet={"name": "Hask", "power": 2, "passes_for_human": True, "veiled": HASK})
    (hask,) = play.game.prepared
    play.gm("bring-in", characters=[hask]).do(play.ada, "declare-detail").do(play.ada, "propose-compel")
    play.gm("pass").do(play.bram, "propose-compel").gm("approve-compel")
    play.gm("skip-seat", prompt=play.game.compels[play.korto].prompt, seat=play.ada)
    play.gm("set-away", away=True, seat=play.ada).gm("compel").gm("set-away", away=False, seat=play.ada)
    play.gm("start-conflict", characters=[hask, play.ishtal], surprised=[play.ishtal])
    play.gm("attack", target=play.ishtal, weapon="Fist").gm("defend").gm("cancel-contest").gm("end-conflict")
    play.gm("unmask").gm("set-doom", value=3).do(play.bram, "banish", target=hask)
    return play.gm("invoke", aspect=play.game.veil(hask).aspects[0].id, character=hask, pay=None).table


def make_a_sorcerer_in_steps(play: Script) -> MemoryCampaign:
    play.do(play.ada, "begin-character", name="Oru").do(play.ada, "divide-pools")
    for phase in ("lore", "past", "stamina", "will"):
        play.do(play.ada, "tell-tale", phase=phase)
    play.do(play.ada, "tell-tale", phase="humanity", despair="Dust")
    play.do(play.ada, "tell-tale", phase="crucible", pool="will")
    play.do(play.ada, "link-stories").gm("confirm-points").do(play.ada, "write-entry").do(play.ada, "revise-entry")
    play.do(play.ada, "buy-skills").do(play.ada, "tame-demon").do(play.ada, "finish-character").gm("strike-entry")
    (scrapped,) = play.gm("prepare-demon").game.prepared
    play.gm("retire-character", character=scrapped).gm("dismiss").gm("equip").gm("set-stress").gm("hand-over")
    play.gm("set-options").gm("remove-aspect").gm("raise-refresh").gm("refresh").gm("roll").gm("cancel-contest")
    play.gm("maneuver", difficulty=-2).stand().gm("clear-aspect").stand()
    return play.gm("end-scene").gm("end-session").table


def improvise(command: Command, random: Random) -> Command:
    """Veils what the example shows, so that there is more to keep secret."""
    if isinstance(command, CompleteDemon | RecastDemon | SetDemon) and random.random() < 0.5:
        return replace(command, sheet=DemonSheet(command.sheet.veiled, command.sheet.shown))
    return command


def points(game: Game) -> dict[object, int]:
    """Those that are put up to buy off a compel are as good as spent."""
    sorcerers = [found.id for found in game.characters.values() if found.sorcerer]
    return {(each, point): spendable(game, each, point) for each in sorcerers for point in ("hope", "despair")}


RARELY = ("begin-character", "prepare-npc", "prepare-minions", "prepare-demon", "write-entry", "add-aspect")
SELDOM = ("end-scene", "end-conflict", "raise-refresh", "reveal-sheet", "check-humanity", "compel", "link-stories")
ASIDES = ("propose-compel", "declare-detail")
PROFILE = Profile(
    players=(2, 2),
    moves=500,
    weights=dict.fromkeys(RARELY + ASIDES, 0.1) | dict.fromkeys(SELDOM, 0.3) | {"attack": 6, "create-character": 0.05},
    improvise=improvise,
    points=points,
    consents=("accept-compel", "accept-terms", "approve-compel", "concede", "confirm-points", "face-crisis"),
    openings=(a_massacre, a_fall_from_grace, an_ambush),
)
