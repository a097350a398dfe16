"""Everything that happens before the first face: look up attributes, and refuse what is sure to fail."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache

from dropleaf.dice import errors
from dropleaf.dice.arithmetic import FATE_FACES, OPERATIONS, check_total, dice_count, face_range
from dropleaf.dice.errors import DiceError
from dropleaf.dice.parser import parse
from dropleaf.dice.syntax import Attribute, Dice, Exact, Expression, Labelled, Node, Number, Operation

Variables = Mapping[str, int | float | str]


@dataclass(frozen=True, slots=True)
class Term:
    """A dice term as far as it is known beforehand. None stands for a count or faces that depend on dice."""

    dice: Dice
    count: int | None
    faces: tuple[int, int] | None
    holds_dice: bool


@dataclass(slots=True)
class Plan:
    """A checked expression with the values of its attributes."""

    expression: Expression
    attributes: dict[str, Expression]
    terms: list[Term] = field(default_factory=list)
    known_dice: int = 0


def plan(text: str, variables: Variables | None, depth: int = 0) -> Plan:
    """Check an expression that has no command."""
    if len(text) > errors.MAX_LENGTH:
        raise DiceError(errors.TOO_LONG)
    expression = parse(text, depth)
    if not expression.attributes:
        return _check_once(expression)
    return _check(expression, {name: _look_up(name, variables or {}) for name in expression.attributes})


def _look_up(name: str, variables: Variables) -> Expression:
    value = variables.get(name)
    if value is None:
        folded = name.casefold()
        value = next((variables[key] for key in variables if key.casefold() == folded), None)
    if isinstance(value, int | float) and not isinstance(value, bool):
        # Through repr, so that 0.1 is one tenth.
        value = format(Decimal(value if isinstance(value, int) else repr(value)), "f")
    if not isinstance(value, str) or len(value) > errors.MAX_LENGTH:
        raise errors.unusable_attribute(name)
    try:
        expression = parse(value.strip().removeprefix("+"))
    except DiceError:
        raise errors.unusable_attribute(name) from None
    if expression.attributes or expression.comment is not None:
        raise errors.unusable_attribute(name)
    return expression


@lru_cache(maxsize=512)
def _check_once(expression: Expression) -> Plan:
    return _check(expression, {})


def _check(expression: Expression, attributes: dict[str, Expression]) -> Plan:
    checked = Plan(expression, attributes)
    total = _constant(expression.root, checked)
    if total is not None:
        check_total(total)
    return checked


def _constant(node: Node, checked: Plan) -> Exact | None:
    """The node's value, or None if it depends on dice. Its dice terms are added to the plan."""
    match node:
        case Number():
            return node.value
        case Attribute():
            return _constant(checked.attributes[node.name].root, checked)
        case Labelled():
            return _constant(node.inner, checked)
        case Operation():
            values = [_constant(operand, checked) for operand in node.operands]
            known = [value for value in values if value is not None]
            return OPERATIONS[node.name](known) if len(known) == len(values) else None
        case Dice():
            return 0 if _add_term(node, checked).count == 0 else None


def _add_term(dice: Dice, checked: Plan) -> Term:
    if dice.modifiers.clash:
        raise DiceError(errors.MODIFIER_CLASH)
    earlier_terms = len(checked.terms)
    value = _constant(dice.count, checked)
    count = None if value is None else dice_count(value)
    faces: tuple[int, int] | None = FATE_FACES
    if dice.sides is not None:
        value = _constant(dice.sides, checked)
        faces = None if value is None else face_range(value)
    if faces:
        dice.modifiers.check(*faces)
    checked.known_dice = dice_count(checked.known_dice + (count or 0))
    checked.terms.append(Term(dice, count, faces, holds_dice=len(checked.terms) > earlier_terms))
    return checked.terms[-1]
