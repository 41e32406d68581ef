"""Outcomes that the first release's events left out, worked out as that release did. Never edit this file."""

from tablelog_domain.games.erzulie.model.state import FavourTally, Game, Lapse, Vote


def lapsed(game: Game) -> tuple[Lapse, ...]:
    return tuple([Lapse(c.id, c.favour, c.bonus_successes) for c in game.characters.values()])


def tallies(game: Game, votes: tuple[Vote, ...], chip: str | None) -> tuple[FavourTally, ...]:
    tokens = [chip, *[vote.target for vote in votes]]
    return tuple([FavourTally(character, tokens.count(character)) for character in game.characters])


def everyone(game: Game) -> tuple[str, ...]:
    """Who lost their rank at a vote, led the horses, and could spend favour as the hour turned."""
    return tuple(game.characters)


def successes_bought(boon: str) -> int:
    return int(boon == "extra-success")


def wounds_when_out() -> int:
    return 4


def horse_left(game: Game, character: str) -> bool:
    return game.characters[character].riding
