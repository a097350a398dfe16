"""Experience that comes by itself, the GM's tally, and the awards of NPCs."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import (
    GM_ONLY,
    Call,
    Character,
    Choice,
    Context,
    Data,
    Edit,
    Id,
    Nothing,
    Option,
    Recurrence,
    Section,
    TableInfo,
    Toggle,
    Widget,
)
from dropleaf_plugins.checks import Rolled, prepare
from dropleaf_plugins.combat import Attack, Blow, Condition
from dropleaf_plugins.experience import Payout, Scheme, award
from dropleaf_rules.mystic.experience.costs import DAILY, PER_MARK, difficulty, npc_award
from dropleaf_rules.mystic.root import part

plugin = part("experience", "Mystic Earth: experience", "Awards, advances and teaching.", requires=["experience"])

Role = Literal["none", "minor", "major"]
_CATEGORIES = "Concept Creativity Daring Decisiveness Goals Intelligence Leadership Misc Personality"
_SCHEME = Scheme(categories=_CATEGORIES.split(), per_mark=PER_MARK)
_INACTIVE = ("dead", "down", "unconscious")


@plugin.data(Character)
class Earning(Data):
    role: Role = "none"  # An NPC's, in this session.
    idle: bool = False
    withheld: Annotated[int, Field(ge=0, le=10**9)] = 0  # From blind rolls, whose results an award would give away.


@plugin.hook
def decide_scheme() -> Scheme:
    return _SCHEME


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    by_weapon = isinstance(blow, Attack) and "spell" not in blow.weapon.tags and not blow.notes.get("accident")
    if blow.step == "damage" and by_weapon and blow.attacker and blow.attacker.party:
        award(ctx, blow.attacker, max(0, blow.damage - blow.unexplained))


@plugin.hook
def react_check(ctx: Context, rolled: Rolled) -> None:
    query, character = rolled.query, rolled.query.character
    earns = "skill" in query.tags and not query.tags & {"weapon", "spellcasting"}
    if not (earns and rolled.result.passed and character.party):
        return
    plain = prepare(ctx, character, rolled.ability, target=query.target, tags=query.tags, about=query.about)
    earned = difficulty(rolled.result.target - plain.breakdown.total)
    if rolled.mode == "blind":
        ctx.data(character, Earning).withheld += earned
    else:
        award(ctx, character, earned)


@plugin.hook
def decide_payout(ctx: Context, payout: Payout) -> int:
    earning = ctx.data(payout.character, Earning)
    if earning.role != "none" and payout.party and not payout.character.party:
        return npc_award(earning.role, payout.party)
    return payout.tallied + earning.withheld


@plugin.hook
def react_session_ended(ctx: Context, character: Character) -> None:
    earning = ctx.data(character, Earning)
    earning.role, earning.withheld = "none", 0


@plugin.hook
def react_table_created(ctx: Context) -> None:
    """One event for the whole table, since a long jump has thousands of days."""
    table = ctx.all(TableInfo)[0]
    if not ctx.scheduled(day_ends, table):
        ctx.repeat(day_ends, Nothing(), Recurrence(period="day"), about=[table])


@plugin.hook
def react_switched(ctx: Context) -> None:
    react_table_created(ctx)


@plugin.event
def day_ends(ctx: Context, nothing: Nothing) -> None:
    inactive = {each.character for each in ctx.all(Condition) if each.type in _INACTIVE} if ctx.is_on("combat") else ()
    for character in ctx.all(Character):
        if (
            character.party
            and character.ready
            and character.id not in inactive
            and not ctx.data(character, Earning).idle
        ):
            award(ctx, character, DAILY)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    earning, args = ctx.data(character, Earning), {"character": character.id}
    widget: Widget
    if character.party:
        hint = f"An active day earns {DAILY}."
        widget = Toggle(
            label="Idle", value=earning.idle, hint=hint, edit=Call(command="mystic.set_idle", args={**args})
        )
    else:
        labels = {"none": "None", "minor": "Minor: a tenth of the party's award", "major": "Major: the party's award"}
        options = [Option(value=key, label=label) for key, label in labels.items()]
        edit = Call(command="mystic.set_role", args={**args})
        widget = Choice(label="Role in this session", options=options, value=earning.role, edit=edit)
    yield Section(id="experience", title="Experience", order=75, widgets=[widget], seen_by=GM_ONLY)


class Idleness(Edit[bool]):
    character: Id


@plugin.command("mystic.set_idle", "Mark a character idle")
def set_idle(ctx: Context, args: Idleness) -> None:
    ctx.data(ctx.get(Character, args.character), Earning).idle = args.value


class Casting(Edit[Role]):
    character: Id


@plugin.command("mystic.set_role", "Set an NPC's role")
def set_role(ctx: Context, args: Casting) -> None:
    ctx.data(ctx.get(Character, args.character), Earning).role = args.value
