"""Turns the sections that plugins yield into the parts of a view, each plugin's drawn and kept on its own."""

from collections.abc import Callable, Iterable
from functools import partial
from weakref import WeakKeyDictionary

from dropleaf.engine.context import Context
from dropleaf.engine.model import Json
from dropleaf.engine.patches import without_nulls
from dropleaf.engine.secrecy import Audience, Part
from dropleaf.engine.widgets import Section


def drawn(sections: Iterable[Section], audience: Audience) -> list[Part]:
    """`audience` sees those that name none of their own."""
    return [
        Part.of(without_nulls(each.to_json()) | {"seen_by": (each.seen_by or audience).to_json()}) for each in sections
    ]


def each_plugins(
    ctx: Context, entity_id: str, plugins: list[str], draw: Callable[[str], list[Part]]
) -> dict[str, Part]:
    return by_id([part for plugin in plugins for part in ctx.run.recall((entity_id, plugin), partial(draw, plugin))])


def by_id(parts: list[Part]) -> dict[str, Part]:
    """Keyed, so that an update carries only the sections that changed. Sections with one id are joined."""
    joined: dict[str, Part] = {}
    for part in parts:
        first = joined.get(key := part.json["id"])
        joined[key] = part if first is None else _kept_join(first, part)
    return joined


def _kept_join(first: Part, second: Part) -> Part:
    second.joins = second.joins or WeakKeyDictionary()
    if (made := second.joins.get(first)) is None:
        made = _joined(first.json, second.json)
        if made is not first:  # Or the entry would keep itself alive.
            second.joins[first] = made
    return made


def _joined(first: Json, second: Json) -> Part:
    """Each widget keeps to its own section's audience."""
    one, other = Audience(**first["seen_by"]), Audience(**second["seen_by"])
    if one == other:
        return Part.of(first | {"widgets": first["widgets"] + second["widgets"]})
    widgets = [
        widget | {"seen_by": (audience & Audience(**widget.get("seen_by", section["seen_by"]))).to_json()}
        for section, audience in ((first, one), (second, other))
        for widget in section["widgets"]
    ]
    return Part.of(first | {"seen_by": (one | other).to_json(), "widgets": widgets})
