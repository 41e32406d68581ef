"""Writes a story out piece by piece, so that a long one is never held whole. Players' text stays text."""

import html
import re
from collections.abc import Iterator

import msgspec

from tablelog_domain.kernel.events import Heading
from tablelog_domain.kernel.prose import printable
from tablelog_domain.projections.chronicle import Chronicle, Story

STYLE = (
    ":root{color-scheme:light dark}"
    "body{font:1.1rem/1.6 Georgia,serif;max-width:42rem;margin:2rem auto;padding:0 1rem}"
    "p{white-space:pre-wrap;overflow-wrap:anywhere}del{opacity:.6}"
)
# Inline marks anywhere; what would start a link, an entity or an emoji; and what would start a block.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~$]|[&:@](?=\S)|(?<=www)\.|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _markdown(text: str, between_lines: str) -> str:
    lines = filter(None, (line.strip() for line in printable(text).splitlines()))
    return between_lines.join(_NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", line)) for line in lines)


def as_markdown(title: Chronicle, story: Story) -> Iterator[str]:
    yield f"# {_markdown(title.name, ' ')}\n"
    for part in story:
        if isinstance(part, Heading):
            yield f"\n{'##' if part.level == 'session' else '###'} {_markdown(part.title, ' ')}\n"
        else:
            text = _markdown(part.text, "\\\n")
            text = text if part.public else f"*{text}*"
            yield f"\n~~{text}~~\n" if part.undone else f"\n{text}\n"


def as_html(title: Chronicle, story: Story) -> Iterator[str]:
    name = html.escape(printable(title.name))
    yield '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
    yield f"<title>{name}</title>\n<style>{STYLE}</style>\n<h1>{name}</h1>\n"
    for part in story:
        if isinstance(part, Heading):
            tag = "h2" if part.level == "session" else "h3"
            yield f"<{tag}>{html.escape(printable(part.title))}</{tag}>\n"
        else:
            text = html.escape(printable(part.text))
            text = text if part.public else f"<em>{text}</em>"
            yield f"<p><del>{text}</del></p>\n" if part.undone else f"<p>{text}</p>\n"
    yield "</html>\n"


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def as_json(title: Chronicle, story: Story) -> Iterator[str]:
    """`title` is the chronicle with no sessions. Depth 1 is inside a session, and 2 inside a scene."""
    yield _json(title).removesuffix("]}")
    depth, comma = 0, ""
    for part in story:
        wanted = 2 if not isinstance(part, Heading) else 0 if part.level == "session" else 1
        while depth > wanted:
            yield "]}"
            depth, comma = depth - 1, ","
        while depth < wanted:
            yield f'{comma}{{"title":null,"{("scenes", "passages")[depth]}":['
            depth, comma = depth + 1, ""
        if isinstance(part, Heading):
            yield f'{comma}{{"title":{_json(part.title)},"{("scenes", "passages")[depth]}":['
            depth, comma = depth + 1, ""
        else:
            yield comma + _json(part)
            comma = ","
    yield "]}" * (depth + 1)
