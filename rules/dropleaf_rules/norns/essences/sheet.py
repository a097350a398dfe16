"""Essences on the sheet and the token."""

from collections.abc import Iterator

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Json,
    Number,
    Option,
    Row,
    Rows,
    Section,
    Tag,
    Text,
    Widget,
    search_button,
)
from dropleaf_plugins.inventory import Item
from dropleaf_plugins.magic import TAB
from dropleaf_rules.norns.chaos.things import REGENERATION_ROUNDS, press, skill_label, someone
from dropleaf_rules.norns.essences import kinds
from dropleaf_rules.norns.essences.arms import weapon_choice
from dropleaf_rules.norns.essences.formulas import conveyance
from dropleaf_rules.norns.essences.kinds import ESSENCES, FORMS, WEAPONS, Essence, Invoker
from dropleaf_rules.norns.essences.plugin import plugin
from dropleaf_rules.norns.essences.uses import TRAVEL, teleports_left


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    invoker, args = ctx.data(character, Invoker), {"character": character.id}
    held = {each.id: each for each in (*ctx.all(Essence, of=character), *kinds.invoked_by(ctx, character))}
    widgets = list(_invoking(ctx, character)) if invoker.trained else []
    widgets += [Rows(rows=[_row(ctx, character, each) for each in held.values()])] if held else []
    if widgets:
        yield Section(id="norns_essences", title="Essences", tab=TAB, order=55, widgets=widgets)
    if invoker.trained:
        edit = Call(command="norns.set_holiness", args={**args})
        grant: Widget = Number(label="Set holiness", value=invoker.holiness, min=0, edit=edit)
    else:
        grant = Button(label="Teach invoking essences", command="norns.teach_invoking", args={**args})
    yield Section(
        id="norns_essence_gifts",
        title="Grant essences",
        tab=TAB,
        order=81,
        folded=True,
        widgets=[grant],
        seen_by=GM_ONLY,
    )


def _invoking(ctx: Context, character: Character) -> Iterator[Widget]:
    args: Json = {"character": character.id}
    yield Figure(label="Holiness", text=str(ctx.data(character, Invoker).holiness))
    yield Figure(label="Invested", text="{} of {}".format(*kinds.invested(ctx, character)))
    yield search_button("Invoke an essence", "norns.essence_kinds", args).model_copy(update={"style": "primary"})
    fields: list[FormField] = [
        Number(name="amount", label="Holiness", value=1, min=1, max=3),
        Text(name="deed", label="For"),
    ]
    yield Button(label="Award holiness", command="norns.award_holiness", args=args, fields=fields, seen_by=GM_ONLY)
    yield Button(label="Give up invoking", command="norns.give_up_invoking", args=args, style="danger")


def _gives(ctx: Context, essence: Essence) -> str:
    body, gifts = essence.body, essence.gifts
    if gifts.armor:
        return f"Armour {gifts.armor}" + ", and worn armour counts twice" * (gifts.critical_armor is not None)
    if body.kind in WEAPONS:
        harm = f"kills, or takes {gifts.con_damage} CON" if gifts.hit_bonus else f"takes {gifts.con_damage} CON"
        parts = [
            f"+{gifts.hit_bonus}% to hit" if gifts.hit_bonus else "",
            f"its wound {harm}" if gifts.con_damage else "",
        ]
        return f"Wield it from Gear: {' and '.join(filter(None, parts))}"
    if body.form == "teleport":
        return f"{teleports_left(ctx, essence)} left this {gifts.period}, for {gifts.passengers} passengers"
    if body.kind in TRAVEL:
        return "{} mph with SIZ {}, and no fuel or upkeep".format(
            *conveyance(body.form, body.speed, body.load, body.doubled)
        )
    if gifts.cha_bonus and body.form == "person":
        return f"+{gifts.cha_bonus} CHA, +{gifts.con_bonus} CON, and heals 1 every {REGENERATION_ROUNDS} rounds"
    if gifts.uses:
        return f"{gifts.uses - essence.used} left"
    if gifts.memory_bonus:
        memory, lore = skill_label(ctx, body.subject), skill_label(ctx, body.second_skill)
        return f"+{gifts.memory_bonus}% {memory} and +{gifts.knowledge_bonus}% {lore}"
    if gifts.skill:
        return f"{skill_label(ctx, body.subject)} {gifts.skill}%"
    return "" if body.kind in FORMS else ESSENCES.at(ctx)[body.kind].text


def _row(ctx: Context, character: Character, essence: Essence) -> Row:
    body, others, title = essence.body, essence.gifts.others, essence.title(ctx)
    parts = [
        f"POW {essence.power}, INT {essence.intelligence}" + f", others {others}" * bool(others),
        FORMS.get(body.kind, {}).get(body.form),
        body.thing and f"In {body.thing}",
        f"With {essence.bearer(ctx)}" if essence.character != character.id else "",
        _gives(ctx, essence),
        essence.note,
    ]
    row = Row(id=essence.id, title=title, detail=" ".join(f"{part.rstrip('.')}." for part in parts if part))
    if kinds.commander_of(ctx, essence) is character:
        row.widgets += _uses(ctx, character, essence)
    is_invoker = kinds.invoker_of(ctx, essence) is character
    row.widgets.append(press("Dismiss", title, "norns.dismiss_essence", {"essence": essence.id}, gm=not is_invoker))
    return row


def _uses(ctx: Context, character: Character, essence: Essence) -> Iterator[Button]:
    body, about, args = essence.body, essence.title(ctx), {"essence": essence.id, "character": character.id}
    if body.kind in WEAPONS:
        if (item := ctx.find(Item, essence.item)) is None or item.character != character.id:
            yield press("Call to hand", about, "norns.shift_essence", args)
        if body.kind == "attack_higher":
            yield press("Shift", about, "norns.shift_essence", args, weapon_choice(ctx, "weapon", body.subject))
    elif body.kind in TRAVEL:
        place: FormField = Text(name="place", label="To", max_length=80, hint=", ".join(essence.places) or None)
        fields: list[FormField] = [Choice(name="travellers", label="Who goes", source="characters", multiple=True)]
        if body.form != "teleport":
            fields.append(Number(name="hours", label="Hours", value=1, min=1, max=10_000))
        else:
            yield press(
                "Note this place", about, "norns.mark_place", args, Text(name="place", label="Place", max_length=80)
            )
            if body.kind == "travel_basic":
                place = Choice(name="place", label="To", options=[Option(value=p, label=p) for p in essence.places])
        if essence.places or isinstance(place, Text):
            yield press("Travel", about, "norns.essence_travel", args, place, *fields)
    elif body.kind == "truth" and essence.used < essence.intelligence:
        words = Text(name="words", label="Question" if body.form == "verity" else "Command")
        yield press("Compel", about, "norns.compel", args, words)
    elif body.kind == "sage":
        yield press("Question", about, "norns.consult_sage", args, Text(name="words", label="Question"))
    elif body.kind == "sense":
        touched = [someone("target", "Touch", "The bearer")] if body.form == "touch" else []
        yield press("Sense", about, "norns.essence_sense", args, *touched)
    elif essence.gifts.armor and body.form == "thing":
        yield press(
            "Strike it", about, "norns.strike_warded", args, Number(name="damage", label="Damage", min=0), gm=True
        )


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    if any(each.body.form == "verity" for each in kinds.invoked_by(ctx, character)):
        yield Tag(text="Cannot lie", hint="While an essence of truth is bound.")
    for essence in kinds.borne(ctx, character, "truth"):
        yield Tag(text="Compelled", tone="warning", hint=FORMS["truth"].get(essence.body.form))
    for essence in kinds.borne(ctx, character, "perfection", form="animal"):
        yield Tag(text="Loyal", tone="good", hint=f"To {kinds.invoker_of(ctx, essence) or 'its invoker'}.")
