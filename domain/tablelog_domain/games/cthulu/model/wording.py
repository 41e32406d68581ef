"""An enemy may be a crowd, such as "Cultists". Its verbs are then plural."""

import re
from collections.abc import Iterator

from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.kernel.prose import Names

# A final s alone proves nothing, since an enemy may as well be Silas or Mr Hodges.
_CROWD = re.compile(
    r"\w{4,}(?:ists|ians|oids|men)|\w*(?:folk|people|children)|men|women|(?:acolyte|bat|beast|brother|creature|cultist"
    r"|dog|follower|ghast|ghost|ghoul|goon|guard|gug|hound|human|hybrid|leader|local|minion|mi-go|monk|monster"
    r"|nightgaunt|one|polyp|priest|rat|sailor|servant|shoggoth|sister|soldier|tentacle|thing|thug|villager"
    r"|worshipp?er|zombie)s"
)
_AFTER_THE_NOUN = re.compile(r"\s(?:of|from|in|with|at|on)\s|[(,\d]")
_IRREGULAR = {"is": "are", "has": "have", "tries": "try", "can": "can", "cannot": "cannot"}


def is_plural(name: str, stated: bool | None) -> bool:
    """As the GM stated it, or else as the name's last noun suggests."""
    if stated is not None:
        return stated
    words = _AFTER_THE_NOUN.split(name.lower().lstrip("0123456789"))[0].split()
    return bool(words and _CROWD.fullmatch(words[-1]))


def names_of(character: Character) -> Iterator[tuple[str, str]]:
    """A sentence is given nothing but names, so a plural one is marked by a second entry among them."""
    yield character.id, character.label
    if character.plural:
        yield f"{character.id}/plural", "they"


def agreeing(names: Names, character: str, predicate: str) -> str:
    """A predicate that is given in the singular, with its first word agreeing with the character."""
    try:
        names[f"{character}/plural"]
    except KeyError:
        return predicate
    return re.sub(r"\w+", lambda verb: _IRREGULAR.get(verb[0], verb[0].removesuffix("s")), predicate, count=1)


def told_of(names: Names, character: str, predicate: str) -> str:
    return f"{names[character]} {agreeing(names, character, predicate)}"
