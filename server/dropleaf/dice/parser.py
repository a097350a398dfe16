"""Text to tree, by recursive descent: a space changes the meaning of `x`, `d` and letters, which suits no lexer."""

import re
from fractions import Fraction
from functools import lru_cache

from dropleaf.dice import errors
from dropleaf.dice.errors import DiceError
from dropleaf.dice.modifiers import Modifiers
from dropleaf.dice.syntax import Attribute, Dice, Expression, Labelled, Node, Number, Operation

# One character for one, so that positions hold in the text as typed.
_PLAIN = str.maketrans("\u2212\u2013\u2014\u00d7\u00f7\t\r\n\u00a0\u2007\u202f", "---*/      ")


def _token(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.ASCII)


_SPACES = _token(" *")
_SIGN = _token(" *([-+])")
_TIMES = _token(r" *([*/])| +(x)(?= *\d)")
_LABEL = _token(r" *\[([^\[\]]*)\]")
_DIGITS = _token(r"\d+")
_DECIMAL = _token(r"\d+\.\d+")
_D_BEFORE_DIGITS = _token(r" *d *(?=\d)")
_D = _token(r"d(?=[\d%f(]|\[\[|@\{)")
_NAMED_SIDES = _token("[%f]")
_FUNCTION = _token(r"(floor|ceil|round|abs|min|max) *\(")
_COMMA = _token(" *,")
_OPEN = _token(r"\(|\[\[")
_CLOSE = {"(": _token(r" *\)"), "[[": _token(r" *\]\]")}
_BRACED_NAME = _token(r"@\{([^{}]+)\}")
_BARE_NAME = re.compile(r"@(\w+(?:\.\w+)*)")
_NOT_A_COMMENT = frozenset({"kh", "kl", "dh", "dl", "adv", "dis", "x", "d", "df", "d%"})


@lru_cache(maxsize=1024)
def parse(text: str, depth: int = 0) -> Expression:
    """Read an expression with no command, which stands inside `depth` brackets."""
    return _Parser(text.strip(), depth).expression()


class _Parser:
    def __init__(self, text: str, depth: int) -> None:
        self._typed = text
        self._text = text.translate(_PLAIN)
        self._depth = depth
        self._at = 0
        self._last_token = 0
        self._attributes: list[str] = []

    def expression(self) -> Expression:
        if not self._text or self._text[0] in "#\\":
            raise DiceError(errors.NOTHING_TO_ROLL)
        root = self._sum()
        return Expression(self._typed[: self._at], root, tuple(dict.fromkeys(self._attributes)), self._comment())

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        match = token.match(self._text, self._at)
        if match and match[0]:
            self._last_token, self._at = self._at, match.end()
        return match

    def _as_typed(self, match: re.Match[str]) -> str:
        return self._typed[match.start(1) : match.end(1)]

    def _unreadable(self, unfinished: int) -> DiceError:
        """Quote the rest or, where the text just stops, the piece that it leaves unfinished."""
        return errors.unreadable(self._typed[self._at :] or self._typed[unfinished:])

    def _comment(self) -> str | None:
        rest = self._typed[self._at :].lstrip()
        if not rest:
            return None
        if rest[0] in "#\\":
            return rest[1:].strip()
        word = rest.split()[0].lower()
        looks_like_dice = word in _NOT_A_COMMENT or any(letter.isdigit() for letter in word)
        if self._text[self._at] != " " or not rest[0].isalpha() or looks_like_dice:
            raise errors.unreadable(rest)
        return rest

    def _sum(self) -> Node:
        terms = [self._product()]
        while sign := self._take(_SIGN):
            term = self._product()
            terms.append(Operation("negate", (term,)) if sign[1] == "-" else term)
        return Operation("+", tuple(terms)) if len(terms) > 1 else terms[0]

    def _product(self) -> Node:
        factors = [self._signed()]
        while operator := self._take(_TIMES):
            factor = self._signed()
            factors.append(Operation("invert", (factor,)) if operator[1] == "/" else factor)
        return Operation("*", tuple(factors)) if len(factors) > 1 else factors[0]

    def _signed(self) -> Node:
        negative = False
        while sign := self._take(_SIGN):
            negative ^= sign[1] == "-"
        self._take(_SPACES)
        start = self._at
        node = self._atom()
        inner_end = self._at
        labels = []
        while label := self._take(_LABEL):
            labels.append(self._as_typed(label).strip())
        if labels:
            node = Labelled(node, ", ".join(filter(None, labels)), start, inner_end, self._at)
        return Operation("negate", (node,)) if negative else node

    def _atom(self) -> Node:
        start = self._at
        if function := self._take(_FUNCTION):
            name = function[1].lower()
            arguments = self._enclosed("(", start, commas=True)
            if (len(arguments) > 1) != (name in ("min", "max")):
                raise errors.unreadable(self._typed[start:])
            return Operation(name, arguments)
        if decimal := self._take(_DECIMAL):
            return Number(Fraction(decimal[0]))
        if attribute := self._attribute(_BARE_NAME):
            return attribute
        plain_count = self._digits()
        count = plain_count or self._computed()
        if (count is plain_count and self._take(_D_BEFORE_DIGITS)) or self._take(_D):
            return self._dice(count or Number(1), start, computed=count is not plain_count)
        if count is None:
            raise self._unreadable(self._last_token)
        return count

    def _dice(self, count: Node, start: int, computed: bool) -> Dice:
        sides: Node | None
        if named := self._take(_NAMED_SIDES):
            sides = Number(100) if named[0] == "%" else None
        elif (sides := self._digits()) is None:
            computed = True
            if (sides := self._computed()) is None:
                raise self._unreadable(start)
        modifiers_start = self._at
        modifiers, self._at = Modifiers.read(self._text, self._at)
        return Dice(count, sides, modifiers, computed, start, modifiers_start, self._at)

    def _digits(self) -> Number | None:
        digits = self._take(_DIGITS)
        return Number(int(digits[0])) if digits else None

    def _computed(self) -> Node | None:
        if bracket := self._take(_OPEN):
            return self._enclosed(bracket[0], bracket.start(), commas=False)[0]
        return self._attribute(_BRACED_NAME)

    def _attribute(self, token: re.Pattern[str]) -> Attribute | None:
        match = self._take(token)
        if match is None:
            return None
        self._attributes.append(self._as_typed(match))
        return Attribute(self._attributes[-1], match.start(), match.end())

    def _enclosed(self, opener: str, start: int, commas: bool) -> tuple[Node, ...]:
        self._depth += 1
        if self._depth > errors.MAX_DEPTH:
            raise DiceError(errors.TOO_DEEP)
        sums = [self._sum()]
        while commas and self._take(_COMMA):
            sums.append(self._sum())
        if not self._take(_CLOSE[opener]):
            raise self._unreadable(start)
        self._depth -= 1
        return tuple(sums)
