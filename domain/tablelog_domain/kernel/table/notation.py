"""Reads dice as people type them: `2d6+1`, `4dF`, `{d8!,d6!}kh1`, `4d6dl1`, `6d6>=4`, `/roll d% # the door`."""

import unicodedata
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args
from lark.exceptions import VisitError
from msgspec.structs import replace

from tablelog_domain.kernel.odds import FATE_FACES, MAX_SIDES
from tablelog_domain.kernel.refusals import Fault, Refusal
from tablelog_domain.kernel.table.dice import (
    Comparison,
    Dice,
    Expression,
    Group,
    Labelled,
    Number,
    Product,
    Quotient,
    Sum,
)
from tablelog_domain.kernel.values import Value

MAX_DICE = 100
MAX_MODIFIER = 1_000_000
MAX_TOTAL = 10**12
_HINT = "Write them like 2d6+1, 4dF or d8!, with any label after a #."

_GRAMMAR = r"""
roll: _COMMAND? sum [COMMENT]
sum: [SIGN] product (SIGN product)*
?product: labelled | product _TIMES labelled | product _OVER NUMBER -> quotient
?labelled: atom | atom LABEL
?atom: dice | NUMBER -> number | "(" sum ")"
    | "{" sums "}" [keep] -> group
    | EXTREME "(" sums ")" -> extreme
sums: sum ("," sum)*
dice: [NUMBER] "d" (NUMBER | SPECIAL_SIDES) (reroll | explode | keep | success)*
reroll: REROLL (comparison | NUMBER)
explode: EXPLODE [comparison]
keep: KEEP [NUMBER]
success: "cs"? comparison
comparison: OPERATOR NUMBER

_COMMAND: /^\s*\/?(roll|r)\b/
SIGN: /\+\s*-|[+-]/
_TIMES: /[*x×]/
_OVER: /[\/÷]/
EXTREME: "max" | "min"
SPECIAL_SIDES: "f" | "%"
REROLL: /r[or]?/
EXPLODE: /!!?/
// A bare d drops dice only with no space before it: in "2d6 d8" a plus is missing.
KEEP: /k[hl]?|d[hl]|(?<!\s)d(?=[0-9])/
OPERATOR: /[<>]=?|[=≤≥]/
NUMBER: /[0-9]+/
LABEL: /\[[^\]]*\]/
COMMENT: /#.*/s
%ignore /\s+/
"""
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))


class BadDice(Refusal):
    """The dice are not written in a notation that the server reads, or are too many."""


class Roll(Value):
    expression: Expression
    label: str


@lru_cache(maxsize=16)  # Every list of actions checks the same example.
def parse(notation: str) -> Roll:
    source = _Source(notation)
    try:
        roll: Roll = _Builder(source).transform(_parser().parse(source.text))
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise _refusal(f"“{notation.strip()}” is not complete. {_HINT}") from None
        start = source.origins[error.pos_in_stream or 0]
        raise _refusal(
            f"Cannot read “{notation[start:].strip()}”, from character {start + 1}, as dice. {_HINT}"
        ) from None
    except VisitError as error:
        raise error.orig_exc from None
    return roll


def _refusal(detail: str) -> BadDice:
    return BadDice(detail, [Fault("/dice", detail)])


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="roll", parser="lalr", propagate_positions=True)


class _Source:
    """What was typed, in plain lower case, with the place that each character came from."""

    def __init__(self, typed: str) -> None:
        self._typed = typed
        pieces = [self._plain(character) for character in typed]
        self.text = "".join(pieces)
        self.origins = [index for index, piece in enumerate(pieces) for _ in piece]

    @staticmethod
    def _plain(character: str) -> str:
        invisible = unicodedata.category(character) == "Cf"
        return "" if invisible else unicodedata.normalize("NFKC", character).translate(_DASHES).lower()

    def typed(self, place: Any) -> str:
        """A token or a rule's match, as it was typed."""
        return self._typed[self.origins[place.start_pos] : self.origins[place.end_pos - 1] + 1]

    def refusal(self, place: Any, cause: str) -> BadDice:
        return _refusal(f"{cause}: “{self.typed(place)}”, at character {self.origins[place.start_pos] + 1}.")


class _Keep(Value):
    word: str
    count: int


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """Turns the parse tree into an `Expression`, and refuses what is well formed but cannot be rolled."""

    def __init__(self, source: _Source) -> None:
        super().__init__()
        self._source = source

    def roll(self, expression: Expression, comment: Token | None) -> Roll:
        if not expression.dice_count:
            raise _refusal(f"There is no die to roll. {_HINT}")
        if expression.dice_count > MAX_DICE:
            raise _refusal(f"One roll has at most {MAX_DICE} dice.")
        if expression.bound > MAX_TOTAL:
            raise _refusal(f"A roll's total is at most {MAX_TOTAL:,} either way.")
        return Roll(expression, self._source.typed(comment)[1:].strip() if comment else "")

    @v_args(meta=True)
    def sum(self, place: Any, children: list[Any]) -> Expression:
        """Plain numbers become one modifier, at the end."""
        terms = [
            (-1 if "-" in (sign or "") else 1, part) for sign, part in zip(children[::2], children[1::2], strict=True)
        ]
        modifier = sum(sign * part.value for sign, part in terms if isinstance(part, Number))
        if abs(modifier) > MAX_MODIFIER:
            raise self._source.refusal(place, f"A modifier is at most {MAX_MODIFIER:,} either way")
        terms = [(sign, part) for sign, part in terms if not isinstance(part, Number)]
        if modifier or not terms:
            terms.append((-1 if modifier < 0 else 1, Number(abs(modifier))))
        signs, parts = zip(*terms, strict=True)
        return parts[0] if signs == (1,) else Sum(parts, signs)

    def sums(self, *parts: Expression) -> tuple[Expression, ...]:
        return parts

    def product(self, left: Expression, right: Expression) -> Expression:
        return Product((left, right))

    def quotient(self, dividend: Expression, divisor: Token) -> Expression:
        if not int(divisor):
            raise self._source.refusal(divisor, "Cannot divide by 0")
        return Quotient((dividend,), int(divisor))

    def labelled(self, part: Expression, label: Token) -> Expression:
        return Labelled((part,), self._source.typed(label)[1:-1].strip())

    def number(self, digits: Token) -> Expression:
        return Number(int(digits))

    def extreme(self, word: Token, parts: tuple[Expression, ...]) -> Expression:
        return Group(parts, 1 if word == "max" else -1)

    @v_args(meta=True)
    def group(self, place: Any, children: list[Any]) -> Expression:
        parts, keep = children
        return Group(parts, self._keeping(place, keep[1], len(parts), "rolls") if keep else 0)

    @v_args(meta=True)
    def dice(self, place: Any, children: list[Any]) -> Expression:
        count, size, *modifiers = children
        dice = Dice(int(count or 1), None if size == "f" else 100 if size == "%" else int(size))
        if not dice.count:
            raise self._source.refusal(place, "Roll at least one die of each size")
        if dice.sides is not None and not 2 <= dice.sides <= MAX_SIDES:
            raise self._source.refusal(place, f"A die has from 2 to {MAX_SIDES:,} sides")
        given = dict(modifiers)
        if len(given) < len(modifiers):
            raise self._source.refusal(place, "Dice are rerolled, exploded, kept and counted once each at most")
        if "explode" in given:
            if dice.sides is None:
                raise self._source.refusal(place, "Fate dice do not explode")
            dice = replace(dice, explode=given["explode"] or Comparison("=", dice.sides))
        if "reroll" in given:
            dice = replace(dice, reroll=given["reroll"][0], reroll_once=given["reroll"][1])
        if "keep" in given:
            dice = replace(dice, keep=self._keeping(place, given["keep"], dice.count, "dice"))
        self._require_an_end(place, dice)
        return replace(dice, success=given.get("success"))

    def _require_an_end(self, place: Any, dice: Dice) -> None:
        faces = range(1, dice.sides + 1) if dice.sides else FATE_FACES
        for again in (dice.explode, None if dice.reroll_once else dice.reroll):
            if again and sum(map(again.matches, faces)) * 10 > len(faces) * 9:
                raise self._source.refusal(place, "At most nine faces in ten can be rolled again")

    def _keeping(self, place: Any, keep: _Keep, among: int, things: str) -> int:
        dropping = keep.word[0] == "d"
        kept = among - keep.count if dropping else keep.count
        if not 1 <= kept <= among:
            raise self._source.refusal(
                place, f"Cannot {'drop' if dropping else 'keep'} {keep.count} of {among} {things}"
            )
        return -kept if keep.word in ("kl", "dh") else kept

    def reroll(self, word: Token, faces: Comparison | Token) -> tuple[str, object]:
        return "reroll", (faces if isinstance(faces, Comparison) else Comparison("=", int(faces)), word == "ro")

    def explode(self, _: Token, faces: Comparison | None) -> tuple[str, object]:
        return "explode", faces

    def keep(self, word: Token, count: Token | None) -> tuple[str, object]:
        return "keep", _Keep(str(word), int(count or 1))

    def success(self, faces: Comparison) -> tuple[str, object]:
        return "success", faces

    def comparison(self, operator: Token, digits: Token) -> Comparison:
        number = int(digits)
        if operator == "=":
            return Comparison("=", number)
        if operator in (">", ">=", "≥"):
            return Comparison(">=", number + (operator == ">"))
        if operator == "<" and not number:
            raise self._source.refusal(digits, "Compare with 1 or more")
        return Comparison("<=", number - (operator == "<"))
