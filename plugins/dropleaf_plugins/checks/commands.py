"""Rolling a check from a sheet, and the GM's request for one."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import (
    EVERYONE,
    GM_ONLY,
    Amount,
    Audience,
    Button,
    Character,
    Choice,
    Context,
    FormField,
    Id,
    Json,
    Model,
    Note,
    Option,
    Question,
    Refusal,
    Section,
    Toggle,
    Widget,
)
from dropleaf_plugins.checks.check import Check, adjustment, mode_field, modifier_field, prepare
from dropleaf_plugins.checks.hooks import Mode, collect_abilities
from dropleaf_plugins.checks.plugin import plugin


class Terms(Model):
    ability: Id
    modifier: Amount = 0
    mode: Mode = "open"


class Attempt(Terms):
    character: Id
    without: list[str] = []
    override: bool = False


def _ready(character: Character) -> Character:
    if not character.ready:
        raise Refusal(f"{character} is still being made.")
    return character


def _prepared(ctx: Context, args: Attempt) -> Check:
    character = _ready(ctx.owned(Character, args.character))
    return prepare(ctx, character, args.ability, extra=adjustment(args.modifier), without=args.without)


def _audience(ctx: Context, character: Character, mode: Mode) -> Audience:
    return character.audience(ctx) if mode == "open" else character.owners(ctx)


@plugin.command("check.roll", "Roll a check", who="anyone")
def roll_check(ctx: Context, args: Attempt) -> None:
    check = _prepared(ctx, args)
    if (objection := check.objection(ctx.actor)) and not (args.override and ctx.actor.gm):
        raise Refusal(objection)
    character = check.query.character
    ctx.post(f"{character} rolls {check.label}", seen_by=_audience(ctx, character, args.mode))
    check.roll(ctx, check.label, mode=args.mode)


@plugin.preview("check.roll")
def preview_check(ctx: Context, args: Attempt) -> Iterator[Widget]:
    check = _prepared(ctx, args)
    yield from check.preview(ctx)
    if objection := check.objection(ctx.actor):
        yield Note(text=objection, tone="warning")


class CheckRequest(Terms):
    characters: Annotated[list[Id], Field(min_length=1, max_length=100)]


@plugin.command("check.request", "Ask for a check")
def request_check(ctx: Context, args: CheckRequest) -> None:
    characters = [_ready(ctx.get(Character, key)) for key in dict.fromkeys(args.characters)]
    checks = [prepare(ctx, character, args.ability, extra=adjustment(args.modifier)) for character in characters]
    audience = GM_ONLY
    for character in characters:
        audience |= _audience(ctx, character, args.mode)
    ctx.post(f"The GM asks for {checks[0].label}", seen_by=audience)
    for character, check in zip(characters, checks, strict=True):
        option = Option(value="roll", label=f"Roll {check.label}", breakdown=check.breakdown)
        question = Question(
            id="check",
            title=f"{character}: the GM asks for {check.label}",
            text="Only the GM will see the result." if args.mode == "blind" else None,
            fields=[Choice(name="roll", label="Roll", options=[option], untick="without")],
            character=character.id,
            announced=args.mode == "open",
        )
        asked = Attempt(character=character.id, ability=args.ability, modifier=args.modifier, mode=args.mode)
        if character.owner:
            ctx.ask(question, roll_as_asked, asked)
        else:
            roll_as_asked.function(ctx, asked, {"without": []})


@plugin.answer
def roll_as_asked(ctx: Context, asked: Attempt, values: Json) -> None:
    character = ctx.get(Character, asked.character)
    check = prepare(ctx, character, asked.ability, extra=adjustment(asked.modifier), without=values["without"])
    if objection := check.objection(ctx.actor):
        ctx.card.say(objection, tone="muted", seen_by=character.owners(ctx))
    else:
        check.roll(ctx, mode=asked.mode)


@plugin.hook
def collect_targets(ctx: Context) -> Iterator[Option]:
    if abilities := collect_abilities(ctx):
        yield Option(value="roll", label="Every roll against a skill or stat", group="Checks")
    yield from (Option(value=each.id, label=f"{each.label} rolls", group=each.group) for each in abilities)


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    options = [Option(value=each.id, label=each.label, group=each.group) for each in collect_abilities(ctx)]
    if not options:
        return
    terms: list[FormField] = [
        Choice(name="ability", label="Skill or stat", options=options),
        modifier_field(),
        mode_field(),
    ]
    override = Toggle(name="override", label="Override the rules", advanced=True, seen_by=GM_ONLY)
    roll = Button(
        label="Roll a check",
        submit="Roll",
        command="check.roll",
        fields=[Choice(name="character", label="Character", source="owned"), *terms, override],
        preview=True,
    )
    ask = Button(
        label="Ask for a check",
        submit="Ask",
        command="check.request",
        fields=[Choice(name="characters", label="Who rolls", source="characters", multiple=True), *terms],
        seen_by=GM_ONLY,
    )
    yield Section(id="checks", title="Checks", tab="Table", order=10, widgets=[roll, ask], seen_by=EVERYONE)
