"""Casting tools: once consecrated, each makes a spell cheaper and slower."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    HOUR,
    Button,
    Character,
    Choice,
    Context,
    Data,
    FormField,
    Id,
    Model,
    Name,
    Option,
    Refusal,
    RuleTable,
    Seen,
    Tag,
    report,
)
from dropleaf_plugins.inventory import Item, Ware, carried
from dropleaf_plugins.magic import Casting
from dropleaf_rules.mystic.character import rank_in
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.lore import TABLES, Key
from dropleaf_rules.mystic.magic.mages import SPELLCASTING, is_mage, tradition_named
from dropleaf_rules.mystic.magic.plugin import magic_option
from dropleaf_rules.mystic.magic.terms import DESPERATE, DIRECT, HANG, RITUAL, TOOLS, terms_of

plugin = magic_option(
    "spell_tools", "Casting tools", "A consecrated tool cuts a spell's base cost, and adds a round.", "inventory"
)


class Tool(Model):
    id: str
    name: Name
    price: Annotated[int, Field(ge=0, le=1_000_000, description="In dollars.")]


KINDS = plugin.table(RuleTable("casting tool", Tool, TABLES / "tools.toml"))


@plugin.data(Character)
class Consecrated(Data):
    tools: Annotated[list[Key], Seen.OWNERS] = []


@plugin.hook
def collect_wares(ctx: Context) -> Iterator[Ware]:
    for tool in KINDS.at(ctx).values():
        yield Ware(tool.id, tool.name, "Casting tools", detail="An hour to consecrate.", price=100 * tool.price)


class Consecration(Model):
    item: Id


@plugin.hook
def collect_item_widgets(ctx: Context, item: Item) -> Iterator[Tag | Button]:
    if item.ware not in KINDS.at(ctx) or not is_mage(ctx, mage := ctx.get(Character, item.character)):
        return
    if item.ware in ctx.data(mage, Consecrated).tools:
        yield Tag(text="Consecrated", tone="good")
    elif ctx.scheduled(consecrated, item):
        yield Tag(text="Being consecrated", tone="muted")
    else:
        yield Button(
            label="Consecrate", title=f"Consecrate {item.name}", command="mystic.consecrate", args={"item": item.id}
        )


@plugin.command("mystic.consecrate", "Consecrate a tool", who="anyone")
def consecrate(ctx: Context, args: Consecration) -> None:
    item = ctx.owned(Item, args.item)
    mage = ctx.get(Character, item.character)
    if item.ware not in KINDS.at(ctx) or not is_mage(ctx, mage):
        raise Refusal("Only a mage can consecrate, and only a casting tool.")
    if item.ware in ctx.data(mage, Consecrated).tools or ctx.scheduled(consecrated, item):
        raise Refusal(f"{item.name} needs no more consecrating.")
    done = max([ctx.now, *(event.due for event in ctx.scheduled(consecrated, mage))]) + HOUR
    ctx.schedule(consecrated, args, at=done, about=[item, mage])
    ctx.post(f"{mage} consecrates {item.name}, until {ctx.calendar.with_time(done)}", seen_by=mage.owners(ctx))


@plugin.event
def consecrated(ctx: Context, work: Consecration) -> None:
    item = ctx.get(Item, work.item)
    mage = ctx.get(Character, item.character)
    if item.ware and item.ware not in (tools := ctx.data(mage, Consecrated).tools):
        tools.append(item.ware)
        report(ctx, mage, f"{item.name} is consecrated", tone="good")


@plugin.hook
def collect_casting_options(ctx: Context, character: Character, art: str) -> Iterator[FormField]:
    if art in (DIRECT, DESPERATE, HANG, RITUAL) and (ready := ctx.data(character, Consecrated).tools):
        at_hand = {item.ware: item.name for item in carried(ctx, character) if item.ware and item.ware in ready}
        if at_hand:
            options = [Option(value=key, label=name) for key, name in at_hand.items()]
            yield Choice(name=TOOLS, label="Tools", options=options, multiple=True, hint="Each adds a round.")


@plugin.hook
def react_quoted(ctx: Context, casting: Casting) -> None:
    if (terms := terms_of(casting)) is None:
        return
    quote, tools = casting.quote, casting.several(TOOLS)
    names, tradition = (
        {key: tool.name for key, tool in KINDS.at(ctx).items()},
        tradition_named(ctx, terms.known.tradition),
    )
    if missing := [names[key] for key in terms.known.tools if key in names and key not in tools]:
        quote.objections[TOOLS] = f"{terms.row.name} was learned with tools, and needs: {', '.join(missing)}."
    if unfit := [names.get(key, key) for key in tools if key not in tradition.tools and not tradition.any_spell]:
        quote.objections[TOOLS] = f"This spell's tradition has no use for: {', '.join(unfit)}."
    gain = formulas.tool_gain(terms.row.base_cost, len(tools), rank_in(ctx, casting.caster(ctx), SPELLCASTING))
    quote.cost.add("Tools", -gain.saving)
    quote.rounds.add("Tools", len(tools))
    quote.chance += [formulas.line("Tools", gain.chance)] if gain.chance else []
    quote.spell.save_modifiers |= {"The caster's tools": gain.save} if gain.save else {}
