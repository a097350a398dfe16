"""What race, form, height and build do to rolls and blows."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Query, Sense
from dropleaf_plugins.advantages import copies
from dropleaf_plugins.checks import Grade, Method, Result
from dropleaf_plugins.combat import Attack, Blow, Multiplier, Save, Saved, Weapon, hurt
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.character.body import HEIGHTS, SHAPES
from dropleaf_rules.mystic.character.checks import CERTAIN, is_save
from dropleaf_rules.mystic.races.plugin import (
    MISJUDGED,
    Body,
    gifts_of,
    is_in,
    misjudged_by,
    plugin,
    race_of,
    stature,
    touches_silver,
)

VENOM = "venom"


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    character = query.character
    race = race_of(ctx, character)
    for gift in gifts_of(ctx, character) if race.gifts else ():
        for target, amount in gift.bonuses.items():
            # A bonus to Prowess saves is not one to every roll that starts from Prowess.
            if query.concerns(target) and (target != "prowess" or query.target in ("check", "save", "defence")):
                yield Modifier(label=f"{race.name} ({gift.when.lower()})" if gift.when else race.name, amount=amount)
    if race.poison_protection and "poison" in query.tags and is_save(query):
        yield Modifier(label=f"{race.name}: ignores {race.poison_protection}% of poisons", amount=0, fixed=True)
    if race.id == "shadoe" and "disease" in query.tags and is_save(query):
        yield Modifier(label="Shadoe: always passes", amount=0, fixed=True)
    if query.target == "damage" and "unarmed" in query.tags and "touch" not in query.tags:
        height, shape = HEIGHTS[stature(ctx, character)], SHAPES[person_of(ctx, character).physique]
        yield Modifier(label=height.id.capitalize(), amount=height.unarmed)
        yield Modifier(label=shape.name, amount=shape.unarmed)
    elif query.tags & {"appearance", "by:appearance"} and is_in(ctx, character, MISJUDGED):
        yield Modifier(label=MISJUDGED, amount=-3 * bool(misjudged_by(ctx, character)))


@plugin.hook
def collect_senses(ctx: Context, character: Character) -> Iterator[Sense]:
    feet = max([race_of(ctx, character).dark_feet, *(gift.dark_feet for gift in gifts_of(ctx, character))])
    yield Sense(dark_feet=feet)


@plugin.hook
def collect_knacks(ctx: Context, character: Character) -> Iterator[str]:
    if race_of(ctx, character).shifts and not touches_silver(ctx, character):
        yield "lycanthrope"


@plugin.hook
def collect_weapons(ctx: Context, character: Character) -> Iterator[Weapon]:
    gifts = gifts_of(ctx, character)
    for gift in gifts:
        if gift.attack:
            tags = ["melee", "unarmed"] + [VENOM] * any(each.venom for each in gifts)
            key = gift.text.lower()
            yield Weapon(id=key, name=gift.text, ability="hand_to_hand", dice=gift.attack, tags=tags, hint=gift.attack)


@plugin.hook
def collect_multipliers(ctx: Context, blow: Blow) -> Iterator[Multiplier]:
    race, tags = race_of(ctx, blow.target), set(blow.weapon.tags)
    if race.shifts and ("silver" in tags or "silver" in blow.weapon.name.casefold().split()):
        yield Multiplier("Silver", 2)
    for gift in gifts_of(ctx, blow.target):
        if tags.intersection(gift.doubles):
            yield Multiplier(race.name, 2)
        if tags.intersection(gift.halves):
            yield Multiplier(race.name, over=2)


@plugin.hook
def collect_saves(blow: Blow) -> Iterator[Save]:
    if VENOM in blow.weapon.tags and blow.taken:
        yield Save(id=VENOM, label="Resist the venom", ability="hardiness", tags=["poison"])


@plugin.hook
def react_save(ctx: Context, saved: Saved) -> None:
    if saved.save.id == VENOM and not saved.result.passed:
        roll = ctx.roll("1d10")
        ctx.card.say("Venom", roll=roll, seen_by=saved.blow.target.insiders(ctx))
        hurt(ctx, saved.blow.target, int(roll.total), cause="poisoned")


@plugin.hook
def decide_method(ctx: Context, query: Query) -> Method | None:
    immune = "disease" in query.tags and is_save(query) and race_of(ctx, query.character).id == "shadoe"
    return CERTAIN if immune else None


@plugin.hook
def decide_grade(ctx: Context, query: Query, result: Result) -> Grade | None:
    """The second roll goes unshown, since the save itself may be a blind one."""
    if result.passed or "poison" not in query.tags or not is_save(query):
        return None
    protection = race_of(ctx, query.character).poison_protection
    return "success" if protection and ctx.roll("1d100").total <= protection else None


@plugin.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    if ctx.data(attack.attacker, Body).undead and copies(ctx, attack.target, "invisible_to_undead"):
        yield f"The undead cannot see {attack.target}."
