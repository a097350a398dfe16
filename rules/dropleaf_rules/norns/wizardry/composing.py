"""The forms that compose a spell, and what it will take."""

from collections.abc import Iterator, Sequence

from dropleaf import (
    Breakdown,
    Character,
    Choice,
    Context,
    FormField,
    Model,
    Modifier,
    Number,
    Option,
    Refusal,
    Text,
    Toggle,
    total,
)
from dropleaf_plugins import combat
from dropleaf_plugins.magic import Art, Casting, Quote, Spell, has_combat
from dropleaf_rules.norns.needs import SIZ
from dropleaf_rules.norns.numbers import feet_in, line, up
from dropleaf_rules.norns.powers.points import MAGIC_POINTS
from dropleaf_rules.norns.scores import characteristic
from dropleaf_rules.norns.wizardry import formulas, undoing
from dropleaf_rules.norns.wizardry.effects import describe
from dropleaf_rules.norns.wizardry.formulas import FORMS, MATERIALS, MODES, SR_PER_ROUND, Design, Form
from dropleaf_rules.norns.wizardry.schools import (
    ELEMENTAL,
    SCHOOLS,
    Study,
    Tongue,
    charisma_of,
    decide_norns_shirt,
    known,
    plugin,
)
from dropleaf_rules.norns.wizardry.works import Recipe, Work, works_on

SHIRT_POINTS = "norns_shirt_points"
_UNDO, _USE = "norns_quelling", "norns_loosing"
_KEPT: tuple[Form, ...] = ("shaping", "animation", "invocation", "hold")  # These stay with the caster.
_FORM_HINTS: dict[Form, str] = {
    "shaping": "a wall or other shape",
    "transposition": "turns a body into the mode",
    "animation": "a shape that moves",
    "meshing": "pass through it unharmed",
    "invocation": "a spirit that takes orders",
    "hold": "keep the spell for later",
    "force": "push with STR 3d6",
    "reverse": "undo a transposition, or invert the mode",
}
_HINDRANCES = (
    combat.ConditionType("norns_gagged", "Gagged", "Cannot speak the word of a spell."),
    combat.ConditionType("norns_hands_tied", "Hands tied", "Cannot make the gestures of a spell."),
)
_SIZE_HINT = "Of a feel, item's POW, shape, mesh or spirit."
_RANGE = Number(name="range_multiple", label="Range multiple", value=1, min=1, max=100, hint="35%, and 5% a step.")
_TIME = Number(name="extra_sr", label="Strike ranks added", min=-50, max=100, hint="10% each, up or down.")
_SHAPE: list[FormField] = [
    Number(name="size", label="Size", value=1, min=0, max=200, hint=_SIZE_HINT),
    Number(name="volumes", label="Volumes", value=1, min=1, max=100, hint="40%, and 5% a step."),
    _RANGE,
    _TIME,
    Toggle(name="at_hand", label="The element is at hand", hint="Shapes and spirits need it, and room."),
    Number(name="retain", label="Retain for SR", min=0, max=20, hint="75%, and 5% each.", advanced=True),
    Number(name="move", label="Metres moved in 5 SR", min=0, max=100, hint="For an animation.", advanced=True),
    Choice(
        name="material",
        label="Fuel",
        hint="For a substance.",
        options=[Option(value=key, label=f"{key.capitalize()} ({value}%)") for key, value in MATERIALS.items()],
        advanced=True,
    ),
]


def _form_field() -> Choice:
    options = [Option(value=key, label=f"{key.capitalize()} ({FORMS[key]}%)", hint=h) for key, h in _FORM_HINTS.items()]
    return Choice(name="form", label="Form", options=[Option(value="plain", label="Plain"), *options])


def _elemental_arts(ctx: Context, schools: Sequence[Tongue]) -> Iterator[Art]:
    elements = [Option(value=each.id, label=SCHOOLS[each.id].name) for each in schools]
    element, pools = Choice(name="element", label="Element", options=elements), [MAGIC_POINTS, SHIRT_POINTS]
    modes = [
        Option(value=key, label=f"{key.capitalize()}: {' / '.join(t.modes[key].name for t in schools)} ({value}%)")
        for key, value in MODES.items()
    ]
    mode = Choice(name="mode", label="Mode", options=modes, value="overt")
    yield Art(ELEMENTAL, "Cast wizardry", [element, mode, _form_field(), *_SHAPE], pools, at_hand=True)
    strength = Number(name="strength", label="Quelling, %", min=0, max=1000, hint="0 is just enough.", advanced=True)
    item = Text(name="item", label="Bind it to", hint="Empty for a shirt's thread.", max_length=80, advanced=True)
    fields = [element, *undoing.fields(ctx), _RANGE, _TIME, strength, item]
    yield Art(_UNDO, "Quell or bind", fields, pools, aimed=False)


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    spoken = [tongue for tongue, _ in known(ctx, character)]
    if schools := [tongue for tongue in spoken if tongue.school]:
        yield from _elemental_arts(ctx, schools)
    for tongue in spoken:
        if not tongue.school:
            modes = [Option(value=key, label=f"{m.name} ({MODES[m.degree]}%)") for key, m in tongue.modes.items()]
            fields = [Choice(name="mode", label="Mode", options=modes), _form_field(), *_SHAPE]
            yield Art(tongue.ability, tongue.label, fields, [MAGIC_POINTS], at_hand=True)
    if works := works_on(ctx, character, "hold", "transposition"):
        options = [Option(value=work.id, label=work.name) for work in works]
        yield Art(_USE, "Loose stored wizardry", [Choice(name="work", label="Which", options=options)], at_hand=True)


@plugin.hook
def collect_condition_types() -> Sequence[combat.ConditionType]:
    return _HINDRANCES


class _Voice(Model):
    """How one wizard speaks one language just now."""

    skill: int
    shirt: str | None
    touch_cm: int


def _voice(ctx: Context, caster: Character, tongue: Tongue, study: Study) -> _Voice:
    shirt = decide_norns_shirt(ctx, caster) if tongue.school else None
    return _Voice(skill=study.skill, shirt=shirt, touch_cm=formulas.touch_cm(charisma_of(ctx, caster), bool(shirt)))


def _priced(ctx: Context, casting: Casting, tongue: Tongue, voice: _Voice, name: str, lines: list[Modifier]) -> Quote:
    difficulty, reach = total(lines), voice.touch_cm * casting.number("range_multiple", 1)
    time = formulas.timing(voice.skill, difficulty, casting.number("extra_sr"))
    pools = [MAGIC_POINTS, SHIRT_POINTS] if tongue.school else [MAGIC_POINTS]
    spell = Spell(name=name[:80], reach_feet=min(1_000_000, max(1, feet_in(reach))), pools=pools)
    quote = Quote(spell=spell, ability=tongue.ability, cost=Breakdown(modifiers=list(lines)))
    quote.tags = [ELEMENTAL] if tongue.school else []
    quote.cost.add(f"{voice.shirt}: a fifth", formulas.magic_points(difficulty, bool(voice.shirt)) - difficulty)
    quote.chance = [line(each.label, -each.amount) for each in lines]
    if time.bonus:
        quote.chance.append(
            line(f"{abs(time.sr - time.base_sr)} SR {'added' if time.bonus > 0 else 'dropped'}", time.bonus)
        )
    quote.rounds.add("Speaking", up(time.sr, SR_PER_ROUND))
    fragments = f"{time.fragments} fragment{'s' * (time.fragments != 1)}"
    quote.remarks.append(f"Difficulty {difficulty}%: {fragments}, spoken in {time.sr} SR. Reach {reach / 100:g} m.")
    for kind in _HINDRANCES if has_combat(ctx) else ():
        if combat.find_condition(ctx, caster := casting.caster(ctx), kind.id):
            quote.objections[kind.id] = f"{caster}: {kind.label.lower()}. {kind.hint}"
    return quote


def _aim(ctx: Context, casting: Casting, quote: Quote, recipe: Recipe) -> None:
    design, caster = recipe.design, casting.caster(ctx)
    hostile_mode = design.mode in ("overt", "emotion") and not recipe.mode.ruled
    quote.spell.hostile = design.form == "force" or (design.form == "plain" and hostile_mode)
    quote.spell.text = describe(recipe)
    if design.form in _KEPT:
        casting.targets = [caster.id]
    if design.form in _KEPT[:3] and not casting.flag("at_hand"):
        quote.objections["at_hand"] = f"{design.form.capitalize()} needs the element at hand, and room for it."
    target = ctx.find(Character, casting.targets[0]) if casting.targets else caster
    sized = design.form == "meshing" and target and ctx.actor.within(target.insiders(ctx))
    if sized and target and design.size < (size := characteristic(ctx, target, SIZ)):
        quote.objections["size"] = f"{target} is SIZ {size}, so the meshing needs a size of {size}."
    recipe.put_on(casting)


def _composed(ctx: Context, casting: Casting, tongue: Tongue, voice: _Voice) -> Quote:
    if (mode := tongue.modes.get(casting.text("mode"))) is None:
        raise Refusal(f"{tongue.label} has no such mode.")
    chosen = {key: casting.options[key] for key in Design.model_fields if key in casting.options}
    design = Design.model_validate({**chosen, "mode": mode.degree, "shirt": bool(voice.shirt)})
    lines = formulas.difficulty_lines(design)
    recipe = Recipe(tongue=tongue.id, mode=mode, design=design, difficulty=total(lines), touch_cm=voice.touch_cm)
    quote = _priced(ctx, casting, tongue, voice, recipe.name, lines)
    _aim(ctx, casting, quote, recipe)
    return quote


def _loosed(ctx: Context, casting: Casting) -> Quote:
    """A held spell, or one volume of a transposed body. It is paid for, and needs no roll."""
    work = ctx.get(Work, casting.text("work"))
    recipe = work.recipe.model_copy(deep=True)
    design = recipe.design
    design.volumes = design.volumes if work.form == "hold" else 1
    design.form, design.size, recipe.difficulty = "plain", design.volumes, work.difficulty
    reach = min(1_000_000, max(1, feet_in(recipe.touch_cm * design.range_multiple)))
    quote = Quote(spell=Spell(name=recipe.name, reach_feet=reach), title=f"looses {recipe.name}")
    quote.rounds.add("Loosing", 1)
    quote.remarks = ["It uses up 1 SIZ for good."] if work.form == "transposition" else []
    casting.notes["norns_spends"] = work.id
    _aim(ctx, casting, quote, recipe)
    return quote


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    if casting.art == _USE:
        return _loosed(ctx, casting)
    caster = casting.caster(ctx)
    for tongue, study in known(ctx, caster):
        chosen = casting.art in (ELEMENTAL, _UNDO) and casting.text("element") == tongue.id
        if chosen or casting.art == tongue.ability:
            voice = _voice(ctx, caster, tongue, study)
            if casting.art != _UNDO:
                return _composed(ctx, casting, tongue, voice)
            name, lines = undoing.declare(ctx, casting, tongue)
            lines += formulas.extension_lines(casting.number("range_multiple", 1))
            return _priced(ctx, casting, tongue, voice, name, lines)
    return None
