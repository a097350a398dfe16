"""Dice that a person throws by hand. The command is refused with what it wants, and sent again with the faces."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress

from dropleaf.dice import DiceError, DiceSource, Roll, roll
from dropleaf.engine.errors import Refusal

REAL_DICE = "real_dice"
_ROLL_FOR_ME = 0


class Replay:
    """The server's own dice in such a command. They show the same faces each time it is sent."""

    def __init__(self, source: DiceSource, drawn: list[int]) -> None:
        self._source = source
        self._drawn = drawn
        self._next = 0

    def face(self, low: int, high: int) -> int:
        if self._next == len(self._drawn) or not low <= self._drawn[self._next] <= high:
            self._drawn[self._next :] = [self._source.face(low, high)]
        self._next += 1
        return self._drawn[self._next - 1]


class TypedDice:
    def __init__(self, faces: list[int], server: DiceSource) -> None:
        self._faces = deque(faces)
        self._server = server
        self._wanted: list[int] = []
        self._typed = self._left_to_server = False

    def roll(self, expression: str, attributes: Mapping[str, int | str] | None, label: str) -> Roll:
        self._typed = self._left_to_server = False
        try:
            result = roll(expression, self, attributes)
        finally:
            if self._wanted:
                details = {"roll": f"{label}: {expression}", "sides": self._wanted[:100]}
                raise Refusal(f"Roll {expression} and type in the faces.", code="dice_wanted", details=details)
        result.typed = self._typed or None
        return result

    def face(self, low: int, high: int) -> int:
        with suppress(IndexError):
            if not self._left_to_server and self._faces[0] == _ROLL_FOR_ME:
                self._faces.popleft()
                self._left_to_server = True
        if self._left_to_server or low != 1:
            return self._server.face(low, high)
        if not self._faces:
            self._wanted.append(high)
            return (high + 1) // 2  # Carries on, to learn which other dice this roll needs.
        if not low <= (face := self._faces.popleft()) <= high:
            raise DiceError(f"A d{high} cannot show {face}.")
        self._typed = True
        return face
