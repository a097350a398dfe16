"""The GM looks through what the table proposes for borrowed talents, and changes it."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from dropleaf import (
    Button,
    Call,
    Character,
    Choice,
    Context,
    Edit,
    Id,
    Model,
    Note,
    Number,
    Option,
    Row,
    Rows,
    Search,
    Section,
    Tag,
    Widget,
    search_button,
)
from dropleaf_plugins.checks import collect_abilities
from dropleaf_rules.almeta.numbers import invalid
from dropleaf_rules.almeta.talents.catalogue import LIKENESSES, talents
from dropleaf_rules.almeta.talents.held import at_home, plugin
from dropleaf_rules.almeta.talents.links import LINKS, Link, TalentLinks, links, scale

_ROWS_SHOWN = 15
_MOST_PERCENT = 10_000
_SCALES = {"level": "Ratings in levels (3 to 8)", "percent": "Ratings in percent (2 to 20)"}


def _stored(ctx: Context) -> TalentLinks:
    return ctx.find(TalentLinks, LINKS) or ctx.add(TalentLinks(id=LINKS))


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    if not at_home(ctx):
        note = Note(text="Talents are rolled and granted on each sheet's Traits tab.", tone="muted")
        browse = search_button("Where talents apply", "almeta.browse_links", {})
        yield Section(id="almeta_talents", title="Natural talents", tab="Table", order=60, widgets=[note, browse])


class LinkSearch(Search):
    talent: str = ""


@plugin.look("almeta.browse_links", "Look at where talents apply")
def browse_links(ctx: Context, args: LinkSearch) -> Iterator[Widget]:
    anyone = next((each for each in ctx.all(Character) if each.ready), None)
    for kind, label in _SCALES.items():
        yield Number(
            label=f"{label}: scale, %",
            hint="At 500, a rating of 3 adds 15." if kind == "level" else None,
            value=scale(ctx, kind, anyone),
            min=1,
            max=_MOST_PERCENT,
            edit=Call(command="almeta.set_scale", args={"kind": kind}),
        )
    linked = links(ctx)
    families = talents()[args.talent].families if args.talent in talents() else list(linked)
    options = [Option(value=each.id, label=each.label, group=each.group) for each in collect_abilities(ctx)]
    found = [key for key in families if args.finds("", LIKENESSES[key].name, _in_words(linked[key]))]
    yield Rows(rows=[_row(key, linked[key], options) for key in found[:_ROWS_SHOWN]], empty="Nothing matches.")
    if len(found) > _ROWS_SHOWN:
        yield Note(text=f"{len(found) - _ROWS_SHOWN} more. Search to find them.", tone="muted")


def _in_words(link: Link) -> str:
    return ", ".join(ability.label for ability in link.abilities) or "Nothing in this game"


def _row(family: str, link: Link, options: list[Option]) -> Row:
    name = LIKENESSES[family].name
    args: dict[str, JsonValue] = {"skill": family}
    value = [ability.id for ability in link.abilities]
    change = Button(label="Change", title=f"Change {name}", submit="Save", command="almeta.link", args=args)
    change.fields = [Choice(name="abilities", label="Counts in", options=options, value=value, multiple=True)]
    row = Row(id=family, title=name, detail=_in_words(link), widgets=[change] if options else [])
    if link.edited:
        back = Button(label="As proposed", title=f"As proposed: {name}", command="almeta.link", args=args)
        row.widgets = [Tag(text="Changed"), *row.widgets, back]
    return row


class NewLink(Model):
    skill: Id
    abilities: Annotated[list[Id], Field(max_length=200)] | None = None  # None goes back to the proposal.


@plugin.command("almeta.link", "Say where a talent applies")
def set_link(ctx: Context, args: NewLink) -> None:
    name, stored = LIKENESSES[args.skill].name, _stored(ctx)
    if unknown := sorted({*(args.abilities or ())} - {each.id for each in collect_abilities(ctx)}):
        raise invalid(f'There is no skill or stat called "{unknown[0][:40]}".')
    if args.abilities is None:
        stored.abilities.pop(args.skill, None)
    else:
        stored.abilities[args.skill] = args.abilities
    ctx.describe(f"Say where a talent in {name} applies")


class NewScale(Edit[Annotated[int, Field(ge=1, le=_MOST_PERCENT)]]):
    kind: Literal["level", "percent"]


@plugin.command("almeta.set_scale", "Set what a talent is worth")
def set_scale(ctx: Context, args: NewScale) -> None:
    scales = _stored(ctx).scales
    scales[args.kind] = args.replacing(scales[args.kind]) if args.kind in scales else args.value
