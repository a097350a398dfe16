"""Doors and walls. Each is a character that cannot act, so that it has a token and is attacked like anything else."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from pydantic import Field

from dropleaf import (
    Arrival,
    Button,
    Character,
    Choice,
    Context,
    Data,
    Figure,
    FormField,
    Id,
    Model,
    Modifier,
    Name,
    NewCharacter,
    Number,
    Option,
    Query,
    Refusal,
    RuleTable,
    Section,
    Seen,
    TableInfo,
    Text,
    Toggle,
    Widget,
    arrive,
    collect_sheet,
    new_character,
    numbered,
)
from dropleaf_plugins.combat import (
    Blow,
    Combatant,
    ConditionType,
    Health,
    HealthChange,
    Location,
    Wounds,
    afflict,
    health_of,
    hurt,
)
from dropleaf_plugins.hazards import Harm, Hazard, hazard_button
from dropleaf_rules.percentile.book import book, part
from dropleaf_rules.percentile.combat.formulas import MATERIALS
from dropleaf_rules.percentile.combat.state import INANIMATE, fighting
from dropleaf_rules.percentile.numbers import line

plugin = part("structures", "Doors and walls that can be broken, and brought down.", fighting.id)

HitPoints = Annotated[int, Field(ge=1, le=1_000_000)]

COLLAPSE = Hazard(
    "collapse",
    "Caught in the collapse",
    lambda ctx, character, exposure: [Harm(exposure.text("damage"))],
    fields=[Text(name="damage", label="Damage", value="1d100", hint="A number or a roll.")],
    offered=False,
)
_SECTIONS = ("health", "hazards", "notes", "details")


class Kind(Model):
    id: str
    name: Name
    material: str = Field(description="An entry of the cover table: wood, stone or metal.")
    least: HitPoints
    most: HitPoints


KINDS = book.table(RuleTable("structure", Kind, Path(__file__).with_name("structures.toml")))


@plugin.data(Character)
class Structure(Data):
    material: str = ""  # Empty for anything that is not a structure.
    hit_points: HitPoints = 1
    supports: Annotated[list[str], Seen.NOBODY] = []


def _structure(ctx: Context, character: Character) -> Structure | None:
    return found if (found := ctx.data(character, Structure)).material else None


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    kinds = [Option(value=k.id, label=k.name, hint=f"{k.least} to {k.most} hit points") for k in KINDS.at(ctx).values()]
    fields: list[FormField] = [
        Choice(name="kind", label="Kind", options=kinds),
        Number(name="hit_points", label="Hit points", hint="By its thickness. 0 takes the least.", min=0),
        Choice(name="supports", label="Held up by", source="characters", multiple=True, advanced=True),
        Toggle(name="on_map", label="Put it on the map", value=True),
    ]
    button = Button(label="Add a door or wall", submit="Add", command="percentile.structure", fields=fields)
    yield Section(id="structures", title="Structures", tab="Fight", order=40, widgets=[button])


class NewStructure(NewCharacter):
    kind: Id
    hit_points: int = 0
    supports: Annotated[list[Id], Field(max_length=100)] = []
    on_map: bool = False


@plugin.command("percentile.structure", "Add a structure")
def add_structure(ctx: Context, args: NewStructure) -> Character:
    kind = KINDS.at(ctx)[args.kind]
    if not kind.least <= (hit_points := args.hit_points or kind.least) <= kind.most:
        raise Refusal(f"{kind.name}: hit points must be from {kind.least} to {kind.most}.", code="invalid")
    for support in (ctx.get(Character, key) for key in args.supports):
        if not _structure(ctx, support):
            raise Refusal(f"{support} is not a structure, and cannot hold one up.")
    args.scene = args.scene or (ctx.all(TableInfo)[0].scene if args.on_map else None)
    character = new_character(ctx, args, args.name or numbered(ctx, kind.name))
    made = ctx.data(character, Structure)
    made.material, made.hit_points, made.supports = MATERIALS.at(ctx)[kind.material].id, hit_points, args.supports
    arrive(ctx, Arrival(character, sample=None, source="built"))
    return character


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    if _structure(ctx, character):
        afflict(ctx, character, INANIMATE)


@plugin.hook
def collect_condition_types() -> Iterator[ConditionType]:
    yield ConditionType(INANIMATE, "Inanimate", "Cannot act, defend or heal.", False, False, tone="muted")


@plugin.hook
def decide_health(ctx: Context, character: Character) -> Health | None:
    if (structure := _structure(ctx, character)) is None:
        return None
    left = max(0, structure.hit_points - ctx.data(character, Wounds).damage)
    word = None if left >= structure.hit_points else "Damaged" if left else "Destroyed"
    return Health("Hit points", left, structure.hit_points, word=word)


@plugin.hook
def decide_sheet(ctx: Context, character: Character) -> list[Section] | None:
    if (structure := _structure(ctx, character)) is None:
        return None
    material = MATERIALS.at(ctx)[structure.material]
    facts: list[Widget] = [Figure(label="Material", text=f"{material.name}: stops {material.stops} of each blow")]
    if supports := [each.name for key in structure.supports if (each := ctx.find(Character, key))]:
        facts.append(Figure(label="Held up by", text=", ".join(supports)))
    kept = [section for section in collect_sheet(ctx, character) if section.id in _SECTIONS]
    return [Section(id="structure", title="Structure", order=5, widgets=facts), *kept]


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == "soak" and (structure := _structure(ctx, query.character)):
        material = MATERIALS.at(ctx)[structure.material]
        yield line(material.name, material.stops, "Structures")


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    """It has no head to strike and no shock to fight off, so the blow ends once it is soaked."""
    if _structure(ctx, blow.target):
        blow.location, blow.damage_faces = Location(id="whole", label="The structure"), []
        if blow.step == "soak":
            hurt(ctx, blow.target, min(blow.taken, health_of(ctx, blow.target).current), cause="struck")
            blow.stopped = True


@plugin.hook
def react_round_started(ctx: Context) -> None:
    for combatant in ctx.all(Combatant):
        if _structure(ctx, ctx.get(Character, combatant.character)):
            ctx.delete(combatant)


def _stands(ctx: Context, key: str) -> bool:
    return (character := ctx.find(Character, key)) is not None and health_of(ctx, character).current > 0


@plugin.hook
def react_health_changed(ctx: Context, change: HealthChange) -> None:
    if not _structure(ctx, change.character) or not change.after.current <= 0 < change.before.current:
        return
    for above in ctx.all(Character):
        supports = ctx.data(above, Structure).supports
        if change.character.id in supports and _stands(ctx, above.id) and not any(_stands(ctx, s) for s in supports):
            ctx.post(f"{above} comes down", seen_by=above.audience(ctx))
            if ctx.is_on("hazards"):
                ctx.card.buttons.append(hazard_button(COLLAPSE))
            hurt(ctx, above, health_of(ctx, above).current, cause="destroyed")
