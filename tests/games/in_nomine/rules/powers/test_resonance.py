import pytest

from tablelog_domain.games.in_nomine import RULESET
from tablelog_domain.games.in_nomine.model.pending import Inquiry, Question
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Lore, Opposition, Servant
from tablelog_domain.games.in_nomine.rules.accepting import Accept
from tablelog_domain.games.in_nomine.rules.combat.attacks import Attack
from tablelog_domain.games.in_nomine.rules.combat.harm import TakeDamage
from tablelog_domain.games.in_nomine.rules.creation.resources import OrderServant, SetCarried, TraceArtifact
from tablelog_domain.games.in_nomine.rules.gm.corrections import RetireCharacter
from tablelog_domain.games.in_nomine.rules.live.venue import EnterRoom
from tablelog_domain.games.in_nomine.rules.mechanics.bidding import Bid
from tablelog_domain.games.in_nomine.rules.mechanics.contests import ContestCancelled
from tablelog_domain.games.in_nomine.rules.mechanics.essence import EssenceSpent
from tablelog_domain.games.in_nomine.rules.mechanics.tasks import AttemptTask, TaskResolved
from tablelog_domain.games.in_nomine.rules.powers.attunements import (
    BestowDistinction,
    UseAttunement,
)
from tablelog_domain.games.in_nomine.rules.powers.kyriotates import InviteHost, Possess
from tablelog_domain.games.in_nomine.rules.powers.lore import EraseLore, LoreWritten, WriteLore
from tablelog_domain.games.in_nomine.rules.powers.questions import (
    AnswerQuestion,
    AnswerReceived,
    QuestionAsked,
    QuestionClosed,
    QuestionPut,
)
from tablelog_domain.games.in_nomine.rules.powers.resonance import (
    Attune,
    DemonResonated,
    Escape,
    Quicken,
    ResonanceUsed,
    Resonate,
    SubjectTraced,
    Trace,
    TraceObject,
)
from tablelog_domain.games.in_nomine.rules.secrecy import Instructed
from tablelog_domain.games.in_nomine.rules.sessions import EndSession, ExperienceGained
from tablelog_domain.kernel.seats import GMS
from tablelog_domain.testing import ADA, BRAM, CLEO, KEEPER
from tests.games.in_nomine.givens import (
    ADAS,
    BRAMS,
    CELLAR,
    HALL,
    UNA,
    VIC,
    WES,
    check_in,
    mortal,
    private,
    session,
    sheet,
    singer,
)


@pytest.mark.parametrize("choir", ["seraph", "elohite", "malakite", "mercurian"])
def test_an_angel_puts_its_question_to_the_target_unnamed_and_gets_the_answer(choir):
    table = session(una=sheet(choir), vic=mortal()).send(Resonate(UNA, VIC, "Well?", essence=2))
    prompt = table.last_id("p")
    table.then(
        EssenceSpent(UNA, 2, 7, (), spent=2).shown_to(ADAS),
        ResonanceUsed(UNA, used=1, left=2).shown_to(ADAS),
        QuestionAsked(Inquiry(prompt, UNA, ADA), 5, "Well?", VIC).shown_to(ADAS),
        QuestionPut(Question(prompt, "reading", BRAM, VIC, "Well?", choir, level=5)).shown_to(BRAMS),
    )
    table.when(BRAM, AnswerQuestion(prompt, "I lied."))
    table.then(
        QuestionClosed(prompt, BRAM, "I lied.").shown_to(BRAMS), AnswerReceived(prompt, UNA, "I lied.").shown_to(ADAS)
    )


def test_an_angel_has_a_use_a_session_for_each_celestial_force_and_essence_buys_no_more():
    table = session(una=sheet(forces=(4, 3, 2)), vic=mortal())
    table.when(ADA, Resonate(UNA, VIC, essence=5)).then_refused("out-of-range")
    table.send(Resonate(UNA, VIC, essence=4)).send(Resonate(UNA, VIC))
    table.when(ADA, Resonate(UNA, VIC, essence=1)).then_refused("no-uses-left")
    assert check_in(table.play(KEEPER, EndSession())).dossier(UNA).resonances_left == 2
    table.when(BRAM, Resonate(VIC, UNA)).then_refused("lacks-power")


def test_a_question_goes_to_the_gms_if_the_angel_prefers_or_the_target_passes():
    table = session(una=sheet(), vic=mortal()).send(Resonate(UNA, VIC, through_gm=True))
    assert (table.told(BRAM), table.prompts[0].seats) == ([], (KEEPER,))
    table.passes().send(Resonate(UNA, VIC)).passes()
    assert table.reply(AnswerQuestion, "He lies.").told(ADA) == ["An answer comes to Una: “He lies.”"]


def test_a_cherub_attunes_freely_and_for_good_and_spends_a_use_to_look():
    table = session(una=sheet("cherub"), vic=mortal()).send(Attune(UNA, VIC)).send(Attune(UNA, text="The grail"))
    ward, grail = (effect.id for effect in table[UNA].body.effects)
    check_in(table.play(KEEPER, EndSession()), in_the_cellar=[VIC]).send(Trace(UNA, ward))
    table.then(ResonanceUsed(UNA, 1, 2).shown_to(ADAS), SubjectTraced(UNA, VIC, CELLAR).shown_to(ADAS))
    (question,) = table.send(Trace(UNA, grail, 1)).view(KEEPER).questions
    assert (question.kind, question.level, table[UNA].resonances_left) == ("whereabouts", 4, 1)


def test_an_ofanite_speeds_one_task_asks_the_way_or_escapes():
    def climb():
        return table.send(AttemptTask(UNA, "hard", realm="corporeal", skill="climbing")).events(TaskResolved)[0].total

    table = session(una=sheet("ofanite", (2, 4, 3), skills=("climbing",)), vic=mortal()).send(Quicken(UNA))
    assert (climb(), climb()) == (10, 4)
    assert table.send(Resonate(UNA, text="The way out?")).view(KEEPER).questions[0].kind == "surroundings"
    table.passes().send(Attack(VIC, UNA)).send(Escape(UNA))
    assert (table.prompts, table[UNA].body.room, table[UNA].resonances_left) == ([], None, 0)


def test_a_demon_resonates_at_will_must_win_a_contest_and_a_gm_states_the_effect():
    table = session(una=sheet("balseraph", (4, 3, 2)), vic=sheet())
    for _ in range(4):
        assert table.send(Resonate(UNA, VIC, "Trust me")).passes().prompts == []
    assert table.send(Resonate(UNA, VIC, "Trust me", essence=2)).told(BRAM) == [
        "Vic must resist a demon's resonance, at 4 (2 of it Essence) against Celestial Forces."
    ]
    table.passes().reply(AnswerQuestion, "You believe it.")
    assert (table.told(ADA), table.told(BRAM)) == (
        ["An answer comes to Una: “You believe it.”"],
        ["For Vic alone: You believe it."],
    )


def test_an_attunement_has_the_cost_contest_and_noise_that_the_table_wrote():
    entry = Lore("Candour", "superior-attunement", "Speak true.", 2, Opposition("celestial", "ethereal"), "loud")
    table = session(una=sheet(attunements=("Candour",)), vic=mortal()).given(LoreWritten(entry))
    table.when(ADA, UseAttunement(UNA, "Candour")).then_refused("bad-target")
    table.when(BRAM, UseAttunement(VIC, "Candour", UNA)).then_refused("lacks-power")
    assert (table.send(UseAttunement(UNA, "Candour", VIC, 1)).levels, table[UNA].being.essence) == (["loud"], 6)
    table.reply(Bid, 5).reply(Bid, 4).passes()
    assert table.events(Instructed) == [Instructed(VIC, "Candour works on you: “Speak true.”")]
    table.when(KEEPER, EraseLore("Oops", "Candour")).then_refused("lore-in-use")


def test_a_distinction_is_bestowed_in_secret_and_can_be_used():
    table = session(una=sheet(), vic=mortal()).play(KEEPER, WriteLore(Lore("Vassal", "distinction", "Kneel.")))
    assert table.play(KEEPER, BestowDistinction(UNA, "Vassal")).told(BRAM) == []
    assert table.send(UseAttunement(UNA, "Vassal", VIC)).told(BRAM) == ["For Vic alone: Vassal works on you: “Kneel.”"]


@pytest.mark.parametrize(("kind", "level"), [("corporeal-artifact", 2), ("ethereal-artifact", 3), ("reliquary", 4)])
def test_an_owner_senses_a_lost_artifact_with_the_force_of_its_kind(kind, level):
    table = session(una=sheet(forces=(2, 3, 4), artifacts=(Artifact("It", kind),))).send(SetCarried(UNA, "It", False))
    assert table.send(TraceArtifact(UNA, "It")).view(KEEPER).questions[0].level == level


def test_an_order_goes_to_the_servants_player_or_else_to_the_gms():
    table = session(una=sheet(servants=(Servant("Man", "loyal-human", VIC), Servant("Imp", "creature"))), vic=mortal())
    assert table.send(OrderServant(UNA, "Man", "Wait.")).told(BRAM) == [
        "For Vic alone: Obey, unless it is against your principles. Una orders: “Wait.”"
    ]
    assert table.send(OrderServant(UNA, "Imp", "Spy.")).view(KEEPER).questions[0].text == "Imp: Spy."


def kyriotate():
    table = session({"kyriotates": True}, una=sheet("kyriotate", (2, 3, 4)), vic=mortal((3, 1, 1)), wes=sheet("djinn"))
    table.when(ADA, Possess(UNA, WES)).then_refused("cannot-act")
    return table.send(InviteHost(UNA, VIC)).accepts()


def test_two_players_share_a_kyriotates_sheet_in_two_bodies_and_nobody_else_can_tell():
    table = kyriotate()
    assert table.told(CLEO) == []
    table.send(EnterRoom(VIC, CELLAR)).send(AttemptTask(VIC, "easy", realm="celestial", essence=4)).send(
        TakeDamage(VIC)
    )
    assert table.told(ADA) == ["Vic comes to harm.", "Vic loses 1 Hit, and has 2 left."]
    una, vic = table.view(ADA).dossiers
    assert (una.being, una.being.essence, una.body.hits, vic.body.hits, vic.body.room) == (vic.being, 5, 3, 2, CELLAR)
    table.when(ADA, EnterRoom(VIC, None)).then_refused("not-your-character")


def test_a_possession_needs_both_players_and_costs_a_use_only_then():
    table = kyriotate().send(Possess(UNA, WES, 1))
    table.when(CLEO, Accept(table.prompt)).then_refused("stale")
    assert (table.passes().prompts, table[UNA].resonances_left) == ([], 4)
    table.send(Possess(UNA, WES, 1)).accepts()
    assert (table.view(CLEO).contests[0].contest.actor_total, table[VIC].resonances_left) == (5, 3)


def test_consent_lapses_if_the_target_has_left():
    table = kyriotate().send(Possess(UNA, WES)).send(EnterRoom(WES, CELLAR)).accepts()
    assert (table.told(ADA), table.prompts) == (["Vic agrees, but the moment has passed."], [])


def test_a_target_who_declines_to_stay_is_possessed_for_a_few_minutes():
    table = kyriotate().send(Possess(UNA, WES)).accepts().passes().passes()
    assert (table.kinds(WES), table.time_passes(minutes=3).kinds(WES)) == (["possessed"], [])


@pytest.mark.parametrize(("host", "stays", "forces"), [(VIC, UNA, (3, 1, 1)), (UNA, VIC, (2, 2, 1))])
def test_a_target_who_stays_replaces_the_host_which_is_a_mortal_again(host, stays, forces):
    table = kyriotate().send(Possess(host, WES)).accepts().passes().accepts()
    assert (table[WES].being.hosts, table[WES].sheet.choir) == ((stays, WES), "kyriotate")
    assert (table[host].sheet.nature, table[host].sheet.forces) == ("mortal", mortal(forces).forces)
    assert "djinn" not in str([table.view(seat) for seat in (ADA, BRAM)] + table.told(ADA) + table.told(BRAM)).lower()


def test_a_demons_player_and_the_gms_are_told_whose_resonance_it_is_and_the_target_is_not():
    table = session(una=sheet("lilim"), vic=mortal()).send(Resonate(UNA, VIC, "Obey"))
    assert table.happened[0] == DemonResonated(UNA, VIC, "Obey").shown_to(ADAS)
    assert "Una" not in "".join(table.told(BRAM))


@pytest.mark.parametrize("host", [UNA, VIC])
def test_a_host_that_is_left_has_still_taken_part_in_the_session(host):
    table = kyriotate().play(KEEPER, EndSession())
    check_in(table).send(Possess(host, WES, 3)).accepts().passes().accepts()
    assert table.play(KEEPER, EndSession()).events(ExperienceGained).count(ExperienceGained(host, 1, 1, served=())) == 1


def test_an_ofanite_escapes_a_demons_resonance():
    table = session(una=sheet("ofanite"), vic=sheet("lilim")).send(Resonate(VIC, UNA, essence=2))
    contest = private(table, "x", UNA)
    assert table.send(Escape(UNA, CELLAR)).events(ContestCancelled) == [
        ContestCancelled(contest, None, UNA, escaped=True)
    ]
    assert (table.prompts, table[UNA].body.room, table[UNA].resonances_left) == ([], CELLAR, 2)


def test_flight_does_not_escape_it_but_an_ofanite_who_flies_may_still_spend_a_use():
    table = session(una=sheet("ofanite", songs=("corporeal-motion",)), vic=sheet("lilim")).sing("corporeal-motion")
    assert len(table.send(Resonate(VIC, UNA)).send(Escape(UNA, HALL)).prompts) == 1
    assert (table.send(Escape(UNA, HALL, by_resonance=True)).prompts, table[UNA].resonances_left) == ([], 2)


def test_whoever_holds_an_attracted_object_asks_a_gm_for_the_other():
    table = session(una=singer(), vic=mortal()).sing("corporeal-attraction", text="The ring and the key")
    prompt, asked = table.send(TraceObject(VIC, "the ring")).prompt, "Where is the thing that is tied to the ring?"
    table.then(
        QuestionAsked(Inquiry(prompt, VIC, BRAM), None, asked).shown_to(BRAMS),
        QuestionPut(Question(prompt, "whereabouts", None, None, asked)).shown_to(GMS),
    )
    assert table.reply(AnswerQuestion, "Below.").told(BRAM) == ["An answer comes to Vic: “Below.”"]


def test_a_prompt_names_no_character_that_has_left_the_game():
    table = session(una=sheet(), vic=mortal()).send(Resonate(UNA, VIC)).play(KEEPER, RetireCharacter("Gone", VIC))
    assert [step.characters for step in RULESET.open_steps(table.game)] == [()]
