"""Rolling a checked expression, and cutting its text into the parts that chat shows."""

from dropleaf.dice.arithmetic import FATE_FACES, OPERATIONS, check_total, dice_count, face_range, show
from dropleaf.dice.chat import cut_inline, strip_command
from dropleaf.dice.plan import Plan, Variables, plan
from dropleaf.dice.pool import CountedDice, throw
from dropleaf.dice.results import Roll, RollPart
from dropleaf.dice.sources import DiceSource
from dropleaf.dice.syntax import Attribute, Dice, Exact, Expression, Labelled, Node, Number, Operation


def roll(expr: str, source: DiceSource, variables: Variables | None = None) -> Roll:
    """Roll an expression, which may start with a roll command."""
    return _roll(plan(strip_command(expr), variables), CountedDice(source))


def validate(expr: str, variables: Variables | None = None) -> None:
    """Raise whatever `roll` would before taking a face."""
    plan(strip_command(expr), variables)


def roll_inline(text: str, source: DiceSource, variables: Variables | None = None) -> list[str | Roll]:
    """The text cut around each outermost `[[...]]`, rolled left to right. The rolls share one limit on faces."""
    pieces = [plan(piece, variables, depth=1) if inline else piece for piece, inline in cut_inline(text)]
    counted = CountedDice(source)
    return [piece if isinstance(piece, str) else _roll(piece, counted) for piece in pieces]


def _roll(checked: Plan, source: CountedDice) -> Roll:
    expression = checked.expression
    total, parts = _Roller(expression, checked.attributes, source).run()
    check_total(total)
    return Roll(
        expr=expression.text,
        total=int(total) if total.denominator == 1 else float(total),
        shown=show(total),
        parts=parts,
        comment=expression.comment or None,
    )


class _Roller:
    def __init__(self, expression: Expression, attributes: dict[str, Expression], source: CountedDice) -> None:
        self._expression = expression
        self._attributes = attributes
        self._source = source
        self._parts: list[RollPart] = []
        self._shown_to = 0

    def run(self) -> tuple[Exact, list[RollPart]]:
        total = self._value(self._expression.root)
        self._show_to(len(self._expression.text))
        return total, self._parts

    def _show_to(self, position: int, suffix: str = "") -> None:
        if text := self._expression.text[self._shown_to : position] + suffix:
            self._parts.append(RollPart(text=text))
        self._shown_to = position

    def _value(self, node: Node) -> Exact:
        match node:
            case Number():
                return node.value
            case Dice():
                return self._dice(node)
            case Operation():
                return OPERATIONS[node.name]([self._value(operand) for operand in node.operands])
            case Attribute():
                return self._attribute(node)
            case Labelled():
                return self._labelled(node)

    def _labelled(self, node: Labelled) -> Exact:
        self._show_to(node.start)
        value = self._value(node.inner)
        self._show_to(node.inner_end)
        self._parts[-1].label = node.label or self._parts[-1].label
        self._shown_to = node.end
        return value

    def _attribute(self, node: Attribute) -> Exact:
        self._show_to(node.start)
        expression = self._attributes[node.name]
        value, parts = _Roller(expression, {}, self._source).run()
        if not isinstance(expression.root, Number | Dice):
            if len(parts) == 1:
                parts[0].text = f"({parts[0].text})"
            else:
                parts = [RollPart(text="("), *parts, RollPart(text=")")]
        parts[-1].label = parts[-1].label or node.name
        self._parts += parts
        self._shown_to = node.end
        return value

    def _dice(self, node: Dice) -> int:
        self._show_to(node.start)
        earlier_parts, earlier_faces = len(self._parts), self._source.taken
        count = dice_count(self._value(node.count))
        faces = FATE_FACES if node.sides is None else face_range(self._value(node.sides))
        text = self._expression.text[node.start : node.end]
        if node.computed:
            node.modifiers.check(*faces)
            sides = "F" if node.sides is None else faces[1]
            text = f"{count}d{sides}{self._expression.text[node.modifiers_start : node.end]}"
            # The term is shown as it came out, after its working if that took dice.
            if self._source.taken > earlier_faces:
                self._show_to(node.end, " → ")
            else:
                del self._parts[earlier_parts:]
        total, dice = throw(count, faces, node.modifiers, self._source)
        self._parts.append(RollPart(text=text, dice=dice))
        self._shown_to = node.end
        return total
