"""The talents and liabilities that a character has, in whatever game."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from dropleaf import Character, Context, Data, Seen
from dropleaf_rules.almeta.book import book, lent
from dropleaf_rules.almeta.talents.formulas import Gift

plugin = lent(
    "natural_talents",
    "Natural talents",
    "A character may roll, once, for born talents and liabilities that count in its skills and attacks.",
    "checks",
    "advantages",
)

MOST_GIFTS = 20


@plugin.data(Character)
class Gifts(Data):
    rolled: Annotated[bool, Seen.OWNERS] = False
    held: Annotated[list[Gift], Field(max_length=MOST_GIFTS), Seen.OWNERS] = []


@plugin.collects
def collect_almeta_side_gifts(ctx: Context, gift: Gift) -> Iterable[Gift]:
    """Talents that follow from this one."""
    return ()


def with_side_gifts(ctx: Context, held: list[Gift]) -> list[Gift]:
    return [*held, *(side for gift in held for side in collect_almeta_side_gifts(ctx, gift))]


def gifts_of(ctx: Context, character: Character) -> list[Gift]:
    """While the rule is off they are kept, and do nothing."""
    return with_side_gifts(ctx, ctx.data(character, Gifts).held) if ctx.is_on(plugin.id) else []


def at_home(ctx: Context) -> bool:
    return ctx.is_on(book.id)
