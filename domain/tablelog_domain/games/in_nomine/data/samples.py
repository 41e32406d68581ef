"""Legal sheets to start a form from."""

from tablelog_domain.games.in_nomine.model.sheet import Artifact, Discord, Forces, Resources, Role, Sheet

# fmt: off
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
)
# fmt: on
PASSER_BY = Sheet("A passer-by", "mortal", Forces(2, 2, 1))
