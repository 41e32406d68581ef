"""Writes a shell script that repeats a failing request on any server.

The request's campaign and tokens are gone when the run ends. So the script imports the campaign's log as it was just
before, makes tokens of the same kinds, and sends the request with those.
"""

import json
import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from shlex import quote

from requests import PreparedRequest

from tablelog_service.fuzz.client import Json
from tablelog_service.fuzz.tables import Table
from tablelog_service.fuzz.tokens import Token

SCRIPT = "reproduce.sh"
ARCHIVE = "campaign.jsonl"
LONGEST_INLINE_BODY = 1_000
_ADDED_BY_CLIENTS = ("accept-encoding", "connection", "content-length", "user-agent", "x-schemathesis-testcaseid")
_PREAMBLE = """set -eu
URL=${1:?"Give a server's URL, and its API key in TABLELOG_API_KEY if it has one."}
KEY=${TABLELOG_API_KEY:-none}
cd "$(dirname "$0")"
"""
_IMPORT = f"""# The campaign as it was just before.
import() {{ curl -sS --fail "$URL/v1/archives" -H "Authorization: Bearer $KEY" --data-binary @{ARCHIVE}; }}
made=$(import)
ID=$(printf %s "$made" | jq -r .id)
OWNER=$(printf %s "$made" | jq -r .owner_token)
CAMPAIGN=$URL/v1/$(printf %s "$made" | jq -r .system)/campaigns/$ID
seat() {{ printf %s "$made" | jq -r --arg seat "$1" '.seats[] | select(.id == $seat) | .token'; }}
send() {{
  curl -sS --fail -X "$2" "$CAMPAIGN$3" -H "Authorization: Bearer $1" -H 'Content-Type: application/json' -d "${{4:-}}"
}}
"""


@dataclass(frozen=True)
class Snapshot:
    """A campaign as a request found it."""

    table: Table
    version: int | None = None
    """None for the newest."""
    closed: bool = False
    archive: bytes | None = None
    """Only if it cannot be fetched afterwards."""

    @classmethod
    def before(cls, table: Table, operation: str, method: str) -> "Snapshot":
        if method.upper() == "GET" or table.erased:
            return cls(copy(table))
        listing = table.expect("GET", "/listing").json()
        table.version = listing["version"]
        archive = table.request("GET", "/archive").content if operation == "delete_campaign" else None
        return cls(copy(table), table.version, listing["closed"], archive)


@dataclass(frozen=True)
class Reproduction:
    requests: list[str]
    """The script's last lines, as curl commands."""
    script: Path

    def described(self) -> list[str]:
        return [*self.requests, f"To repeat it: sh {quote(str(self.script))} URL"]


class ScriptWriter:
    def __init__(self, url: str, variables: dict[str, str]) -> None:
        """`variables` has shell expressions for values that will differ, such as `$KEY` for the API key."""
        self._url = url
        self._variables = dict(variables)
        self._files: dict[str, bytes] = {}
        self._setup: list[str] = []

    def restore(self, snapshot: Snapshot, archive: bytes, sent: Sequence[PreparedRequest], strangers: set[str]) -> None:
        """`strangers` are the tokens of other campaigns."""
        table, text = snapshot.table, " ".join(f"{each.url} {each.headers} {each.body!r}" for each in sent)
        self._files[ARCHIVE] = archive
        self._variables[table.id] = "$ID"
        self._setup += [_IMPORT, *(self._send(step.seat, step.method, step.path, step.body) for step in table.steps)]
        for invitation in table.invitations:
            if invitation is table.invitations[-1] or invitation["code"] in text or invitation["id"] in text:
                self._make(
                    f"invitation{len(self._setup)}",
                    "/invitations",
                    {"role": invitation["role"]},
                    invitation,
                    "id",
                    "code",
                )
        endings = []
        for token in (*table.tokens, *table.ended):
            if token.text in text or (token.share and (token in table.tokens or token.share["id"] in text)):
                ending = self._make_token(token, has_ended := token in table.ended)
                endings += [ending] if has_ended else []
        self._setup += endings
        for stranger in strangers:
            if stranger in text and stranger not in self._variables:
                self._setup.append("STRANGER=$(import | jq -r .owner_token)")
                self._variables[stranger] = "$STRANGER"
        if snapshot.closed:
            self._setup.append(self._send(None, "POST", "/close"))

    def _send(self, seat: str | None, method: str, path: str, body: Json | None = None, quiet: bool = True) -> str:
        token = f'"$(seat {quote(seat)})"' if seat else '"$OWNER"'
        line = f"send {token} {method} {self._word(path)} {quote(json.dumps(body)) if body else ''}".rstrip()
        return line + (" >/dev/null" if quiet else "")

    def _make(self, name: str, path: str, body: Json, original: Json, *fields: str) -> None:
        self._setup.append(f"{name}=$({self._send(None, 'POST', path, body, quiet=False)})")
        for field in fields:
            variable = f"{name}_{field}".upper()
            self._setup.append(f'{variable}=$(printf %s "${name}" | jq -r .{field})')
            self._variables[original[field]] = f"${variable}"

    def _make_token(self, token: Token, has_ended: bool) -> str:
        """Gives the line that would end it."""
        if share := token.share:
            body = {field: share[field] for field in ("perspective", "until", "whispers")}
            self._make(f"share{len(self._setup)}", "/shares", body, share, "id", "token")
            return self._send(None, "DELETE", f"/shares/{share['id']}")
        if has_ended and token.seat:  # Its own seat may have been removed, and an import gives that no token.
            name, body = f"gone{len(self._setup)}", {"name": "Gone", "role": token.role}
            self._make(name, "/seats", body, {"token": token.text, "id": name}, "token", "id")
            return self._send(None, "POST", f"/seats/{name}/tokens")
        path = f"/seats/{token.seat}/tokens" if token.seat else "/owner/tokens"
        if token.read_only:
            self._make(f"reader{len(self._setup)}", path, {"read_only": True}, {"token": token.text}, "token")
        else:
            self._variables[token.text] = f"$(seat {token.seat})" if token.seat else "$OWNER"
        return self._send(None, "POST", path, {"read_only": token.read_only})

    def _word(self, text: str) -> str:
        """One quoted word of the shell, with the variables in place."""
        known = "|".join(map(re.escape, sorted(self._variables, key=len, reverse=True)))
        parts = re.split(f"({known})", text) if known else [text]
        quoted = (f'"{self._variables[part]}"' if part in self._variables else quote(part) for part in parts if part)
        return "".join(quoted) or "''"

    def _curl(self, request: PreparedRequest) -> Iterator[str]:
        url = self._word(str(request.url).removeprefix(self._url))
        yield f'curl -sSig --path-as-is -m 10 -X {request.method} "$URL"{url}'
        for name, value in request.headers.items():
            if name.lower() not in _ADDED_BY_CLIENTS and value != "*/*":
                sent = value if isinstance(value, bytes) else value.encode("latin-1")
                text = sent.decode(errors="surrogateescape")
                yield "-H " + self._word(f"{name}: {text}" if text.strip() else f"{name};")
        body = request.body.encode() if isinstance(request.body, str) else request.body
        if isinstance(body, bytes):
            if len(body) <= LONGEST_INLINE_BODY and body.isascii() and body.decode().isprintable():
                yield f"--data-raw {self._word(body.decode())}"
            else:
                name = f"body-{len(self._files)}"
                self._files[name] = body
                yield f"--data-binary @{name}"

    def write(self, parent: Path, system: str, headline: str, sent: Sequence[PreparedRequest]) -> Reproduction:
        """Into a new folder, so that an earlier run's stay."""
        commands = [" ".join(self._curl(request)) for request in sent]
        lines = ["#!/bin/sh", f"# {' '.join(headline.split())}", _PREAMBLE, *self._setup, ""]
        lines += [f"{command}\necho" for command in commands]
        self._files[SCRIPT] = "\n".join([*lines, ""]).encode(errors="surrogateescape")
        folder = next(each for number in count(1) if not (each := parent / f"{system}-{number}").exists())
        folder.mkdir(parents=True)
        for name, content in self._files.items():
            (folder / name).write_bytes(content)
        return Reproduction(commands, folder / SCRIPT)
