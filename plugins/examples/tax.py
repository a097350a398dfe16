"""An event that comes round by the calendar."""

from pydantic import Field

from dropleaf import Character, Context, Model, Plugin, Recurrence, report
from dropleaf_plugins import wealth


class Settings(Model):
    percent: int = Field(default=2, ge=1, le=100, title="Percent of savings")


plugin = Plugin(
    "tax",
    title="Monthly tax",
    description="On the first of each month, player characters pay a share of their savings.",
    requires=["wealth"],
    settings=Settings,
)


class Payer(Model):
    character: str


@plugin.event
def levy(ctx: Context, payer: Payer) -> None:
    character = ctx.get(Character, payer.character)
    due = wealth.account_of(ctx, character).balance * ctx.settings(Settings).percent // 100
    if character.party and due > 0:
        wealth.post(ctx, character, -due, "Tax")
        report(ctx, character, f"Pays {wealth.currency(ctx).show(due)} in tax")


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    if not ctx.scheduled(levy, character):
        ctx.repeat(levy, Payer(character=character.id), Recurrence(period="month"), about=[character])


@plugin.hook
def react_switched(ctx: Context) -> None:
    """Takes in those who came into play while the rule was off."""
    for character in ctx.all(Character):
        if character.ready:
            react_character_ready(ctx, character)
