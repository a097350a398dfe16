"""A mage's sheet, meditation, and the GM's ways to set spells, traditions and planes."""

from collections.abc import Iterator
from typing import Annotated, get_args

from pydantic import Field

from dropleaf import (
    EVERYONE,
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Edit,
    Figure,
    FormField,
    Id,
    Model,
    Number,
    Option,
    Refusal,
    Row,
    Rows,
    Section,
    Tag,
    Toggle,
    Widget,
)
from dropleaf_plugins.checks import figure, prepare
from dropleaf_plugins.magic import TAB, begin_rest, recharge
from dropleaf_rules.mystic.character import person_of, rank_in
from dropleaf_rules.mystic.magic.lore import MOST_RANKS, SPELLS, traditions
from dropleaf_rules.mystic.magic.mages import (
    SPELLCASTING,
    Learned,
    Plane,
    home_of,
    is_mage,
    learn,
    mage_of,
    spells_of,
    tradition_named,
    traditions_of,
)
from dropleaf_rules.mystic.magic.plugin import decide_magical_standing, plugin
from dropleaf_rules.mystic.magic.terms import MAGIC_SAVE

_MEDITATION = "meditation"


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    mage = is_mage(ctx, character)
    standing = decide_magical_standing(ctx, character) or ("Mage" if mage else "Non-magical")
    widgets: list[Widget] = [figure(ctx, character, MAGIC_SAVE), Figure(label="Magic", text=standing)]
    edit = Call(command="mystic.set_mindless", args={"character": character.id})
    mindless, hint = mage_of(ctx, character).mindless, "It makes no save against spells."
    widgets.append(Toggle(label="Mindless", hint=hint, value=mindless, edit=edit, seen_by=GM_ONLY))
    yield Section(id="stats", title="Stats", order=20, widgets=widgets)
    if not mage:
        return
    names = ", ".join(each.name for each in traditions_of(ctx, character)) or "None"
    rows = Rows(rows=[_spell_row(ctx, each) for each in spells_of(ctx, character).values()], empty="No spells yet.")
    yield Section(
        id="spells", title="Spells", tab=TAB, order=45, widgets=[Figure(label="Traditions", text=names), rows]
    )
    hours = Number(
        name="hours", label="Hours", value=4, min=1, max=24, hint="If the roll succeeds, each counts as two."
    )
    meditate = Button(label="Meditate", command="mystic.meditate", args={"character": character.id}, fields=[hours])
    yield Section(id="reserves", title="Reserves", tab=TAB, order=40, widgets=[meditate])


def _spell_row(ctx: Context, spell: Learned) -> Row:
    row, known = spell.row, spell.known
    detail = f"Base cost {row.base_cost}, rank {known.rank}, {tradition_named(ctx, known.tradition).name}. {row.text}"
    return Row(id=row.id, title=row.name, detail=detail.strip())


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    if (plane := mage_of(ctx, character).plane) != "material":
        yield Tag(text=plane.capitalize(), hint=f"On the {plane} plane.", seen_by=EVERYONE)


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    def button(label: str, command: str, *fields: FormField) -> Button:
        who = Choice(name="character", label="Character", source="characters")
        return Button(label=label, submit="Set", command=command, fields=[who, *fields])

    spells = [Option(value=row.id, label=f"{row.name} ({row.base_cost})") for row in SPELLS.at(ctx).values()]
    schools = [Option(value=each.id, label=each.name) for each in traditions(ctx).values()]
    planes = [Option(value=plane, label=plane.capitalize()) for plane in get_args(Plane)]
    rank = Number(name="rank", label="Rank", value=1, min=0, max=MOST_RANKS, hint="0 takes the spell away.")
    widgets: list[Widget] = [
        button("Set a spell", "mystic.set_spell", Choice(name="spell", label="Spell", options=spells), rank),
        button(
            "Set traditions",
            "mystic.set_traditions",
            *(
                Choice(name=name, label=name.capitalize(), options=[Option(value="", label="None"), *schools])
                for name in ("first", "second", "third")
            ),
        ),
        button("Set a plane", "mystic.set_plane", Choice(name="plane", label="Plane", options=planes)),
    ]
    yield Section(id="magic", title="Magic", tab="Table", order=35, widgets=widgets)


class Meditation(Model):
    character: Id
    hours: Annotated[int, Field(ge=1, le=24)]


@plugin.command("mystic.meditate", "Meditate", who="anyone")
def meditate(ctx: Context, args: Meditation) -> None:
    character = ctx.owned(Character, args.character)
    begin_rest(ctx, character, "meditates", args.hours)
    recharge(ctx, character, args.hours * (2 if prepare(ctx, character, _MEDITATION).roll(ctx).passed else 1))


class SetSpell(Model):
    character: Id
    spell: Id
    rank: Annotated[int, Field(ge=0, le=MOST_RANKS)] = 1


@plugin.command("mystic.set_spell", "Set a spell")
def set_spell(ctx: Context, args: SetSpell) -> None:
    """One who was no mage becomes one, of the spell's first tradition."""
    character = ctx.get(Character, args.character)
    mage, known = mage_of(ctx, character), spells_of(ctx, character).get(args.spell)
    row = known.row if known else SPELLS.at(ctx)[args.spell]
    ctx.describe(f"Set {character}'s {row.name}")
    if not args.rank:
        mage.spells.pop(row.id, None)
    elif known:
        known.known.rank = args.rank
    else:
        mage.traditions = mage.traditions or [key for key in row.traditions if key in traditions(ctx)][:1]
        person_of(ctx, character).skills[SPELLCASTING] = max(1, rank_in(ctx, character, SPELLCASTING))
        learn(ctx, character, row, home_of(ctx, character, row), args.rank)


class SetTraditions(Model):
    character: Id
    first: str = ""
    second: str = ""
    third: str = ""


@plugin.command("mystic.set_traditions", "Set traditions")
def set_traditions(ctx: Context, args: SetTraditions) -> None:
    character = ctx.get(Character, args.character)
    chosen = list(dict.fromkeys(filter(None, (args.first, args.second, args.third))))
    if unknown := next((key for key in chosen if key not in traditions(ctx)), None):
        raise Refusal(f'There is no tradition called "{unknown[:40]}".', code="invalid")
    mage_of(ctx, character).traditions = chosen
    for spell in spells_of(ctx, character).values():
        if spell.known.tradition not in chosen:
            spell.known.tradition = home_of(ctx, character, spell.row)
    ctx.describe(f"Set {character}'s traditions")


class SetPlane(Model):
    character: Id
    plane: Plane


@plugin.command("mystic.set_plane", "Set a plane")
def set_plane(ctx: Context, args: SetPlane) -> None:
    character = ctx.get(Character, args.character)
    mage_of(ctx, character).plane = args.plane
    ctx.post(f"{character} is on the {args.plane} plane", seen_by=character.audience(ctx))


class SetMindless(Edit[bool]):
    character: Id


@plugin.command("mystic.set_mindless", "Set whether a character is mindless")
def set_mindless(ctx: Context, args: SetMindless) -> None:
    character = ctx.get(Character, args.character)
    mage_of(ctx, character).mindless = args.value
    ctx.describe(f"{character}: {'' if args.value else 'no longer '}mindless")
