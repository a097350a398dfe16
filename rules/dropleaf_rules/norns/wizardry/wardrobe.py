"""A spirit shirt on the sheet: its ritual, its POW, wearing it and passing it on."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, JsonValue

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Edit,
    Figure,
    Id,
    Model,
    Name,
    Note,
    Number,
    Option,
    Refusal,
    Section,
    Text,
    Toggle,
    Widget,
)
from dropleaf_plugins.magic import TAB, disturb
from dropleaf_rules.norns.needs import POW
from dropleaf_rules.norns.scores import sacrifice
from dropleaf_rules.norns.wizardry.schools import known
from dropleaf_rules.norns.wizardry.shirts import KINDREDS, Kindred, Shirt, Wearer, plugin, settle_burning, start_shirt


def kindred_field(value: str) -> Choice:
    options = [Option(value=key, label=label, hint=hint) for key, (label, hint) in KINDREDS.items()]
    return Choice(label="Kindred", options=options, value=value)


def _switch(character: Character, label: str, flag: str, value: bool) -> Toggle:
    edit = Call(command="norns.set_shirt", args={"character": character.id, "flag": flag})
    return Toggle(label=label, value=value, edit=edit, seen_by=GM_ONLY if flag == "thread" else None)


def _shirt_widgets(character: Character, shirt: Shirt, args: dict[str, JsonValue]) -> Iterator[Widget]:
    yield Figure(label=shirt.name, text=f"POW {shirt.power}" + ", enchanted thread" * shirt.thread)
    yield _switch(character, "Worn against the skin", "worn", shirt.worn)
    yield _switch(character, "Has enchanted thread", "thread", shirt.thread)
    points = Number(name="points", label="POW to give for good", value=1, min=1, max=100)
    yield Button(label="Add POW", command="norns.feed_shirt", args=args, fields=[points])
    give = Button(label="Give the shirt away", submit="Give it", command="norns.give_shirt", args=args)
    give.fields = [
        Choice(name="to", label="To", source="targets"),
        Text(name="name", label="Its new name", max_length=80),
    ]
    yield give


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    wearer = ctx.data(character, Wearer)
    args: dict[str, JsonValue] = {"character": character.id}
    field = kindred_field(wearer.kindred).model_copy(update={"name": "kindred"})
    kindred = Button(label="Set kindred", submit="Save", command="norns.set_kindred", args=args, fields=[field])
    kindred.seen_by = GM_ONLY
    if not (wearer.shirt or wearer.kindred != "other" or known(ctx, character)):
        yield Section(id="norns_gifts", title="Grant a magic", tab=TAB, order=70, widgets=[kindred], seen_by=GM_ONLY)
        return
    widgets: list[Widget] = (
        [Note(text="{}. {}.".format(*KINDREDS[wearer.kindred]))] if wearer.kindred != "other" else []
    )
    if wearer.shirt:
        widgets += _shirt_widgets(character, wearer.shirt, args)
    else:
        ritual = Button(label="A master's ritual", submit="Make the shirt", command="norns.make_shirt", args=args)
        name = Text(name="name", label="The shirt's name", hint="It takes 1 POW and 1 WIL for good.", max_length=80)
        ritual.fields, ritual.seen_by = [name], GM_ONLY
        widgets += [Note(text="No spirit shirt.", tone="muted"), ritual]
    widgets.append(_switch(character, "Shut off from the elements", "shut_off", wearer.shut_off))
    if wearer.kindred == "fey":
        widgets.append(Button(label="Attune", command="norns.set_kindred", args={**args, "kindred": "attuned"}))
    yield Section(id="norns_shirt", title="Spirit shirt", tab=TAB, order=46, widgets=[*widgets, kindred])


def _shirt(ctx: Context, character: Character) -> Shirt:
    if (shirt := ctx.data(character, Wearer).shirt) is None:
        raise Refusal(f"{character} has no spirit shirt.")
    return shirt


class Ritual(Model):
    character: Id
    name: Name


@plugin.command("norns.make_shirt", "Make a spirit shirt")
def make_shirt(ctx: Context, args: Ritual) -> None:
    character = ctx.get(Character, args.character)
    wearer = ctx.data(character, Wearer)
    if wearer.shirt:
        raise Refusal(f"{character} has a spirit shirt already.")
    if wearer.kindred == "tiev":
        raise Refusal("The living silk burns the Tiev, so no master will fit one.")
    ctx.post(f"{character} is given a spirit shirt: {args.name}", seen_by=character.owners(ctx))
    start_shirt(ctx, character, args.name)


class Feeding(Model):
    character: Id
    points: Annotated[int, Field(ge=1, le=100)] = 1


@plugin.command("norns.feed_shirt", "Add POW to a spirit shirt", who="anyone")
def feed_shirt(ctx: Context, args: Feeding) -> None:
    character = ctx.owned(Character, args.character)
    shirt = _shirt(ctx, character)
    ctx.post(f"{character}: {shirt.name} now has POW {shirt.power + args.points}", seen_by=character.owners(ctx))
    sacrifice(ctx, character, POW, args.points)
    shirt.power = min(1000, shirt.power + args.points)


class Gift(Ritual):
    to: Id


@plugin.command("norns.give_shirt", "Give a spirit shirt away", who="anyone")
def give_shirt(ctx: Context, args: Gift) -> None:
    giver, taker = ctx.owned(Character, args.character), ctx.seen(Character, args.to)
    shirt, theirs = _shirt(ctx, giver), ctx.data(taker, Wearer)
    if args.name.casefold() == shirt.name.casefold():
        raise Refusal("A shirt serves another only if its giver renames it.")
    if theirs.shirt or not taker.ready:
        raise Refusal(f"{taker} cannot take a spirit shirt just now.")
    ctx.post(
        f"{giver} gives {taker} a spirit shirt, now called {args.name}", seen_by=giver.owners(ctx) | taker.owners(ctx)
    )
    theirs.shirt, ctx.data(giver, Wearer).shirt = shirt.model_copy(update={"name": args.name, "worn": False}), None
    settle_burning(ctx, giver)


class Flag(Edit[bool]):
    character: Id
    flag: Literal["worn", "thread", "shut_off"]


@plugin.command("norns.set_shirt", "Change how a spirit shirt is worn", who="anyone")
def set_shirt(ctx: Context, args: Flag) -> None:
    character = ctx.owned(Character, args.character)
    if args.flag == "thread" and not ctx.actor.gm:
        raise Refusal("Only the GM can give a shirt enchanted thread.")
    setattr(ctx.data(character, Wearer) if args.flag == "shut_off" else _shirt(ctx, character), args.flag, args.value)
    settle_burning(ctx, character)
    disturb(ctx, character)  # Puts a shirt's spent points back on the clock.


class NewKindred(Model):
    character: Id
    kindred: Kindred


@plugin.command("norns.set_kindred", "Change a character's kindred", who="anyone")
def set_kindred(ctx: Context, args: NewKindred) -> None:
    character = ctx.owned(Character, args.character)
    wearer = ctx.data(character, Wearer)
    if not ctx.actor.gm and (wearer.kindred, args.kindred) != ("fey", "attuned"):
        raise Refusal("Only the GM can change a kindred. The fey may attune by themselves.")
    wearer.kindred = args.kindred
    ctx.post("{}: {}. {}".format(character, *KINDREDS[args.kindred]), seen_by=character.owners(ctx))
    settle_burning(ctx, character)
