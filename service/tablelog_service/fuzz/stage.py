"""Puts the bots' games on a server, where each of their moments is a starting point to fork from."""

from collections.abc import Iterator
from contextlib import contextmanager

from tablelog_domain.testing.playthroughs import Playthrough, Subject
from tablelog_service.fuzz.client import Api, Json, UnexpectedReply
from tablelog_service.fuzz.moments import Moment, archive_of, clock_starters, moments_of
from tablelog_service.fuzz.tables import Start, erase
from tablelog_service.settings import SetupError


class Stage:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.imported: dict[Playthrough, Json] = {}

    def start_at(self, moment: Moment) -> Start:
        starters = clock_starters(self.subject, moment)
        return Start(self.imported[moment.game], moment.version, moment.seat, moment.command, starters)

    def starts(self) -> list[Start]:
        return [self.start_at(moment) for moments in moments_of(self.subject).values() for moment in moments]


@contextmanager
def staged(api: Api, subject: Subject) -> Iterator[Stage]:
    """The games are erased afterwards. Their forks stay."""
    stage = Stage(subject)
    try:
        for game in subject.games:
            stage.imported[game] = _imported(api, game)
        yield stage
    finally:
        for created in stage.imported.values():
            erase(api, created, created["owner_token"])


def _imported(api: Api, game: Playthrough) -> Json:
    try:
        created: Json = api.expect("POST", "/v1/archives", api.api_key, data=archive_of(game)).json()
    except UnexpectedReply as error:
        cause = f"The server cannot import a game of {game.ruleset.id} that bots played here."
        raise SetupError(f"{cause} Does it run the same release? {error}") from None
    return created
