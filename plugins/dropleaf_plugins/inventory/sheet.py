"""Gear on the sheet, and the GM's form for handing it out."""

from collections.abc import Iterator
from functools import partial

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    FormField,
    Number,
    Option,
    Row,
    Rows,
    Section,
    Tag,
    Text,
    Toggle,
    target_field,
)
from dropleaf_plugins.inventory.items import Item, carried, collect_item_widgets, collect_wares
from dropleaf_plugins.inventory.plugin import plugin
from dropleaf_plugins.inventory.properties import in_the_know, secret_text


def quantity_field() -> Number:
    return Number(name="quantity", label="How many", value=1, min=1)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    rows = Rows(rows=[_row(ctx, item) for item in carried(ctx, character)], empty="Nothing yet.")
    write = Button(
        label="Note down an item",
        submit="Add",
        command="item.write",
        args={"character": character.id},
        fields=[Text(name="name", label="Name", max_length=80), quantity_field()],
    )
    yield Section(id="gear", title="Gear", tab="Gear", order=60, widgets=[rows, write])


def _row(ctx: Context, item: Item) -> Row:
    row = Row(id=item.id, title=item.name, detail=item.detail, widgets=list(collect_item_widgets(ctx, item)))
    if item.quantity > 1 or item.use == "carry":
        count = Call(command="item.count", args={"item": item.id})
        row.widgets.append(Number(label="Count", value=item.quantity, min=1, edit=count))
    if item.use != "carry":
        equip = Call(command="item.equip", args={"item": item.id})
        row.widgets.append(Toggle(label="In hand" if item.use == "wield" else "Worn", value=item.equipped, edit=equip))
    to: list[FormField] = [Choice(name="to", label="To", source="characters")]
    if item.quantity > 1:
        to.append(Number(name="quantity", label="How many", value=item.quantity, min=1, max=item.quantity))
    row.widgets.append(
        Button(label="Give", title=f"Give {item.name}", command="item.give", args={"item": item.id}, fields=to)
    )
    row.widgets.append(Button(label="Drop", title=f"Drop {item.name}", command="item.drop", args={"item": item.id}))
    return _with_secrets(ctx, item, row) if item.true_name or secret_text(item) else row


def _with_secrets(ctx: Context, item: Item, plain: Row) -> Row:
    """Those not in the know get the very row that an ordinary item would have."""
    title = f"{item.true_name} ({item.name})" if item.true_name else item.name
    row = Row(id=item.id, title=title, widgets=list(plain.widgets), seen_by=in_the_know(item), stand_in=plain)
    row.detail = "; ".join(filter(None, (item.detail, secret_text(item)))) or None
    if not item.revealed:
        reveal = Button(label="Reveal", title=f"Reveal {item.name}", command="item.reveal", args={"item": item.id})
        reveal.fields = [
            Toggle(name="everyone", label="To everyone", hint="Otherwise only to the player who holds it.")
        ]
        reveal.seen_by = GM_ONLY
        known = ctx.peek(item.character, "owner") in item.known_to
        row.widgets += [Tag(text="Known to its holder" if known else "Secret", tone="warning", seen_by=GM_ONLY), reveal]
    return row


def _secret_fields(ctx: Context) -> list[FormField]:
    fields: list[FormField] = [
        Text(name="true_name", label="True name", max_length=80),
        Text(name="note", label="What it really is", max_length=500),
    ]
    if (target := target_field(ctx)).options:
        fields += [target, Number(name="amount", label="Modifier", hint="0 for none.")]
    return [*fields, Toggle(name="secret", label="Keep this secret until I reveal it", value=True)]


def _special_items(ctx: Context) -> Iterator[Button]:
    uses = [
        Option(value="wear", label="Worn"),
        Option(value="wield", label="Held"),
        Option(value="carry", label="Carried"),
    ]
    fields: list[FormField] = [
        Choice(name="character", label="To", source="characters"),
        Text(name="name", label="Name", max_length=80, hint="What players see."),
        Choice(name="use", label="It works while", options=uses),
    ]
    secrets = _secret_fields(ctx)
    yield Button(label="Make a special item", submit="Give", command="item.make", fields=[*fields, *secrets])
    # Peeking keeps the panel from being redrawn for every arrow shot.
    items = [
        Option(value=key, label=ctx.peek(key, "name"), group=ctx.peek(ctx.peek(key, "character"), "name"))
        for key in ctx.ids(Item)
    ]
    if items:
        fields = [Choice(name="item", label="Item", options=items), *secrets]
        yield Button(label="Give an item a property", submit="Add", command="item.endow", fields=fields)


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    """One form for the table: a copy of every ware on each sheet would be most of a snapshot."""
    options = [Option(value=w.id, label=w.name, hint=w.detail, group=w.group) for w in collect_wares(ctx)]
    section = partial(Section, id="items", title="Items", tab="Table", order=20)
    if options:
        give = Button(
            label="Give an item",
            submit="Give",
            command="item.add",
            fields=[
                Choice(name="character", label="To", source="characters"),
                Choice(name="ware", label="Item", options=options),
                quantity_field(),
                Toggle(name="equipped", label="In hand, or worn", value=True),
            ],
        )
        yield section(widgets=[give])  # Apart, since every table of a game can then share it.
    yield section(widgets=[*_special_items(ctx)])
