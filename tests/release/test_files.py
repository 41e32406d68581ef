"""The copies are the release's, and what it froze has not been edited."""

import hashlib
import re
import shutil
import subprocess

from tests.release.files import COMMIT, PACKED, SHA256, released_files, released_text
from tests.support.server import ROOT


def git(*arguments):
    return subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True)


def test_the_copies_match_their_checksum_and_any_history_that_the_checkout_has():
    assert hashlib.sha256(PACKED.read_bytes()).hexdigest() == SHA256
    if shutil.which("git") and git("cat-file", "-e", COMMIT).returncode == 0:
        assert [path for path, kept in released_files().items() if git("show", f"{COMMIT}:{path}").stdout != kept] == []
        assert git("diff", "--name-only", COMMIT, "--", "tests/formats/1").stdout == b""


def test_the_sample_game_is_the_one_in_the_releases_guide():
    files = re.compile(r"```python\n(# \S+\n.*?)```", re.DOTALL)
    kept = files.findall((ROOT / "tests/release/sample-game.md").read_text("utf-8"))
    assert kept == files.findall(released_text("docs/adding-a-game.md")) != []


def test_the_releases_migration_is_unchanged():
    path = "migrations/tablelog_migrations/versions/0001_log.py"
    assert (ROOT / path).read_text("utf-8") == released_text(path)
