"""Invoking a rune for a temporary effect on its user, and the Edge that Tiw's lends."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from tablelog_domain.games.hellfrost.data.edges import EDGES, edge_name
from tablelog_domain.games.hellfrost.data.runes import BOONS, RUNES, Boon, stone_name
from tablelog_domain.games.hellfrost.model.characters import Character, Loan, OwnEdge
from tablelog_domain.games.hellfrost.model.state import Game
from tablelog_domain.games.hellfrost.model.terms import EdgeId, EffectKind, RuneId, Stone
from tablelog_domain.games.hellfrost.rules import effects, figures, guards, offering
from tablelog_domain.games.hellfrost.rules.bennies import pot, styles
from tablelog_domain.games.hellfrost.rules.creation.legality import has_named, lacking_traits
from tablelog_domain.kernel.commands import GM_ONLY, Actions, Command
from tablelog_domain.kernel.common.characters import require_in_scene
from tablelog_domain.kernel.events import AddressedEvent, Events, PublicEvent
from tablelog_domain.kernel.inputs import Input, choice, deliberate
from tablelog_domain.kernel.namesakes import same_name
from tablelog_domain.kernel.prose import Names, listed, titled
from tablelog_domain.kernel.refusals import BadTarget, NothingChanges, Refusal, RoundOpen, TooMany
from tablelog_domain.kernel.turn import Situation, Turn
from tablelog_domain.kernel.values import CharacterId, Name, minus, put

MAX_EFFECTS = 24
TRADEMARK: EdgeId = "trademark-weapon"


class EdgeBarred(Refusal):
    """Tiw's rune cannot lend that Edge to that character."""


class EdgeLent(AddressedEvent, tag="edge-lent"):
    """Tiw's rune lends an Edge, until the effect ends. Only the GMs see a villain's, which tells of its Rank."""

    character: CharacterId
    loan: Loan

    def apply(self, game: Game) -> Game:
        return replace(game, loans=put(game.loans, self.character, (*game.loans.get(self.character, ()), self.loan)))

    def describe(self, names: Names) -> str:
        edge = edge_name(self.loan.edge) if self.loan.edge else self.loan.own_edge
        return f"{names[self.character]} has {edge} for now."


def _why_not_lent(game: Game, character: str, edge_id: EdgeId) -> str | None:
    sheet, edge = game.sheets[character], EDGES[edge_id]
    if not edge.combat:
        return f"{edge.name} is not a Combat Edge."
    if figures.has_edge(game, character, edge_id):
        return f"{sheet.name} has {edge.name} already."
    if not sheet.ranks_as(edge.rank):
        return f"{edge.name} needs the Rank {titled(edge.rank)}."
    if edge.requires and edge.requires not in sheet.edges:
        return f"{edge.name} is lent only to one whose sheet has {edge_name(edge.requires)}."
    if game.options.tiw_needs_traits and (lacking := lacking_traits(sheet, edge)):
        return f"{edge.name} needs {listed(lacking)}."
    return None


def _own_edge(game: Game, name: str) -> OwnEdge:
    found = next((edge for edge in game.own_edges if same_name(edge.name, name)), None)
    if found is None:
        raise EdgeBarred(f"The table has no Edge called {name}.")
    return found


def _why_own_not_lent(game: Game, character: str, edge: OwnEdge) -> str | None:
    sheet = game.sheets[character]
    if not edge.combat:
        return f"{edge.name} is not a Combat Edge."
    if has_named(sheet, edge.name) or any(loan.own_edge == edge.name for loan in game.loans.get(character, ())):
        return f"{sheet.name} has {edge.name} already."
    if not sheet.ranks_as(edge.rank):
        return f"{edge.name} needs the Rank {titled(edge.rank)}."
    if edge.requires and not (edge.improved and has_named(sheet, edge.requires)):
        return f"{edge.name} requires another Edge, and is not the Improved version of one that {sheet.name} has."
    return None


class InvokeRune(Command, tag="invoke-rune"):
    """Spend a stone for its non-Trait benefit: on one's own turn in style 2, and at any time in style 3.

    Some have commands of their own: `enthral`, `interrupt`, `soak`, `redraw-stones` and `buy`.
    """

    answers = ("acting", "finishing", "striking", "first-striking", "guarding", "bracing")

    character: CharacterId
    stone: RuneId
    effect: EffectKind | None = None
    """Which of its effects, for Freo and the Unknowable One. Left out, the first in the catalog."""
    target: CharacterId | None = None
    """For Niht: the foe."""
    edge: EdgeId | None = None
    """For Tiw: a Combat Edge whose Rank is met, and that requires no Edge but a lesser version on the sheet."""
    own_edge: Name | None = None
    """For Tiw: one of the table's own Edges instead."""
    weapon: Name | None = None
    """For Tiw's Trademark Weapon: which weapon."""

    def boon(self) -> Boon:
        found = next((boon for boon in BOONS.get(self.stone, ()) if self.effect in (None, boon.effect)), None)
        if found is None:
            powers = listed((power.summary for power in RUNES[self.stone].powers), "or")
            raise pot.RuneDoesNotApply(f"The rune of {stone_name(self.stone)} is not invoked so. Its power: {powers}.")
        return found

    def check(self, at: Situation[Game]) -> None:
        game, user = at.game, guards.require_control(at, self.character)
        require_in_scene(at, self.character)
        pot.require_power(game, user, self.stone)
        guards.require_standing(user)
        boon = self.boon()
        if game.fight and boon.until == "turn-end" and game.current_turn is None:
            raise pot.PowerBarred("That lasts for the turn in progress, and none is.")
        if game.fight and boon.until == "round-end" and not game.fight.open:
            raise pot.PowerBarred("That lasts for the round in progress, and none is.")
        if sum(effect.rune is not None for effect in user.effects) >= MAX_EFFECTS:
            raise TooMany(f"{user.label} bears as many runes' powers as anyone can.")
        if boon.effect == "drop":
            if self.target is None:
                raise BadTarget("Name the foe that the Drop is on.")
            guards.require_target(at, user.id, self.target)
        if self._adds_nothing(user, boon):
            raise NothingChanges(f"{user.label} has that already.")
        if boon.effect == "lent-edge":
            self._require_lendable(game)

    def _adds_nothing(self, user: Character, boon: Boon) -> bool:
        like = (self.stone, boon.effect, self.target if boon.effect == "drop" else None)
        repeated = any((effect.rune, effect.kind, effect.other) == like for effect in user.effects)
        return (repeated and not boon.stacks) or (boon.effect == "rage" and user.is_raging)

    def _require_lendable(self, game: Game) -> None:
        if self.edge and self.own_edge is None:
            reason = _why_not_lent(game, self.character, self.edge)
        elif self.own_edge and self.edge is None:
            reason = _why_own_not_lent(game, self.character, _own_edge(game, self.own_edge))
        else:
            reason = "Name one Edge, as `edge` or as `own_edge`."
        if self.edge == TRADEMARK and not (self.weapon and game.sheets[self.character].weapon(self.weapon)):
            reason = reason or "Name a weapon on the sheet, as `weapon`."
        if reason:
            raise EdgeBarred(reason)

    def decide(self, turn: Turn[Game]) -> Events:
        game, boon = turn.game, self.boon()
        effect = replace(
            effects.new_effect(turn, self.character, boon.effect, boon.until),
            rune=self.stone,
            other=self.target if boon.effect == "drop" else None,
            amount=boon.amount,
            trappings=boon.trappings,
            grounds=boon.grounds,
        )
        # A brisk turn begins with its first deed, which must not end a power that was invoked for it.
        current = game.turn_of(self.character)
        if turn.is_brisk and boon.until == "next-turn" and current and current.stage == "up":
            effect = replace(effect, not_before=effect.last_round)
        yield effects.EffectBegan(self.character, effect)
        yield from pot.return_to_pot(game, self.character, self.stone)
        if boon.effect == "lent-edge":
            own_edge = _own_edge(game, self.own_edge).name if self.own_edge else None
            loan = Loan(effect.id, self.edge, own_edge, self.weapon if self.edge == TRADEMARK else None)
            yield EdgeLent(self.character, loan).shown_to(game.audience_for(self.character))

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        game = at.game
        holders: dict[Stone, list[Character]] = {}
        for each in offering.playable(at, game.cast):
            if not each.is_down and not styles.power_barred(game, each):
                for stone in BOONS.keys() & game.stones_of(each.id):
                    holders.setdefault(stone, []).append(each)
        for stone in sorted(holders):
            for boon in BOONS[stone]:
                yield from cls._variants(at, holders[stone], RUNES[stone].id, boon)

    @classmethod
    def _variants(cls, at: Situation[Game], users: list[Character], stone: RuneId, boon: Boon) -> Actions:
        game, label = at.game, f"invoke {stone_name(stone)} ({boon.summary})"
        asking = game.contests if game.in_group else game.contests[-1:]
        urgent = any(styles.bears_on(game, boon, each.step, each.deed) for each in asking)
        make = partial(cls, stone=stone, effect=boon.effect)
        if boon.effect not in ("drop", "lent-edge"):
            yield from offering.offer_any(at, users, make, label, urgent)
            return
        for user in users:
            for fields, suffix, inputs in _drops(at, user) if boon.effect == "drop" else _loans(game, user.id):
                yield from offering.offer_any(at, [user], partial(make, **fields), label + suffix, urgent, **inputs)


Variant = tuple[dict[str, Any], str, dict[str, Input]]
"""One way to invoke a rune: the fields to send, the end of the label, and the inputs."""


def _drops(at: Situation[Game], user: Character) -> list[Variant]:
    foes = [foe for foe in offering.targets(at.game, user) if not user.under("drop", foe)]
    return [({"target": foes[0]}, "", {"target": offering.target_choice(at, user.side, foes)})] if foes else []


def _loans(game: Game, character: str) -> list[Variant]:
    lendable = [edge for edge in EDGES if not _why_not_lent(game, character, edge)]
    variants: list[Variant] = []
    if plain := minus(lendable, TRADEMARK):
        edges = deliberate(choice("Edge", plain, edge_name, hint=lambda edge: EDGES[edge].summary))
        variants.append(({"edge": plain[0]}, "", {"edge": edges}))
    if TRADEMARK in lendable and (weapons := [weapon.name for weapon in game.sheets[character].weapons]):
        fields = {"edge": TRADEMARK, "weapon": weapons[0]}
        variants.append((fields, f": {edge_name(TRADEMARK)}", {"weapon": choice("Weapon", weapons, str)}))
    if own := [edge.name for edge in game.own_edges if not _why_own_not_lent(game, character, edge)]:
        names = deliberate(choice("Edge", own, str))
        variants.append(({"own_edge": own[0]}, ": one of the table's own", {"own_edge": names}))
    return variants


class TimePassed(PublicEvent, tag="time-passed"):
    """Outside a fight, the story moves on."""

    def describe(self, names: Names) -> str:
        return "Time passes."


class PassTime(Command, tag="pass-time"):
    """Outside a fight, let time go by: every effect ends but a grapple."""

    senders = GM_ONLY

    def check(self, at: Situation[Game]) -> None:
        guards.require_no_contest(at.game)
        if at.game.fight:
            raise RoundOpen("In a fight, effects end with turns and rounds.")
        if all(effect.kind == "grappled" for each in at.game.cast for effect in each.effects):
            raise NothingChanges("No effect is running.")

    def decide(self, turn: Turn[Game]) -> Events:
        yield TimePassed()
        yield from effects.end_effects(turn, lambda _, effect: effect.kind != "grappled")

    @classmethod
    def offers(cls, at: Situation[Game]) -> Actions:
        yield cls().offer("Let time pass").with_warning("Every spell and rune's power ends.")
