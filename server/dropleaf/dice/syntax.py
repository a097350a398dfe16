"""The tree of a parsed roll. Positions index `Expression.text`. Trees are cached, so nothing may change them."""

from dataclasses import dataclass
from fractions import Fraction

from dropleaf.dice.modifiers import Modifiers

Exact = int | Fraction


@dataclass(frozen=True, slots=True)
class Number:
    value: Exact


@dataclass(frozen=True, slots=True)
class Attribute:
    name: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Dice:
    """`sides` is None for Fate dice. A term is `computed` when its count or sides is a bracket or an attribute."""

    count: "Node"
    sides: "Node | None"
    modifiers: Modifiers
    computed: bool
    start: int
    modifiers_start: int
    end: int


@dataclass(frozen=True, slots=True)
class Operation:
    """A function or an operator. A run of "+" or "*" is one node, with "negate" and "invert" for "-" and "/"."""

    name: str
    operands: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Labelled:
    inner: "Node"
    label: str
    start: int
    inner_end: int
    end: int


Node = Number | Attribute | Dice | Operation | Labelled


@dataclass(frozen=True, slots=True, eq=False)
class Expression:
    text: str
    root: Node
    attributes: tuple[str, ...]
    comment: str | None
