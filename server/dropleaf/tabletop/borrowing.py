"""A rule lent by one game runs in another, on that game's stats. The table proposes which, and the GM has the say."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dropleaf.engine.context import Context
from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Model
from dropleaf.engine.registry import RULES, Aspect, Need
from dropleaf.engine.widgets import Choice, FormField, Number, Option
from dropleaf.tabletop.characters import Character
from dropleaf.tabletop.core import core


@dataclass(frozen=True, slots=True)
class Stat:
    """One of a game's own numbers, which a borrowed rule can stand on."""

    id: str
    label: str
    average: int  # An ordinary person's.
    like: Sequence[Aspect]  # What it measures, the closest first.
    value: Callable[[Context, Character], int]  # As its player sees it, without secret modifiers.


@core.collects
def collect_stats(ctx: Context) -> Iterable[Stat]:
    """This game's stats, for rules borrowed from another. It is asked often, so yield from a list made once."""
    return ()


class StandIn(Model):
    stat: str  # Blank: everyone is average.
    percent: Annotated[int, Field(ge=1, le=100_000)] = 100


def _propose(ctx: Context, need: Need, stats: list[Stat]) -> StandIn:
    if ctx.peek(RULES, "ruleset") == need.game:
        return StandIn(stat=need.id)
    for aspect in need.like:
        if fitting := [stat for stat in stats if aspect in stat.like]:
            stat = min(fitting, key=lambda stat: stat.like.index(aspect))
            return StandIn(stat=stat.id, percent=max(1, round(100 * need.average / max(1, stat.average))))
    return StandIn(stat="")


def _stand_in(ctx: Context, need: Need) -> tuple[Stat | None, int]:
    stats, stored = collect_stats(ctx), (ctx.peek(RULES, "stand_ins") or {}).get(need.key)
    chosen = StandIn.model_validate(stored) if stored else _propose(ctx, need, stats)
    return next((stat for stat in stats if stat.id == chosen.stat), None), chosen.percent


def borrowed(ctx: Context, character: Character, need: Need) -> int:
    """A character's value for what a rule needs, on the scale of that rule's own game. Halves round up."""
    stat, percent = _stand_in(ctx, need)
    return need.average if stat is None else (stat.value(ctx, character) * percent + 50) // 100


def stand_in_text(ctx: Context, need: Need) -> str:
    stat, percent = _stand_in(ctx, need)
    source = f"{need.average} for everyone" if stat is None else f"{stat.label} × {percent}%"
    return f"{need.label} is {source}"


def stand_in_fields(ctx: Context, needs: Iterable[Need]) -> list[FormField]:
    fields: list[FormField] = []
    for need in needs:
        stat, percent = _stand_in(ctx, need)
        options = [
            Option(value=each.id, label=each.label, hint=f"Average {each.average}") for each in collect_stats(ctx)
        ]
        options.append(Option(value="", label=f"{need.average} for everyone"))
        name, hint = f"stand_ins.{need.id}", f"An average {need.label} is {need.average}."
        fields.append(Choice(name=f"{name}.stat", label=need.label, options=options, value=stat.id if stat else ""))
        fields.append(Number(name=f"{name}.percent", label=f"{need.label}: scale, %", value=percent, min=1, hint=hint))
    return fields


def checked_stand_ins(ctx: Context, needs: Iterable[Need], chosen: dict[str, StandIn]) -> dict[str, StandIn]:
    """Keyed for storing. Rules from one game share them."""
    by_id, stats = {need.id: need for need in needs}, {"", *(stat.id for stat in collect_stats(ctx))}
    for key, stand_in in chosen.items():
        if key not in by_id:
            raise invalid(f'That rule needs nothing called "{key[:40]}".')
        if stand_in.stat not in stats:
            raise invalid(f'This game has no stat called "{stand_in.stat[:40]}".')
    return {by_id[key].key: stand_in for key, stand_in in chosen.items()}
