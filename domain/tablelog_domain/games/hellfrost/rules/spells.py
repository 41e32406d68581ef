"""Spells that last: the caster rolls as for any Trait, and the GM says what the spell does and for how long."""

from typing import Annotated

from msgspec import Meta

from tablelog_domain.games.hellfrost.model.characters import Effect, Spell
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.rules import effects, guards
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import Events
from tablelog_domain.kernel.inputs import FormInput, choice, deliberate, subset
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import counted
from tablelog_domain.kernel.refusals import BadTarget, Fault, TooMany, refuse_sheet
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, distinct

MAX_SPELLS = 12
_USUAL_ROUNDS = (3, 1, 2, 4, 5, 10, None)


class AddEffect(Command, tag="add-effect"):
    """Put characters under a spell, a potion or a curse. It replaces one of the same name. `lift-effect` ends it."""

    senders = GM_ONLY

    targets: Annotated[tuple[CharacterId, ...], Meta(min_length=1, max_length=32)]
    spell: Spell
    rounds: Annotated[int, Meta(ge=1, le=1000)] | None = 3
    """How long it lasts, counting the round in progress, or else from the next. Null: until the scene ends."""

    def check(self, at: Situation[Game]) -> None:
        guards.require_no_contest(at.game)
        for each in self.targets:
            if (target := require_in_scene(at, each)).is_gone:
                raise BadTarget(f"{target.label} is down already.")
            if sum(not same_name(spell.name, self.spell.name) for spell in target.spells) >= MAX_SPELLS:
                raise TooMany(f"{target.label} is under {MAX_SPELLS} spells already.")
        if self.spell.steps and self.spell.trait is None:
            refuse_sheet([Fault("/spell/trait", "Name the Trait whose die changes.")])

    def decide(self, turn: Turn[Game]) -> Events:
        fight = turn.game.fight
        last_round = self.rounds and self.rounds + (fight.round - fight.open if fight else 0)
        for each in distinct(self.targets):
            for old in turn.game.characters[each].effects:
                if old.spell and same_name(old.spell.name, self.spell.name):
                    yield effects.EffectEnded(each, old)
            effect = Effect(turn.fresh_id("e"), "spell", "spell-end", last_round, spell=self.spell)
            yield effects.EffectBegan(each, effect)

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        if who := [each.id for each in at.game.cast if not each.is_gone and len(each.spells) < MAX_SPELLS]:
            yield cls((who[0],), Spell("Armor", armour=2)).offer(
                "Put under a spell",
                targets=deliberate(subset("Who", who, at.name, least=1, most=32)),
                spell=FormInput("What it does"),
                rounds=choice("For", _USUAL_ROUNDS, lambda each: counted(each, "round") if each else "The scene"),
            )
