"""A lycanthrope changes form."""

from collections.abc import Iterator
from typing import get_args

from dropleaf import (
    DAY,
    HOUR,
    Amount,
    Button,
    Character,
    Choice,
    Context,
    Id,
    Model,
    Modifier,
    Note,
    Option,
    Refusal,
    Widget,
)
from dropleaf_plugins.checks import Check, adjustment, modifier_field, prepare
from dropleaf_plugins.combat import begin_action, override_field
from dropleaf_plugins.inventory import equipped, set_equipped
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.character.checks import HOPELESS
from dropleaf_rules.mystic.character.stats import Form
from dropleaf_rules.mystic.races.plugin import Body, is_silver, plugin, race_of

FORMS: tuple[Form, ...] = get_args(Form)
_LUNAR_MONTH = 29.530589
_A_NEW_MOON = 730_124.76  # 6 January 2000, in days from the start of year 1.
_LOCKED = "The form is locked for now."


def moon(ctx: Context) -> int:
    """1 on the three days about the full moon, -1 on those about the new, and otherwise 0."""
    age = (ctx.calendar.first_day + ctx.now // DAY + 0.5 - _A_NEW_MOON) % _LUNAR_MONTH
    from_full = abs(age - _LUNAR_MONTH / 2)
    return (from_full <= 1.5) - (from_full >= _LUNAR_MONTH / 2 - 1.5)


class Shift(Model):
    character: Id
    form: Form
    modifier: Amount = 0
    without: list[str] = []
    forced: bool = False
    override: bool = False


def _check(ctx: Context, character: Character, args: Shift) -> Check:
    towards = 1 if FORMS.index(args.form) > FORMS.index(person_of(ctx, character).form) else -1
    phase = moon(ctx)
    pull = Modifier(label="Full moon" if phase > 0 else "New moon", amount=10 * phase * towards)
    return prepare(ctx, character, "shapeshifting", extra=[pull, *adjustment(args.modifier)], without=args.without)


def _shifter(ctx: Context, args: Shift) -> Character:
    character = ctx.owned(Character, args.character)
    if not race_of(ctx, character).shifts:
        raise Refusal(f"{character} is not a lycanthrope.")
    if args.form == person_of(ctx, character).form:
        raise Refusal(f"{character} is already in {args.form} form.")
    if args.forced and not ctx.actor.gm:
        raise Refusal("Only the GM can force a change.", code="forbidden")
    return character


@plugin.command("mystic.shift", "Change form", who="anyone")
def shift(ctx: Context, args: Shift) -> None:
    character = _shifter(ctx, args)
    title, rolls = f"{character} shifts to {args.form} form", ctx.is_on("mystic.checks")
    if ctx.data(character, Body).locked and not (args.override and ctx.actor.gm):
        raise Refusal(_LOCKED)
    if ctx.is_on("combat") and not args.forced:
        begin_action(ctx, character, "shift", title, override=args.override)
    else:
        ctx.post(title, seen_by=character.audience(ctx))
    if rolls and not args.forced and not (result := _check(ctx, character, args).roll(ctx, "Shapeshifting")).passed:
        if result.face >= HOPELESS:
            _lock(ctx, character)
        return
    person_of(ctx, character).form = args.form
    worn = equipped(ctx, character)
    bulky = [item for item in worn if item.use == "wield" or item.ware]
    lost = rolls and bulky and not prepare(ctx, character, "shapeshifting").roll(ctx, "Keep hold of gear").passed
    for item in worn:
        if is_silver(item.name) or (lost and item in bulky):
            set_equipped(ctx, item, False)
            ctx.card.say(f"{item.name} falls to the ground", tone="warning", seen_by=character.audience(ctx))


@plugin.preview("mystic.shift")
def preview_shift(ctx: Context, args: Shift) -> Iterator[Widget]:
    character = _shifter(ctx, args)
    if ctx.is_on("mystic.checks") and not args.forced:
        yield from _check(ctx, character, args).preview(ctx)
    if ctx.data(character, Body).locked:
        yield Note(text=_LOCKED, tone="warning")


class Whose(Model):
    character: str


def _lock(ctx: Context, character: Character) -> None:
    hours = ctx.roll("1d10", by=character)
    ctx.card.say("Hours that the form is locked", roll=hours, tone="bad", seen_by=character.insiders(ctx))
    ctx.data(character, Body).locked = True
    ctx.cancel(unlock, character)
    ctx.schedule(unlock, Whose(character=character.id), at=ctx.now + int(hours.total) * HOUR, about=[character])


@plugin.event
def unlock(ctx: Context, whose: Whose) -> None:
    ctx.data(ctx.get(Character, whose.character), Body).locked = False


@plugin.hook
def collect_actions(ctx: Context, character: Character) -> Iterator[Button]:
    if not race_of(ctx, character).shifts:
        return
    others = [form for form in FORMS if form != person_of(ctx, character).form]
    forced = override_field().model_copy(update={"name": "forced", "label": "Involuntary, with no roll"})
    yield Button(
        label="Shift",
        title=f"{character} changes form",
        command="mystic.shift",
        args={"character": character.id},
        fields=[
            Choice(name="form", label="Form", options=[Option(value=form, label=form.capitalize()) for form in others]),
            modifier_field().model_copy(update={"advanced": True}),
            forced,
            override_field(),
        ],
        preview=True,
    )
