"""Gear on the sheet, and the GM's form for handing it out."""

from collections.abc import Iterator

from dropleaf import Button, Call, Character, Choice, Context, Number, Option, Row, Rows, Section, Text, Toggle
from dropleaf_plugins.inventory.items import Item, carried, collect_item_widgets, collect_wares
from dropleaf_plugins.inventory.plugin import plugin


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
    row.widgets.append(Button(label="Drop", title=f"Drop {item.name}", command="item.drop", args={"item": item.id}))
    return row


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    """One form for the table: a copy of every ware on each sheet would be most of a snapshot."""
    options = [Option(value=w.id, label=w.name, hint=w.detail, group=w.group) for w in collect_wares(ctx)]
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
        yield Section(id="items", title="Items", tab="Table", order=20, widgets=[give])
