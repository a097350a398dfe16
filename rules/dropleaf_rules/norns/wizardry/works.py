"""Wizardry that lasts: a shape, a spirit, a meshing, a light. Each keeps its difficulty, so that it can be quelled."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import Character, Context, Entity, Link, Model, Tag, report
from dropleaf_plugins import combat
from dropleaf_plugins.magic import Casting, Effect, Enchantment, end_enchantment, has_combat
from dropleaf_rules.norns.needs import SIZ
from dropleaf_rules.norns.numbers import up
from dropleaf_rules.norns.scores import change
from dropleaf_rules.norns.wizardry.formulas import SR_PER_ROUND, Design
from dropleaf_rules.norns.wizardry.schools import Mode, plugin

STEERING = "norns_steering"  # The kind of action that keeps a wizard's concentration.
_RECIPE = "norns_recipe"


class Recipe(Model):
    """A spell as it was composed."""

    tongue: str
    mode: Mode
    design: Design
    difficulty: int
    touch_cm: int

    @property
    def name(self) -> str:
        form = self.design.form
        return (self.mode.name if form == "plain" else f"{self.mode.name} {form}")[:80].strip()

    @property
    def harms(self) -> bool:
        return self.mode.degree == "overt" and not self.mode.ruled

    @property
    def tags(self) -> list[str]:
        return list(dict.fromkeys([self.tongue, self.mode.name.lower()]))

    def put_on(self, casting: Casting) -> None:
        casting.notes[_RECIPE] = self.to_json()


def recipe_of(casting: Casting) -> Recipe | None:
    return Recipe.model_validate(casting.notes[_RECIPE]) if _RECIPE in casting.notes else None


@plugin.entity
class Work(Entity):
    kind = "norns_work"

    character: Annotated[str, Link.PART_OF]  # Whom it is on. A shape, a spirit or a held spell stays with its caster.
    caster: Annotated[str | None, Link.POINTS_AT] = None
    enchantment: Annotated[str | None, Link.PART_OF] = None  # If the magic subsystem is timing it.
    recipe: Recipe
    difficulty: int  # What quelling has left of it.
    energy: int = 0  # A shape's or a spirit's points, or the volumes of a transposition.
    stormy: bool = False
    steered: bool = False
    minded: bool = False
    strays_until: int = 0
    power: int = 0
    orders: int = 0
    bound_to: str = ""
    lasting: bool = False

    @property
    def form(self) -> str:
        return self.recipe.design.form

    @property
    def name(self) -> str:
        return f"{self.recipe.mode.name} spirit" if self.form == "invocation" else self.recipe.name


def live_works(ctx: Context, character: Character | None = None) -> list[Work]:
    """All of them, or those on or by one character."""
    return [w for w in ctx.all(Work, of=character) if w.enchantment is None or ctx.ids(Effect, of=w.enchantment)]


def works_on(ctx: Context, character: Character, *forms: str) -> list[Work]:
    return [work for work in live_works(ctx, character) if work.character == character.id and work.form in forms]


def seconds_in(ctx: Context, strike_ranks: int) -> int:
    return up(strike_ranks * combat.round_seconds(ctx), SR_PER_ROUND)


def end_work(ctx: Context, work: Work) -> None:
    """What is left of a transposed body comes back."""
    bearer = ctx.get(Character, work.character)
    if ctx.has_card:
        ctx.card.say(f"{work.name} ends", tone="muted", seen_by=bearer.audience(ctx))
    if work.form == "transposition" and work.energy:
        change(ctx, bearer, SIZ, work.energy)
    if enchantment := ctx.find(Enchantment, work.enchantment):
        end_enchantment(ctx, enchantment)
    else:
        ctx.delete(work)


class OneWork(Model):
    work: str


def weaken(ctx: Context, work: Work, remaining: int) -> None:
    """In proportion: its points, its bonus, or else the time that it has left."""
    before, work.difficulty = work.difficulty, remaining
    lost = work.energy - work.energy * remaining // before
    work.energy -= lost
    if work.form == "transposition" and lost:
        change(ctx, ctx.get(Character, work.character), SIZ, lost)
    if work.form == "hold":
        design = work.recipe.design
        design.volumes = up(design.volumes * remaining, before)
    if enchantment := ctx.find(Enchantment, work.enchantment):
        bonuses = [each for each in ctx.all(Effect, of=enchantment) if each.working.does == "modifier"]
        for effect in bonuses:
            effect.amount = int(effect.amount * remaining / before)
        if not bonuses:
            enchantment.until = ctx.now + max(1, (enchantment.until - ctx.now) * remaining // before)
            ctx.schedule(fade, OneWork(work=work.id), at=enchantment.until, about=[work])
    if lost and not work.energy:
        end_work(ctx, work)


@plugin.event
def fade(ctx: Context, due: OneWork) -> None:
    end_work(ctx, ctx.get(Work, due.work))


def start_wearing(ctx: Context, work: Work) -> None:
    """A shape loses energy each round, or every other one with a shirt. Retaining puts that off."""
    design = work.recipe.design
    every = design.lasting(combat.round_seconds(ctx))
    first = ctx.now + every + seconds_in(ctx, design.lasting(design.retain))
    ctx.schedule(wear_away, OneWork(work=work.id), at=first, every=every, about=[work])


@plugin.event
def wear_away(ctx: Context, due: OneWork) -> None:
    work = ctx.get(Work, due.work)
    work.energy = max(0, work.energy - int(ctx.roll("2d6" if work.stormy else "1d6").total))
    if not work.energy:
        ctx.delete(work)
        report(ctx, ctx.get(Character, work.character), f"{work.name} has worn away", tone="muted")


def let_go(ctx: Context, work: Work) -> None:
    work.steered = False
    rounds = int(ctx.roll("1d3").total)
    work.strays_until = ctx.now + rounds * combat.round_seconds(ctx)
    if ctx.has_card:
        text = f"{work.name} strays for {combat.rounds_in_words(rounds)}, then heads back"
        ctx.card.say(text, tone="warning", seen_by=ctx.get(Character, work.character).audience(ctx))


def _lose_concentration(ctx: Context, character: Character) -> None:
    for work in works_on(ctx, character, "animation"):
        if work.steered and not work.minded:
            let_go(ctx, work)


@plugin.hook
def react_action(ctx: Context, action: combat.Action) -> None:
    if action.kind != STEERING:
        _lose_concentration(ctx, action.character)


@plugin.hook
def react_health_changed(ctx: Context, change: combat.HealthChange) -> None:
    if change.after.current < change.before.current:
        _lose_concentration(ctx, change.character)


def strike(ctx: Context, work: Work, target: Character, points: int) -> None:
    """A shape or a spirit spends points on someone."""
    recipe, bearer = work.recipe, ctx.get(Character, work.character)
    if recipe.harms and has_combat(ctx):
        weapon = combat.Weapon(id="spell", name=work.name, dice=str(points), tags=["spell", *recipe.tags])
        combat.resolve(ctx, combat.Blow(attacker=bearer, target=target, weapon=weapon))
    else:
        text = f"{points} points of {recipe.mode.name.lower()} reach {target}. The GM says what that does."
        ctx.card.say(text, seen_by=target.audience(ctx))


@plugin.hook
def collect_multipliers(ctx: Context, blow: combat.Blow) -> Iterator[combat.Multiplier]:
    for work in works_on(ctx, blow.target, "meshing"):
        if work.recipe.design.mode in ("substance", "overt") and {*work.recipe.tags} & {*blow.weapon.tags}:
            yield combat.Multiplier(f"Meshed with {work.recipe.mode.name.lower()}", 0, after_armour=True)
            return


@plugin.hook
def collect_immunities(ctx: Context, casting: Casting, target: Character) -> Iterator[str]:
    if (recipe := recipe_of(casting)) and recipe.design.form == "plain":
        for work in works_on(ctx, target, "meshing"):
            if (work.recipe.tongue, work.recipe.mode.id) == (recipe.tongue, recipe.mode.id):
                yield f"meshed with {recipe.mode.name.lower()}"


@plugin.hook
def collect_status(ctx: Context, character: Character) -> Iterator[Tag]:
    for name in dict.fromkeys(work.name for work in works_on(ctx, character, "meshing", "transposition")):
        yield Tag(text=name)
