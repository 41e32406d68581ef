from msgspec.structs import replace

from tablelog_domain.games.erzulie.model.characters import Slip
from tablelog_domain.games.erzulie.rules.creation.awakening import CharactersDiscarded
from tablelog_domain.games.erzulie.rules.figures import number_for
from tablelog_domain.games.erzulie.rules.leaving import CharacterHandedOver
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.vignettes.rolls import PoolRolled
from tablelog_domain.games.erzulie.rules.vignettes.scenes import (
    Engage,
    Feeling,
    FigureDrawn,
    FigureIntroduced,
    IntroduceFigure,
    MoodRolled,
    SceneSet,
    SceneStarted,
    SetScene,
    feelings_on,
)
from tablelog_domain.kernel.engine.skipping import SkipSeat
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER, WATCHER
from tests.games.erzulie.givens import (
    ANAIS,
    BASILE,
    D1,
    D2,
    FACE_TO_FACE,
    FIGURE,
    NO_MOOD,
    REGRET,
    SLIPS,
    asks,
    dice,
    engaged,
    night,
    rolled,
    sheet,
    stay,
    waiting,
)


def test_a_character_that_stands_still_beside_a_soul_may_engage_it():
    table = stay(night(FACE_TO_FACE))
    table.when(ADA, Engage(table.prompt, D2)).then_refused("bad-target")
    table.when(ADA, Engage(table.prompt, BASILE)).then_refused("bad-target")
    table.when(ADA, Engage(table.prompt, D1))
    table.then(SceneStarted("Anais against Soul 1", ANAIS, D1, "player"), asks(table, "setting"))
    assert table.events(SceneStarted)[0].heading().level == "scene"


def test_with_no_active_die_only_a_rider_can_engage():
    assert waiting(stay(night(FACE_TO_FACE, tracks=dice(ANAIS, 0, 1)))) == ("moving", (BRAM,))
    table = rolled(ada=(4,), riders=[ANAIS], tracks=dice(ANAIS, 0, 1))
    assert table.events(PoolRolled)[0] == PoolRolled(ANAIS, ADA, (4,), 0, (), 1, 0)


def test_the_author_sets_the_scene_and_a_discard_is_drawn_into_it():
    table = engaged()
    assert table.view(WATCHER).pile.discards == []
    table.when(ADA, SetScene(table.prompt, "Mine.")).then_refused("not-awaited")
    table.chance_gives(FIGURE, REGRET).when(BRAM, SetScene(table.prompt, "The ferry is leaving.")).then(
        SceneSet(BRAM, "The ferry is leaving."),
        FigureDrawn(SLIPS[FIGURE]),
        MoodRolled(REGRET, (Feeling("player", ANAIS, "regret", "Rum"),)),
        asks(table, "introducing"),
    )
    assert table.view(WATCHER).pile.discards == [SLIPS[FIGURE]]
    table.when(KEEPER, IntroduceFigure(table.prompt, "He has the tickets."))
    table.then(FigureIntroduced(FIGURE, "He has the tickets."), asks(table, "committing"))


def test_the_gravedigger_sets_the_scene_for_an_author_who_has_gone_or_now_plays_the_character():
    table = engaged()
    table.seats[BRAM] = replace(table.seats[BRAM], removed=True)
    assert waiting(table) == ("setting", (KEEPER,))
    table = engaged().given(CharacterHandedOver(BASILE, CLEO), CharacterHandedOver(ANAIS, BRAM))
    assert waiting(table) == ("setting", (KEEPER,))


def test_joy_and_regret_each_come_up_one_time_in_six():
    moods = [feeling.mood for face in range(1, 7) for feeling in feelings_on(face, "player", SLIPS[ANAIS])]
    assert moods == ["joy", "regret"]


def test_a_figure_with_a_known_name_gets_a_number_and_keeps_it():
    twin = Slip("twin", None, sheet("Anais"))
    table = engaged().given(CharactersDiscarded((twin,)))
    table.game = replace(table.game, discard_count=2)
    table.chance_gives("twin").play(BRAM, Pass(table.prompt))
    assert table.events(FigureDrawn) == [FigureDrawn(twin, 2)]
    assert "The soul wears the face of Anais 2, gifted in Singing, Lying and Sailing." in table.told(ADA)
    assert (table.view(ADA).scene.figure_number, number_for(table.game, twin)) == (2, 2)


def test_no_words_are_put_in_the_mouth_of_a_narrator_who_is_skipped():
    table = engaged().chance_gives(FIGURE, NO_MOOD)
    table.play(KEEPER, SkipSeat(table.prompt, BRAM))
    assert table.events(SceneSet) == [SceneSet(BRAM, "")]
    assert table.told(ADA)[:2] == ["Play goes on without Bram.", "The scene is left untold."]
    table = rolled(ada=(5,))
    table.play(KEEPER, SkipSeat(table.prompt, ADA))
    assert table.told(BRAM) == ["Play goes on without Ada.", "Anais presses no further.", "Next: narrate a success."]
