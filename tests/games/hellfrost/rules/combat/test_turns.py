import pytest

from tablelog_domain.games.hellfrost import RULESET
from tablelog_domain.games.hellfrost.data.cards import ACTION_DECK
from tablelog_domain.games.hellfrost.model.characters import Sheet
from tablelog_domain.games.hellfrost.model.contests import Circumstances
from tablelog_domain.games.hellfrost.rules.combat.attacks import Attack
from tablelog_domain.games.hellfrost.rules.combat.foresight import GiveCard, SpareGiven
from tablelog_domain.games.hellfrost.rules.combat.holding import Hold, HoldEnded, Interrupt, StopHolding, TurnHeld
from tablelog_domain.games.hellfrost.rules.combat.movement import GroundCovered, Move, RunRolled
from tablelog_domain.games.hellfrost.rules.combat.rounds import (
    AmbushSprung,
    CardDealt,
    CardsSetAside,
    DeckShuffled,
    StartRound,
)
from tablelog_domain.games.hellfrost.rules.combat.turns import TakeTurn, TurnBegan
from tablelog_domain.games.hellfrost.rules.combat.wounds import ClearShaken, WoundsTaken
from tablelog_domain.games.hellfrost.rules.effects import ConditionGained, EffectBegan, HoldLost
from tablelog_domain.games.hellfrost.rules.gm.npcs import PrepareNpc
from tablelog_domain.games.hellfrost.rules.passing import Pass
from tablelog_domain.games.hellfrost.rules.rolls.traits import RollTrait
from tablelog_domain.games.hellfrost.rules.runes.powers import InvokeRune
from tablelog_domain.games.hellfrost.rules.scenes import BringIn, StartScene
from tablelog_domain.games.hellfrost.rules.sessions import StartSession
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.testing import ADA, KEEPER, Spec
from tests.games.hellfrost.givens import ASTA, BJORN, JARL, ORC, fight, holds, scene


def dealt(table, *cards):
    return table.dice(*cards).play(KEEPER, StartRound())


def turns_taken(table):
    return [began.character for began in table.until("between-rounds").all(TurnBegan)]


def on_hold(*stones, **more):
    """Asta holds, and the jarl is about to act."""
    return scene(*stones, **more).round_of(ASTA, JARL).answer(Hold).answer(TakeTurn)


def test_cards_run_from_the_joker_through_the_ace_to_the_two_and_then_by_suit():
    assert turns_taken(dealt(scene(), "KD", "AC", "KH", "black-joker")) == [ORC, BJORN, JARL, ASTA]


def test_a_joker_adds_two_to_traits_and_damage_and_the_deck_is_shuffled_after():
    table = dealt(scene(), "red-joker", "2C", "3C", "4C").turn_of(ASTA)
    assert table.attacks(ASTA, JARL, 3, 1, 2, 1).harm == "shaken"
    assert table.until("between-rounds").events(DeckShuffled) == [DeckShuffled((), ACTION_DECK)]
    assert len(table.game.fight.deck) == 54
    assert len(table.round_of().until("between-rounds").game.fight.deck) == 50


def test_a_level_headed_villains_other_cards_are_the_gms_secret():
    table = dealt(scene(jarl={"edges": ("improved-level-headed",)}), "2C", "3C", "4C", "AS", "5C", "6C")
    assert CardDealt(JARL, None, "AS") in table.events()
    assert CardsSetAside(JARL, None, ("4C", "5C")).shown_to(GMS) in table.happened


def test_a_crowd_larger_than_the_deck_is_dealt_in_and_so_is_a_latecomer():
    table = Spec(RULESET).play(KEEPER, StartSession())
    orcs = [table.play(KEEPER, PrepareNpc(Sheet("Orc", wild_card=False))).last_id("c") for _ in range(60)]
    table.play(KEEPER, StartScene("Horde", npcs=tuple(orcs[1:]))).play(KEEPER, StartRound())
    assert len(table.play(KEEPER, BringIn((orcs[0],))).game.fight.cards) == 60
    assert len(table.actions(KEEPER)) < 150


def test_hoenirs_card_comes_next_round_and_a_colleague_acts_once_on_the_better():
    table = fight("hoenir").does(InvokeRune(ASTA, "hoenir")).until("between-rounds").forget()
    dealt(table, "2C", "3C", "KD", "QD", "AD").when(ADA, GiveCard(table.prompt, JARL)).then_refused("bad-target")
    assert turns_taken(table.answer(GiveCard, BJORN)) == [BJORN, JARL, ORC, ASTA]


def foreseen_while_holding(holder, card):
    table = fight("hoenir").does(InvokeRune(ASTA, "hoenir"))
    if holder == ASTA:
        return dealt(table.given(TurnHeld(ASTA)).until("between-rounds"), "3C", "KD", "QD", card)
    return dealt(table.until("up").answer(Hold).until("between-rounds"), "3C", "KD", "QD", card)


def test_hoenirs_card_is_not_thrown_away_on_one_on_hold():
    table = foreseen_while_holding(BJORN, "4S")
    assert [option.value for option in table.actions(ADA, GiveCard)[0].inputs["/target"].options] == [ASTA]
    table.when(ADA, GiveCard(table.prompt, BJORN))
    table.then_refused("bad-target", "Bjorn is on Hold, and has no use for any card but a Joker.")


@pytest.mark.parametrize(
    ("holder", "card", "told"),
    [
        (BJORN, "red-joker", "Asta gives the extra card to Bjorn, who stays on Hold with the red Joker."),
        (ASTA, "4S", "Asta keeps the extra card, and stays on Hold with the 4♠."),
    ],
)
def test_one_on_hold_who_gets_hoenirs_card_is_not_said_to_act_on_it(holder, card, told):
    table = foreseen_while_holding(holder, card).answer(GiveCard, holder)
    assert (table.events(SpareGiven), table.told(ADA)[0]) == ([SpareGiven(ASTA, holder, card, "on-hold")], told)


def test_hoenirs_card_gives_no_turn_to_the_surprised():
    table = scene("hoenir").does(InvokeRune(ASTA, "hoenir")).dice("KD", "AD")
    table.play(KEEPER, StartRound(ambushers=(ORC,), surprised=(ASTA, BJORN)))
    table.when(ADA, GiveCard(table.prompt, BJORN)).then_refused("bad-target")
    assert table.answer(Pass).events(SpareGiven) == [SpareGiven(ASTA, ASTA, "AD", "surprised")]


def test_hold_lasts_into_the_next_round_with_no_new_card():
    table = on_hold().until("between-rounds").round_of(BJORN)
    assert (table.of(ASTA).card, table.of(ASTA).on_hold) == (None, True)
    assert turns_taken(table.forget().does(StopHolding(ASTA))) == [BJORN, ASTA, JARL, ORC]


@pytest.mark.parametrize(
    ("faces", "order"), [((5, 1, 4, 1), [ASTA, JARL]), ((4, 1, 5, 1), [JARL, ASTA]), ((3, 1, 2, 1), [ASTA, JARL])]
)
def test_an_interrupt_is_opposed_agility_and_the_loser_acts_next(faces, order):
    table = on_hold()
    assert (table.phase, table.prompts[0].seats) == ("interrupting", (ADA,))
    assert turns_taken(table.dice(*faces).does(Interrupt(ASTA)).settle()) == [*order, BJORN, ORC]


def test_after_a_tied_interrupt_the_other_acts_as_if_untouched():
    table = on_hold().dice(4, 1, 4, 1).does(Interrupt(ASTA)).settle().attacks(ASTA, JARL, 5, 1, 5, 4)
    assert (table.of(JARL).wounds, table.of(JARL).conditions) == (1, ("shaken",))
    assert table.answer(Pass).attacks(JARL, ASTA, 5, 1, 1, 1).outcome == "success"


def test_a_joker_interrupts_with_no_roll_and_only_rigr_interrupts_a_joker():
    table = dealt(scene("rigr"), "red-joker", "2C", "KC", "3C").answer(Hold).answer(TakeTurn)
    table.tries(Interrupt(ASTA, "rigr")).then_refused("rune-does-not-apply")
    assert table.does(Interrupt(ASTA)).events(HoldEnded) == [HoldEnded(ASTA, 1, JARL, turns_before=0)]
    table = dealt(on_hold().until("between-rounds"), "2C", "red-joker", "3C").answer(TakeTurn)
    table.tries(Interrupt(ASTA)).then_refused("cannot-act")


def test_rigr_against_rigr_is_opposed_agility():
    table = scene("rigr", "rigr", second_set=True).round_of(ASTA, JARL, BJORN).answer(Hold).answer(Hold)
    table.answer(TakeTurn).does(Interrupt(JARL, "rigr")).dice(4, 1, 5, 1).does(Interrupt(ASTA, "rigr")).settle()
    assert turns_taken(table) == [JARL, BJORN, ASTA, ORC]


def test_the_strict_limit_leaves_rigr_no_moment():
    on_hold("rigr", strict_own_turn=True).tries(Interrupt(ASTA, "rigr")).then_refused("power-barred")


@pytest.mark.parametrize(("style", "allowed"), [(2, False), (3, True)])
def test_only_style_3_lets_a_power_be_invoked_off_turn(style, allowed):
    table = fight("ertha", first=JARL, style=style)
    assert bool(table.actions(ADA, InvokeRune)) == allowed
    began = table.tries(InvokeRune(ASTA, "ertha")).events(EffectBegan)
    assert [(each.character, each.effect.kind) for each in began] == [(ASTA, "armour")] * allowed


def test_a_power_until_the_next_turn_ends_as_that_turn_begins():
    table = fight("ertha").does(InvokeRune(ASTA, "ertha")).until("between-rounds").round_of(ASTA)
    assert (table.of(ASTA).figures.toughness, table.answer(TakeTurn).of(ASTA).figures.toughness) == (7, 5)


def test_on_hold_it_lasts_until_its_user_acts_or_the_following_round_ends():
    def holding():
        table = fight("ertha").does(InvokeRune(ASTA, "ertha")).until("between-rounds")
        return table.round_of(ASTA).answer(Hold).until("between-rounds")

    assert holding().effects(ASTA) == ["armour"]
    assert holding().does(StopHolding(ASTA)).effects(ASTA) == []
    assert holding().round_of().effects(ASTA) == []


def test_a_power_for_the_current_turn_used_off_turn_ends_with_the_turn_in_progress():
    table = fight("tiw", first=JARL, style=3, asta={"rank": "seasoned"}).does(InvokeRune(ASTA, "tiw", edge="block"))
    assert (table.of(ASTA).figures.parry, table.answer(Pass).of(ASTA).figures.parry) == (6, 5)


def test_a_power_invoked_just_before_a_fight_lasts_into_its_first_round():
    table = scene("niht").does(InvokeRune(ASTA, "niht", target=JARL)).round_of(ASTA).turn_of(ASTA)
    assert (table.effects(ASTA), table.until("between-rounds").effects(ASTA)) == (["drop"], [])


def test_each_extra_action_costs_all_of_them_two():
    table = fight(actions=2).dice(5, 1, 5, 1).does(RollTrait(ASTA, "notice")).does(Attack(ASTA, JARL))
    assert (table.total, table.outcome) == (3, "failure")
    table.tries(RollTrait(ASTA, "notice")).then_refused("cannot-act", "Asta has no action left this turn.")


@pytest.mark.parametrize(
    ("faces", "sheet", "shaken", "acts"),
    [
        ((3, 1), {}, True, False),
        ((4, 1), {}, False, False),
        ((6, 2, 1), {}, False, True),
        ((2, 1), {"edges": ("combat-reflexes",)}, False, False),
        ((4, 1), {"edges": ("combat-reflexes",), "kinds": ("undead",)}, False, True),
    ],
)
def test_the_shaken_roll_spirit_and_need_a_raise_to_act(faces, sheet, shaken, acts):
    table = scene(asta=sheet).given(ConditionGained(ASTA, "shaken")).round_of(ASTA).dice(*faces).answer(TakeTurn)
    assert (bool(table.of(ASTA).conditions), bool(table.actions(ADA, Attack))) == (shaken, acts)


def test_a_stone_clears_shaken_even_after_the_roll_has_failed():
    table = scene("var").given(ConditionGained(ASTA, "shaken")).round_of(ASTA).dice(2, 1).answer(TakeTurn)
    assert table.does(ClearShaken(ASTA, "var")).actions(ADA, Attack)


@pytest.mark.parametrize(
    ("state", "ground", "inches"),
    [([], "rough", 3), ([WoundsTaken(ASTA, 2, 2)], "clear", 4), ([ConditionGained(ASTA, "shaken")], "clear", 3)],
)
def test_what_slows_a_move(state, ground, inches):
    table = fight().given(state).does(Move(ASTA, circumstances=Circumstances(ground=ground)))
    assert table.events(GroundCovered) == [GroundCovered(ASTA, inches, ground != "clear")]


def test_the_fleet_footed_run_on_a_d10_that_does_not_ace():
    table = fight(asta={"edges": ("fleet-footed",)}).dice(10).does(Move(ASTA, run=True))
    assert table.events(RunRolled | GroundCovered) == [
        RunRolled(ASTA, ADA, 10, 10, True),
        GroundCovered(ASTA, 18, False),
    ]


@pytest.mark.parametrize(("rune", "ground", "inches"), [("freo", "rough", 6), ("eostre", "rough", 3)])
def test_no_rune_runs_on_ground_that_forbids_it_and_eostre_crosses_only_vegetation(rune, ground, inches):
    table = fight(rune).does(InvokeRune(ASTA, rune, "sure-footing"))
    table.does(Move(ASTA, run=True, circumstances=Circumstances(ground=ground, no_running=True)))
    assert [covered.inches for covered in table.events(GroundCovered)] == [inches]


def test_a_run_comes_before_the_turns_actions_unless_it_is_free():
    table = fight().attacks(ASTA, JARL, 2, 1)
    table.tries(Move(ASTA, run=True)).then_refused("cannot-act")
    assert table.given(holds(ASTA, "freo")).does(InvokeRune(ASTA, "freo")).does(Move(ASTA, run=True)).events(RunRolled)


def test_one_who_is_shaken_on_hold_loses_the_turn_and_is_dealt_in_next_round():
    table = on_hold().answer(Pass).attacks(JARL, ASTA, 5, 1, 3, 2)
    assert table.all(ConditionGained | HoldLost) == [ConditionGained(ASTA, "shaken"), HoldLost(ASTA)]
    assert ASTA not in turns_taken(table.forget())
    assert table.until("between-rounds").round_of(ASTA).awaited == (ASTA,)


def test_ambushers_start_on_hold_and_the_surprised_get_no_card():
    table = scene().dice("KS", "QS").play(KEEPER, StartRound((ASTA,), (ORC, ASTA)))
    assert table.events(AmbushSprung) == [AmbushSprung((ASTA,), (ORC,))]
    assert (table.of(ASTA).on_hold, table.of(ORC).card, table.view(ADA).fight.order) == (True, None, [JARL])
    table.until("between-rounds").when(KEEPER, StartRound((BJORN,))).then_refused("round-open")
    assert table.round_of(ORC).awaited == (ORC,)
