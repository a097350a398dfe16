"""Where faces come from: the operating system, a seed or a script."""

import random
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from dropleaf.dice.errors import DiceError


class DiceSource(Protocol):
    def face(self, low: int, high: int) -> int:
        """One face from `low` to `high`, both included."""
        ...


class SystemDice:
    """Fair dice that nobody can predict."""

    def __init__(self) -> None:
        self._random = random.SystemRandom()

    def face(self, low: int, high: int) -> int:
        return self._random.randint(low, high)


class SeededDice:
    """Fair dice that repeat for the same seed."""

    def __init__(self, seed: int | str | bytes) -> None:
        self._random = random.Random(seed)

    def face(self, low: int, high: int) -> int:
        return self._random.randint(low, high)


class ScriptedDice:
    """The given faces in order, and after them the faces of `then`."""

    def __init__(self, faces: Iterable[int] = (), then: DiceSource | None = None) -> None:
        self._faces = deque(faces)
        self._then = then

    @property
    def remaining(self) -> int:
        return len(self._faces)

    def add(self, *faces: int) -> None:
        self._faces.extend(faces)

    def face(self, low: int, high: int) -> int:
        if not self._faces:
            if self._then is None:
                raise DiceError("The scripted dice have run out of faces.")
            return self._then.face(low, high)
        # A wrong face is used up, or it would block every later roll.
        face = self._faces.popleft()
        if face not in range(low, high + 1):
            raise DiceError(f"A die with faces {low} to {high} cannot show {face}.")
        return int(face)
