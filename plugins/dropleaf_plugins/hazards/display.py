"""The GM's forms, and what shows on those who are exposed."""

from collections.abc import Iterator

from dropleaf import EVERYONE, GM_ONLY, Button, Character, Choice, Context, Row, Rows, Section, Tag, Widget
from dropleaf_plugins.hazards.exposures import Exposure, Hazard, exposures_of, find_hazard, hazards_of
from dropleaf_plugins.hazards.plugin import plugin


def hazard_button(hazard: Hazard) -> Button:
    who = Choice(name="characters", label="Who", hint=hazard.hint, source="characters", multiple=True)
    terms = [field.model_copy(update={"name": f"terms.{field.name}"}) for field in hazard.fields]
    return Button(
        label=hazard.label,
        submit="Go ahead",
        command="hazard.expose",
        args={"hazard": hazard.id},
        fields=[who, *terms],
        seen_by=GM_ONLY,
    )


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    hazards = hazards_of(ctx)
    widgets: list[Widget] = [hazard_button(hazard) for hazard in hazards.values() if hazard.offered]
    rows = []
    for key in ctx.ids(Exposure):  # Peeked at, so that a strike does not redraw the panel.
        if hazard := hazards.get(ctx.peek(key, "hazard")):
            character, label = ctx.peek(key, "character"), ctx.peek(key, "label")
            row = Row(id=key, title=ctx.peek(character, "name"), detail=label, character=character)
            row.widgets += _endings(ctx, key, hazard, f"{row.title}, {label.lower()}")
            rows.append(row)
    if rows:
        widgets.append(Rows(rows=rows))
    if widgets:
        yield Section(id="hazards", title="Hazards", tab="Fight", order=30, widgets=widgets)


def _endings(ctx: Context, exposure: str, hazard: Hazard, whose: str) -> Iterator[Button]:
    labels = {True: find_hazard(ctx, hazard.relief).label} if hazard.relief else {}
    for relieve, label in (labels | {False: hazard.ending}).items():
        yield Button(
            label=label,
            title=f"{label}: {whose}",
            command="hazard.end",
            args={"exposure": exposure, "relieve": relieve},
            seen_by=GM_ONLY,
        )


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    for exposure, hazard in exposures_of(ctx, character):
        tag = Tag(text=exposure.label, hint=hazard.hint, tone="good" if hazard.helpful else "bad")
        tag.seen_by = EVERYONE if hazard.obvious else None
        yield tag


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    rows = []
    for exposure, hazard in exposures_of(ctx, character):
        rows.append(row := Row(id=exposure.id, title=exposure.label, detail=hazard.hint))
        row.widgets += _endings(ctx, exposure.id, hazard, exposure.label.lower())
    if rows:
        yield Section(id="hazards", title="Hazards", order=12, widgets=[Rows(rows=rows)])
