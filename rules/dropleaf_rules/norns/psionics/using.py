"""Using a power: its chance, its points of effect, the shield, and a fumble in another's body."""

from collections.abc import Iterator

from dropleaf import (
    GM_ONLY,
    Character,
    Choice,
    Context,
    FormField,
    Modifier,
    Number,
    Option,
    Question,
    Refusal,
    Text,
    distance_between,
)
from dropleaf_plugins import combat
from dropleaf_plugins.checks import Result
from dropleaf_plugins.magic import Art, Casting, Quote, Spell, Working, existing, has_combat
from dropleaf_rules.norns.numbers import CM_PER_FOOT, feet_in, line
from dropleaf_rules.norns.powers.rulings import leave_to_gm
from dropleaf_rules.norns.psionics import formulas
from dropleaf_rules.norns.psionics.mind import (
    AREAS,
    IMPOSE_EMOTIONS,
    POWERS,
    SHIELD,
    Power,
    Psion,
    ability_of,
    master_of,
    plugin,
    powers_of,
)

ART = "norns_psionics"
_ASTRAY = "norns_astray"
_MEASURES: list[FormField] = [
    Number(name="grams", label="Mass in grams", min=0, max=1_000_000, hint="What is moved or changed. 0 for nothing."),
    Number(name="area_cm", label="Area in cm", min=0, max=1_000_000, hint="Its diameter. Up to 1 cm is free."),
    Number(name="metres", label="Distance in metres", min=0, max=1_000_000, hint="If the map does not give it."),
]


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    psion = ctx.data(character, Psion)
    if held := [power for power in powers_of(ctx, psion) if power.area in psion.areas]:
        options = [
            Option(value=p.id, label=f"{p.name} ({p.modifier}%)".replace("-", "−"), group=AREAS[p.area]) for p in held
        ]
        fields: list[FormField] = [Choice(name="power", label="Power", options=options), *_MEASURES]
        if psion.emotions:
            emotions = [Option(value=each, label=each.capitalize()) for each in psion.emotions]
            fields.append(Choice(name="emotion", label="Emotion to impose", options=emotions, advanced=True))
        yield Art(ART, "Use psionics", fields, spot=any(p.area == "teleportation" for p in held), at_hand=True)


def _range_cm(ctx: Context, casting: Casting, target: Character | None) -> int:
    distance = distance_between(ctx, casting.caster(ctx), target) if target else None
    # The map gives whole feet, in which 2 m is a little over 2 m and would cost a step more.
    return 100 * (round(distance.feet * CM_PER_FOOT / 100) if distance else casting.number("metres"))


def _shield_line(ctx: Context, target: Character) -> Iterator[Modifier]:
    """A foe's shield is a secret."""
    if shield := min(ctx.data(target, Psion).shield, master_of(ctx, target)):
        yield line("Shield", -shield).model_copy(update={"seen_by": None if target.party else GM_ONLY})


def _objections(casting: Casting, psion: Psion, power: Power, other: Character | None, range_cm: int) -> Iterator[str]:
    if other and (power.area == "self" or power.id == SHIELD):
        yield f"{power.name} works only on its user. Leave the targets empty."
    if other is None and power.area == "others":
        yield f"{power.name} needs another as its target."
    if power.id == IMPOSE_EMOTIONS and not casting.text("emotion"):
        yield f"No emotion has been bought to impose. Each costs {formulas.PER_STEP} points."
    if (steps := formulas.range_steps(range_cm)) > psion.reach:
        reach = f"{formulas.reach_metres(psion.reach):,g} m"
        yield f"That is {range_cm / 100:,g} m away, which takes {steps} steps of reach. {psion.reach} reach {reach}."


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    if casting.art != ART:
        return None
    caster, power = casting.caster(ctx), POWERS.at(ctx)[casting.text("power")]
    psion = ctx.data(caster, Psion)
    if power.id not in psion.powers:
        raise Refusal(f"{caster} does not have {power.name}.")
    other = next((each for each in existing(ctx, casting.targets) if each is not caster), None)
    name = f"{power.name}: {casting.text('emotion')}"[:80].strip(": ") if power.id == IMPOSE_EMOTIONS else power.name
    quote = Quote(spell=Spell(name=name), title=f"uses {name}", ability=ability_of(power.area), tags=[ART])
    quote.rounds.add("Concentration", 1)
    quote.chance = [line(power.name, power.modifier)] if power.modifier else []
    range_cm = 0 if power.id == SHIELD else _range_cm(ctx, casting, other)
    if power.id == SHIELD:
        quote.remarks.append(f"The shield is {psion.shield}%. A success adds its margin, and a failure takes it off.")
    else:
        quote.chance += formulas.difficulty_lines(range_cm, 1000 * casting.number("grams"), casting.number("area_cm"))
        quote.chance += _shield_line(ctx, other) if other and power.area == "telepathy" else ()
        quote.remarks.append(f"Every 5 under the chance is a point of effect: one {power.unit}.")
    quote.objections = {text: text for text in _objections(casting, psion, power, other, range_cm)}
    return quote


def _raise_shield(ctx: Context, caster: Character, result: Result) -> None:
    psion = ctx.data(caster, Psion)
    before = psion.shield
    psion.shield = formulas.shield_after(before, result.target, result.face, master_of(ctx, caster))
    text = f"Shield {before}% → {psion.shield}%"
    ctx.card.say(text, tone="good" if result.passed else "muted", seen_by=caster.insiders(ctx))


def _take_effect(ctx: Context, casting: Casting, power: Power, result: Result) -> None:
    points, caster = formulas.effect_points(result.target, result.face), casting.caster(ctx)
    ctx.card.say(f"Points of effect: {points}", tone="good" if points else "muted", seen_by=caster.insiders(ctx))
    if power.area == "teleportation" and casting.spot and points and casting.targets == [caster.id]:
        casting.spell.workings.append(Working(does="teleport", amount=feet_in(100 * points)))
        return
    lasts = power.unit == "round" or power.area == "others"
    sizes = [
        f"{casting.number(key):,} {unit}" for key, unit in (("grams", "g"), ("area_cm", "cm")) if casting.number(key)
    ]
    text = f"Points of effect: {points}. Each is one {power.unit}." + (f" On {', '.join(sizes)}." if sizes else "")
    leave_to_gm(
        casting, text, points, rounds=points * lasts, armour=power.armour, likely=power.likely if points else "note"
    )


def _power(ctx: Context, casting: Casting) -> Power | None:
    return POWERS.at(ctx).get(casting.text("power")) if casting.art == ART else None


@plugin.hook
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterator[Question]:
    power = _power(ctx, casting) if casting.step == "aftermath" and casting.fumbled else None
    for target in existing(ctx, casting.targets)[:1] if power and power.area == "others" else ():
        yield Question(
            id=_ASTRAY,
            title=f"{casting.spell.name} goes astray in {target}",
            text="A fumble shifts the effect to another function of the body.",
            fields=[
                Text(name="words", label="Which function, and how", value="Another function is affected"),
                Number(name="damage", label="Damage", min=0, max=1000),
            ],
            character=target.id,
            gm=True,
        )


def _go_astray(ctx: Context, casting: Casting) -> None:
    answer = casting.answers[_ASTRAY]
    for target in existing(ctx, casting.targets)[:1]:
        words = "".join(filter(str.isprintable, str(answer["words"])))
        ctx.card.say(f"It goes astray in {target}: {words}", tone="bad", seen_by=target.audience(ctx))
        if answer["damage"] and has_combat(ctx):
            weapon = combat.Weapon(id="spell", name=casting.spell.name, dice=str(answer["damage"]), tags=["spell"])
            combat.resolve(ctx, combat.Blow(target=target, weapon=weapon, ignores_armour=True))


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if (power := _power(ctx, casting)) is None or (result := casting.result) is None:
        return
    if casting.step == "roll" and power.id == SHIELD:
        _raise_shield(ctx, casting.caster(ctx), result)
        casting.stopped = True
    elif casting.step == "roll" and result.passed:
        _take_effect(ctx, casting, power, result)
    elif casting.step == "aftermath" and _ASTRAY in casting.answers:
        _go_astray(ctx, casting)
