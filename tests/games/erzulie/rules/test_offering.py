from tablelog_domain.games.erzulie.rules.gm.corrections import SetTrack
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.souls import MoveSoul
from tablelog_domain.games.erzulie.rules.tasks import AttemptTask
from tablelog_domain.games.erzulie.rules.traversing.movement import Move
from tablelog_domain.games.erzulie.rules.vignettes.narration import NarrateSuccess
from tablelog_domain.testing import ADA, KEEPER
from tests.games.erzulie.givens import ANAIS, FACE_TO_FACE, dice, night, rolled, souls_to_move


def test_no_move_is_spent_on_standing_still_unless_that_is_chosen():
    table = night(FACE_TO_FACE).brisk()
    assert {action.inputs["/square"].deliberate for action in table.actions(ADA, Move)} == {True}
    assert table.actions(ADA, Pass)[0].warning == "This spends your move for the round."


def test_a_souls_moves_share_its_name_and_the_altar_says_what_it_means():
    move = souls_to_move("g h \n 8 1 #").actions(KEEPER, MoveSoul)[0]
    assert (move.group, move.short_label) == ("Soul 1", "Move")
    hints = {option.value: option.hint for option in move.inputs["/square"].options}
    assert (hints["h8"], hints["f8"]) == ("This ends the game, and every player loses.", None)


def test_a_narration_harms_nobody_until_its_aim_is_chosen():
    (narrate,) = rolled().actions(ADA, NarrateSuccess)
    assert (narrate.command.aim, narrate.inputs["/aim"].deliberate) == ("story", True)


def test_taking_a_blow_says_what_it_costs():
    table = rolled(tracks=[*dice(ANAIS, 2), (ANAIS, "wounds", 3)])
    table.play(ADA, NarrateSuccess(table.prompt, "She sings.", "story", "Singing"))
    table.play(KEEPER, NarrateSuccess(table.prompt, "He swings.", "harm", "Boxing"))
    assert table.actions(ADA, Pass)[0].warning == "Anais will be Out."


def test_a_tasks_dice_are_chosen_or_else_warned_of():
    (last,), (plenty,) = (night(tracks=dice(ANAIS, count)).actions(ADA, AttemptTask) for count in (1, 3))
    assert last.warning == "This exhausts your last active die."
    assert (plenty.warning, plenty.inputs["/dice"].deliberate) == (None, True)


def test_a_correction_names_its_character_and_the_number_that_it_replaces():
    offered = {action.label: action for action in night(tracks=[(ANAIS, "wounds", 2)]).actions(KEEPER, SetTrack)}
    assert offered["Anais: set wounds"].inputs["/value"].label == "New value (now 2)"
