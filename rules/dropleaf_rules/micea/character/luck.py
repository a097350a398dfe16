"""Luck: a failed roll is thrown again, once a game night for each grade."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import (
    GM_ONLY,
    Button,
    Call,
    Character,
    Context,
    Data,
    Edit,
    Query,
    Refusal,
    Section,
    Seen,
    Toggle,
    Widget,
)
from dropleaf_plugins.advantages import copies
from dropleaf_plugins.checks import Result
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.character import checks, gifts
from dropleaf_rules.micea.character.editing import OneCharacter
from dropleaf_rules.micea.numbers import Count

plugin = part("luck", "The rerolls of the Luck advantage.", gifts.plugin.id, checks.plugin.id)


@plugin.data(Character)
class Luck(Data):
    spent: Annotated[Count, Seen.OWNERS] = 0
    called: Annotated[bool, Seen.OWNERS] = False


def _left(ctx: Context, character: Character) -> int:
    return max(0, copies(ctx, character, "luck") - ctx.data(character, Luck).spent)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if not copies(ctx, character, "luck"):
        return
    luck = ctx.data(character, Luck)
    widgets: list[Widget] = [
        Toggle(
            label="Reroll my next failure",
            hint=f"{_left(ctx, character)} left this game night.",
            value=luck.called,
            edit=Call(command="micea.call_luck", args={"character": character.id}),
        )
    ]
    if luck.spent:
        renew = Button(label="Renew Luck", command="micea.renew_luck", args={"character": character.id})
        widgets.append(renew.model_copy(update={"seen_by": GM_ONLY}))
    yield Section(id="luck", title="Luck", order=15, widgets=widgets)


class Calling(Edit[bool], OneCharacter):
    pass


@plugin.command("micea.call_luck", "Call on Luck", who="anyone")
def call_luck(ctx: Context, args: Calling) -> None:
    character = ctx.owned(Character, args.character)
    if args.value and not _left(ctx, character):
        raise Refusal(f"{character} has no Luck left this game night.")
    ctx.data(character, Luck).called = args.value


@plugin.command("micea.renew_luck", "Renew Luck")
def renew_luck(ctx: Context, args: OneCharacter) -> None:
    react_session_ended(ctx, ctx.get(Character, args.character))


@plugin.hook
def react_session_ended(ctx: Context, character: Character) -> None:
    ctx.data(character, Luck).spent = 0


@plugin.hook
def decide_second_try(ctx: Context, query: Query, result: Result) -> str | None:
    luck = ctx.data(query.character, Luck)
    if result.passed or not (luck.called and _left(ctx, query.character)):
        return None
    luck.spent, luck.called = luck.spent + 1, False
    return "Luck"
