"""The first hour of a night, with commands as a table would say them, and the story that each seat reads."""

from tablelog_domain.games.erzulie import RULESET
from tablelog_domain.games.erzulie.model.characters import Memory, Pool, Sheet
from tablelog_domain.games.erzulie.rules.creation.awakening import DealCharacters, KeepCharacter, PlaceGrave
from tablelog_domain.games.erzulie.rules.creation.characters import CreateCharacter
from tablelog_domain.games.erzulie.rules.hours import AnswerCall, CallHour
from tablelog_domain.games.erzulie.rules.passing import Pass
from tablelog_domain.games.erzulie.rules.politics import CastVote
from tablelog_domain.games.erzulie.rules.recovery import SpendFavour
from tablelog_domain.games.erzulie.rules.sixes import UseSix
from tablelog_domain.games.erzulie.rules.souls import MoveSoul, RaiseSoul
from tablelog_domain.games.erzulie.rules.tasks import AttemptTask
from tablelog_domain.games.erzulie.rules.traversing.horses import MoveHorse
from tablelog_domain.games.erzulie.rules.traversing.movement import Burn, Move, Ride
from tablelog_domain.games.erzulie.rules.vignettes.defence import Block, PreventHarm
from tablelog_domain.games.erzulie.rules.vignettes.narration import NarrateSuccess
from tablelog_domain.games.erzulie.rules.vignettes.rolls import CommitDice
from tablelog_domain.games.erzulie.rules.vignettes.scenes import Engage, IntroduceFigure, SetScene
from tablelog_domain.kernel.engine.filtering import sentence_of
from tablelog_domain.kernel.seats import viewer_of
from tablelog_domain.testing import ADA, BRAM, KEEPER, WATCHER, Spec

WRITTEN = {
    KEEPER: (("Zélie", "female"), ("Firmin", "male"), ("Odile", "female")),
    ADA: (("Baptiste", "male"), ("Marie", "female"), ("Lucien", "male")),
    BRAM: (("Odile", "female"), ("Honoré", "male"), ("Ninon", "female")),
}
TALENTS = {KEEPER: ("Lying", "Haggling", "Drumming"), ADA: ("Carpentry", "Carpentry", "Boxing")}


class Evening(Spec):
    def __init__(self):
        super().__init__(RULESET, seats={KEEPER: "gm", ADA: "player", BRAM: "player", WATCHER: "spectator"})
        self.stories = {seat: [] for seat in self.seats}

    def says(self, seat, command, *chance):
        self.chance_gives(*chance).play(seat, command)
        for reader, story in self.stories.items():
            seen = [each.data for each in self.happened if viewer_of(self.seats[reader]).sees(each.audience)]
            story += [sentence_of(event, self.names) for event in seen if not event.is_bookkeeping()]

    def answers(self, seat, kind, *fields, chance=(), **more):
        self.says(seat, kind(self.prompt, *fields, **more), *chance)

    def slip(self, name, author):
        author = None if author == KEEPER else author
        return next(each.id for each in self.game.slips.values() if (each.sheet.name, each.author) == (name, author))

    def soul(self, name):
        return next(soul.id for soul in self.game.souls.values() if soul.name == name)


def awaken(table):
    for seat, written in WRITTEN.items():
        for name, gender in written:
            talents = TALENTS.get(seat, ("Sailing", "Singing", "Reading faces"))
            sheet = Sheet(name, gender, talents, Memory("A full table", 1), Memory("Rum", 2))
            table.says(seat, CreateCharacter(sheet))
    odile, baptiste = table.slip("Odile", BRAM), table.slip("Baptiste", ADA)
    hers = odile, table.slip("Marie", ADA), table.slip("Zélie", KEEPER)
    his = baptiste, table.slip("Firmin", KEEPER), table.slip("Ninon", BRAM)
    table.answers(KEEPER, DealCharacters, chance=hers + his)
    table.answers(ADA, KeepCharacter, odile, "rook")
    table.answers(BRAM, KeepCharacter, baptiste, "knight")
    table.answers(ADA, PlaceGrave, "h5")
    table.answers(BRAM, PlaceGrave, "c3")
    table.answers(KEEPER, RaiseSoul, "h1")
    table.answers(KEEPER, RaiseSoul, "a8")
    table.answers(ADA, CastVote, baptiste)
    table.answers(BRAM, CastVote, odile, chance=[baptiste])
    return baptiste


def odile_destroys_a_soul(table):
    table.answers(ADA, Move, "h2")
    table.answers(ADA, Engage, table.soul("Dark Soul 1"))
    table.answers(BRAM, SetScene, "The ferry, on the night of the storm.", chance=[table.slip("Odile", KEEPER), 2])
    table.answers(KEEPER, IntroduceFigure, "Her aunt begs for a place aboard.")
    table.answers(ADA, CommitDice, 1)
    table.answers(KEEPER, CommitDice, 2, chance=[2, 3, 5])
    table.answers(ADA, NarrateSuccess, "She casts off.")
    table.answers(KEEPER, PreventHarm)
    table.answers(KEEPER, NarrateSuccess, "The sail splits.", "harm")
    table.answers(ADA, NarrateSuccess, "She rides the wave in.", talent="sailing")
    table.answers(KEEPER, Pass)
    table.answers(KEEPER, RaiseSoul, "p8")


def baptiste_is_attacked(table, baptiste):
    table.answers(KEEPER, MoveSoul, table.soul("Dark Soul 2"), "b4")
    table.answers(KEEPER, Engage, baptiste)
    table.answers(ADA, Pass, chance=[table.slip("Firmin", KEEPER), 5])
    table.answers(KEEPER, IntroduceFigure, "He wants his coffin by Sunday.")
    table.answers(BRAM, CommitDice, 1)
    table.answers(KEEPER, CommitDice, 1, chance=[6, 1, 2])
    table.answers(BRAM, UseSix, "draw-die")
    table.answers(KEEPER, NarrateSuccess, "He beats the price down.", "dice", "Haggling")
    table.answers(BRAM, Block, "The joints speak for themselves.", "Carpentry")
    table.answers(BRAM, Pass)
    table.answers(KEEPER, Pass)


def first_hour():
    table = Evening()
    baptiste = awaken(table)
    odile_destroys_a_soul(table)
    table.answers(BRAM, Move, "b3")
    table.answers(BRAM, Ride, "a2")
    table.answers(KEEPER, MoveSoul, table.soul("Dark Soul 2"), "a6")
    table.answers(KEEPER, MoveSoul, table.soul("Dark Soul 3"), "n8")
    table.answers(ADA, MoveHorse, "o1", "m2")
    table.answers(BRAM, Pass)

    table.says(ADA, AttemptTask("Sing the horse closer", talent="Singing"), 5)
    table.answers(ADA, Move, "l2")
    table.answers(ADA, Burn, "m2", chance=[4])
    table.answers(BRAM, Move, "a3")
    baptiste_is_attacked(table, baptiste)

    table.says(BRAM, CallHour())
    table.answers(ADA, AnswerCall, True)
    table.answers(ADA, SpendFavour, heal=1)
    table.answers(BRAM, SpendFavour, chance=[4, 1])
    return table


def test_the_first_hour_leaves_the_table_as_the_rules_say():
    game = first_hour().view(WATCHER)
    assert (game.phase, game.session, game.gambit, game.communal, game.gravedigger) == ("voting", 2, 1, 7, Pool(2))
    assert [(c.name, c.square, c.riding, c.health, c.dice) for c in game.characters] == [
        ("Odile", "l2", False, "healthy", Pool(1)),
        ("Baptiste", "a3", True, "healthy", Pool(2)),
    ]
    assert [(soul.name, soul.square) for soul in game.board.souls] == [("Dark Soul 2", "b4"), ("Dark Soul 3", "n8")]


def test_a_vignette_reads_as_a_story_with_its_causes():
    story = first_hour().stories[WATCHER]
    assert story[story.index("Odile drifts from h5 to h2.") + 1 : story.index("Baptiste drifts from c3 to b3.")] == [
        "Odile confronts Dark Soul 1, and the past rises around them.",
        "The scene is set: “The ferry, on the night of the storm.”",
        "The soul wears the face of Odile 2, gifted in Lying, Haggling and Drumming.",
        "The die shows 2, and stirs regret in Odile (Rum) and regret in Odile 2 (Rum).",
        "Enter Odile 2: “Her aunt begs for a place aboard.”",
        "Odile rolls 2 (−1 for regret): no success.",
        "Odile has 1 success from the King's aid, and can call on Sailing, Singing and Reading faces.",
        "The Gravedigger rolls 3 and 5 (−1 for regret): 1 success.",
        "The Gravedigger can call on Lying, Haggling and Drumming.",
        "Odile strikes to wound: “She casts off.”",
        "The Gravedigger turns the blow aside.",
        "The effort costs the Gravedigger an exhausted die.",
        "The Gravedigger strikes to wound: “The sail splits.”",
        "The blow lands, and Odile is Battered.",
        "Odile strikes to wound, with Sailing: “She rides the wave in.”",
        "Odile destroys Dark Soul 1, and the Gambit rises to 1.",
        "Odile is rewarded with a die from the communal pool.",
        "The memory fades.",
        "A new soul comes through the gate at p8: Dark Soul 3.",
    ]


def test_once_the_characters_are_awake_the_story_names_no_seat_and_invents_no_words():
    story = first_hour().stories[BRAM]
    night = story[story.index("Odile climbs out of a grave at h5.") :]
    assert [line for line in night if any(seat in line for seat in ("Ada", "Bram", "Keeper"))] == []
    attack = night.index("Dark Soul 2 falls upon Baptiste, and the past rises around them.")
    assert night[attack + 1] == "The soul wears the face of Firmin, gifted in Lying, Haggling and Drumming."


def test_each_seat_reads_its_own_secrets_and_otherwise_the_same_story():
    stories = first_hour().stories
    assert {seat: [line for line in stories[seat] if line not in stories[WATCHER]] for seat in (ADA, KEEPER)} == {
        ADA: ["Ada draws Odile, Marie and Zélie."],
        KEEPER: [
            "The Gravedigger is left with Odile, Lucien and Honoré.",
            "The Gravedigger is left with Marie and Zélie.",
            "The Gravedigger is left with Firmin and Ninon.",
        ],
    }
