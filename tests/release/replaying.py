"""Folds a recorded game with today's code, and decides its commands again."""

import importlib
from copy import copy
from functools import cache

import msgspec
from msgspec.structs import replace

from tablelog_domain.kernel.engine import filtering, submitting
from tablelog_domain.kernel.engine.folding import Replay
from tablelog_domain.kernel.engine.vocabulary import vocabulary_of
from tablelog_domain.kernel.refusals import Refusal
from tablelog_domain.kernel.seats import OWNER, viewer_of
from tablelog_domain.kernel.table.context import EntryInputs
from tablelog_domain.kernel.table.lifecycle import Close, Fork, Import
from tablelog_domain.kernel.table.seating import AddSeat, RemoveSeat, RenameSeat, ReplaceToken
from tablelog_domain.kernel.values import type_of
from tablelog_domain.systems import SYSTEMS
from tests.release import recordings
from tests.release.shapes import ReleasedFields

# These have routes of their own, so they are not among the commands that a seat can post.
ROUTED_COMMANDS = {type_of(kind): kind for kind in (AddSeat, RenameSeat, RemoveSeat, ReplaceToken, Close, Fork, Import)}


def without_additions(old, new):
    """`new`, without the fields that `old` lacks, at any depth."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: without_additions(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [without_additions(*pair) for pair in zip(old, new, strict=True)]
    return new


def as_text(value):
    return msgspec.json.encode(value, order="sorted").decode()


class StoredGame:
    """A recorded game's log, and the state that today's code folds from it at each version."""

    def __init__(self, system, recorded):
        self.ruleset = SYSTEMS[system]
        self.recorded = recorded
        self._event_types = set(recordings.load(system).event_types)
        self._fields = ReleasedFields(recordings.load(system).view_shape)
        self._vocabulary = vocabulary_of(self.ruleset)
        self.log, self.states = [], []
        replay = Replay(self.ruleset, self)
        for version, kept in enumerate(recorded.entries, 1):
            try:
                self.log.append(self._vocabulary.read_entry(kept.text))
                self.states.append(replay.take(self.log[-1]))
            except Exception as crash:
                crash.add_note(f"{self.where(version)}\nstored: {kept.text}")
                raise

    def entries(self, after, upto):
        return self.log[after:upto]

    def checkpoint(self, upto):
        return self.states[upto - 1] if upto else None

    def stored(self, version):
        """An entry as the release stored it, as plain JSON values."""
        return msgspec.json.decode(self.recorded.entries[version - 1].text)

    def where(self, version):
        entry = self.stored(version)
        sender = entry["seat"] or ("the clock" if entry["kind"] == "clock" else "the owner")
        place = f"{self.ruleset.id}, game {self.recorded.name}, version {version}"
        return f"{place}: {sender} sent {as_text(entry['command'])}"

    def command(self, version):
        """The command of an entry after the first, or None for the clock's."""
        body = self.stored(version)["command"]
        return body and msgspec.convert(body, ROUTED_COMMANDS.get(body["type"], self._vocabulary.command_type))

    def view_difference(self, state):
        """How the views of a state differ from those recorded for its version, or None."""
        wrong = []
        for key, digest in self.recorded.entries[state.version - 1].views.items():
            viewer = OWNER if key == recordings.OWNER else viewer_of(state.table.seats[key])
            view = filtering.show_view(self.ruleset, self.recorded.name, state, viewer)
            try:
                if self._fields.digest(view) != digest or view.hash != state.hash:
                    wrong.append(key)
            except msgspec.ValidationError as error:
                return f"the view of {key} has lost the release's shape: {error}"
        if not wrong:
            return None
        events = "".join(f"\n  {as_text(event)}" for event in self.stored(state.version)["events"])
        return f"the views of {', '.join(wrong)} are not the release's after these events:{events}"

    def decision_difference(self, version):
        """How today's decision of an entry differs from the release's, or None."""
        entry = self.log[version - 1]
        if version > 1:
            due = submitting.due(self.ruleset, self.states[version - 2])
            if (due is not None and due <= entry.time) != (entry.kind == "clock"):
                return f"the release wrote a {entry.kind} entry at {entry.time}, but today the clock is due at {due}"
        try:
            written = self._decide(entry)
        except Refusal as refusal:
            return f"refused today as {refusal.code}: {refusal.detail}"
        if difference := self.entry_difference(self.stored(version), msgspec.json.decode(written.text)):
            return difference
        # Views are most of the cost, and the test of folding has compared those of the stored state already.
        stored = self.states[version - 1]
        if written.entry.events == entry.events and replace(written.campaign, hash=stored.hash) == stored:
            return None
        if difference := self.view_difference(written.campaign):
            today = "".join(f"\n  {as_text(event)}" for event in written.entry.events)
            return f"{difference}\nwhich today are:{today}"
        return None

    def differences_when_played_on(self, corrections):
        """By version, when each command is decided after today's own entries, as on a server of today.

        That shows what follows from an added field or event. After a difference or a corrected rule, play goes on from
        the release's log.
        """
        today, differences = copy(self), {}
        today.log, today.states = list(self.log), list(self.states)
        for version, entry in enumerate(self.log, 1):
            if not self.corrections_at(version, corrections):
                try:
                    written = today._decide(entry)
                    difference = self.entry_difference(self.stored(version), msgspec.json.decode(written.text))
                except Refusal as refusal:
                    difference = f"refused today as {refusal.code}: {refusal.detail}"
                if not difference:
                    today.log[version - 1], today.states[version - 1] = written.entry, written.campaign
                    continue
                differences[version] = difference
            today.log, today.states = list(self.log), list(self.states)
        return differences

    def corrections_at(self, version, corrections):
        """Those that apply to an entry."""
        if version == 1:
            return set()
        moment = self.states[version - 2], self.command(version), self.log[version - 1]
        return {applies for applies in corrections if applies(*moment)}

    def _decide(self, entry):
        kept = self.recorded.entries[entry.version - 1]
        inputs = EntryInputs(entry.time, kept.seed, entry.salt, kept.entropy)
        if entry.version == 1:
            request = msgspec.convert(self.recorded.request, self._vocabulary.creation_type)
            return submitting.create(self.ruleset, request, inputs)
        before = self.states[entry.version - 2]
        if entry.kind == "clock":
            return submitting.tick(self.ruleset, before, inputs)
        return submitting.submit(self.ruleset, before, entry.seat, self.command(entry.version), inputs, self)

    def entry_difference(self, old, new):
        events = [event for event in new["events"] if event["data"]["type"] in self._event_types]
        for index in range(max(len(old["events"]), len(events))):
            then, now = (each[index] if index < len(each) else None for each in (old["events"], events))
            if as_text(then) != as_text(without_additions(then, now)):
                return f"event {index + 1} differs\n  release: {as_text(then)}\n  today:   {as_text(now)}"
        for field in ("draws", "kind", "parent", "seat", "time"):
            if old[field] != new[field]:
                return f"`{field}` differs\n  release: {old[field]}\n  today:   {new[field]}"
        return None


@cache
def stored_games(system):
    return [StoredGame(system, game) for game in recordings.load(system).games]


@cache
def corrections_of(system):
    return importlib.import_module(f"tests.release.corrections.{system.replace('-', '_')}").CORRECTIONS


def located(game, version, find, *arguments):
    """What `find` reports, or raises, with the place in the game."""
    try:
        difference = find(*arguments)
    except Exception as crash:
        crash.add_note(game.where(version))
        raise
    return difference and f"{game.where(version)}\n{difference}"


def folding_failures(games):
    """The first wrong version of each game: those after it mostly follow from it."""
    failures = []
    for game in games:
        differences = (located(game, state.version, game.view_difference, state) for state in game.states)
        if first := next(filter(None, differences), None):
            failures.append(first)
    return failures


def deciding_failures(games, corrections, on_excused=lambda difference: None):
    failures, used = [], set()
    for game in games:
        for entry in game.log:
            if difference := located(game, entry.version, game.decision_difference, entry.version):
                if excusing := game.corrections_at(entry.version, corrections):
                    used |= excusing
                    on_excused(difference)
                else:
                    failures.append(difference)
    for correction in corrections:
        if correction not in used:
            failures.append(f"the correction {correction.__name__} excuses nothing")
        if not correction.__doc__:
            failures.append(f"the correction {correction.__name__} gives no reason")
    return failures
