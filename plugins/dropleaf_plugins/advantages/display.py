"""Traits on the sheet, in the builder, and as a list to search."""

from collections.abc import Iterable, Iterator

from pydantic import JsonValue

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Context,
    Id,
    Row,
    Rows,
    Search,
    Section,
    Tag,
    Text,
    Toggle,
    Widget,
    search_button,
)
from dropleaf_plugins.advantages.commands import objection_to
from dropleaf_plugins.advantages.plugin import plugin
from dropleaf_plugins.advantages.traits import Held, Trait, clash, in_circumstance, known_traits, traits_of
from dropleaf_plugins.creation import Offer


def trait_offer(trait: Trait, taken: Iterable[Trait], *, closed: str | None = None) -> Offer:
    """For a basket of the builder, closed if it clashes with one that has been taken."""
    reason = closed or clash(trait, taken)
    return Offer(trait.id, trait.name, trait.group, trait.description, _price(trait), trait.most, closed=reason)


def _price(trait: Trait) -> str | None:
    return f"{'Costs' if trait.cost > 0 else 'Gives'} {abs(trait.cost)}" if trait.cost else None


def _circumstances(ctx: Context, character: Character) -> list[str]:
    return list(dict.fromkeys(each for trait, _ in traits_of(ctx, character) for each in trait.all_circumstances()))


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    for circumstance in _circumstances(ctx, character):
        if in_circumstance(ctx, character, circumstance):
            yield Tag(text=circumstance, tone="warning")


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if not (known := known_traits(ctx)):
        return
    args: dict[str, JsonValue] = {"character": character.id}
    rows = [_held_row(character, trait, held) for trait, held in traits_of(ctx, character)]
    widgets: list[Widget] = [Rows(rows=rows, empty="None.")]
    for circumstance in _circumstances(ctx, character):
        edit = Call(command="trait.circumstance", args={**args, "circumstance": circumstance})
        on = in_circumstance(ctx, character, circumstance)
        widgets.append(Toggle(label=circumstance, value=on, edit=edit, seen_by=GM_ONLY))
    groups = (trait.group for trait in known.values())
    widgets.append(search_button("Browse traits", "trait.browse", args, groups=groups))
    yield Section(id="traits", title="Traits", tab="Traits", order=40, widgets=widgets)


def _held_row(character: Character, trait: Trait, held: Held) -> Row:
    args: dict[str, JsonValue] = {"character": character.id, "trait": trait.id}
    title = trait.title(held.copies) + (f": {held.note}" if held.note else "")
    note = Button(label="Note", title=f"A note on {trait.name}", submit="Save", command="trait.note", args=args)
    note.fields = [Text(name="note", label="Who or what it concerns", value=held.note)]
    remove = Button(label="Remove", title=f"Remove {trait.name}", command="trait.remove", args=args, seen_by=GM_ONLY)
    return Row(id=trait.id, title=title, detail=trait.description, widgets=[note, remove])


class TraitSearch(Search):
    character: Id


@plugin.look("trait.browse", "Look through the traits", who="anyone")
def browse(ctx: Context, args: TraitSearch) -> Iterator[Widget]:
    character = ctx.owned(Character, args.character)
    found = [trait for trait in known_traits(ctx).values() if args.finds(trait.group, trait.name, trait.description)]
    yield Rows(rows=[_offered_row(ctx, character, trait) for trait in found], empty="Nothing matches.")


def _offered_row(ctx: Context, character: Character, trait: Trait) -> Row:
    row = Row(id=trait.id, title=trait.name, detail=trait.description)
    if price := _price(trait):
        row.widgets.append(Tag(text=price, tone="muted"))
    if ctx.actor.gm:
        if objection := objection_to(ctx, character, trait):
            row.detail = f"{objection} {row.detail}"
        args: dict[str, JsonValue] = {"character": character.id, "trait": trait.id, "override": bool(objection)}
        label = "Give anyway" if objection else "Give"
        row.widgets.append(Button(label=label, title=f"{label}: {trait.name}", command="trait.add", args=args))
    return row
