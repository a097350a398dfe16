"""The optional rule that lets a shape give its low average in place of its dice."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import GM_ONLY, Call, Context, Data, Edit, Id, Refusal, Seen, Toggle
from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.chaos.plugin import plugin as shaping
from dropleaf_rules.norns.chaos.shapes import Shape

plugin = lent(
    "fixed_chaos",
    "Fixed chaos",
    "A shape can be designed to give 3 for each d6 and 2 for each d3.",
    shaping.id,
    default_on=False,
)


@plugin.data(Shape)
class Steadiness(Data):
    fixed: Annotated[bool, Seen.OWNERS] = False


@plugin.hook
def decide_norns_fixed(ctx: Context, shape: Shape) -> bool:
    return ctx.data(shape, Steadiness).fixed


@plugin.hook
def collect_norns_shape_widgets(ctx: Context, shape: Shape) -> Iterator[Toggle]:
    edit = Call(command="norns.fix_shape", args={"shape": shape.id})
    seen_by = None if shape.stage == "design" else GM_ONLY
    yield Toggle(label="Fixed values", value=decide_norns_fixed(ctx, shape), edit=edit, seen_by=seen_by)


class Fixing(Edit[bool]):
    shape: Id


@plugin.command("norns.fix_shape", "Fix the values of a shape", who="anyone")
def fix_shape(ctx: Context, args: Fixing) -> None:
    shape = ctx.owned(Shape, args.shape)
    if shape.stage != "design" and not ctx.actor.gm:
        raise Refusal("That is chosen when a shape is designed.")
    steadiness = ctx.data(shape, Steadiness)
    steadiness.fixed = args.replacing(steadiness.fixed)
    ctx.describe(f"{shape.name}: {'fixed' if steadiness.fixed else 'rolled'} values")
