"""Ready-made sheets, which are offered as starting points."""

from tablelog_domain.games.cthulu.model.characters import Ability, Drives, EnemySheet, Sheet, Stats

# fmt: off
SAMPLES = (
    Sheet("Obed Marsh", "Trawlerman", "deep-one", Stats(1, 2, 3, 2, 1), Drives(protectiveness=2, revenge=1),
          ("claws-and-teeth", "scales")),
    Sheet("Vera Quill", "Cat burglar", "ghast", Stats(2, 3, 1, 1, 2), Drives(adrenaline=2, curiosity=1),
          ("agile", "rough-knotty-skin", "killed-by-the-sun")),
    Sheet("Big Tom Hale", "Prizefighter", "gug", Stats(1, 1, 2, 3, 2), Drives(adrenaline=1, revenge=2),
          ("huge", "thick-black-fur", "giant")),
    Sheet("Sister Agnes", "Night nurse", "nightgaunt", Stats(2, 3, 2, 1, 1), Drives(curiosity=1, protectiveness=2),
          ("barbed-tail", "faceless", "wings")),
    Sheet("Dr. Lucius Pell", "Astronomer", "polyp", Stats(3, 2, 1, 1, 2), Drives(curiosity=2, revenge=1),
          ("invisibility",)),
)
# fmt: on
SAMPLE_ENEMY = EnemySheet(
    "The Thing in the Cistern",
    Stats(1, 2, 4, 4, 0),
    ("huge", "scales"),
    (Ability("Drowning Song", "Those who hear it walk toward the water.", before=2, after=1),),
)
