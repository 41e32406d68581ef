"""The newest entries of chat, whispers and narration, so that `retract` can be offered without reading the log."""

from collections.abc import Iterable, Iterator

from tablelog_domain.kernel.values import Value, minus, put

KEPT = 5
_EVERYONE = ""


class RecentWords(Value):
    """Kept by listener and author, so that a whisper never pushes out words that someone else heard."""

    versions: dict[str, dict[str, tuple[int, ...]]] = {}

    def adding(self, version: int, author: str, listeners: Iterable[str] | None = None) -> "RecentWords":
        """With no listeners named, everyone heard."""
        versions = self.versions.copy()
        for listener in listeners or (_EVERYONE,):
            heard = versions.get(listener, {})
            versions[listener] = put(heard, author, (*heard.get(author, ()), version)[-KEPT:])
        return RecentWords(versions)

    def without(self, version: int) -> "RecentWords":
        return RecentWords(
            {
                listener: {author: minus(versions, version) for author, versions in heard.items()}
                for listener, heard in self.versions.items()
            }
        )

    def heard_by(self, seat: str) -> Iterator[tuple[int, str, bool]]:
        """Each entry's version and author, and whether it is a whisper."""
        for listener in (_EVERYONE, seat):
            for author, versions in self.versions.get(listener, {}).items():
                for version in versions:
                    yield version, author, listener == seat
