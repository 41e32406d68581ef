"""Each question about history gets the answer of a plain fold of what the viewer was shown, and tells no more.

Every viewer's questions go through one cache, with checkpoints a few entries apart, before and after each rewind.
"""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random
from typing import Any

import jsonpatch
import msgspec

from tablelog_domain.kernel.engine.filtering import ShownEntry, ShownEvent, show_entry, show_view
from tablelog_domain.kernel.events import Heading
from tablelog_domain.kernel.refusals import UnknownCharacter
from tablelog_domain.kernel.seats import OWNER, Viewer, viewer_of
from tablelog_domain.kernel.values import type_of
from tablelog_domain.projections.chronicle import Storyteller
from tablelog_domain.projections.filters import EventFilter
from tablelog_domain.projections.sessions import Sessions
from tablelog_domain.testing.assertions import assert_none, assert_same
from tablelog_domain.testing.playthroughs import Playthrough, Subject
from tablelog_domain.testing.shares import shares_of
from tablelog_service.history import queries
from tablelog_service.history.checkpoints import CheckpointCache
from tablelog_service.history.runner import Runner
from tablelog_service.json_patch import diff

SPACING = 16
REWINDS = 2


class _Reader:
    """One viewer at one version, with the entries as `GET …/entries` would give them."""

    def __init__(self, game: Playthrough, viewer: Viewer, version: int, checkpoints: CheckpointCache) -> None:
        self.runner = Runner(game.ruleset, "", game.table, game.states[version - 1], viewer, checkpoints, SPACING)
        self.at = game.at(self.runner.now, viewer.seat)
        self.entries = [show_entry(entry, viewer, self.runner.now) for entry in game.table.log[:version]]
        self.events = [(entry, event) for entry in self.entries for event in entry.events]
        self.headings = [(e, heading) for e, event in self.events if (heading := event.data.heading()) and not e.undone]
        self.starts = [entry.version for entry, heading in self.headings if heading.level == "session"]

    def session_of(self, entry: ShownEntry) -> int:
        return sum(start <= entry.version for start in self.starts)

    def meets(self, wanted: EventFilter, entry: ShownEntry, event: ShownEvent) -> bool:
        return (
            type_of(event.data) in (wanted.types or [type_of(event.data)])
            and wanted.seat in (None, entry.seat)
            and wanted.character in (None, *event.about)
            and all(word in _plain(event.text) for word in _plain(wanted.search).split())
            and (wanted.session is None or wanted.session == self.session_of(entry))
        )


def _rewinds(game: Playthrough) -> list[int]:
    return [entry.version for entry in game.table.log if entry.kind == "rewind"]


def _game_of(subject: Subject) -> Playthrough:
    """The longest in which play was rewound."""
    return max(subject.games, key=lambda game: (min(REWINDS, len(_rewinds(game))), len(game.states)))


@cache
def _readers_of(subject: Subject) -> list[_Reader]:
    game, checkpoints = _game_of(subject), CheckpointCache()
    versions = sorted({*(v - back for v in _rewinds(game)[:REWINDS] for back in (1, 0)), len(game.states)})
    player = next(seat for seat in game.states[0].table.seats.values() if seat.role == "player")
    # The last is a question about the past, once the checkpoints have reached the present.
    return [
        _Reader(game, viewer, version, checkpoints)
        for viewer in (OWNER, viewer_of(player))
        for version in (*versions, len(game.states) // 2)
    ]


@lru_cache(maxsize=10_000)
def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().replace("’", "'").replace("“", '"').replace("”", '"')
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _filters_for(reader: _Reader, random: Random, count: int) -> Iterator[EventFilter]:
    """Each has some conditions that one of the reader's events meets, and perhaps one from another event."""
    for _ in range(count):
        (entry, event), (_, other) = random.choices(reader.events, k=2)
        words = [word for word in event.text.split() if word.isalpha()] or ["the"]
        conditions: dict[str, Any] = {
            "types": (type_of(event.data), type_of(other.data)),
            "seat": entry.seat,
            "character": random.choice(event.about + other.about or (None,)),
            "session": reader.session_of(entry) or None,
            "search": f"{random.choice(words).upper()} {random.choice(words)[1:]}",
        }
        yield EventFilter(**dict(random.sample(sorted(conditions.items()), random.choice((1, 1, 2, 3)))))


def _every_page(runner: Runner, wanted: EventFilter, limit: int) -> list[tuple[list[ShownEntry], int]]:
    after, pages = 0, []
    while after < runner.now.version:
        pages.append(queries.page(runner, wanted, after, None, limit))
        after = pages[-1][1]
    return pages


def check_filters(subject: Subject) -> None:
    """Filters find the entries and rows that a scan does."""
    random = Random(1)
    for reader in _readers_of(subject):
        for wanted in _filters_for(reader, random, 5):
            runner, what = reader.runner, f"{reader.at}, {wanted} differs from a scan"
            found = [(entry, event) for entry, event in reader.events if reader.meets(wanted, entry, event)]
            entries = list({entry.version: entry for entry, _ in found}.values())
            assert_same([entry for page, _ in _every_page(runner, wanted, 40) for entry in page], entries, what)
            before = random.randint(1, len(reader.entries) + 1)
            earlier = [entry for entry in entries if entry.version < before]
            assert_same(queries.page(runner, wanted, 0, before, 3)[0], earlier[-3:], what)
            rows = [(row.version, row.data) for row in queries.flat_events(runner, wanted)]
            assert_same(rows, [(entry.version, event.data) for entry, event in found], what)


def check_sessions(subject: Subject) -> None:
    """Sessions and scenes follow the headings in force."""
    for reader in _readers_of(subject):
        expected: list[dict[str, Any]] = []
        places: dict[int, tuple[int | None, str | None]] = {}
        for index, (entry, heading) in enumerate(reader.headings):
            later = [e.version for e, h in reader.headings[index + 1 :] if h.level in ("session", heading.level)]
            last = max(entry.version, min([*later, len(reader.entries) + 1]) - 1)
            span = {"title": heading.title, "first": entry.version, "last": last}
            if heading.level == "session":
                expected.append({**span, "number": len(expected) + 1, "started_at": entry.time, "scenes": []})
                places[entry.version] = len(expected), None
            elif expected:
                expected[-1]["scenes"].append(span)
                places[entry.version] = len(expected), heading.title
        sessions, due = json.loads(msgspec.json.encode((reader.runner.run(Sessions()).sessions, expected)))
        assert_same(sessions, due, f"{reader.at}, the sessions")
        rows, place = [], places.get(0, (None, None))
        for entry, event in reader.events:
            place = places.get(entry.version, place)
            start = entry.version, entry.time, *place, entry.seat, type_of(event.data)
            rows.append((*start, event.about, event.public, entry.undone, event.text, event.data))
        flat = list(map(msgspec.structs.astuple, queries.flat_events(reader.runner, EventFilter())))
        assert_same(flat, rows, f"{reader.at}, the rows of events")


def check_chronicles(subject: Subject) -> None:
    """The sessions' chronicles add up to the whole."""
    for reader in _readers_of(subject)[-2:]:
        for teller in (Storyteller(), Storyteller(with_undone=True)):
            parts: list[list[object]] = [[]]
            for part in queries.story(reader.runner, teller):
                parts += [[]] if isinstance(part, Heading) and part.level == "session" else []
                parts[-1].append(part)
            told = [list(queries.story(reader.runner, teller, index + 1)) for index in range(len(reader.starts))]
            assert_same(told, parts[1:], f"{reader.at}, the sessions' chronicles")


def check_characters(subject: Subject) -> None:
    """A character's chronicle holds its sentences and no others."""
    for reader in _readers_of(subject)[-2:]:
        for character in sorted({each for _, event in reader.events for each in event.about})[:3]:
            story = queries.story(reader.runner, Storyteller(character=character))
            told = " ".join(part.text for part in story if not isinstance(part, Heading))
            due = " ".join(
                event.text
                for entry, event in reader.events
                if character in event.about and not entry.undone and not event.data.is_bookkeeping()
            )
            assert_same(told, due, f"{reader.at}, the chronicle of {character}")


def check_statistics(subject: Subject) -> None:
    """Statistics count the draws that were shown."""
    for reader in _readers_of(subject):
        gm = next(seat.id for seat in reader.runner.now.table.seats.values() if seat.role == "gm")
        for session in (None, *range(1, len(reader.starts) + 1)[-2:]):
            counts, answered = Counter[object](), Counter[object]()
            for entry, event in reader.events:
                for sample in event.data.samples() if session in (None, reader.session_of(entry)) else ():
                    counts[sample.seat or gm, sample.distribution.name, sample.outcome] += 1
                    counts[sample.seat or gm, sample.distribution.name, None] += entry.undone
            for seat in queries.stats(reader.runner, session).seats:
                for tally in seat.tallies:
                    answered.update({(seat.seat, tally.name, each.outcome): each.count for each in tally.outcomes})
                    answered[seat.seat, tally.name, None] += tally.undone
            assert_none((answered - counts) + (counts - answered), f"{reader.at}, the statistics miscount")


def check_series(subject: Subject) -> None:
    """A series is each change that the views in force show."""
    ruleset, game = subject.ruleset, _game_of(subject)

    @cache
    def values(viewer: Viewer, version: int) -> dict[str, int]:
        view = ruleset.view(game.states[version - 1].branch.game, viewer)
        return {f"{track.id} {who}": value for track in ruleset.tracks for who, value in track.read(view).items()}

    for reader in _readers_of(subject):
        lines = defaultdict[str, list[tuple[object, ...]]](list)
        for entry in reader.entries:
            if entry.version == 1 or (entry.kind in ("game", "clock") and not entry.undone):
                for key, value in values(reader.runner.viewer, entry.version).items():
                    if not lines[key] or lines[key][-1][2] != value:
                        lines[key].append((entry.version, entry.time, value))
        series = queries.series(reader.runner).series
        found = {f"{each.track} {each.character}": list(map(msgspec.structs.astuple, each.points)) for each in series}
        assert_same(found, dict(lines), f"{reader.at}, the series")


def check_tracks(subject: Subject) -> None:
    """Every track of the game is read from some view."""
    ruleset = subject.ruleset
    views = [ruleset.view(state.branch.game, OWNER) for game in subject.games for state in game.sample(5)]
    assert_none((track.id for track in ruleset.tracks if not any(map(track.read, views))), "Never has a value")


def check_patches(subject: Subject) -> None:
    """The changes between two versions lead from the one view to the other."""
    game, random = _game_of(subject), Random(2)
    last = len(game.states)
    pairs = [(v - 1, v) for v in (*_rewinds(game), *random.choices(range(2, last + 1), k=15))]
    for first, second in (*pairs, (1, last), (last, 1), *[random.sample(range(1, last + 1), 2) for _ in range(5)]):
        viewer = random.choice([OWNER, *map(viewer_of, game.states[0].table.seats.values())])
        old, new = (show_view(game.ruleset, "", game.states[version - 1], viewer) for version in (first, second))
        before, changes, after = json.loads(msgspec.json.encode((old, diff(old, new), new)))
        what = f"{game.at(game.states[second - 1], viewer.seat)}, the changes since {first} give another view"
        assert_same(jsonpatch.apply_patch(before, changes), after, what)


def check_about(subject: Subject) -> None:
    """An event is about every character in its data, and nothing from outside it."""
    for game in subject.games:
        events = [event for entry in game.table.log for event in show_entry(entry, OWNER, game.states[-1]).events]
        characters = {each for event in events if event.data.named() for each in event.about}
        for event in events:
            strings = set(msgspec.json.encode(event.data).decode().split('"'))
            assert strings & characters <= set(event.about) <= strings, (
                f"{event.data} is said to be about {event.about}"
            )


def _answers(runner: Runner, wanted: EventFilter) -> object:
    try:
        story = queries.story(runner, Storyteller(character=wanted.character), wanted.session)
        rows, series = queries.flat_events(runner, wanted), queries.series(runner, wanted.character)
        return _every_page(runner, wanted, 7), list(rows), list(story), series, queries.stats(runner, wanted.session)
    except UnknownCharacter as unknown:
        return unknown.detail


def check_secrecy(subject: Subject) -> None:
    """No answer about history would differ if the log had never held what the seat was not shown.

    The questions are about all that the owner knows: hidden characters, types and words included.
    """
    game = _game_of(subject)
    owner = next(reader for reader in _readers_of(subject) if len(reader.entries) == len(game.states))
    seats = {seat.role: seat.id for seat in reversed(list(game.states[-1].table.seats.values())) if seat.role != "gm"}
    for role, seat in seats.items():
        share, what = shares_of(game)[seat], f"{game.at(game.states[-1], seat)}, a secret shows in"
        whole = Runner(game.ruleset, "", game.table, game.states[-1], share.viewer)
        part = Runner(game.ruleset, "", share, share.states[-1], share.viewer)
        assert_same(whole.run(Sessions()), part.run(Sessions()), f"{what} the sessions")
        shown = {each for entry in whole.shown(1, len(game.states)) for event in entry.events for each in event.about}
        for hidden in sorted({each for _, event in owner.events for each in event.about} - shown):
            unknown = str(_answers(whole, EventFilter(character="c0-0"))).replace("c0-0", hidden)
            assert_same(_answers(whole, EventFilter(character=hidden)), unknown, f"{what} a question about {hidden}")
        for wanted in _filters_for(owner, Random(role), 5):
            assert_same(_answers(whole, wanted), _answers(part, wanted), f"{what} the answers to {wanted}")
