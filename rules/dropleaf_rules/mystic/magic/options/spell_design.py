"""Research: designing a spell, varying one, or stacking several, over days of study."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import JsonValue

from dropleaf import (
    MINUTE,
    Button,
    Character,
    Context,
    Data,
    Figure,
    FormField,
    Id,
    Json,
    Model,
    Note,
    Refusal,
    Section,
    Seen,
    Toggle,
    Widget,
    read_form,
    report,
    span_in_words,
)
from dropleaf_plugins.advantages import copies
from dropleaf_plugins.combat import warnings
from dropleaf_plugins.experience import pay
from dropleaf_plugins.magic import TAB
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.inventing import Proposal, can_afford, invented, proposal_fields, ruling_question
from dropleaf_rules.mystic.magic.lore import SpellRow
from dropleaf_rules.mystic.magic.mages import is_mage, learn, spells_of
from dropleaf_rules.mystic.magic.plugin import barred_from, magic_option

plugin = magic_option(
    "spell_design", "Spell research", "A mage can design, vary or stack spells, at a base cost that the GM sets."
)


@plugin.data(Character)
class Reading(Data):
    library: Annotated[bool, Seen.OWNERS] = False  # It has studied in a magical library.


class Request(Model):
    character: Id
    plan: dict[str, JsonValue] = {}


class Project(Model):
    character: str
    proposal: Proposal
    library: bool

    @property
    def seconds(self) -> int:
        return formulas.research_minutes(self.proposal.method, library=self.library) * MINUTE


class Findings(Model):
    character: str
    spell: SpellRow
    tradition: str


def _fields(ctx: Context, character: Character) -> list[FormField]:
    library = Toggle(name="library", label="A magical library is at hand", hint="It takes a quarter of the time.")
    return [*proposal_fields(spells_of(ctx, character)), library]


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if not is_mage(ctx, character):
        return
    widgets: list[Widget] = [
        Note(
            text=f"Researching {Findings.model_validate(e.payload).spell.name}, until {ctx.calendar.with_time(e.due)}."
        )
        for e in ctx.scheduled(finish_research, character)
    ]
    button = Button(label="Research a spell", submit="Ask the GM", command="mystic.research", preview=True)
    button.args = {"character": character.id}
    button.fields = [field.model_copy(update={"name": f"plan.{field.name}"}) for field in _fields(ctx, character)]
    yield Section(id="spells", title="Spells", tab=TAB, order=45, widgets=widgets or [button])


def _project(ctx: Context, args: Request) -> tuple[Character, Project]:
    character = ctx.owned(Character, args.character)
    if not character.ready or not is_mage(ctx, character):
        raise Refusal("Only a mage can research spells.")
    plan = read_form(_fields(ctx, character), args.plan, ctx.actor)
    remembered = ctx.data(character, Reading).library and copies(ctx, character, "photographic_memory") > 0
    return character, Project(
        character=character.id, proposal=Proposal.read(plan), library=plan["library"] or remembered
    )


def _objections(ctx: Context, character: Character, project: Project) -> Iterator[str]:
    if ctx.scheduled(finish_research, character):
        yield f"{character} is already researching a spell."
    yield from filter(None, [barred_from(ctx, character, "research")])
    yield from project.proposal.objections(ctx, character)


@plugin.command("mystic.research", "Research a spell", who="anyone")
def research(ctx: Context, args: Request) -> None:
    character, project = _project(ctx, args)
    if objection := next(_objections(ctx, character, project), None):
        raise Refusal(objection)
    ctx.post(f"{character} researches {project.proposal.name}", seen_by=character.owners(ctx))
    doing = f"would research, {'in' if project.library else 'without'} a library:"
    ctx.ask(ruling_question(ctx, character, project.proposal, doing), begin_research, project)


@plugin.preview("mystic.research")
def preview_research(ctx: Context, args: Request) -> Iterator[Widget]:
    character, project = _project(ctx, args)
    yield Figure(label="Time", text=span_in_words(project.seconds))
    yield Figure(label="Experience", text=f"{formulas.invention_cost(project.proposal.method, 1)} a point of base cost")
    yield from warnings(_objections(ctx, character, project))


@plugin.answer
def begin_research(ctx: Context, project: Project, values: Json) -> None:
    character = ctx.get(Character, project.character)
    spell = invented(ctx, character, project.proposal, values)
    cost = formulas.invention_cost(project.proposal.method, spell.row.base_cost)
    obstacles = ["The GM does not allow it."] if values["answer"] == "refuse" else []
    obstacles += _objections(ctx, character, project)
    obstacles += [] if can_afford(ctx, character, cost) else [f"It costs {cost:,} experience, which is too much."]
    if obstacles:
        ctx.card.say(obstacles[0], tone="muted")
        return
    pay(ctx, character, cost)
    ctx.data(character, Reading).library |= project.library
    findings, done = (
        Findings(character=character.id, spell=spell.row, tradition=spell.known.tradition),
        ctx.now + project.seconds,
    )
    ctx.schedule(finish_research, findings, at=done, about=[character])
    ctx.card.say(
        f"Base cost {spell.row.base_cost}, for {cost:,} experience. It takes until {ctx.calendar.with_time(done)}."
    )


@plugin.event
def finish_research(ctx: Context, findings: Findings) -> None:
    character = ctx.get(Character, findings.character)
    learn(ctx, character, findings.spell, findings.tradition)
    report(ctx, character, f"Research finished: {findings.spell.name}", tone="good")
