"""The first release, taken from git and run with the libraries that are installed here."""

import subprocess
import sys
from contextlib import AbstractAsyncContextManager
from pathlib import Path

import msgspec

from benchmarks import servers
from benchmarks.figures import BenchmarkError
from benchmarks.recording import Recording
from tests.support.server import ROOT, environment

COMMIT = "dc68d7d"
# Runs in the release's folder, so this is the release's own `benchmarks` package.
_RECORD = """
import sys, pathlib, msgspec
from benchmarks.recording import recorded
system, games, moves, cache = sys.argv[1:]
played = [recorded(system, str(seed), int(moves), pathlib.Path(cache)) for seed in range(int(games))]
sys.stdout.buffer.write(msgspec.msgpack.encode(played))
"""


class NoHistory(BenchmarkError):
    """The release's commit is not at hand, as in a shallow clone or a source archive."""


def python_path(source: Path) -> str:
    return ":".join(str(source / folder) for folder in ("domain", "service", "migrations"))


class Release:
    def __init__(self, folder: Path, repository: Path = ROOT) -> None:
        """Unpacks the release's source into a new folder."""
        try:
            archive = subprocess.run(["git", "archive", COMMIT], cwd=repository, capture_output=True, check=True)
        except (FileNotFoundError, subprocess.CalledProcessError):
            raise NoHistory(
                f"The first release is taken from commit {COMMIT}, which git cannot find in {repository}. "
                "Use a full clone, or run `git fetch --unshallow`."
            ) from None
        folder.mkdir()
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        self.folder = folder

    def server(self, url: str) -> AbstractAsyncContextManager[servers.Server]:
        return servers.tablelog(url, PYTHONPATH=python_path(self.folder))

    def games(self, system: str, count: int, moves: int, cache: Path) -> list[Recording]:
        """Games that the release's bots play. Today's might send commands and fields that it does not know."""
        cache.mkdir(mode=0o700, exist_ok=True)
        command = [sys.executable, "-c", _RECORD, system, str(count), str(moves), str(cache / COMMIT)]
        variables = environment(PYTHONPATH=python_path(self.folder))
        played = subprocess.run(command, cwd=self.folder, env=variables, stdout=subprocess.PIPE)
        if played.returncode:
            raise BenchmarkError(f"The release could not record its games of {system}.")
        return msgspec.msgpack.decode(played.stdout, type=list[Recording])
