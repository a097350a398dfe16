"""Psionics on the sheet: the GM teaches areas, and the psion spends points and will."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, JsonValue

from dropleaf import (
    GM_ONLY,
    Breakdown,
    Button,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Id,
    Model,
    Note,
    Number,
    Option,
    Refusal,
    Section,
    Tag,
    Text,
    Toggle,
    Widget,
)
from dropleaf_plugins.magic import TAB
from dropleaf_rules.norns.free import FREE_SKILL, require_free
from dropleaf_rules.norns.needs import POW, WIL
from dropleaf_rules.norns.numbers import BEST_SKILL, Percent, line
from dropleaf_rules.norns.psionics.formulas import master_skill, reach_metres
from dropleaf_rules.norns.psionics.mind import (
    AREAS,
    LONGEST_REACH,
    POWERS,
    Area,
    Psion,
    emotions_in,
    faults,
    master_of,
    plugin,
    point_lines,
    points_left,
    powers_of,
)
from dropleaf_rules.norns.scores import Changes, characteristic, sacrifice

REACH_HINT = "5 points each: 1 m, 2 m, 4 m, 8 m and so on."
EMOTIONS_HINT = "For Impose emotions: 5 points each, with commas between."
WILL_HINT = "For good. Each adds 5 to the master skill and its points."


def _teach_button(character: Character) -> Button:
    areas = [Option(value=key, label=label) for key, label in AREAS.items()]
    button = Button(label="Teach psionics", submit="Teach", command="norns.teach_area", seen_by=GM_ONLY)
    skill = Number(name="skill", label="Skill, %", value=25, min=0, max=BEST_SKILL, hint="Up to POW × 5.")
    button.args, button.fields = {"character": character.id}, [Choice(name="area", label="Area", options=areas), skill]
    return button


def _develop_button(ctx: Context, psion: Psion, args: dict[str, JsonValue]) -> Button:
    options = [
        Option(value=power.id, label=power.name, hint=f"{power.cost} points", group=AREAS[power.area])
        for power in POWERS.at(ctx).values()
        if power.area in psion.areas and power.id not in psion.powers
    ]
    fields: list[FormField] = (
        [Choice(name="powers", label="New powers", options=options, multiple=True)] if options else []
    )
    fields += [
        Number(name="reach", label="More steps of reach", min=0, max=LONGEST_REACH - psion.reach, hint=REACH_HINT),
        Number(name="will", label="WIL to spend", min=0, max=100, hint=WILL_HINT),
        Text(name="emotions", label="New emotions", hint=EMOTIONS_HINT, advanced=True),
    ]
    return Button(label="Spend psionic points", submit="Spend", command="norns.develop", args=args, fields=fields)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    psion, teach = ctx.data(character, Psion), _teach_button(character)
    if not psion.areas:
        yield Section(id="norns_gifts", title="Grant a magic", tab=TAB, order=70, widgets=[teach], seen_by=GM_ONLY)
        return
    args: dict[str, JsonValue] = {"character": character.id}
    power, master = characteristic(ctx, character, POW), master_of(ctx, character)
    skill = Breakdown(modifiers=[line(f"POW {power} × 5", master_skill(power, 0))], unit="%")
    skill.add(f"WIL spent {psion.will_spent} × 5", master - skill.total)
    names = ", ".join(each.name for each in powers_of(ctx, psion))
    widgets: list[Widget] = [
        Figure(label="Master skill", breakdown=skill),
        Figure(label="Points left", breakdown=Breakdown(modifiers=point_lines(ctx, psion, master))),
        Figure(label="Reach", text=f"{reach_metres(psion.reach):,g} m"),
        Figure(label="Shield", text=f"{min(master, psion.shield)}%"),
        Note(text=f"Powers: {names}." if names else "No powers yet. Spend points on them."),
        _develop_button(ctx, psion, args),
    ]
    widgets += [Button(label="Drop the shield", command="norns.drop_shield", args=args)] if psion.shield else []
    quit_it = Button(label="Give up psionics", submit="Give it up", command="norns.give_up_psionics", args=args)
    quit_it.fields, quit_it.style = [Toggle(name="sure", label="Its skills and powers are lost for good")], "danger"
    yield Section(id="norns_psionics", title="Psionics", tab=TAB, order=47, widgets=[*widgets, teach, quit_it])


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    if shield := ctx.data(character, Psion).shield:
        yield Tag(text=f"Shield {min(shield, master_of(ctx, character))}%", tone="good")


class Lesson(Model):
    character: Id
    area: Area
    skill: Percent


@plugin.command("norns.teach_area", "Teach psionics")
def teach_area(ctx: Context, args: Lesson) -> None:
    character, name = ctx.get(Character, args.character), AREAS[args.area]
    if args.area in (areas := ctx.data(character, Psion).areas):
        raise Refusal(f"{character} has {name} already. Change its rating on the sheet.")
    if args.skill > (master := master_of(ctx, character)):
        raise Refusal(f"{name} cannot pass the master skill of {character}, {master}%.")
    require_free(ctx, character, f"{name} at {args.skill}%", (not areas) + (args.skill > FREE_SKILL))
    areas[args.area] = args.skill
    ctx.post(f"{character} learns {name}, at {args.skill}%", seen_by=character.owners(ctx))


class OnePsion(Model):
    character: Id


def _psion(ctx: Context, args: OnePsion) -> tuple[Character, Psion]:
    character = ctx.owned(Character, args.character)
    if not (psion := ctx.data(character, Psion)).areas:
        raise Refusal(f"{character} is not a psion.")
    return character, psion


class Growth(OnePsion):
    powers: Annotated[list[Id], Field(max_length=100)] = []
    reach: Annotated[int, Field(ge=0, le=LONGEST_REACH)] = 0
    will: Annotated[int, Field(ge=0, le=100)] = 0
    emotions: Annotated[str, Field(max_length=200)] = ""


@plugin.command("norns.develop", "Spend psionic points", who="anyone")
def develop(ctx: Context, args: Growth) -> None:
    character, psion = _psion(ctx, args)
    card = ctx.post(f"{character} grows as a psion", seen_by=character.owners(ctx))
    master = master_of(ctx, character)
    known, had = set(faults(ctx, psion, master)), points_left(ctx, psion, master)
    sacrifice(ctx, character, WIL, args.will)
    psion.will_spent, psion.reach = min(200, psion.will_spent + args.will), min(LONGEST_REACH, psion.reach + args.reach)
    psion.powers = list(dict.fromkeys([*psion.powers, *args.powers]))
    psion.emotions = emotions_in(",".join([*psion.emotions, args.emotions]))
    if fault := next((each for each in faults(ctx, psion, master) if each not in known), None):
        raise Refusal(fault)
    if (left := points_left(ctx, psion, master_of(ctx, character))) < min(0, had):
        raise Refusal(f"That would overspend the psionic points of {character} by {-left}.")
    card.say(f"Points left: {had} → {left}")


@plugin.command("norns.drop_shield", "Drop a psionic shield", who="anyone")
def drop_shield(ctx: Context, args: OnePsion) -> None:
    character, psion = _psion(ctx, args)
    psion.shield = 0
    ctx.post(f"{character} drops the shield", seen_by=character.insiders(ctx))


class Renouncing(OnePsion):
    sure: bool = False


@plugin.command("norns.give_up_psionics", "Give up psionics", who="anyone")
def give_up_psionics(ctx: Context, args: Renouncing) -> None:
    character, psion = _psion(ctx, args)
    if not args.sure:
        raise Refusal("Tick the box to give it up.")
    psion.areas, psion.powers, psion.emotions, psion.reach, psion.shield = {}, [], [], 0, 0
    ctx.post(f"{character} gives up psionics", seen_by=character.owners(ctx))


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    """Judged on its POW before any was lost, since a psion keeps what it had bought."""
    psion, lost = ctx.data(character, Psion), ctx.data(character, Changes).by
    master = master_of(ctx, character) + master_skill(max(0, -lost.get(POW.id, 0)), 0)
    yield from faults(ctx, psion, master)
    if (left := points_left(ctx, psion, master)) < 0:
        yield f"Its psionic points are overspent by {-left}."
    if psion.will_spent > max(0, -lost.get(WIL.id, 0)):
        yield "It counts more WIL towards psionics than it has spent."
