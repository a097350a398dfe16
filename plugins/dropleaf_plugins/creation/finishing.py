"""From a blank character to one in play: starting, finishing, sending back, and the GM's random characters."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from dropleaf import (
    Arrival,
    Character,
    Context,
    Id,
    Model,
    Name,
    NewCharacter,
    Prose,
    Refusal,
    TableInfo,
    arrive,
    make_ready,
    new_character,
    numbered,
    read_form,
    wipe_character,
)
from dropleaf_plugins.creation.build import Build, Progress, build_of
from dropleaf_plugins.creation.choosing import open_plan, roll_step
from dropleaf_plugins.creation.hooks import collect_file_objections, collect_npc_fields, react_built, react_random_step
from dropleaf_plugins.creation.plan import Plan
from dropleaf_plugins.creation.plugin import plugin

_TRIES_AT_RANDOM = 8


@plugin.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    character = arrival.character
    progress = ctx.data(character, Progress)
    if arrival.source == "file":
        if objections := collect_file_objections(ctx, character):
            advice = "The GM can import it anyway."
            raise Refusal(f"That character breaks the rules. {' '.join(objections[:3])} {advice}", code="invalid")
        progress.__dict__.update(Progress(stage="imported").__dict__)
        if not ctx.actor.gm:
            character.ready = False
            ctx.post(f"{character} was imported, and waits for approval", seen_by=character.owners(ctx))
    elif arrival.source == "new" and arrival.sample is None and Plan(ctx, build_of(ctx, character)).steps:
        progress.stage, character.ready = "building", False


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    ctx.data(character, Progress).__dict__.update(Progress().__dict__)


class Finish(Model):
    character: Id
    override: bool = False


@plugin.command("creation.finish", "Finish a character", who="anyone")
def finish(ctx: Context, args: Finish) -> None:
    plan = open_plan(ctx, args.character)
    character = plan.build.character
    unrolled = any(plan.due(step.id) for step in plan.steps)
    if plan.obstacles and (unrolled or not (args.override and ctx.actor.gm)):
        raise Refusal(f"{character} is not finished. {' '.join(plan.obstacles[:3])}")
    needs_approval = not ctx.actor.gm
    title = f"{character} is finished" + (", and waits for the GM's approval" if needs_approval else "")
    card = ctx.post(title, seen_by=character.owners(ctx))
    for problem in plan.problems:
        card.say(problem.text if problem.level == "warning" else f"The GM overrode: {problem.text}", tone="warning")
    progress = ctx.data(character, Progress)
    progress.stage, progress.reply = "built", ""
    react_built(ctx, plan.build)
    if not needs_approval:
        make_ready(ctx, character)


class Reopen(Model):
    character: Id
    reply: Annotated[Prose, Field(max_length=1000)] = ""


@plugin.command("creation.reopen", "Go back to the builder", who="anyone")
def reopen(ctx: Context, args: Reopen) -> None:
    character = ctx.owned(Character, args.character)
    progress = ctx.data(character, Progress)
    if progress.stage != "built":
        raise Refusal("Only a character that waits for approval can go back to the builder.")
    wipe_character(ctx, character, keep=Progress)
    progress.stage, progress.reply = "building", args.reply.strip() if ctx.actor.gm else ""
    card = ctx.post(f"{character} goes back to the builder", seen_by=character.owners(ctx))
    if progress.reply:
        card.say(progress.reply)


class RandomCharacter(NewCharacter):
    name: Name | Literal[""] | None = None  # A form sends it even when blank.
    choices: dict[str, JsonValue] = {}
    on_map: bool = False  # Puts it on the scene that is shown.


@plugin.command("creation.random", "Make a random character")
def make_random(ctx: Context, args: RandomCharacter) -> Character:
    settled = read_form(collect_npc_fields(ctx), args.choices, ctx.actor)
    args.scene = args.scene or (ctx.all(TableInfo)[0].scene if args.on_map else None)
    character = new_character(ctx, args, args.name or numbered(ctx, "Stranger"))
    character.ready = False
    for _ in range(_TRIES_AT_RANDOM):
        plan = _at_random(ctx, Build(character, dict(settled), {}))
        if not plan.steps:
            raise Refusal("This game has no rules for making characters.")
        if not plan.obstacles:
            react_built(ctx, plan.build)
            character.ready = True
            arrive(ctx, Arrival(character, sample=None, source="built"))
            return character
    raise Refusal(f"No legal character came of that. {plan.obstacles[0]}")


def _at_random(ctx: Context, build: Build) -> Plan:
    done: set[str] = set()
    while step := next((each.id for each in Plan(ctx, build).steps if each.id not in done), None):
        done.add(step)
        roll_step(ctx, build, step)
        react_random_step(ctx, build, step)
        roll_step(ctx, build, step)
    return Plan(ctx, build)
