"""Declaring a casting or the release of a stored spell: the forms, their previews, and the commands."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, JsonValue

from dropleaf import (
    Amount,
    Button,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Id,
    Model,
    Note,
    Option,
    Position,
    Refusal,
    Scene,
    Spot,
    Widget,
    read_form,
)
from dropleaf_plugins import combat
from dropleaf_plugins.checks import modifier_field
from dropleaf_plugins.magic.castings import RELEASE, Casting, Quote, StoredSpell, casting_of
from dropleaf_plugins.magic.fights import has_combat, time_in_words
from dropleaf_plugins.magic.hooks import Art, collect_arts, collect_casting_options
from dropleaf_plugins.magic.pipeline import carry_on, on_card
from dropleaf_plugins.magic.plugin import plugin
from dropleaf_plugins.magic.pools import left_in, pools_of, schedule_nights
from dropleaf_plugins.magic.quoting import PAY_FROM, amend, casting_check, draw_up, objections_to
from dropleaf_plugins.magic.waiting import interrupt
from dropleaf_plugins.magic.workings import dice_at, lasts

_ACTION = "magic"


class Aim(Model):
    targets: Annotated[list[Id], Field(max_length=100)] = []
    spot: Position | None = None
    options: dict[str, JsonValue] = {}
    override: bool = False


class Declaration(Aim):
    character: Id
    art: Id
    modifier: Amount = 0
    without: list[str] = []


class Release(Aim):
    stored: Id


def _options(ctx: Context, character: Character, art: Art) -> list[FormField]:
    fields = [*art.fields, *collect_casting_options(ctx, character, art.id)]
    if len(art.pools) > 1 and len(pools := pools_of(ctx, character, art.pools)) > 1:
        options = [Option(value=pool.id, label=pool.label) for pool in pools]
        fields.append(Choice(name=PAY_FROM, label="Pay first from", options=options))
    return fields


def _form(ctx: Context, character: Character, art: Art) -> list[FormField]:
    own = [field.model_copy(update={"name": f"options.{field.name}"}) for field in _options(ctx, character, art)]
    aim: list[FormField] = []
    if art.aimed:
        hint = "Leave it empty to cast on yourself."
        aim.append(Choice(name="targets", label="Targets", source="characters", multiple=True, hint=hint))
    if art.spot:
        aim.append(Spot(name="spot", label="Where to", hint="Only for a teleport."))
    return [*own[:1], *aim, *own[1:], combat.override_field()]


def cast_button(ctx: Context, character: Character, art: Art) -> Button:
    return Button(
        label=art.label,
        title=f"{character}: {art.label.lower()}",
        command="magic.cast",
        args={"character": character.id, "art": art.id},
        fields=[*_form(ctx, character, art), modifier_field().model_copy(update={"advanced": True})],
        preview=True,
        style="primary" if art.at_hand else "plain",
    )


def _releasing(stored: StoredSpell) -> Art:
    return Art(RELEASE, "Release", spot=stored.spell.needs_spot)


def release_button(ctx: Context, character: Character, stored: StoredSpell) -> Button:
    return Button(
        label="Release",
        title=f"Release {stored.spell.name}",
        command="magic.release",
        args={"stored": stored.id},
        fields=_form(ctx, character, _releasing(stored)),
        preview=True,
        style="primary",
    )


def _aimed(ctx: Context, caster: Character, art: Art, aim: Aim) -> Casting:
    targets = [ctx.seen(Character, key) for key in dict.fromkeys(aim.targets)] if art.aimed else []
    for character in (caster, *targets):
        if not character.ready:
            raise Refusal(f"{character} is still being made.")
    if spot := aim.spot:
        scene = ctx.seen(Scene, spot.scene)
        if not (0 <= spot.x <= scene.columns and 0 <= spot.y <= scene.rows):
            raise Refusal("That place is off the scene.", code="invalid")
    options = read_form(_options(ctx, caster, art), aim.options, ctx.actor)
    return Casting(character=caster.id, art=art.id, options=options, targets=[each.id for each in targets], spot=spot)


def _declared(ctx: Context, args: Declaration) -> Casting:
    caster = ctx.owned(Character, args.character)
    if (art := next((each for each in collect_arts(ctx, caster) if each.id == args.art), None)) is None:
        raise Refusal(f"{caster} cannot work magic in that way.")
    casting = _aimed(ctx, caster, art, args)
    casting.modifier, casting.without = args.modifier, args.without
    draw_up(ctx, casting)
    for key in casting.helpers:
        if not (helper := ctx.seen(Character, key)).ready:
            raise Refusal(f"{helper} is still being made.")
    return casting


def _released(ctx: Context, args: Release) -> Casting:
    stored = ctx.owned(StoredSpell, args.stored)
    casting = _aimed(ctx, ctx.get(Character, stored.character), _releasing(stored), args)
    casting.source = stored.keeping
    casting.quote = Quote(spell=stored.spell.model_copy(deep=True), title=f"releases {stored.spell.name}")
    casting.quote.rounds.add(stored.keeping.label, 1)
    amend(ctx, casting)
    return casting


def _objections(ctx: Context, casting: Casting) -> list[str]:
    caster = casting.caster(ctx)
    found = [f"{caster} is already casting {busy.spell.name}."] if (busy := casting_of(ctx, caster)) else []
    found += combat.action_objections(ctx, caster, _ACTION) if has_combat(ctx) else ()
    return [*found, *objections_to(ctx, casting)]


def _begin(ctx: Context, casting: Casting, override: bool) -> None:
    caster, objections = casting.caster(ctx), _objections(ctx, casting)
    if objections and not (override and ctx.actor.gm):
        raise Refusal(objections[0])
    card = ctx.post(f"{caster} {casting.quote.title or f'casts {casting.spell.name}'}", seen_by=caster.audience(ctx))
    for objection in objections:
        card.say(f"The GM overrode: {objection}", tone="warning", seen_by=caster.insiders(ctx))
    casting.overridden, casting.witnesses = override and ctx.actor.gm, caster.audience(ctx)
    interrupt(ctx, caster, "turns to something else")
    if has_combat(ctx):
        with on_card(ctx, ctx.card_id, caster):  # Counting it can pass the turn on, which opens other cards.
            combat.count_action(ctx, caster, _ACTION)
    carry_on(ctx, casting)


def _preview(ctx: Context, casting: Casting) -> Iterator[Widget]:
    caster, quote, spell = casting.caster(ctx), casting.quote, casting.spell
    yield from combat.warnings(_objections(ctx, casting))
    if not quote.priced:
        yield Figure(label="Cost and time", text="The GM will say")
    else:
        if quote.cost.modifiers:
            yield Figure(label="Cost", breakdown=quote.cost)
        yield Figure(label="Time", text=time_in_words(ctx, quote.rounds.total * combat.round_seconds(ctx)))
    if check := casting_check(ctx, casting):
        yield from check.preview(ctx)
    for working in spell.workings:
        if working.dice and working.does in ("damage", "heal"):
            yield Figure(label="Damage" if working.does == "damage" else "Healing", text=dice_at(working, spell.rank))
    if any(lasts(spell, working) for working in spell.workings):
        yield Figure(label="Lasts", text=time_in_words(ctx, spell.seconds))
    for pool in pools_of(ctx, caster, spell.pools) if quote.cost.modifiers else ():
        yield Figure(label=f"{pool.label} now", text=str(left_in(ctx, caster, pool, as_shown=True)))
    yield from (Note(text=remark) for remark in quote.remarks)


@plugin.command("magic.cast", "Cast a spell", who="anyone")
def cast(ctx: Context, args: Declaration) -> None:
    _begin(ctx, _declared(ctx, args), args.override)


@plugin.preview("magic.cast")
def preview_cast(ctx: Context, args: Declaration) -> Iterator[Widget]:
    return _preview(ctx, _declared(ctx, args))


@plugin.command("magic.release", "Release a stored spell", who="anyone")
def release(ctx: Context, args: Release) -> None:
    casting = _released(ctx, args)
    _let_go(ctx, ctx.get(StoredSpell, args.stored))
    _begin(ctx, casting, args.override)


@plugin.preview("magic.release")
def preview_release(ctx: Context, args: Release) -> Iterator[Widget]:
    return _preview(ctx, _released(ctx, args))


def _let_go(ctx: Context, stored: StoredSpell) -> None:
    ctx.delete(stored)
    schedule_nights(ctx, ctx.get(Character, stored.character))


class OneStored(Model):
    stored: Id


@plugin.command("magic.discard", "Take away a stored spell")
def discard(ctx: Context, args: OneStored) -> None:
    stored = ctx.get(StoredSpell, args.stored)
    holder = ctx.get(Character, stored.character)
    ctx.post(f"{holder} loses the stored {stored.spell.name}", seen_by=holder.owners(ctx))
    _let_go(ctx, stored)


class Handover(OneStored):
    to: Id


@plugin.command("magic.hand_over", "Hand over a stored spell", who="anyone")
def hand_over(ctx: Context, args: Handover) -> None:
    stored, taker = ctx.owned(StoredSpell, args.stored), ctx.seen(Character, args.to)
    giver = ctx.get(Character, stored.character)
    if not stored.keeping.tradable:
        raise Refusal("That cannot be handed to anyone.")
    if not taker.ready:
        raise Refusal(f"{taker} is still being made.")
    stored.character = taker.id
    title = f"{giver} gives {taker} a {stored.keeping.label.lower()}: {stored.spell.name}"
    ctx.post(title, seen_by=giver.owners(ctx) | taker.owners(ctx))
