"""Positions to start a test from, and short ways to play on from them."""

from typing import get_args

from msgspec.structs import replace

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.model.characters import Sheet, Skill, Weapon
from tablelog_domain.games.hellfrost.model.contests import Circumstances
from tablelog_domain.games.hellfrost.model.options import Options
from tablelog_domain.games.hellfrost.model.terms import GM, SkillName
from tablelog_domain.games.hellfrost.rules.bennies.pot import StonesDrawn, StonesGathered, StonesReturned
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.damage import DamageLanded
from tablelog_domain.games.hellfrost.rules.combat.rounds import StartRound
from tablelog_domain.games.hellfrost.rules.combat.turns import TakeTurn
from tablelog_domain.games.hellfrost.rules.creation.characters import CharacterCreated, public_character
from tablelog_domain.games.hellfrost.rules.gm.npcs import NpcPrepared, NpcRevealed
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.rolling import RollSettled, TraitRolled
from tablelog_domain.games.hellfrost.rules.scenes import CharactersEntered, CrewSet, SceneStarted
from tablelog_domain.games.hellfrost.rules.sessions import SessionStarted
from tablelog_domain.testing import ADA, BRAM, KEEPER, Spec

ASTA, BJORN, JARL, ORC, SHIP = "asta", "bjorn", "jarl", "orc", "ship"
SEAT = {ASTA: ADA, BJORN: BRAM, JARL: KEEPER, ORC: KEEPER}
WEAPONS = (
    Weapon("Sword", (6,)),
    Weapon("Bow", (6, 6), "shooting"),
    Weapon("Bolt", (6, 6), "spellcasting"),
    Weapon("Frost", (6, 6), "spellcasting", trapping="cold"),
    Weapon("Brand", (6,), trapping="fire"),
    Weapon("Storm", (6, 6), "spellcasting", trapping="electricity", area=True),
)
# A d6 in everything: Parry 5, Toughness 5, Pace 6.
PLAIN = Sheet("Anyone", skills=tuple(Skill(skill, 6) for skill in get_args(SkillName)), weapons=WEAPONS, money=100)


class Table(Spec):
    """Also keeps every event since `forget`, as one deed takes several commands."""

    def __init__(self, options):
        super().__init__(RULESET, options)
        self.log = []

    def _keep(self, turn, happened):
        super()._keep(turn, happened)
        self.log += happened

    def forget(self):
        self.log = []
        return self

    def all(self, kind):
        return [event.data for event in self.log if isinstance(event.data, kind)]

    def dice(self, *outcomes):
        return self.chance_gives(*outcomes)

    def does(self, command):
        """Sent by whoever runs the command's character."""
        return self.play(SEAT[command.character], command)

    def tries(self, command):
        return self.when(SEAT[command.character], command)

    def answer(self, kind, *fields, **more):
        return self.play(self.prompts[0].seats[0], kind(self.prompt, *fields, **more))

    def until(self, *phases):
        while self.phase not in phases:
            self.answer(Pass)
        return self

    def settle(self):
        """Everyone passes until no contest is open. A failure may leave fixed dice unrolled; a success may not."""
        while self.game.contests:
            self.answer(Pass)
        if self._fixed:
            assert self.outcome != "success", f"fixed outcomes were not drawn: {list(self._fixed)}"
            self._fixed.clear()
        return self

    def round_of(self, *order):
        """Start a round in which these go first, in turn."""
        fight = self.game.fight
        number = fight.round if fight else 0
        dealt = [each.id for each in self.game.cast if not (each.ship or each.is_down)]
        dealt = [each for each in dealt if not fight or each not in fight.holding]
        ranked = [*order, *(each for each in dealt if each not in order)]
        cards = [["KS", "QS", "JS", "10S"][ranked.index(each)][:-1] + "SHDC"[number % 4] for each in dealt]
        return self.dice(*cards).play(KEEPER, StartRound())

    def turn_of(self, character, actions=1):
        """Everyone does nothing until this character's turn has begun."""
        while (self.phase, self.awaited) != ("up", (character,)):
            self.answer(Pass) if self.prompts else self.round_of()
        return self.answer(TakeTurn, actions)

    def attacks(self, attacker, target, *faces, weapon="Sword", given=None, **more):
        command = Attack(attacker, target, weapon, circumstances=Circumstances(**given or {}), **more)
        return self.forget().dice(*faces).does(command).settle()

    @property
    def phase(self):
        return self.view(None).phase

    @property
    def awaited(self):
        return self.view(None).awaited

    @property
    def outcome(self):
        """Of the last Trait roll that was settled."""
        return self.all(RollSettled)[-1].verdicts[0].outcome

    @property
    def total(self):
        return self.all(TraitRolled)[0].total

    @property
    def harm(self):
        """What the last damage threatened."""
        landed = self.all(DamageLanded)[-1]
        return landed.wounds or ("shaken" if landed.shakes else "none")

    def of(self, character):
        return next(each for each in self.view(None).characters if each.id == character)

    def effects(self, character):
        return [effect.kind for effect in self.of(character).effects]


def scene(stones="", gm="", *, asta=None, bjorn=None, jarl=None, orc=None, ship=False, **options):
    """Asta (Ada's) with `stones`, Bjorn (Bram's), a Wild Card jarl and an orc Extra. A dict changes a sheet."""
    table = Table(Options(**{"players_give_circumstances": True} | options))
    table.given(SessionStarted(1, ""), StonesGathered(2 if options.get("second_set") else 1), SceneStarted("The ford"))
    sheets = {ASTA: asta, BJORN: bjorn, JARL: jarl, ORC: {"wild_card": False} | (orc or {})}
    for key, changes in (sheets | ({SHIP: {"kinds": ("ship",)}} if ship else {})).items():
        sheet = replace(PLAIN, name=key.capitalize(), **changes or {})
        if SEAT.get(key) == KEEPER:
            table.given(NpcPrepared(key, sheet), NpcRevealed(public_character(key, sheet, None, "enemies")))
        else:
            table.given(CharacterCreated(public_character(key, sheet, SEAT.get(key), "heroes"), sheet))
    for holder in (ASTA, BJORN, JARL, GM):
        table.given(StonesDrawn(holder, ("plain",) * 2, "dealt"), StonesReturned(holder, ("plain",) * 2))
    table.given(holds(ASTA, stones), holds(GM, gm), CharactersEntered(tuple(table.game.characters)))
    return table.given(CrewSet(SHIP, (ASTA,))) if ship else table


def holds(holder, stones):
    return [StonesDrawn(holder, tuple(stones.split()), "earned")] if stones else []


def fight(*stones, first=ASTA, actions=1, **more):
    """The first turn of a fight has begun."""
    return scene(*stones, **more).round_of(first).turn_of(first, actions)
