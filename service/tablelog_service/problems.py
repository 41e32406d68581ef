"""What the service itself refuses, beside the rules. As with the rules, a class's name is its code."""

from typing import Self

from tablelog_domain.kernel.budgets import Budget
from tablelog_domain.kernel.choices import FieldChoices
from tablelog_domain.kernel.refusals import Refusal


class NotJson(Refusal):
    """The body is not JSON."""

    status = 400


class BadRequest(Refusal):
    """The request is not valid HTTP for this server."""

    status = 400


class NoToken(Refusal):
    """Send a token, or the API key, as `Authorization: Bearer …`."""

    status = 401


class WrongToken(Refusal):
    """That token is not valid here. It may have been replaced, its seat removed, or its share ended."""

    status = 401


class ReadOnlyToken(Refusal):
    """That token can only read."""

    status = 403


class WrongCode(Refusal):
    """No invitation to this campaign has that code. It may be mistyped, or withdrawn."""

    status = 403


class InvitationEnded(Refusal):
    """The invitation has expired, or is used up."""

    status = 403


class NotFound(Refusal):
    """There is nothing at that path."""

    status = 404


class UnknownCampaign(Refusal):
    """This system has no campaign with that id."""

    status = 404


class UnknownVersion(Refusal):
    """The log does not reach that version."""

    status = 404


class UnknownSession(Refusal):
    """No game session with that number is in force."""

    status = 404


class UnknownTrack(Refusal):
    """The game has no track with that id."""

    status = 404


class UnknownEventType(Refusal):
    """The game has no event of that type."""

    status = 404


class UnknownSheet(Refusal):
    """You know of no such character, or not all of it. A GM may know more."""

    status = 404


class MethodNotAllowed(Refusal):
    """That path does not take that method."""

    status = 405

    def __init__(self, allowed: str) -> None:
        super().__init__(f"That path takes {allowed}.")
        self.allowed = allowed


class KeyReused(Refusal):
    """That Idempotency-Key was used for another command, or with another body."""


class HistoryChanged(Refusal):
    """This cursor is from another history, as after a restore from a backup. Start again from the view."""


class CampaignFull(Refusal):
    """The campaign's log has reached its size limit, or this seat its quota. It can be read, closed and exported."""


class UrlNotAllowed(Refusal):
    """A webhook may not call that URL: it is malformed, or `--webhook-hosts` does not list its host."""


class VersionMismatch(Refusal):
    """The campaign is not at the version that If-Match names."""

    status = 412


class TooLarge(Refusal):
    """The body is over its size limit."""

    status = 413


class UnsupportedMediaType(Refusal):
    """The body's Content-Type or Content-Encoding is not one that this route reads."""

    status = 415


class InvalidRequest(Refusal):
    """The request does not fit its schema; `errors` says where."""

    status = 422
    budgets: tuple[Budget, ...] = ()
    choices: tuple[FieldChoices, ...] = ()


class BrokenArchive(Refusal):
    """The archive is cut off, altered, or of a newer format; `detail` names the line."""

    status = 422


class UnknownSystem(Refusal):
    """The archive is of a game that is not installed on this server. Nothing is known to be wrong with it."""

    status = 422


class RateLimited(Refusal):
    """Too many requests. Wait for `Retry-After` seconds."""

    status = 429


class TooManyStreams(Refusal):
    """This token has as many streams and long polls open as it may."""

    status = 429


class InternalError(Refusal):
    """The server has a fault. Its log has more, under this reply's `X-Request-Id`."""

    status = 500


class Unavailable(Refusal):
    """The database did not answer. A command may or may not have landed: retry it with the same Idempotency-Key."""

    status = 503


class DiskFull(Unavailable):
    """The server has run out of disk space, and kept nothing of this request."""


class UnreadableLog(Refusal):
    """The campaign holds an entry that this server cannot read: one from a newer release, or a damaged one."""

    status = 503


class SystemNotInstalled(Refusal):
    """The campaign is kept, but its game is not installed on this server. It plays on once that is installed again."""

    status = 503

    @classmethod
    def of(cls, system: str) -> Self:
        return cls(f"The game {system!r} is not installed on this server. The campaign is kept until it is.")
