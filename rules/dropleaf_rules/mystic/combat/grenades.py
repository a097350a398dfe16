"""Throwing a grenade, and setting or making a charge."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from dropleaf import (
    GM_ONLY,
    Amount,
    Audience,
    Button,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Id,
    Json,
    Model,
    Modifier,
    Number,
    Option,
    Position,
    Refusal,
    Scene,
    Spot,
    Token,
    Widget,
    feet_between,
    position_of,
    total,
)
from dropleaf_plugins.checks import Check, Grade, adjustment, modifier_field, prepare
from dropleaf_plugins.combat import (
    action_objections,
    afflict,
    begin_action,
    combatant_of,
    override_field,
    round_seconds,
    rounds_in_words,
    warnings,
)
from dropleaf_plugins.inventory import Item, give, use_up
from dropleaf_rules.mystic.character import rank_in, stat_lines
from dropleaf_rules.mystic.combat.blasts import charges_of, explode, go_astray, plugin
from dropleaf_rules.mystic.combat.formulas import exploding
from dropleaf_rules.mystic.combat.formulas.hitting import is_fumble
from dropleaf_rules.mystic.combat.gear import carrying
from dropleaf_rules.mystic.combat.weapons import CHARGES, ChargeRow

_CHEMICALS = "chemicals"
_ARMS_LENGTH = 10
_MOST_UNITS = 10
_LANDINGS: dict[Grade, str] = {"critical": "On target", "success": "On target", "failure": "Wide", "fumble": "Wide"}
_KLUTZES = {"pin_in": "The pin is still in", "dud": "A dud", "in_hand": "It goes off in the hand"}


class Placing(Model):
    character: Id
    item: Id
    spot: Position | None = None
    target: Annotated[str, Field(max_length=100)] = ""  # Stands in for the spot.
    modifier: Amount = 0
    without: list[str] = []
    override: bool = False


@dataclass(frozen=True, slots=True)
class _Plan:
    character: Character
    item: Item
    row: ChargeRow
    spot: Position | None
    victim: Character | None
    feet: int | None


def _where(ctx: Context, character: Character) -> Position | None:
    """As far as the person who is acting can tell."""
    spot = position_of(ctx, character)
    tokens = [token for token in ctx.all(Token, of=character) if spot and token.scene == spot.scene]
    return spot if tokens and ctx.sees(tokens[0]) else None


def _plan(ctx: Context, args: Placing, *, grenade: bool) -> _Plan:
    character = ctx.owned(Character, args.character)
    found = next((pair for pair in charges_of(ctx, character, grenades=grenade) if pair[0].id == args.item), None)
    if found is None:
        raise Refusal(f"{character} has no such {'grenade' if grenade else 'explosive'}.")
    victim = ctx.seen(Character, args.target) if args.target and not args.spot else None
    spot = _where(ctx, victim) if victim else args.spot
    if args.spot:
        scene = ctx.seen(Scene, args.spot.scene)
        if not (0 <= args.spot.x <= scene.columns and 0 <= args.spot.y <= scene.rows):
            raise Refusal("That spot is off the map.", code="invalid")
    here = _where(ctx, character)
    return _Plan(character, *found, spot, victim, feet_between(ctx, here, spot) if here and spot else None)


def _throw_check(ctx: Context, args: Placing, plan: _Plan) -> Check:
    character = plan.character
    rank, lines = rank_in(ctx, character, "throwing_weapons"), stat_lines(ctx, character, "intuition")
    intuition = total(line for line in lines if line.seen_by is None)
    if (knack := exploding.throwing_knack(intuition, rank)) > intuition:
        lines = [Modifier(label="Throwing Weapons", amount=knack, fixed=True)]
    extra = [*lines, *adjustment(args.modifier)]
    return prepare(ctx, character, "prowess", target="throw", tags=["grenade"], extra=extra, without=args.without)


def _farthest(ctx: Context, character: Character) -> int:
    hardiness = total(line for line in stat_lines(ctx, character, "hardiness") if line.seen_by is None)
    return exploding.throwing_range(hardiness, rank_in(ctx, character, "throwing_weapons"))


def _throw_objections(ctx: Context, plan: _Plan) -> Iterator[str]:
    if not rank_in(ctx, plan.character, "familiarity_grenade"):
        yield f"{plan.character} needs Familiarity (grenade)."
    if plan.feet is not None and plan.feet > (farthest := _farthest(ctx, plan.character)):
        yield f"That is {plan.feet} ft away, and {plan.character} can throw {farthest} ft."


@plugin.command("mystic.throw_grenade", "Throw a grenade", who="anyone")
def throw_grenade(ctx: Context, args: Placing) -> None:
    plan = _plan(ctx, args, grenade=True)
    character, row = plan.character, plan.row
    if plan.spot is None and plan.victim is None:
        raise Refusal("Pick a spot on the map, or someone to throw at.")
    title, objections = f"{character} throws {row.name}", _throw_objections(ctx, plan)
    begin_action(ctx, character, "throw", title, objections, override=args.override)
    result = _throw_check(ctx, args, plan).roll(ctx, row.name, verdicts=_LANDINGS)
    use_up(ctx, plan.item)
    if not is_fumble(result.face):
        if not character.audience(ctx).everyone:
            ctx.post(f"{row.name}!", seen_by=_witnesses(ctx, plan.spot, plan.victim) | character.audience(ctx))
        (explode if result.passed else go_astray)(ctx, plan.spot, plan.victim, row)
        return
    roll = ctx.roll("1d100", by=character)
    klutz = exploding.klutz(int(roll.total))
    ctx.card.say("Klutz", roll=roll, verdict=_KLUTZES[klutz], tone="bad")
    if klutz == "in_hand":
        afflict(ctx, character, "broken_arm", label="Ruined hand")
        here = position_of(ctx, character)
        if not character.audience(ctx).everyone:
            ctx.post(f"{row.name}!", seen_by=_witnesses(ctx, here, character) | character.audience(ctx))
        explode(ctx, here, character, row)


def _witnesses(ctx: Context, spot: Position | None, victim: Character | None) -> Audience:
    """A blast is seen wherever it happens, even if whoever caused it is not."""
    if spot:
        return ctx.get(Scene, spot.scene).audience(ctx)
    return victim.audience(ctx) if victim else GM_ONLY


@plugin.preview("mystic.throw_grenade")
def preview_throw(ctx: Context, args: Placing) -> Iterator[Widget]:
    plan = _plan(ctx, args, grenade=True)
    yield from _throw_check(ctx, args, plan).preview(ctx, "Chance to land it")
    yield Figure(label="Blast", text=plan.row.summary)
    if plan.feet is not None:
        yield Figure(label="Distance", text=f"{plan.feet} of {_farthest(ctx, plan.character)} ft")
    yield from warnings([*action_objections(ctx, plan.character, "throw"), *_throw_objections(ctx, plan)])


class Setting(Placing):
    quantity: Annotated[int, Field(ge=1, le=_MOST_UNITS)] = 1
    rounds: Annotated[int, Field(ge=1, le=1_000_000)] = 3


class Fuse(Model):
    charge: str
    quantity: int
    spot: Position | None = None
    victim: str | None = None
    planter: str


@plugin.command("mystic.set_charge", "Set a charge", who="anyone")
def set_charge(ctx: Context, args: Setting) -> None:
    plan = _plan(ctx, args, grenade=False)
    character, row = plan.character, plan.row
    if args.quantity > (most := plan.item.quantity if row.by_the_unit else 1):
        raise Refusal(f"{character} can set {most} of those at most.")
    check = prepare(ctx, character, "demolitions", extra=adjustment(args.modifier), without=args.without)
    objections = [*filter(None, [check.objection(ctx.actor)])]
    if combatant_of(ctx, character) and (plan.feet or 0) > _ARMS_LENGTH:
        objections.append(f"That is {plan.feet} ft away. Move closer first.")
    begin_action(ctx, character, "set_charge", f"{character} sets {row.name}", objections, override=args.override)
    if check.roll(ctx, check.label).passed:
        use_up(ctx, plan.item, args.quantity)
        spot = plan.spot if plan.spot or plan.victim else position_of(ctx, character)
        victim = plan.victim.id if plan.victim else None
        fuse = Fuse(charge=row.id, quantity=args.quantity, spot=spot, victim=victim, planter=character.id)
        about = [ctx.get(Scene, spot.scene)] if spot else []
        ctx.schedule(detonate, fuse, at=ctx.now + args.rounds * round_seconds(ctx), about=about)
        ctx.card.say(f"It goes off in {rounds_in_words(args.rounds)}", seen_by=character.insiders(ctx))


@plugin.event
def detonate(ctx: Context, fuse: Fuse) -> None:
    if row := CHARGES.at(ctx).get(fuse.charge):
        victim = ctx.find(Character, fuse.victim)
        ctx.post(f"{row.name}!", seen_by=_witnesses(ctx, fuse.spot, victim or ctx.find(Character, fuse.planter)))
        explode(ctx, fuse.spot, victim, row, fuse.quantity)


class Making(Model):
    character: Id
    charge: Id
    override: bool = False


@plugin.command("mystic.make_charge", "Make an explosive", who="anyone")
def make_charge(ctx: Context, args: Making) -> None:
    character, row = ctx.owned(Character, args.character), CHARGES.at(ctx)[args.charge]
    skills, chemicals = ("demolitions", "chemistry"), carrying(ctx, character, _CHEMICALS)
    objections = ["That cannot be done in the middle of a fight."] if combatant_of(ctx, character) else []
    if not all(rank_in(ctx, character, skill) for skill in skills):
        objections.append("Making explosives takes both Demolitions and Chemistry.")
    if chemicals is None:
        objections.append(f"{character} has no chemicals.")
    begin_action(ctx, character, "make_charge", f"{character} makes {row.name}", objections, override=args.override)
    if chemicals:
        use_up(ctx, chemicals)
    if all(prepare(ctx, character, skill).roll(ctx).passed for skill in skills):
        give(ctx, character, row.ware)


def _placing_fields(found: list[tuple[Item, ChargeRow]], nobody: str) -> list[FormField]:
    options = [Option(value=item.id, label=item.name, hint=row.summary) for item, row in found]
    return [
        Choice(name="item", label="What", options=options),
        Spot(name="spot", label="Where"),
        Choice(name="target", label="Or at someone", options=[Option(value="", label=nobody)], source="targets"),
    ]


@plugin.hook
def collect_actions(ctx: Context, character: Character) -> Iterator[Button]:
    if found := charges_of(ctx, character, grenades=True):
        fields = [*_placing_fields(found, "Nobody"), modifier_field().model_copy(update={"advanced": True})]
        yield _button(character, "Throw a grenade", "mystic.throw_grenade", fields, preview=True)
    if found := charges_of(ctx, character, grenades=False):
        fields = [
            *_placing_fields(found, "Nobody: set it right here"),
            Number(name="quantity", label="How many", value=1, min=1, max=_MOST_UNITS),
            Number(name="rounds", label="Rounds until it goes off", value=3, min=1),
        ]
        yield _button(character, "Set a charge", "mystic.set_charge", fields)
    if carrying(ctx, character, _CHEMICALS):
        options = [Option(value=row.id, label=row.name, hint=row.summary) for row in CHARGES.at(ctx).values()]
        fields = [Choice(name="charge", label="What", options=options)]
        yield _button(character, "Make an explosive", "mystic.make_charge", fields)


def _button(
    character: Character, label: str, command: str, fields: list[FormField], *, preview: bool = False
) -> Button:
    args: Json = {"character": character.id}
    return Button(label=label, command=command, args=args, fields=[*fields, override_field()], preview=preview)
