"""What may follow a die: rerolls, explosions, bounds, keeps, success tests and marks."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from dropleaf.dice import errors
from dropleaf.dice.errors import DiceError

_POINT = r"(?:[<>]=?|[=≥≤])?[0-9]+"
# Within each group the longest name comes first.
_MODIFIER = re.compile(
    rf"""(rr|ro|r|!!|!p|!|xo|x|e)({_POINT})?
       | (min|mi|max|ma)([0-9]+)
       | (kh|kl|k|dh|dl|d)([0-9]*)
       | (cs|cf|f)({_POINT})
       | (sa|sd|s)
       | ()((?=[<>=≥≤]){_POINT})""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_ALIASES = {"rr": "r", "x": "!", "e": "!", "mi": "min", "ma": "max", "k": "kh", "d": "dl", "s": "sa"}


@dataclass(frozen=True, slots=True)
class ComparePoint:
    """The values from `low` to `high`, both included. An open end is infinite."""

    low: float
    high: float

    @classmethod
    def read(cls, text: str) -> "ComparePoint":
        number = int(text.lstrip("<>=≥≤"))
        return cls(float("-inf") if text[0] in "<≤" else number, float("inf") if text[0] in ">≥" else number)

    def __contains__(self, value: int) -> bool:
        return self.low <= value <= self.high


def _covers(points: Iterable[ComparePoint], low: int, high: int) -> bool:
    unmatched: float = low
    for point in sorted(points, key=lambda point: point.low):
        if point.low <= unmatched <= point.high:
            unmatched = point.high + 1
    return unmatched > high


@dataclass(slots=True)
class Modifiers:
    """The modifiers of one term. A compare point of None is the default face, which depends on the die."""

    reroll_kind: str | None = None
    rerolls: list[ComparePoint | None] = field(default_factory=list)
    explosion_kind: str | None = None
    explosion: ComparePoint | None = None
    minimum: int | None = None
    maximum: int | None = None
    keeps: list[tuple[str, int]] = field(default_factory=list)
    success: ComparePoint | None = None
    failure: ComparePoint | None = None
    criticals: list[ComparePoint] = field(default_factory=list)
    fumbles: list[ComparePoint] = field(default_factory=list)
    sort: str | None = None
    clash: bool = False

    @classmethod
    def read(cls, text: str, position: int) -> tuple["Modifiers", int]:
        """The modifiers that start at `position`, and where they end."""
        modifiers = cls()
        while match := _MODIFIER.match(text, position):
            name, *rest = (group for group in match.groups() if group is not None)
            modifiers._add(_ALIASES.get(name.lower(), name.lower()), "".join(rest))
            position = match.end()
        modifiers.clash |= modifiers.failure is not None and modifiers.success is None
        return modifiers, position

    def _add(self, name: str, argument: str) -> None:
        point = ComparePoint.read(argument) if argument else None
        if name in ("r", "ro"):
            self.clash |= self.reroll_kind not in (None, name)
            self.reroll_kind = name
            self.rerolls.append(point)
        elif name in ("!", "!!", "!p", "xo"):
            self.clash |= self.explosion_kind is not None
            self.explosion_kind, self.explosion = name, point
        elif name == "min":
            self.clash |= self.minimum is not None
            self.minimum = int(argument)
        elif name == "max":
            self.clash |= self.maximum is not None
            self.maximum = int(argument)
        elif name in ("kh", "kl", "dh", "dl"):
            self.keeps.append((name, int(argument or 1)))
        elif name in ("sa", "sd"):
            self.sort = name
        elif name == "f":
            self.clash |= self.failure is not None
            self.failure = point
        elif name == "" or (name == "cs" and argument.startswith((">=", "<=", "≥", "≤"))):
            self.clash |= self.success is not None
            self.success = point
        else:
            (self.criticals if name == "cs" else self.fumbles).append(ComparePoint.read(argument))

    def check(self, low: int, high: int) -> None:
        """Refuse rerolls and explosions that make no sense on a die with these faces."""
        if self.reroll_kind == "r" and _covers((point or ComparePoint(low, low) for point in self.rerolls), low, high):
            raise DiceError(errors.NEVER_STOPS)
        if self.explosion_kind:
            point = self.explosion or ComparePoint(high, high)
            if point.high < low or point.low > high:
                raise DiceError(errors.NEVER_EXPLODES)
            if self.explosion_kind != "xo" and _covers([point], low, high):
                raise DiceError(errors.NEVER_STOPS)

    def is_rerolled(self, face: int, lowest: int) -> bool:
        return any(face in point if point else face == lowest for point in self.rerolls)

    def explodes(self, face: int, highest: int) -> bool:
        return self.explosion_kind is not None and (face in self.explosion if self.explosion else face == highest)

    def bounded(self, value: int) -> int:
        if self.minimum is not None:
            value = max(value, self.minimum)
        return value if self.maximum is None else min(value, self.maximum)

    def kept_ranks(self, count: int) -> range:
        """Which of `count` dice are kept, ranked from the lowest."""
        start, stop = 0, count
        for name, number in self.keeps:
            number = min(number, stop - start)
            if name == "kh":
                start = stop - number
            elif name == "kl":
                stop = start + number
            elif name == "dl":
                start += number
            else:
                stop -= number
        return range(start, stop)

    def worth(self, value: int) -> int:
        """What a kept die adds to its term."""
        if self.success is None:
            return value
        return (value in self.success) - (self.failure is not None and value in self.failure)
