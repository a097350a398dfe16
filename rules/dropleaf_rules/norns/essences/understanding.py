"""The optional rule that it takes some skill to follow a sage."""

from collections.abc import Iterator

from dropleaf import ANY_PLAYER, Context, Number
from dropleaf_plugins.checks import decide_rating, prepare
from dropleaf_rules.norns.book import lent
from dropleaf_rules.norns.essences.formulas import gifts
from dropleaf_rules.norns.essences.plugin import plugin as essences
from dropleaf_rules.norns.essences.uses import Teaching

plugin = lent(
    "sage_understanding",
    "Following a sage",
    "To follow a sage's answer takes half the skill that the task needs.",
    essences.id,
    default_on=False,
)


@plugin.hook
def collect_norns_sage_fields(roll: int) -> Iterator[Number]:
    yield Number(name="needed", label="The skill that the task needs, %", value=roll, min=0, max=1000)


@plugin.hook
def decide_norns_sage_lost(ctx: Context, teaching: Teaching) -> str | None:
    listener, has = teaching.listener, 0
    if decide_rating(ctx, listener, teaching.skill):
        check = prepare(ctx, listener, teaching.skill)
        has = check.breakdown.apparent(ANY_PLAYER) * 100 // check.method.sides
    needs = gifts("sage", 1, 1, task_skill=teaching.values.get("needed", 0)).skill_to_follow or 0
    return f"{listener} cannot follow the answer: that takes {needs}%, and they have {has}%" if has < needs else None
