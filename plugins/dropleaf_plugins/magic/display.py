"""Magic on the sheet and on the token."""

from collections.abc import Iterator

from pydantic import JsonValue

from dropleaf import (
    EVERYONE,
    GM_ONLY,
    Button,
    Call,
    Character,
    Choice,
    Context,
    Figure,
    Meter,
    Number,
    Option,
    Row,
    Rows,
    Section,
    Tag,
    Widget,
)
from dropleaf_plugins.combat import distance_in_words
from dropleaf_plugins.magic.castings import Casting, StoredSpell, casting_of, stored_spells
from dropleaf_plugins.magic.declaring import cast_button, release_button
from dropleaf_plugins.magic.effects import Effect, Enchantment, effects_on, enchantments_by
from dropleaf_plugins.magic.fights import fight_is_on, time_in_words
from dropleaf_plugins.magic.holding import holding_section
from dropleaf_plugins.magic.hooks import collect_arts
from dropleaf_plugins.magic.plugin import plugin
from dropleaf_plugins.magic.pools import NIGHT_HOURS, Pool, collect_pools, held_back, left_in, shown_maximum

TAB = "Magic"


@plugin.hook
def collect_targets(ctx: Context) -> Iterator[Option]:
    yield Option(value="cast", label="Casting", group="Magic")
    yield Option(value="magic_save", label="Saves against magic", group="Magic")


def _meter(ctx: Context, character: Character, pool: Pool, edit: Call | None = None) -> Meter:
    left = left_in(ctx, character, pool, as_shown=True)
    return Meter(label=pool.label, value=left, max=shown_maximum(pool), edit=edit)


def _left(ctx: Context, until: int | None) -> str:
    return time_in_words(ctx, max(1, (until or 0) - ctx.now))


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Meter | Tag]:
    yield from (_meter(ctx, character, pool) for pool in collect_pools(ctx, character) if pool.on_token)
    if casting := casting_of(ctx, character):
        seen_by = casting.caster(ctx).audience(ctx) | character.owners(ctx)
        hint = f"{casting.spell.name}, {_left(ctx, casting.ends)} to go"
        yield Tag(text="Casting", tone="warning", hint=hint, seen_by=seen_by)
    # A condition shows itself.
    for effect in {each.label: each for each in effects_on(ctx, character) if not each.condition}.values():
        enchantment = ctx.get(Enchantment, effect.enchantment)
        tag = Tag(text=f"{effect.label}: {_left(ctx, enchantment.until)}", hint=enchantment.spell.text or None)
        tag.tone, tag.seen_by = "bad" if enchantment.spell.hostile else "good", EVERYONE
        yield tag


@plugin.hook
def collect_actions(ctx: Context, character: Character) -> Iterator[Button]:
    if casting := casting_of(ctx, character):
        yield from _casting_buttons(ctx, character, casting)
    else:
        yield from (cast_button(ctx, character, art) for art in collect_arts(ctx, character) if art.at_hand)


def _casting_buttons(ctx: Context, character: Character, casting: Casting) -> Iterator[Button]:
    args: dict[str, JsonValue] = {"character": character.id}
    if not casting.quote.perilous:
        yield Button(label="Stop casting", command="magic.abandon", args=args)
    yield Button(label="Break the casting", command="magic.distract", args=args, seen_by=GM_ONLY)
    if not fight_is_on(ctx):
        yield Button(label="Let the time pass", command="magic.wait", args=args, seen_by=GM_ONLY)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if widgets := list(_reserves(ctx, character)):
        yield Section(id="reserves", title="Reserves", tab=TAB, order=40, widgets=widgets)
    widgets = [cast_button(ctx, character, art) for art in collect_arts(ctx, character)]
    if casting := casting_of(ctx, character):
        row = Row(id=casting.id, title=casting.spell.name, detail=f"Being cast, {_left(ctx, casting.ends)} to go")
        row.widgets += _casting_buttons(ctx, character, casting)
        widgets.insert(0, Rows(rows=[row]))
    if widgets:
        yield Section(id="casting", title="Casting", tab=TAB, order=41, widgets=widgets)
    yield from holding_section(ctx, character, TAB)
    if rows := [_stored_row(ctx, character, each) for each in stored_spells(ctx, character)]:
        yield Section(id="stored_spells", title="Ready to release", tab=TAB, order=42, widgets=[Rows(rows=rows)])
    if rows := [_running_row(ctx, character, each) for each in enchantments_by(ctx, character)]:
        yield Section(id="running_spells", title="Spells running", tab=TAB, order=43, widgets=[Rows(rows=rows)])
    if rows := [_effect_row(ctx, each) for each in effects_on(ctx, character)]:
        yield Section(id="effects", title="Under a spell", order=11, widgets=[Rows(rows=rows)])


def _reserves(ctx: Context, character: Character) -> Iterator[Widget]:
    pools = collect_pools(ctx, character)
    for pool in pools:
        yield _meter(
            ctx, character, pool, Call(command="magic.set_pool", args={"character": character.id, "pool": pool.id})
        )
        yield Figure(label=pool.maximum_label, breakdown=pool.maximum)
        if held := held_back(ctx, character, pool):
            yield Figure(label="Held in stored spells", text=str(held))
    if pools:
        yield sleep_button(character, hint="When the GM lets days pass, each night counts without this.")


def sleep_button(character: Character, hours: int = NIGHT_HOURS, hint: str | None = None) -> Button:
    field = Number(name="hours", label="Hours", value=hours, min=1, max=24, hint=hint)
    return Button(label="Sleep", command="magic.sleep", args={"character": character.id}, fields=[field])


def _stored_row(ctx: Context, character: Character, stored: StoredSpell) -> Row:
    spell, args = stored.spell, {"stored": stored.id}
    feet = spell.reach_feet
    reach = "any distance" if feet is None else distance_in_words(ctx, feet) if feet else "touch"
    facts = [stored.keeping.label, f"rank {spell.rank}", reach]
    facts += [f"{spell.targets} targets"] if spell.targets > 1 else []
    facts += [time_in_words(ctx, spell.seconds)] if spell.seconds else []
    row = Row(id=stored.id, title=spell.name, detail=", ".join(facts), widgets=[release_button(ctx, character, stored)])
    if stored.keeping.tradable:
        give = Button(label="Give", title=f"Give {spell.name}", command="magic.hand_over", args={**args})
        give.fields = [Choice(name="to", label="To", source="targets")]
        row.widgets.append(give)
    title = f"Take away {spell.name}"
    row.widgets.append(Button(label="Take away", title=title, command="magic.discard", args={**args}, seen_by=GM_ONLY))
    return row


def _running_row(ctx: Context, caster: Character, enchantment: Enchantment) -> Row:
    name = enchantment.spell.name
    end = Button(label="End", title=f"End {name}", command="magic.end_spell")
    end.args = {"character": caster.id, "enchantment": enchantment.id}
    return Row(id=enchantment.id, title=name, detail=f"{_left(ctx, enchantment.until)} left", widgets=[end])


def _effect_row(ctx: Context, effect: Effect) -> Row:
    enchantment = ctx.get(Enchantment, effect.enchantment)
    end = Button(label="End", title=f"End {effect.label}", command="magic.end_effect", seen_by=GM_ONLY)
    end.args = {"effect": effect.id}
    detail = f"{_left(ctx, enchantment.until)} left. {enchantment.spell.text}".strip()
    return Row(id=effect.id, title=effect.label, detail=detail, widgets=[end])
