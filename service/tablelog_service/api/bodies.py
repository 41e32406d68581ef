"""Decodes a JSON body strictly, and says what is wrong with one that does not fit."""

import codecs
import difflib
import gzip
import io
import re
import zlib
from functools import cache
from itertools import islice
from typing import Any, get_args

import msgspec
from msgspec import inspect as types

from tablelog_domain.kernel.common import PortableSheet
from tablelog_domain.kernel.refusals import Fault
from tablelog_service.api.faults import REQUIRED, alternatives, place_of, slips
from tablelog_service.problems import InvalidRequest, NotJson, TooLarge

MAX_FAULTS = 50
_WHERE = re.compile(r"(.*?)(?: - at `\$([^`]*)`)?", re.DOTALL)
_FIELD = re.compile(r"Object (missing required|contains unknown) field `(.*)`", re.DOTALL)
_SAMPLE_TIME = "such as 2030-01-31T18:00:00Z or 2030-01-31T19:00:00+01:00"
_WORDS = {
    "`str` matching regex '[^ \\\\t\\\\r\\\\n]'": "text that is not blank",
    "`str`": "text",
    "`int`": "a whole number",
    "`int | null`": "a whole number or null",
    "`datetime | null`": "a time or null",
    "`datetime` with a timezone component": f"a time with its zone, {_SAMPLE_TIME}",
    "Invalid RFC3339 encoded datetime": f"Expected a date, a time with seconds, and a zone, {_SAMPLE_TIME}",
    "`float`": "a fraction",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "Invalid enum value": "There is no such choice as",
    "of length >=": "whose length is at least",
    "of length <=": "whose length is at most",
    ">=": "of at least",
    "<=": "of at most",
}


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind)


def _number(written: str) -> int | float:
    """JSON Schema counts 1.0 as an integer, and some clients cannot write any other."""
    number = float(written)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


_decode_any = msgspec.json.Decoder(float_hook=_number).decode


def decompress(body: bytes, limit: int) -> bytes:
    try:
        plain = gzip.GzipFile(fileobj=io.BytesIO(body)).read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise NotJson("The body is not gzip, as its Content-Encoding says, or it is cut short.") from None
    if len(plain) > limit:
        raise TooLarge(f"This body may be {limit // 1024} KiB at most, uncompressed.")
    return plain


def decode(body: bytes, kind: Any) -> Any:
    try:
        return _decoder(kind).decode(body)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        value = _any_json(body.removeprefix(codecs.BOM_UTF8))
    _drop_unset_fields(value, _type_info(kind))
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise _invalid(_fault(str(error), value, kind), value, kind) from None


def _invalid(first: Fault, value: Any, kind: Any) -> InvalidRequest:
    """msgspec stops at its first fault. A person's slips are all listed, and a program's mistake keeps its pointer."""
    found = list(islice(slips(value, _type_info(kind)), MAX_FAULTS))
    if any(each.pointer == first.pointer for each in found):
        return InvalidRequest(f"{place_of(found[0].pointer)}: {found[0].detail}", found)
    return InvalidRequest(f"{first.pointer or 'The body'}: {first.detail}", [first, *found[: MAX_FAULTS - 1]])


_type_info = cache(types.type_info)


def _drop_unset_fields(value: Any, kind: types.Type) -> None:
    """Generated clients send null for an optional field that was not set. Where null has no meaning, it is dropped."""
    for option in alternatives(kind):
        if isinstance(value, list) and isinstance(option, types.CollectionType):
            for item in value:
                _drop_unset_fields(item, option.item_type)
        elif isinstance(value, dict) and isinstance(option, types.DictType):
            for item in value.values():
                _drop_unset_fields(item, option.value_type)
        elif isinstance(value, dict) and isinstance(option, types.StructType):
            if option.tag_field and value.get(option.tag_field, option.tag) != option.tag:
                continue
            if PortableSheet in getattr(option.cls, "__mro__", ()):
                _require_own_sheet(value, option)
            for field in option.fields:
                if value.get(field.encode_name) is not None:
                    _drop_unset_fields(value[field.encode_name], field.type)
                elif not field.required and types.NoneType() not in alternatives(field.type):
                    value.pop(field.encode_name, None)


def _require_own_sheet(sheet: dict[str, Any], kind: types.StructType) -> None:
    """Another game's or release's sheet breaks the schema in many places. This names the cause, and not the first."""
    allowed = {field.name: field.type.values for field in kind.fields if isinstance(field.type, types.LiteralType)}
    (system,), newest = allowed["system"], len(allowed["version"])
    its_system, its_version = sheet.get("system"), sheet.get("version")
    if not isinstance(its_system, str):
        fault = Fault("/sheet/system", "This is not a portable sheet, which names its `system`.")
    elif its_system != system:
        fault = Fault("/sheet/system", f"This sheet is for {its_system[:100]}, and this campaign plays {system}.")
    elif type(its_version) is int and its_version > newest:
        detail = f"This sheet is from a later release of Tablelog. This server reads up to version {newest}."
        fault = Fault("/sheet/version", detail)
    else:
        return
    raise InvalidRequest(fault.detail, [fault])


def _any_json(body: bytes) -> Any:
    if not body.strip():
        raise NotJson("The body is empty. Send a JSON object.")
    try:
        return _decode_any(body)
    except RecursionError:
        raise NotJson("The body is nested too deeply.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        cause = str(error).removeprefix("JSON is malformed: ").rstrip(".")
        raise NotJson(f"The body is not JSON: {cause}.") from None


def _fault(message: str, value: Any, kind: Any) -> Fault:
    where = _WHERE.fullmatch(message)
    assert where is not None
    cause, pointer = where[1], re.sub(r"\[(\d+)\]|\.", lambda step: f"/{step[1] or ''}", where[2] or "")
    if field := _FIELD.fullmatch(cause):
        name = field[2][:100].replace("~", "~0").replace("/", "~1")
        return Fault(f"{pointer}/{name}", REQUIRED if "missing" in field[1] else "There is no such field.")
    if pointer == "/type" and cause.startswith("Invalid value"):
        known = [command.__struct_config__.tag for command in get_args(kind)]
        near = difflib.get_close_matches(value["type"][:100].lower(), known, n=1)
        return Fault(pointer, "There is no such command." + "".join(f" Did you mean {name}?" for name in near))
    for technical, plain in _WORDS.items():
        cause = cause.replace(technical, plain)
    return Fault(pointer, f"{cause[:300].replace('`', '')}.")
