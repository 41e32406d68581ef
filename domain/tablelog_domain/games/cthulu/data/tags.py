"""What a player may claim of an action, and how each claim is worded."""

from tablelog_domain.games.cthulu.model.terms import Tag

TAGS: dict[Tag, str] = {
    "claw": "With claws",
    "bite": "A bite",
    "grab": "A grab",
    "target-held": "The target is held",
    "fighting": "Fighting",
    "athletics": "Athletics",
    "chase": "A chase",
    "perception": "Noticing something",
    "water": "In or from the water",
    "stretch": "Stretching helps",
    "big-helps": "Bulk helps",
    "big-hinders": "Bulk hinders",
    "mental": "Against the mind",
    "charm": "A charm",
    "blind": "Blinding",
    "fly": "Flying",
    "hop": "In great leaps",
    "breathe-water": "Breathing water",
    "see-in-dark": "Seeing in the dark",
    "disguise": "In human guise",
    "pain": "The ritual of Pain",
    "tickle": "Tickling",
}
