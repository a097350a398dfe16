"""Experience on the sheet, the list of advances, and the GM's tally."""

from collections.abc import Iterator

from dropleaf import (
    Button,
    Call,
    Character,
    Choice,
    Context,
    Figure,
    Id,
    Note,
    Number,
    Option,
    Row,
    Rows,
    Search,
    Section,
    Tag,
    Text,
    Toggle,
    Widget,
    search_button,
    span_in_words,
)
from dropleaf_plugins import wealth
from dropleaf_plugins.experience.advances import HIRED, Advance, Study, collect_advances, obstacle
from dropleaf_plugins.experience.awards import DESK, experience_of, per_mark, scheme
from dropleaf_plugins.experience.plugin import plugin


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if not (rules := scheme(ctx)).has_points:
        return
    held = experience_of(ctx, character)
    widgets: list[Widget] = [
        Figure(label=f"{rules.unit[:1].upper()}{rules.unit[1:]} to spend", text=rules.show(held.balance)),
        Figure(label="Earned in all", text=rules.show(held.earned)),
    ]
    for study in ctx.all(Study, of=character):
        doing = "Learning" if study.character == character.id else "Teaching"
        widgets.append(Note(text=f"{doing} until {ctx.calendar.in_words(study.ends)}: {study.label}"))
    widgets.append(search_button("Spend experience", "experience.browse", {"character": character.id}))
    yield Section(id="experience", title="Experience", order=75, widgets=widgets)


class AdvanceSearch(Search):
    character: Id


@plugin.look("experience.browse", "Look through the advances", who="anyone")
def browse(ctx: Context, args: AdvanceSearch) -> Iterator[Widget]:
    character = ctx.owned(Character, args.character)
    yield Figure(label="To spend", text=scheme(ctx).show(experience_of(ctx, character).balance))
    if ctx.peek(DESK, "closed"):
        yield Note(text="The GM does not allow spending just now.", tone="warning")
    found = [each for each in collect_advances(ctx, character) if args.finds(each.group, each.label, each.hint)]
    yield Rows(rows=[_row(ctx, character, advance) for advance in found], empty="Nothing matches.")


def _row(ctx: Context, character: Character, advance: Advance) -> Row:
    row = Row(id=advance.id, title=advance.label, detail=advance.closed or advance.hint)
    row.widgets.append(Tag(text=scheme(ctx).show(advance.cost), tone="muted"))
    if obstacle(ctx, character, advance):
        return row
    label = "Learn" if advance.lesson else "Buy"
    buy = Button(label=label, title=f"{label}: {advance.label}", command="experience.spend")
    buy.args = {"character": character.id, "advance": advance.id}
    if lesson := advance.lesson:
        fee = f", for {wealth.currency(ctx).show(lesson.fee)}" if lesson.fee and ctx.is_on(wealth.plugin.id) else ""
        hired = [] if lesson.fee is None else [Option(value=HIRED, label=f"A hired teacher{fee}")]
        hint = f"It takes {span_in_words(lesson.seconds)}."
        buy.fields = [Choice(name="teacher", label="Teacher", options=hired, source="characters", hint=hint)]
    row.widgets.append(buy)
    return row


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    rules = scheme(ctx)
    widgets: list[Widget] = [Button(label="End the session", command="experience.end_session")]
    if rules.has_points:
        give = Button(label="Award experience", submit="Award", command="experience.award")
        give.fields = [
            Choice(name="characters", label="To", source="characters", multiple=True),
            Number(name="amount", label="Each gets", value=per_mark(ctx)),
            Text(name="reason", label="What for", value="Well played", max_length=80),
        ]
        allow = Call(command="experience.allow_spending")
        widgets += [give, Toggle(label="Players may spend", value=not ctx.peek(DESK, "closed"), edit=allow)]
    yield Section(id="experience", title="Experience", tab="Table", order=40, widgets=widgets)
    if rules.categories:
        worth = Number(
            label="A mark is worth", value=per_mark(ctx), min=0, edit=Call(command="experience.set_mark_value")
        )
        worth.hint = "Ending the session pays the marks and clears them."
        party = [key for key in ctx.ids(Character) if ctx.peek(key, "party") and ctx.peek(key, "ready")]
        rows = Rows(rows=[_tally_row(ctx, ctx.get(Character, key)) for key in party], empty="No player characters yet.")
        yield Section(id="tally", title="Tally of good play", tab="Table", order=41, folded=True, widgets=[worth, rows])


def _tally_row(ctx: Context, character: Character) -> Row:
    marks, rules = experience_of(ctx, character).marks, scheme(ctx)
    row = Row(id=character.id, title=character.name, detail=f"{sum(marks.values()) * per_mark(ctx):,} {rules.unit}")
    for category in rules.categories:
        edit = Call(command="experience.mark", args={"character": character.id, "category": category})
        row.widgets.append(Number(label=category, value=marks.get(category, 0), min=0, max=1000, edit=edit))
    return row
