"""Figures that are derived from a sheet, or from a side's part in a vignette."""

from collections import Counter
from collections.abc import Iterable

from tablelog_domain.games.erzulie.model.state import Game, Modifier, Sheet
from tablelog_domain.games.erzulie.model.terms import Side
from tablelog_domain.kernel.prose import listed


def talent_key(talent: str) -> str:
    """Spellings that differ only in case or spacing name one talent."""
    return " ".join(talent.casefold().split())


def talents_of(sheet: Sheet) -> dict[str, int]:
    """Each talent as it was first spelt, with how often it was chosen."""
    spelt = {talent_key(talent): talent for talent in reversed(sheet.talents)}
    return Counter(spelt[talent_key(talent)] for talent in sheet.talents)


def portrait(sheet: Sheet) -> str:
    talents = (talent + " (twice over)" * (times > 1) for talent, times in talents_of(sheet).items())
    return f"{sheet.name}, gifted in {listed(talents)}"


def modifiers(game: Game, side: Side) -> tuple[Modifier, ...]:
    scene = game.the_scene
    character, mood, found = game.characters[scene.character], scene.effort(side).mood, []
    if mood == "joy" and not (side == "gravedigger" and character.rank == "kings-knight"):
        found.append(Modifier("joy", 1))
    if mood == "regret" and not (side == "player" and character.rank == "queens-rook"):
        found.append(Modifier("regret", -1))
    if side == "player" and character.wounds:
        found.append(Modifier("wounds", -character.wounds))
    if side == "player" and character.rank == ("queens-knight" if scene.initiator == "player" else "kings-rook"):
        found.append(Modifier("rank", 1))
    return tuple(found)


def total(found: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in found)


def bonus_successes(game: Game, side: Side) -> int:
    return game.characters[game.the_scene.character].bonus_successes if side == "player" else 0


def successes_left(game: Game, side: Side) -> int:
    effort = game.the_scene.effort(side)
    return effort.successes + sum(talent.successes for talent in effort.talents) + bonus_successes(game, side)
