"""A house rule that uses the widgets no fight needs, and sends back what its forms were given."""

import json

from pydantic import JsonValue

from dropleaf import (
    Area,
    Arrival,
    Breakdown,
    Button,
    Call,
    Character,
    Chart,
    Choice,
    Context,
    Data,
    Download,
    Edit,
    Figure,
    Grid,
    Model,
    Modifier,
    Note,
    Nothing,
    Number,
    Option,
    Plugin,
    Point,
    Position,
    Refusal,
    Row,
    Rows,
    Section,
    Spot,
    Upload,
)


class Settings(Model):
    lanterns: int = 2


plugin = Plugin("gallery", title="Gallery", description="Shows widgets.", requires=["checks"], settings=Settings)


class Order(Model):
    order: dict[str, JsonValue]
    letter: str
    place: Position | None = None
    without: list[str] = []


class Amount(Model):
    amount: int


WARES = [
    Option(value=f"ware{number}", label=f"Ware {number}", hint=f"{number} coins", group="Common")
    for number in range(20)
] + [
    Option(value="epee", label="Épée", hint="Light and sharp", group="Arms"),
    Option(value="cannon", label="Cannon", group="Arms", closed="Too heavy to carry."),
]


@plugin.hook
def collect_panels(ctx: Context):
    order = Button(
        label="Order",
        command="gallery.order",
        args={"order": {"shop": "mill"}},
        preview=True,
        fields=[
            Choice(name="order.wares", label="Wares", options=WARES, multiple=True),
            Upload(name="letter", label="Letter", accept=".txt"),
            Spot(name="place", label="Deliver to"),
            Number(name="order.tip", label="Tip", advanced=True),
        ],
    )
    purse = [
        Point(label=month, value=value, text=f"{value} coins")
        for month, value in (("May", 8), ("June", -3), ("July", 14))
    ]
    widgets = [
        order,
        Button(label="Stock", command="gallery.stock", preview=True, look_only=True),
        Figure(label="Lanterns", text=str(ctx.settings(Settings).lanterns)),
        Grid(label="Ledger", columns=["When", "What", "Coins"], rows=[["May", "Wages", "8"]], numeric=[2]),
        Chart(label="Purse", points=purse),
    ]
    yield Section(id="gallery", title="Market", tab="Gallery", widgets=widgets)
    yield Section(
        id="rumours", title="Rumours", tab="Gallery", folded=True, widgets=[Note(text="The mill is haunted.")]
    )


@plugin.command("gallery.order", "Order")
def order(ctx: Context, args: Order) -> Download:
    if args.place:
        ctx.add(Area(**args.place.to_json(), radius=2, label="Delivery"))
    return Download(filename="order.json", media_type="application/json", text=json.dumps(args.to_json()))


@plugin.preview("gallery.order")
def preview_order(ctx: Context, args: Order):
    lines = [
        Modifier(label="Wares", amount=10 * len(args.order["wares"]), fixed=True),
        Modifier(id="haste", label="Haste", amount=5, applied="haste" not in args.without),
    ]
    yield Figure(label="Price", breakdown=Breakdown(modifiers=lines), untick="without")


@plugin.look("gallery.stock", "Stock")
def stock(ctx: Context, args: Nothing):
    spread = Button(label="Spread", command="gallery.spread", fields=[Number(name="amount", label="Amount", value=1)])
    yield Rows(rows=[Row(id="straw", title=f"Straw on the map: {len(ctx.all(Area))}", widgets=[spread])])


@plugin.command("gallery.spread", "Spread straw")
def spread(ctx: Context, args: Amount) -> None:
    for _ in range(args.amount):
        ctx.add(Area(scene=ctx.peek("table", "scene"), x=3, y=3, radius=1, label="Straw"))


BUDGET = 3


@plugin.data(Character)
class Build(Data):
    pluck: int = 0


class Pluck(Edit[int]):
    character: str


@plugin.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    arrival.character.ready = False


@plugin.hook
def collect_sheet(ctx: Context, character: Character):
    pluck = ctx.data(character, Build).pluck
    left = Figure(label="Points left", text=str(BUDGET - pluck))
    buy = Number(label="Pluck", value=pluck, edit=Call(command="gallery.pluck", args={"character": character.id}))
    yield Section(id="points", title="Points", pinned=True, widgets=[left])
    yield Section(id="start", title="Start", tab="Start", order=-1001, widgets=[Note(text="Spend your points.")])
    yield Section(id="pluck", title="Virtues", tab="Virtues", order=-1000, widgets=[buy])


@plugin.command("gallery.pluck", "Buy pluck")
def buy_pluck(ctx: Context, args: Pluck) -> None:
    if args.value > BUDGET:
        raise Refusal("That is over the budget.")
    build = ctx.data(ctx.get(Character, args.character), Build)
    build.pluck = args.replacing(build.pluck)
