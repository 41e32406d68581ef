"""Legal sheets to start a form from."""

from tablelog_domain.games.in_nomine.model.own import Formula, OwnSkill, OwnSong
from tablelog_domain.games.in_nomine.model.sheet import Artifact, Discord, Forces, Resources, Role, Sheet

# fmt: off
OWN_SKILLS = (
    OwnSkill("Fast-Talk", ("ethereal",), "Bluffing and patter"),
    OwnSkill("Wrestling", ("corporeal",), "Holds and throws", weapon="unarmed", dodges=True),
)
OWN_SONGS = (
    OwnSong("Ethereal Dust", "Grit stings your eyes.", "ethereal", "quiet", "many", seconds=Formula(10, "force"),
            effect="dazzled", resisted_with="corporeal"),
    OwnSong("Corporeal Embers", "The air scorches.", "corporeal", "loud", "one", cap=2, effect="damage"),
    OwnSong("Celestial Hush", "Speak only in whispers.", "celestial", aim="area",
            feet=Formula(3, "force-times-essence"), seconds=Formula(60, "force"), effect="enchanted"),
    OwnSong("Ethereal Memory", "The singer glimpses what happened here.", "ethereal"),
)
SAMPLES = (
    Sheet("Judith Crane", "angel", Forces(2, 3, 4), choir="seraph", resources=Resources(
        2, ("dodge", "knowledge"), ("corporeal-healing", "celestial-light", "ethereal-harmony", "celestial-shields"),
        roles=(Role("Magistrate", "Questioning and judging"),),
    )),
    Sheet("Felix Dunne", "demon", Forces(3, 3, 3), choir="impudite", discords=(Discord("greedy"),), resources=Resources(
        1, ("fighting", "move-silently"), ("corporeal-charm", "ethereal-attraction", "ethereal-form", "thunder"),
        (Artifact("the silver lighter", "reliquary"),),
    )),
    Sheet("Sergeant Okafor", "soldier", Forces(3, 2, 1), Resources(
        0, ("dodge", "fighting", "ranged-weapons"), ("corporeal-form", "corporeal-shields"),
        (Artifact("the old revolver", "corporeal-artifact"),),
    )),
    Sheet("Mina Petrescu", "vampire", Forces(2, 2, 1), discords=(Discord("vulnerable", detail="Sunlight"),),
          resources=Resources(1, ("acrobatics", "fighting"), ("numinous-corpus", "numinous-wings", "celestial-form"))),
    Sheet("Tom Reilly", "mortal", Forces(2, 2, 1), Resources(0, ("computer-operation", "lockpicking", "medicine"), (), (
        Artifact("the lucky picks", "ethereal-artifact", skill="lockpicking"),
    ))),
    Sheet("Doctor Amsel", "mummy", Forces(2, 2, 2), discords=(Discord("fear", detail="Fire"),),
          resources=Resources(1, own_skills=OWN_SKILLS, own_songs=OWN_SONGS)),
)
# fmt: on
PASSER_BY = Sheet("A passer-by", "mortal", Forces(2, 2, 1))
