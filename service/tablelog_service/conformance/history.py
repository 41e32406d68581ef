"""Each question about history gets the answer of a plain fold of what the viewer was shown, and tells no more.

Every viewer's questions go through one cache, with checkpoints a few entries apart, before and after each rewind.
"""

import json
import unicodedata
from collections import Counter, defaultdict
from functools import cache
from random import Random

import jsonpatch
import msgspec
import pytest

from tablelog_domain.kernel.engine.filtering import show_entry, show_view
from tablelog_domain.kernel.events import Heading
from tablelog_domain.kernel.refusals import UnknownCharacter
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_domain.kernel.values import type_of
from tablelog_domain.projections.chronicle import Storyteller
from tablelog_domain.projections.filters import EventFilter
from tablelog_domain.projections.sessions import Sessions
from tablelog_service.history import queries
from tablelog_service.history.checkpoints import CheckpointCache
from tablelog_service.history.runner import Runner
from tablelog_service.json_patch import diff
from tests.conformance.test_secrecy import Share

SPACING = 16
REWINDS = 2


class Reader:
    """One viewer at one version, with the entries as `GET B/entries` would give them."""

    def __init__(self, game, viewer, version, checkpoints):
        self.runner = Runner(game.ruleset, "", game.table, game.states[version - 1], viewer, checkpoints, SPACING)
        self.entries = [show_entry(entry, viewer, self.runner.now) for entry in game.table.log[:version]]
        self.events = [(entry, event) for entry in self.entries for event in entry.events]
        self.headings = [(e, event.data.heading()) for e, event in self.events if event.data.heading() and not e.undone]
        self.starts = [entry.version for entry, heading in self.headings if heading.level == "session"]

    def session_of(self, entry):
        return sum(start <= entry.version for start in self.starts)


def rewinds(game):
    return [entry.version for entry in game.table.log if entry.kind == "rewind"]


def seats_in(game, version=-1):
    return game.states[version].table.seats


@cache
def readers_of(game):
    versions = sorted({*(v - back for v in rewinds(game)[:REWINDS] for back in (1, 0)), len(game.states)})
    player = next(seat for seat in seats_in(game, 0).values() if seat.role == "player")
    checkpoints = CheckpointCache()
    # The last is a question about the past, once the checkpoints have reached the present.
    return [
        Reader(game, viewer, version, checkpoints)
        for viewer in (OWNER, viewer_of(player))
        for version in (*versions, len(game.states) // 2)
    ]


@pytest.fixture
def game(games):
    """The longest in which play was rewound."""
    return max(games, key=lambda game: (min(REWINDS, len(rewinds(game))), len(game.states)))


@pytest.fixture
def readers(game):
    return readers_of(game)


def plain(text):
    letters = unicodedata.normalize("NFKD", text).casefold().replace("’", "'").replace("“", '"').replace("”", '"')
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def filters_for(reader, random, count):
    """Each has some conditions that one of the reader's events meets, and perhaps one from another event."""
    for _ in range(count):
        (entry, event), (_, other) = random.choices(reader.events, k=2)
        words = [word for word in event.text.split() if word.isalpha()] or ["the"]
        conditions = {
            "types": (type_of(event.data), type_of(other.data)),
            "seat": entry.seat,
            "character": random.choice(event.about + other.about or (None,)),
            "session": reader.session_of(entry) or None,
            "search": f"{random.choice(words).upper()} {random.choice(words)[1:]}",
        }
        yield EventFilter(**dict(random.sample(sorted(conditions.items()), random.choice((1, 1, 2, 3)))))


def meets(reader, wanted, entry, event):
    return (
        type_of(event.data) in (wanted.types or [type_of(event.data)])
        and wanted.seat in (None, entry.seat)
        and wanted.character in (None, *event.about)
        and all(word in plain(event.text) for word in plain(wanted.search).split())
        and (wanted.session is None or wanted.session == reader.session_of(entry))
    )


def every_page(runner, wanted, limit):
    after, pages = 0, []
    while after < runner.now.version:
        pages.append(queries.page(runner, wanted, after, None, limit))
        after = pages[-1][1]
    return pages


def test_filters_find_the_entries_and_rows_that_a_scan_does(readers):
    random = Random(1)
    for reader in readers:
        for wanted in filters_for(reader, random, 5):
            found = [(entry, event) for entry, event in reader.events if meets(reader, wanted, entry, event)]
            entries = list({entry.version: entry for entry, _ in found}.values())
            assert [entry for page, _ in every_page(reader.runner, wanted, 40) for entry in page] == entries, wanted
            before = random.randint(1, len(reader.entries) + 1)
            earlier = [entry for entry in entries if entry.version < before]
            assert queries.page(reader.runner, wanted, 0, before, 3)[0] == earlier[-3:], wanted
            assert [(row.version, row.data) for row in queries.flat_events(reader.runner, wanted)] == [
                (entry.version, event.data) for entry, event in found
            ]


def test_sessions_and_scenes_follow_the_headings_in_force(readers):
    for reader in readers:
        expected, places, end = [], {}, len(reader.entries)
        for index, (entry, heading) in enumerate(reader.headings):
            later = [e.version for e, h in reader.headings[index + 1 :] if h.level in ("session", heading.level)]
            span = {
                "title": heading.title,
                "first": entry.version,
                "last": max(entry.version, min([*later, end + 1]) - 1),
            }
            if heading.level == "session":
                expected.append(span | {"number": len(expected) + 1, "started_at": entry.time, "scenes": []})
                places[entry.version] = len(expected), None
            elif expected:
                expected[-1]["scenes"].append(span)
                places[entry.version] = len(expected), heading.title
        assert msgspec.json.encode(reader.runner.run(Sessions()).sessions, order="sorted") == msgspec.json.encode(
            expected, order="sorted"
        )
        rows, place = [], (None, None)
        for entry, event in reader.events:
            place = places.get(entry.version, place)
            start = entry.version, entry.time, *place, entry.seat, type_of(event.data)
            rows.append((*start, event.about, event.public, entry.undone, event.text, event.data))
        assert list(map(msgspec.structs.astuple, queries.flat_events(reader.runner, EventFilter()))) == rows


def test_the_sessions_chronicles_add_up_to_the_whole(readers):
    for reader in readers[-2:]:
        for teller in (Storyteller(), Storyteller(with_undone=True)):
            parts = [[]]
            for part in queries.story(reader.runner, teller):
                parts += [[]] if isinstance(part, Heading) and part.level == "session" else []
                parts[-1].append(part)
            assert len(parts) == len(reader.starts) + 1
            assert [list(queries.story(reader.runner, teller, n)) for n in range(1, len(parts))] == parts[1:]


def test_a_characters_chronicle_holds_its_sentences_and_no_others(readers):
    for reader in readers[-2:]:
        for character in sorted({each for _, event in reader.events for each in event.about})[:3]:
            story = queries.story(reader.runner, Storyteller(character=character))
            assert " ".join(part.text for part in story if not isinstance(part, Heading)) == " ".join(
                event.text
                for entry, event in reader.events
                if character in event.about and not entry.undone and not event.data.is_bookkeeping()
            )


def test_statistics_count_the_draws_that_were_shown(readers):
    for reader in readers:
        gm = next(seat.id for seat in reader.runner.now.table.seats.values() if seat.role == "gm")
        for session in (None, *range(1, len(reader.starts) + 1)[-2:]):
            counts = Counter()
            for entry, event in reader.events:
                for sample in event.data.samples() if session in (None, reader.session_of(entry)) else ():
                    counts[sample.seat or gm, sample.distribution.name, sample.outcome] += 1
                    counts[sample.seat or gm, sample.distribution.name, None] += entry.undone
            answered = Counter()
            for seat in queries.stats(reader.runner, session).seats:
                for tally in seat.tallies:
                    answered.update({(seat.seat, tally.name, each.outcome): each.count for each in tally.outcomes})
                    answered[seat.seat, tally.name, None] += tally.undone
            assert answered == counts


def test_a_series_is_each_change_that_the_views_in_force_show(ruleset, game, readers):
    @cache
    def values(viewer, version):
        view = ruleset.view(game.states[version - 1].branch.game, viewer)
        return {(track.id, who): value for track in ruleset.tracks for who, value in track.read(view).items()}

    for reader in readers:
        lines = defaultdict(list)
        for entry in reader.entries:
            if entry.version == 1 or (entry.kind in ("game", "clock") and not entry.undone):
                for key, value in values(reader.runner.viewer, entry.version).items():
                    if not lines[key] or lines[key][-1][2] != value:
                        lines[key].append((entry.version, entry.time, value))
        series = queries.series(reader.runner).series
        assert {(s.track, s.character): list(map(msgspec.structs.astuple, s.points)) for s in series} == lines


def test_every_track_of_the_game_is_read_from_some_view(ruleset, games):
    views = [ruleset.view(state.branch.game, OWNER) for game in games for state in game.sample(5)]
    assert [track.id for track in ruleset.tracks if not any(map(track.read, views))] == []


def test_a_patch_leads_from_one_view_to_the_other(ruleset, game):
    random, last = Random(2), len(game.states)
    pairs = [(v - 1, v) for v in (*rewinds(game), *random.choices(range(2, last + 1), k=15))]
    for versions in (*pairs, (1, last), (last, 1), *[random.sample(range(1, last + 1), 2) for _ in range(5)]):
        viewer = random.choice([OWNER, *map(viewer_of, seats_in(game, 0).values())])
        old, new = (show_view(ruleset, "", game.states[version - 1], viewer) for version in versions)
        before, patch, after = json.loads(msgspec.json.encode((old, diff(old, new), new)))
        assert jsonpatch.apply_patch(before, patch) == after, versions


def test_about_is_every_character_in_the_events_data_and_nothing_from_outside_it(games):
    for game in games:
        events = [event for entry in game.table.log for event in show_entry(entry, OWNER, game.states[-1]).events]
        characters = {each for event in events if event.data.named() for each in event.about}
        for event in events:
            strings = set(msgspec.json.encode(event.data).decode().split('"'))
            assert strings & characters <= set(event.about) <= strings, event


class _SharedLog(Share):
    def entries_at(self, versions):
        return [self.log[version - 1] for version in versions]


def test_no_answer_differs_if_the_log_never_held_what_the_seat_was_not_shown(ruleset, game, readers):
    """The questions are about all that the owner knows: hidden characters, types and words included."""

    def answers(runner, wanted):
        try:
            story = queries.story(runner, Storyteller(character=wanted.character), wanted.session)
            rows, series = queries.flat_events(runner, wanted), queries.series(runner, wanted.character)
            return every_page(runner, wanted, 7), list(rows), list(story), series, queries.stats(runner, wanted.session)
        except UnknownCharacter as unknown:
            return unknown.detail

    owner = next(reader for reader in readers if len(reader.entries) == len(game.states))
    seats = {seat.role: seat.id for seat in reversed(seats_in(game).values())}
    for role in seats.keys() & {"player", "spectator"}:
        share = _SharedLog(game, seats[role])
        whole, part = (
            Runner(ruleset, "", log, state, share.viewer)
            for log, state in ((game.table, game.states[-1]), (share, share.states[-1]))
        )
        assert whole.run(Sessions()) == part.run(Sessions())
        shown = {each for entry in whole.shown(1, len(game.states)) for event in entry.events for each in event.about}
        for hidden in sorted({each for _, event in owner.events for each in event.about} - shown):
            refusal = answers(whole, EventFilter(character=hidden))
            assert refusal == answers(whole, EventFilter(character="c0-0")).replace("c0-0", hidden)
        for wanted in filters_for(owner, Random(role), 5):
            assert answers(whole, wanted) == answers(part, wanted), wanted
