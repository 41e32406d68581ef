"""One evening at a careful table, with the commands that its people would send, and the story that they read."""

from tablelog_domain.games.cthulu import RULESET
from tablelog_domain.games.cthulu.data.samples import SAMPLES
from tablelog_domain.games.cthulu.rules.actions import Act, PlayCard
from tablelog_domain.games.cthulu.rules.corruption import DrawOnStress, GiveIn
from tablelog_domain.games.cthulu.rules.creation.characters import CreateCharacter
from tablelog_domain.games.cthulu.rules.deeds import AcceptDeed, ProposeDeed
from tablelog_domain.games.cthulu.rules.free_play import Attempt
from tablelog_domain.games.cthulu.rules.gm.npcs import BringIn, PrepareCreature
from tablelog_domain.games.cthulu.rules.hands import Discard
from tablelog_domain.games.cthulu.rules.initiative import ClaimInitiative
from tablelog_domain.games.cthulu.rules.narration import NarrateOutcome, UpholdNarration, VetoNarration
from tablelog_domain.games.cthulu.rules.passing import Pass
from tablelog_domain.games.cthulu.rules.reactions import Oppose, RaiseObstacle, React
from tablelog_domain.games.cthulu.rules.rounds import StartRound
from tablelog_domain.games.cthulu.rules.scenes import EndScene, StartScene
from tablelog_domain.games.cthulu.rules.sessions import EndSession, StartSession
from tablelog_domain.kernel.engine.filtering import sentence_of
from tablelog_domain.kernel.seats import viewer_of
from tablelog_domain.testing import ADA, BRAM, KEEPER, Spec


class Evening(Spec):
    def __init__(self):
        super().__init__(RULESET)
        self.stories = {seat: [] for seat in (KEEPER, ADA, BRAM)}

    def send(self, seat, command, draws=""):
        self.chance_gives(*draws.split()).play(seat, command)
        for reader, story in self.stories.items():
            seen = [event.data for event in self.happened if viewer_of(self.seats[reader]).sees(event.audience)]
            story += [sentence_of(event, self.names) for event in seen if not event.is_bookkeeping()]
        return self.last_id("c")

    def answer(self, seat, kind, *fields, draws="", **more):
        self.send(seat, kind(self.prompt, *fields, **more), draws)

    def passes(self, *seats):
        for seat in seats:
            self.answer(seat, Pass)


def test_the_bell_tower():
    table = Evening()
    table.send(KEEPER, StartSession("Low water"), "2H 3H 4H")
    obed = table.send(ADA, CreateCharacter(SAMPLES[0]), "2C 3C 4C 5H")
    vera = table.send(BRAM, CreateCharacter(SAMPLES[1]), "2D 3D 9D 6H")
    ghoul, other_ghoul = (table.send(KEEPER, PrepareCreature("ghoul")) for _ in range(2))

    table.send(KEEPER, StartScene("The bell tower", free_play=True))
    table.send(BRAM, ProposeDeed(vera, "Read the notice on the door"))
    table.answer(KEEPER, AcceptDeed, "The bell is not to be rung at low water.")
    table.send(ADA, Attempt(obed, "forceful", "Climb the wet wall"), "5C 6C")
    table.answer(ADA, PlayCard, "6C")
    table.answer(BRAM, Pass, on="action")
    table.answer(KEEPER, RaiseObstacle, "difficult", draws="7H 8H 9H QH")
    table.answer(KEEPER, Oppose, "7H")
    table.passes(ADA)
    table.answer(KEEPER, NarrateOutcome, "A stone turns, and he lands on his back.", "stun")
    table.answer(ADA, Discard, ("2C",))
    table.answer(KEEPER, Discard, ("2H", "3H", "4H"))

    table.send(KEEPER, BringIn((ghoul, other_ghoul)))
    table.send(KEEPER, StartRound())
    table.answer(BRAM, ClaimInitiative, vera, "9D")
    table.answer(KEEPER, ClaimInitiative, ghoul, "5H")
    table.passes(KEEPER)
    table.answer(BRAM, Act, vera, "enduring", "Drag Obed clear", target=obed, draws="4D")
    table.answer(BRAM, PlayCard, "4D")
    table.answer(KEEPER, Oppose, "6H", ghoul)
    table.passes(ADA)
    table.send(ADA, DrawOnStress(obed), "7C KC")
    table.answer(ADA, React, obed, "smart", "Get its throat", "kill", tags=("claw",), draws="8C 9C")
    table.answer(ADA, Oppose, "KC")
    table.passes(BRAM, BRAM, KEEPER)
    table.answer(ADA, NarrateOutcome, "He tears it apart, and the tower falls.", "kill")
    table.answer(KEEPER, VetoNarration, "I need that tower")
    table.answer(ADA, NarrateOutcome, "He tears it apart.", "kill")
    table.answer(KEEPER, UpholdNarration)
    table.answer(KEEPER, Act, other_ghoul, "charismatic", aim="kill", target=vera, draws="10H")
    table.answer(KEEPER, PlayCard, "QH")
    table.passes(ADA, BRAM)
    table.answer(KEEPER, NarrateOutcome, "It finds her neck.", "kill")
    table.answer(ADA, Discard, ("3C", "4C", "5C"))
    table.send(ADA, GiveIn(obed, "gills"))
    table.send(KEEPER, EndScene())
    table.send(KEEPER, EndSession())

    left = table.view(ADA).characters
    assert [(c.name, c.conditions) for c in left] == [("Obed Marsh", ()), ("Vera Quill", ()), ("Ghoul 2", ())]
    assert [(c.hero.stress, c.hero.corruption) for c in left[:2]] == [(1, 6), (2, 4)]
    assert table.stories[ADA] == table.stories[BRAM] == table.stories[KEEPER] == STORY.splitlines()


STORY = """\
Ada brings Obed Marsh to the table: Trawlerman, tainted by the Deep One, with Claws and Teeth and Scales.
Bram brings Vera Quill to the table: Cat burglar, tainted by the Ghast, with Agile, \
Rough Knotty Skin and Killed by the Sun.
Enter Obed Marsh and Vera Quill.
There are no turns for now: anyone may act.
Vera Quill sets about something: “Read the notice on the door”
Vera Quill manages it: “The bell is not to be rung at low water.”
Obed Marsh makes a move, being Forceful: “Climb the wet wall”
Obed Marsh plays the 6♣.
It will not be so easy: the task is difficult.
The obstacle plays the 7♥.
Keeper tells how it goes: “A stone turns, and he lands on his back.”
Obed Marsh is stunned.
Enter Ghoul and Ghoul 2.
Round 1 begins.
Vera Quill races to act, with the 9♦.
Ghoul races to act, with the 5♥.
First to act: Vera Quill, then Ghoul.
Vera Quill turns to Obed Marsh, being Enduring: “Drag Obed clear”
Vera Quill plays the 4♦.
Ghoul plays the 6♥.
Obed Marsh digs deep for more cards, and takes 1 stress.
Obed Marsh steps in and tries to kill Ghoul, being Smart (with claws): “Get its throat”
Obed Marsh plays the K♣.
Ada tells how it goes: “He tears it apart, and the tower falls.”
The GM rules that it did not happen so: I need that tower.
Ada tells how it goes: “He tears it apart.”
Ghoul is dead.
Ghoul 2 tries to kill Vera Quill, being Charismatic.
Ghoul 2 plays the Q♥.
Keeper tells how it goes: “It finds her neck.”
Vera Quill should have died, but the thing inside will not allow it.
Vera Quill takes 2 stress.
Vera Quill is taken out.
The round ends: the stun wears off for Obed Marsh.
Obed Marsh gives in and gains Gills; corruption stands at 6.
The scene closes, and there is time for Vera Quill to recover.
The session ends.
"""
