from tablelog_domain.games.cthulu.rules.actions import Act, PlayCard
from tablelog_domain.games.cthulu.rules.corruption import DrawOnStress, GiveIn
from tablelog_domain.games.cthulu.rules.gm.corrections import SetTrack
from tablelog_domain.games.cthulu.rules.gm.npcs import BringIn, PrepareCreature
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.testing import ADA, BRAM, KEEPER
from tests.games.cthulu.givens import GHOUL, OBED, enemy, hero, in_free_play, lead, open_floor, win


def hints(blank):
    return {option.label: option.hint for option in blank.options}


def usual(table, seat):
    return [action.label for action in table.actions(seat) if action.usual]


def test_an_attack_opens_with_no_target_and_no_aim_and_holds_the_mildest():
    _, attack = open_floor(enemy(GHOUL, "scales")).actions(ADA, Act)
    assert (attack.group, attack.short_label) == ("Obed", "Attack")
    assert (attack.command.target, attack.command.aim) == (GHOUL, "hurt")
    assert [pointer for pointer, blank in attack.inputs.items() if blank.deliberate] == ["/target", "/aim"]
    assert hints(attack.inputs["/target"]) == {
        "Ghoul": "Enemy; only a red card does more than stun",
        "Vera": "On your side",
    }


def test_each_card_says_what_it_could_do():
    table = open_floor(ada="2C QC AC")
    table.play(ADA, Act(table.prompt, OBED, "forceful", aim="kill", target=GHOUL))
    (play,) = table.actions(ADA, PlayCard)
    assert list(hints(play.inputs["/card"]).values()) == ["Can stun", "Can kill", "Unbeatable, can stun"]


def test_passing_is_usual_only_for_those_with_nothing_at_stake():
    table = lead(open_floor(), ADA, OBED, "2C", aim="hurt", target=GHOUL)
    assert [table.actions(seat, Pass)[0].usual for seat in (BRAM, KEEPER)] == [True, False]


def test_the_narrator_chooses_the_effect_and_the_gm_usually_lets_it_stand():
    table = win(open_floor(ada="QC"), ADA, OBED, "QC", aim="kill", target=GHOUL)
    (narrate,) = (action for action in table.actions(ADA) if action.usual)
    assert (narrate.command.target, narrate.command.effect) == (GHOUL, "none")
    assert narrate.inputs["/effect"].deliberate

    table.play(ADA, NarrateOutcome(table.prompt, "It falls.", "kill"))
    answers = [(each.label, each.usual, bool(each.warning)) for each in table.actions(KEEPER) if each.kind == "awaited"]
    assert answers == [("Let it stand", True, False), ("Veto", False, True)]


def test_no_hidden_enemy_is_chosen_for_the_gm():
    (bring,) = open_floor().play(KEEPER, PrepareCreature("mi-go")).actions(KEEPER, BringIn)
    assert bring.inputs["/characters"].deliberate
    assert hints(bring.inputs["/characters"]) == {"Mi-Go": "Hidden until now"}


def test_a_player_is_told_what_would_lose_the_hero():
    table = open_floor(hero(OBED, ADA, corruption=9, stress=9))
    assert table.actions(ADA, DrawOnStress)[0].warning.endswith("the GM takes your hero.")
    assert hints(table.actions(ADA, GiveIn)[0].inputs["/power"])["Gills"].endswith("the GM takes your hero.")


def test_a_correction_shows_the_number_that_it_replaces():
    stress = open_floor(hero(OBED, ADA, stress=4)).actions(KEEPER, SetTrack)[0]
    assert hints(stress.inputs["/character"]) == {"Obed": "Now 4", "Vera": "Now 0"}


def test_in_free_play_each_seat_has_a_move_that_carries_play_on():
    assert usual(in_free_play(), ADA) == ["Obed: act", "Do something easy"]
    assert usual(in_free_play(), KEEPER) == ["Start the next round"]
