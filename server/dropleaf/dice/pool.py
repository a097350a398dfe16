"""Throwing the dice of one term and applying its modifiers."""

from dropleaf.dice import errors
from dropleaf.dice.arithmetic import FATE_FACES
from dropleaf.dice.errors import DiceError
from dropleaf.dice.modifiers import Modifiers
from dropleaf.dice.results import Die
from dropleaf.dice.sources import DiceSource


class CountedDice:
    """A source that refuses to give more faces than one roll may take."""

    def __init__(self, source: DiceSource) -> None:
        self._source = source
        self.taken = 0

    def face(self, low: int, high: int) -> int:
        self.taken += 1
        if self.taken > errors.MAX_FACES:
            raise DiceError(errors.BAD_COUNT)
        return self._source.face(low, high)


def throw(count: int, faces: tuple[int, int], modifiers: Modifiers, source: DiceSource) -> tuple[int, list[Die]]:
    """The worth of a term, and every die that it threw."""
    dice: list[Die] = []
    for _ in range(count):
        dice += _chain(faces, modifiers, source)
    standing = [die for die in dice if die.kept]
    if modifiers.minimum is not None or modifiers.maximum is not None:
        for die in standing:
            die.value = modifiers.bounded(die.value)
    if modifiers.keeps:
        kept = modifiers.kept_ranks(len(standing))
        for rank, die in enumerate(sorted(standing, key=lambda die: die.value)):
            die.kept = rank in kept
    total = 0
    for die in standing:
        if die.kept:
            _mark(die, modifiers)
            total += modifiers.worth(die.value)
    if modifiers.sort:
        dice.sort(key=lambda die: die.value, reverse=modifiers.sort == "sd")
    return total, dice


def _chain(faces: tuple[int, int], modifiers: Modifiers, source: DiceSource) -> list[Die]:
    """One starting die, finished: its replaced faces, the face that stands and the dice that it adds."""
    low, high = faces
    sides = 0 if faces == FATE_FACES else high
    kind = modifiers.explosion_kind
    most_added = 1 if kind == "xo" else errors.MAX_EXPLOSIONS
    dice: list[Die] = []
    for added in range(most_added + 1):
        face = source.face(low, high)
        while modifiers.rerolls and modifiers.is_rerolled(face, low):
            dice.append(Die(value=face, sides=sides, kept=False, marks=["rerolled"]))
            face = source.face(low, high)
            if modifiers.reroll_kind == "ro":
                break
        dice.append(Die(value=face - 1 if added and kind == "!p" else face, sides=sides))
        if added == most_added or not modifiers.explodes(face, high):
            break
        dice[-1].marks.append("exploded")
    if kind == "!!" and added:
        compound = Die(value=sum(die.value for die in dice if die.kept), sides=sides, marks=["exploded"])
        return [*(die for die in dice if not die.kept), compound]
    return dice


def _mark(die: Die, modifiers: Modifiers) -> None:
    if modifiers.criticals and any(die.value in point for point in modifiers.criticals):
        die.marks.append("critical")
    if modifiers.fumbles and any(die.value in point for point in modifiers.fumbles):
        die.marks.append("fumble")
    if modifiers.success and die.value in modifiers.success:
        die.marks.append("success")
    if modifiers.failure and die.value in modifiers.failure:
        die.marks.append("failure")
