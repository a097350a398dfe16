"""What a spell does once it is spoken."""

import math
from collections.abc import Iterator

from dropleaf import DAY, HOUR, Breakdown, Character, Choice, Context, Option, Question
from dropleaf_plugins import combat
from dropleaf_plugins.magic import Casting, Working, has_combat
from dropleaf_rules.norns.book import book
from dropleaf_rules.norns.d100 import struggle
from dropleaf_rules.norns.needs import SIZ, STR
from dropleaf_rules.norns.numbers import feet_in, line
from dropleaf_rules.norns.powers.rulings import leave_to_gm
from dropleaf_rules.norns.scores import change, characteristic
from dropleaf_rules.norns.wizardry import formulas, undoing
from dropleaf_rules.norns.wizardry.formulas import FAILURE_COST, SPIRIT_POINTS, SR_PER_ROUND
from dropleaf_rules.norns.wizardry.schools import plugin
from dropleaf_rules.norns.wizardry.works import (
    Recipe,
    Work,
    end_work,
    recipe_of,
    seconds_in,
    start_wearing,
    works_on,
)

_WILLING = "norns_willing"
_NIGHTFALL = 18 * HOUR
_FLARE_SR = 2
_CEILING_M = 3
_BRIGHTEST_FEET = 1000


def _sr(recipe: Recipe) -> int:
    return recipe.design.lasting(_FLARE_SR + recipe.design.retain)


def _feel(recipe: Recipe) -> int:
    design = recipe.design
    return recipe.mode.per_size * (design.size if design.form == "plain" else design.volumes)


def describe(recipe: Recipe) -> str:
    design, mode, volumes = recipe.design, recipe.mode, recipe.design.volumes
    by_mode = {
        "feel": f"+{_feel(recipe)} {mode.raises_label or mode.raises}, until darkness or shadow falls.",
        "illusion": f"Fills 1d6 × {(recipe.touch_cm / 100) ** 3:,.1f} m³ for {design.lasting(volumes)}d6 hours.",
        "overt": f"{volumes}d6 damage in each of {_sr(recipe)} SR. Armour counts each time.",
        "emotion": f"POW struggle: {volumes}d6 points overwhelm for {_sr(recipe)} SR, then daze for d4 SR each.",
    }
    plain = f"{'' if mode.ruled else by_mode.get(design.mode, '')} {mode.text}".strip()
    return {
        "shaping": f"{design.size} m³ that holds {design.size}d6 points, and loses them to time and contact.",
        "animation": f"{design.size} m³ that holds {design.size}d6 points, and moves {design.move} m in 5 SR.",
        "transposition": f"Turns {volumes} SIZ into {mode.name.lower()}. The unwilling struggle with POW.",
        "meshing": f"Passes through {mode.name.lower()} unharmed, until ended.",
        "invocation": f"A spirit of {SPIRIT_POINTS * design.size} points, with POW 3d6 and 2d3 orders.",
        "hold": f"Kept until it is loosed. {plain}",
        "force": f"Pushes with STR {3 * volumes}d6.",
        "reverse": "Undoes a transposition on the target. If there is none, the mode works backwards.",
    }.get(design.form, plain)


def _roll(ctx: Context, casting: Casting, label: str, dice: str) -> int:
    caster = casting.caster(ctx)
    roll = ctx.roll(dice, by=caster)
    ctx.card.say(label, roll=roll, seen_by=caster.audience(ctx))
    return int(roll.total)


def _fill(ctx: Context, casting: Casting, recipe: Recipe) -> None:
    design, spell = recipe.design, casting.spell
    volume = formulas.light_m3(_roll(ctx, casting, "How far it spreads", "1d6"), recipe.touch_cm)
    hours = design.lasting(_roll(ctx, casting, "Hours" + ", doubled" * design.shirt, f"{design.volumes}d6"))
    spell.seconds = hours * HOUR + seconds_in(ctx, design.lasting(design.retain))
    spell.text = f"{recipe.mode.name} fills {volume:,} m³."
    radius = min(_BRIGHTEST_FEET, feet_in(round(100 * math.sqrt(volume / (math.pi * _CEILING_M)))))
    spell.workings = [Working(does="light" if recipe.mode.lights else "mark", amount=radius, tags=recipe.tags)]
    ctx.card.say(spell.text, seen_by=casting.caster(ctx).audience(ctx))


def _plain(ctx: Context, casting: Casting, recipe: Recipe) -> None:
    design, mode, spell = recipe.design, recipe.mode, casting.spell
    if mode.ruled or design.mode in ("intuition", "substance") or (design.mode == "feel" and not mode.raises):
        size = design.size if design.mode in ("feel", "intuition") else design.volumes
        fuel = f" The fuel is {design.material}." if design.mode == "substance" and not mode.ruled else ""
        rounds = design.lasting(design.retain) // SR_PER_ROUND
        leave_to_gm(casting, f"{mode.text}{fuel} Size {size}.".strip(), size, rounds=rounds)
        spell.workings = [Working(does="reveal")] if mode.id == "fire_intuition" else []
    elif design.mode == "feel":
        spell.seconds = DAY - (ctx.now - _NIGHTFALL) % DAY
        spell.workings = [Working(does="modifier", subject=mode.raises, amount=_feel(recipe), tags=recipe.tags)]
        if not ctx.is_on(book.id):
            leave_to_gm(casting, f"{spell.text} Say what that is worth in this game.", _feel(recipe))
    elif design.mode == "illusion":
        _fill(ctx, casting, recipe)
    elif design.mode == "overt":
        spell.workings = [Working(does="damage", dice=f"{design.volumes}d6", tags=recipe.tags)] * _sr(recipe)
    else:
        points = _roll(ctx, casting, f"Points of {mode.name.lower()}", f"{design.volumes}d6")
        spell.seconds = seconds_in(ctx, _sr(recipe) + points * _roll(ctx, casting, "SR of daze for each", "1d4"))
        spell.workings = [Working(does="condition", subject="stunned", tags=recipe.tags)]


def _reverse(ctx: Context, casting: Casting, recipe: Recipe, target: Character) -> None:
    design, spell = recipe.design, casting.spell
    if transposed := works_on(ctx, target, "transposition"):
        end_work(ctx, transposed[-1])
    elif recipe.mode.ruled or design.mode not in ("feel", "overt", "emotion"):
        leave_to_gm(casting, f"The opposite of {recipe.mode.name.lower()}.", design.volumes)
    elif design.mode == "emotion":
        spell.workings = [Working(does="cure", subject="stunned")]
    else:
        _plain(ctx, casting, recipe)
        spell.workings = [back for working in spell.workings if (back := working.reversed())]


def _push(ctx: Context, casting: Casting, recipe: Recipe, target: Character) -> None:
    strength = _roll(ctx, casting, "STR of the push", f"{3 * recipe.design.volumes}d6")
    if struggle(ctx, target, strength, STR).roll(ctx, f"{target} stands against it").passed:
        casting.stopped = True
    else:
        leave_to_gm(casting, f"{target} is pushed by STR {strength}. Move the token, and say what it meets.")


def _is_resisted(casting: Casting, recipe: Recipe) -> bool:
    design = recipe.design
    moving = (design.form, design.mode) == ("plain", "emotion") and not recipe.mode.ruled
    return (moving or design.form == "transposition") and casting.target != casting.character


@plugin.hook
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterator[Question]:
    recipe, target = recipe_of(casting) if casting.step == "touch" else None, ctx.find(Character, casting.target)
    if recipe and target and _is_resisted(casting, recipe) and (not has_combat(ctx) or combat.can_defend(ctx, target)):
        options = [Option(value="resist", label="Resist with POW"), Option(value="accept", label="Accept")]
        yield Question(
            id=_WILLING,
            title=f"{target}: resist the spell?",
            text=f"{casting.caster(ctx)} casts {recipe.name}.",
            fields=[Choice(name="answer", label="Answer", options=options)],
            character=target.id,
            standing="Against wizardry on mind or body",
        )


def _touch(ctx: Context, casting: Casting, recipe: Recipe, target: Character) -> None:
    design, accepts = recipe.design, casting.answers.get(_WILLING, {}).get("answer") == "accept"
    if (
        _is_resisted(casting, recipe)
        and not accepts
        and not struggle(ctx, casting.caster(ctx), target).roll(ctx).passed
    ):
        casting.stopped = casting.resisted = True
        ctx.card.say(f"{target} resists", tone="muted", seen_by=target.audience(ctx))
    elif design.form == "plain":
        _plain(ctx, casting, recipe)
    elif design.form == "reverse":
        _reverse(ctx, casting, recipe, target)
    elif design.form == "force":
        _push(ctx, casting, recipe, target)
    elif design.form == "meshing" and design.size < characteristic(ctx, target, SIZ) and not casting.overridden:
        casting.stop(ctx, f"{target} is too large for that meshing.")


def _leave_behind(ctx: Context, casting: Casting, recipe: Recipe, target: Character) -> None:
    design = recipe.design
    if design.form in ("plain", "reverse", "force") and casting.enchantment is None:
        return
    work = Work(character=target.id, caster=casting.character, recipe=recipe, difficulty=recipe.difficulty)
    work.enchantment = casting.enchantment
    ctx.add(work)
    if design.form in ("shaping", "animation"):
        work.energy, work.steered = _roll(ctx, casting, "Its points", f"{design.size}d6"), design.form == "animation"
        start_wearing(ctx, work)
    elif design.form == "invocation":
        work.energy = SPIRIT_POINTS * design.size
        work.power, work.orders = _roll(ctx, casting, "Its POW", "3d6"), _roll(ctx, casting, "Its INT", "2d3")
    elif design.form == "transposition":
        work.energy = min(design.volumes, characteristic(ctx, target, SIZ))
        change(ctx, target, SIZ, -work.energy)
    if work.enchantment is None:
        ctx.card.say(f"{work.name} is with {target}", tone="good", seen_by=target.audience(ctx))


def _spend_stored(ctx: Context, casting: Casting) -> None:
    if (work := ctx.find(Work, str(casting.notes["norns_spends"]))) is None:
        casting.stop(ctx, "It is gone.")
        return
    work.energy -= 1
    if work.energy <= 0:
        ctx.delete(work)


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    step, ability = casting.step, casting.quote.ability or ""
    if step == "roll" and ability.startswith("norns_tongue_") and casting.result and not casting.result.passed:
        casting.quote.cost = Breakdown(modifiers=[line("A failure", FAILURE_COST)])
    if casting.stopped:
        return
    if step == "pay" and "norns_spends" in casting.notes:
        _spend_stored(ctx, casting)
    if step not in ("touch", "apply") or (target := ctx.find(Character, casting.target)) is None:
        return
    if recipe := recipe_of(casting):
        (_touch if step == "touch" else _leave_behind)(ctx, casting, recipe, target)
    elif step == "apply":
        undoing.take_effect(ctx, casting)
