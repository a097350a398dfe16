"""What an item does beyond its ware, and what it really is. The GM may keep both secret, and reveal them later."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    EVERYONE,
    Amount,
    Audience,
    Character,
    Context,
    Id,
    Model,
    Modifier,
    Name,
    Prose,
    Query,
    Refusal,
    Seat,
    target_label,
)
from dropleaf_plugins.inventory.items import Item, Property, Use, carried
from dropleaf_plugins.inventory.plugin import plugin


def in_the_know(item: Item) -> Audience:
    return EVERYONE if item.revealed else Audience.of(*item.known_to)


def secret_text(item: Item) -> str | None:
    parts = [item.secret_note, *(f"{each.amount:+} {each.label}" for each in item.properties)]
    return "; ".join(filter(None, parts)) or None


class Secrets(Model):
    true_name: Annotated[Prose, Field(max_length=80)] = ""
    note: Annotated[Prose, Field(max_length=500)] = ""
    target: Annotated[str, Field(max_length=100)] = ""
    amount: Amount = 0
    secret: bool = True


def _endow(ctx: Context, item: Item, args: Secrets) -> None:
    item.true_name, item.secret_note = args.true_name.strip() or item.true_name, args.note.strip() or item.secret_note
    if args.amount:
        item.properties.append(Property(target=args.target, label=target_label(ctx, args.target), amount=args.amount))
    item.revealed, item.known_to = not args.secret, []


class NewSpecial(Secrets):
    character: Id
    name: Name
    use: Use = "wear"


@plugin.command("item.make", "Make a special item")
def make_item(ctx: Context, args: NewSpecial) -> Item:
    character = ctx.get(Character, args.character)
    item = ctx.add(Item(character=character.id, name=args.name, use=args.use, issued=True))
    _endow(ctx, item, args)
    ctx.describe(f"Give {character}: {args.name}")
    return item


class Endowment(Secrets):
    item: Id


@plugin.command("item.endow", "Give an item a property")
def endow_item(ctx: Context, args: Endowment) -> None:
    _endow(ctx, ctx.get(Item, args.item), args)


class Revelation(Model):
    item: Id
    everyone: bool = False  # Otherwise only the player who holds it.


@plugin.command("item.reveal", "Reveal an item")
def reveal_item(ctx: Context, args: Revelation) -> None:
    item = ctx.get(Item, args.item)
    holder = ctx.get(Character, item.character)
    if not (item.true_name or secret_text(item)):
        raise Refusal(f"{item} has nothing to reveal.")
    if args.everyone:
        item.revealed = True
    elif seat := ctx.find(Seat, holder.owner):
        item.known_to = sorted({*item.known_to, seat.id})
    else:
        raise Refusal(f"Nobody plays {holder}. Reveal it to everyone instead.")
    card = ctx.post(f"{item.name}: {item.true_name or 'more than it seemed'}", seen_by=in_the_know(item))
    if text := secret_text(item):
        card.say(text)


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    """A property counts while its item is worn or in hand; or, if it can be neither, while it is carried."""
    for item in carried(ctx, query.character):
        for each in item.properties if item.equipped or item.use == "carry" else ():
            seen_by = None if item.revealed else in_the_know(item)
            yield Modifier(label=item.true_name or item.name, amount=each.amount, target=each.target, seen_by=seen_by)
