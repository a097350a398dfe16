"""Magic that lasts. An enchantment is one casting's time on the clock, and an effect is its hold on one target."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import (
    Character,
    Choice,
    Context,
    Entity,
    Id,
    Json,
    Link,
    Model,
    Modifier,
    Option,
    Query,
    Question,
    Refusal,
    Sense,
    Token,
)
from dropleaf_plugins import combat
from dropleaf_plugins.magic.fights import answers_itself, has_combat, is_helpless, time_in_words
from dropleaf_plugins.magic.plugin import plugin
from dropleaf_plugins.magic.pools import available, spend
from dropleaf_plugins.magic.spells import Spell, Working


@plugin.entity
class Enchantment(Entity):
    kind = "enchantment"

    caster: Annotated[str | None, Link.POINTS_AT] = None
    spell: Spell
    until: int = 0
    lapsed: bool = False  # It has run out and does nothing, but its caster has a round in which to renew it.


@plugin.entity
class Effect(Entity):
    kind = "magic_effect"

    character: Annotated[str, Link.PART_OF]
    enchantment: Annotated[str, Link.PART_OF]
    working: Working
    label: str
    amount: int
    condition: Annotated[str | None, Link.POINTS_AT] = None
    active: bool = True  # False while its enchantment has lapsed.
    hides: bool = False  # It is what keeps its target hidden, rather than the GM.


def effects_on(ctx: Context, character: Character) -> list[Effect]:
    return [each for each in ctx.all(Effect, of=character) if each.active]


def marks_on(ctx: Context, character: Character, subject: str) -> list[Effect]:
    """Effects that do nothing of themselves, and are there for a book's rules to read."""
    return [
        each for each in effects_on(ctx, character) if (each.working.does, each.working.subject) == ("mark", subject)
    ]


def enchantments_by(ctx: Context, caster: Character) -> list[Enchantment]:
    return [each for each in ctx.all(Enchantment, of=caster) if not each.lapsed and ctx.ids(Effect, of=each)]


class Timer(Model):
    enchantment: str


def enchant(ctx: Context, caster: Character, spell: Spell) -> Enchantment:
    enchantment = ctx.add(Enchantment(caster=caster.id, spell=spell.model_copy(deep=True)))
    _wind_up(ctx, enchantment)
    return enchantment


def _wind_up(ctx: Context, enchantment: Enchantment) -> None:
    enchantment.until, enchantment.lapsed = ctx.now + enchantment.spell.seconds, False
    ctx.cancel(run_out, enchantment)
    ctx.schedule(run_out, Timer(enchantment=enchantment.id), at=enchantment.until, about=[enchantment])


def lay(ctx: Context, enchantment: Enchantment, target: Character, working: Working) -> None:
    """The same effect does not count twice: the new one takes the place of the old."""
    spell = enchantment.spell
    label = working.label or spell.name
    for old in ctx.all(Effect, of=target):
        if (old.label, old.working.does, old.working.subject) == (label, working.does, working.subject):
            end_effect(ctx, old, quietly=True)
    amount = working.amount_at(spell.rank)
    effect = ctx.add(
        Effect(character=target.id, enchantment=enchantment.id, working=working, label=label, amount=amount)
    )
    onlookers = target.audience(ctx)
    _take_hold(ctx, effect, enchantment)
    size = {"modifier": f" {amount:+}", "ward": f" {amount}"}.get(working.does, "")
    what = "It lasts" if effect.condition else f"{target}: {label}{size},"
    text = f"{what} for {time_in_words(ctx, enchantment.until - ctx.now)}"
    ctx.card.say(text, tone="bad" if spell.hostile else "good", seen_by=onlookers)


def _take_hold(ctx: Context, effect: Effect, enchantment: Enchantment) -> None:
    target, effect.active = ctx.get(Character, effect.character), True
    if effect.working.does == "hide" and not target.hidden:
        effect.hides = True
        _set_hidden(ctx, target, True)
    elif effect.working.does == "condition" and has_combat(ctx):
        try:
            seconds = enchantment.until - ctx.now
            effect.condition = combat.afflict(
                ctx, target, effect.working.subject, seconds=seconds, label=effect.label
            ).id
        except Refusal as unknown:
            ctx.card.say(f"{unknown.message} The GM rules on it.", tone="warning", seen_by=target.audience(ctx))


def _set_hidden(ctx: Context, character: Character, hidden: bool) -> None:
    character.hidden = hidden
    for token in ctx.all(Token, of=character):
        token.hidden = hidden


def _let_go(ctx: Context, effect: Effect, *, quietly: bool) -> None:
    target, effect.active = ctx.get(Character, effect.character), False
    if effect.hides:
        effect.hides = False
        if heir := next((each for each in effects_on(ctx, target) if each.working.does == "hide"), None):
            heir.hides = True
        else:
            _set_hidden(ctx, target, False)
    if ctx.has_card and not quietly:
        ctx.card.say(f"{effect.label} ends on {target}", tone="muted", seen_by=target.audience(ctx))
    condition, effect.condition = ctx.find(combat.Condition, effect.condition), None
    if condition:
        combat.end_condition(ctx, condition)


def end_effect(ctx: Context, effect: Effect, *, quietly: bool = False) -> None:
    if ctx.find(Effect, effect.id):
        _let_go(ctx, effect, quietly=quietly)
        ctx.delete(effect)
        if not ctx.ids(Effect, of=effect.enchantment) and ctx.peek(effect.enchantment, "lapsed"):
            ctx.delete(ctx.get(Enchantment, effect.enchantment))


def end_enchantment(ctx: Context, enchantment: Enchantment) -> None:
    for effect in ctx.all(Effect, of=enchantment):
        end_effect(ctx, effect, quietly=enchantment.lapsed)
    ctx.delete(enchantment)


def _can_renew(ctx: Context, enchantment: Enchantment) -> Character | None:
    caster, spell = ctx.find(Character, enchantment.caster), enchantment.spell
    if caster is None or spell.upkeep is None or is_helpless(ctx, caster) or not ctx.ids(Effect, of=enchantment):
        return None
    return caster if available(ctx, caster, spell.pools) >= spell.upkeep else None


@plugin.event
def run_out(ctx: Context, timer: Timer) -> None:
    enchantment = ctx.get(Enchantment, timer.enchantment)
    if enchantment.lapsed or (caster := _can_renew(ctx, enchantment)) is None:
        end_enchantment(ctx, enchantment)
        return
    spell, enchantment.lapsed = enchantment.spell, True
    for effect in ctx.all(Effect, of=enchantment):
        _let_go(ctx, effect, quietly=False)
    ctx.schedule(run_out, timer, at=ctx.now + combat.round_seconds(ctx), about=[enchantment])
    again = f"Renew it for {spell.upkeep}"
    options = [Option(value="end", label="Let it end"), Option(value="renew", label=again)]
    question = Question(
        id=f"renew:{spell.id}",
        title=f"{caster}: {spell.name} has run out",
        text=f"It would last another {time_in_words(ctx, spell.seconds)}.",
        fields=[Choice(name="answer", label="Answer", options=options)],
        character=caster.id,
        standing=f"When {spell.name} runs out",
        announced=False,
    )
    if not answers_itself(ctx, question):
        ctx.ask(question, renew, timer, about=[enchantment])


@plugin.answer
def renew(ctx: Context, timer: Timer, values: Json) -> None:
    enchantment = ctx.get(Enchantment, timer.enchantment)
    if values["answer"] != "renew" or (caster := _can_renew(ctx, enchantment)) is None:
        end_enchantment(ctx, enchantment)
        return
    spell = enchantment.spell
    if not ctx.has_card:
        ctx.post(spell.name, seen_by=caster.audience(ctx))
    ctx.card.say(f"{caster} renews {spell.name}", seen_by=caster.audience(ctx))
    spend(ctx, caster, spell.pools, spell.upkeep or 0)
    _wind_up(ctx, enchantment)
    for effect in ctx.all(Effect, of=enchantment):
        _take_hold(ctx, effect, enchantment)


class OneEffect(Model):
    effect: Id


@plugin.command("magic.end_effect", "End an effect")
def end_by_hand(ctx: Context, args: OneEffect) -> None:
    effect = ctx.get(Effect, args.effect)
    ctx.post(f"The GM ends {effect.label}", seen_by=ctx.get(Character, effect.character).audience(ctx))
    end_effect(ctx, effect)


class OwnSpell(Model):
    character: Id
    enchantment: Id


@plugin.command("magic.end_spell", "End a spell", who="anyone")
def end_own_spell(ctx: Context, args: OwnSpell) -> None:
    caster = ctx.owned(Character, args.character)
    enchantment = next((each for each in enchantments_by(ctx, caster) if each.id == args.enchantment), None)
    if enchantment is None:
        raise Refusal(f"{caster} has no such spell running.")
    ctx.post(f"{caster} ends {enchantment.spell.name}", seen_by=caster.audience(ctx))
    end_enchantment(ctx, enchantment)


@plugin.hook
def react_condition_ended(ctx: Context, ended: combat.Ended) -> None:
    """One who is woken, say, is rid of the spell."""
    for effect in effects_on(ctx, ended.character) if not ended.expired else ():
        if (effect.working.does, effect.working.subject, effect.condition) == ("condition", ended.type, None):
            end_effect(ctx, effect, quietly=True)


@plugin.hook
def collect_senses(ctx: Context, character: Character) -> Iterator[Sense]:
    lights = (each for each in effects_on(ctx, character) if each.working.does == "light")
    return (Sense(light_feet=max(0, each.amount)) for each in lights)


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    for effect in effects_on(ctx, query.character):
        does, subject = effect.working.does, effect.working.subject
        if does in ("modifier", "hide") and query.concerns(subject):
            yield Modifier(label=effect.label, amount=effect.amount)
        elif does == "ward" and query.target == "soak" and isinstance(query.about, combat.Blow):
            yield Modifier(label=effect.label, amount=effect.amount * (subject in ("", *query.about.weapon.tags)))
