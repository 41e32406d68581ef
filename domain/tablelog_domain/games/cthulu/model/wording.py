"""An enemy may be a crowd, such as "Cultists". Its verbs are then plural."""

import re
from collections.abc import Iterator

from tablelog_domain.games.cthulu.model.characters import Character
from tablelog_domain.kernel.agreement import head_noun, names_with_number

# A final s alone proves nothing, since an enemy may as well be Silas or Mr Hodges.
_CROWD = re.compile(
    r"\w{4,}(?:ists|ians|oids|men)|\w*(?:folk|people|children)|men|women|(?:acolyte|bat|beast|brother|creature|cultist"
    r"|dog|follower|ghast|ghost|ghoul|goon|guard|gug|hound|human|hybrid|leader|local|minion|mi-go|monk|monster"
    r"|nightgaunt|one|polyp|priest|rat|sailor|servant|shoggoth|sister|soldier|tentacle|thing|thug|villager"
    r"|worshipp?er|zombie)s"
)


def is_plural(name: str, stated: bool | None) -> bool:
    """As the GM stated it, or else as the name's last noun suggests."""
    return bool(_CROWD.fullmatch(head_noun(name))) if stated is None else stated


def names_of(character: Character) -> Iterator[tuple[str, str]]:
    return names_with_number(character.id, character.label, character.plural)
