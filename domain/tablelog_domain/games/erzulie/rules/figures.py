"""Figures that are derived from a sheet, or from a side's part in a vignette."""

from collections import Counter
from collections.abc import Iterable

from tablelog_domain.games.erzulie.model.characters import Sheet, Slip
from tablelog_domain.games.erzulie.model.state import Game, Modifier
from tablelog_domain.games.erzulie.model.terms import Side
from tablelog_domain.kernel.namesakes import next_number, numbered
from tablelog_domain.kernel.prose import listed, signed


def folded(name: str) -> str:
    """Spellings that differ only in case or spacing are one name."""
    return " ".join(name.casefold().split())


def talents_of(sheet: Sheet) -> dict[str, int]:
    """Each talent as it was first spelt, with how often it was chosen."""
    spelt = {folded(talent): talent for talent in reversed(sheet.talents)}
    return Counter(spelt[folded(talent)] for talent in sheet.talents)


def portrait(sheet: Sheet, number: int | None = None) -> str:
    talents = (talent + " (twice over)" * (times > 1) for talent, times in talents_of(sheet).items())
    return f"{numbered(sheet.name, number)}, gifted in {listed(talents)}"


def number_for(game: Game, slip: Slip) -> int | None:
    """Counts only the namesakes that everyone knows, so it tells nothing of the pile."""
    if slip.id in game.known:
        return game.known[slip.id].number
    return next_number(slip.sheet.name, game.known.values())


def modifiers(game: Game, side: Side) -> tuple[Modifier, ...]:
    scene = game.the_scene
    character, mood, found = game.characters[scene.character], scene.effort(side).mood, []
    if mood == "joy" and not (side == "gravedigger" and character.rank == "kings-knight"):
        found.append(Modifier("joy", 1))
    if mood == "regret" and not (side == "player" and character.rank == "queens-rook"):
        found.append(Modifier("regret", -1))
    if side == "player":
        found += wound_penalty(character.wounds)
    if side == "player" and character.rank == ("queens-knight" if scene.initiator == "player" else "kings-rook"):
        found.append(Modifier("rank", 1))
    return tuple(found)


def total(found: Iterable[Modifier]) -> int:
    return sum(modifier.amount for modifier in found)


def roll_in_words(faces: Iterable[int], found: Iterable[Modifier]) -> str:
    causes = ", ".join(f"{signed(each.amount)} for {each.cause}" for each in found)
    return listed(map(str, faces)) + (f" ({causes})" if causes else "")


def wound_penalty(wounds: int) -> tuple[Modifier, ...]:
    return (Modifier("wounds", -wounds),) if wounds else ()


def bonus_successes(game: Game, side: Side) -> int:
    return game.characters[game.the_scene.character].bonus_successes if side == "player" else 0


def successes_left(game: Game, side: Side) -> int:
    effort = game.the_scene.effort(side)
    return effort.successes + sum(talent.successes for talent in effort.talents) + bonus_successes(game, side)
