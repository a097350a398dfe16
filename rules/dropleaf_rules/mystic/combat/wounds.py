"""HTK, the book's conditions, and what a wound does to the place where it lands."""

from collections.abc import Iterator

from dropleaf import DAY, Character, Context, Modifier, Query, total
from dropleaf_plugins.combat import (
    Attack,
    Blow,
    ConditionType,
    Health,
    Save,
    Saved,
    Wounds,
    afflict,
    find_condition,
    hurt,
    is_dead,
)
from dropleaf_plugins.inventory import set_equipped
from dropleaf_rules.mystic.character import knacks_of, max_htk, stat_lines
from dropleaf_rules.mystic.combat.formulas.harming import ROUNDS_TO_LIVE, state_at, wound_effects
from dropleaf_rules.mystic.combat.gear import held
from dropleaf_rules.mystic.combat.plugin import combat_part, react_concentration_lost
from dropleaf_rules.mystic.combat.weapons import WEAPONS

plugin = combat_part("wounds", "Hits to kill, conditions and the effects of wounds.")

_HALF = "half_hardiness"
_REGROWTH = 365 * DAY


def _one_eye(label: str) -> list[Modifier]:
    return [Modifier(label=label, amount=-20, target=tag) for tag in ("sight", "ranged")]


_CONDITIONS = (
    ConditionType("stunned", "Stunned", "Cannot act, but still defends.", can_act=False),
    ConditionType("surprised", "Surprised", "Cannot act this round, but still defends.", can_act=False),
    ConditionType("fallen", "Fallen", "Spends the round getting up.", can_act=False),
    ConditionType("immobile", "Held fast", "Cannot move, and is +60 to shoot."),
    ConditionType(
        "blinded",
        "Blinded",
        "-40 to attack.",
        modifiers=[Modifier(label="Blinded", amount=-40, target="attack")],
        lasting=True,
    ),
    ConditionType(
        "hurt_eye", "Hurt eye", "-20 to sight and ranged skills until healed.", modifiers=_one_eye("Hurt eye")
    ),
    ConditionType(
        "lost_eye", "Lost eye", "-20 to sight and ranged skills.", modifiers=_one_eye("Lost eye"), lasting=True
    ),
    ConditionType("broken_arm", "Broken arm", "Off hand only, and nothing two-handed, until it is set.", lasting=True),
    ConditionType("broken_leg", "Broken leg", "Crawls 5 ft a round until it is set.", lasting=True),
    ConditionType("lost_arm", "Lost arm", "Off hand only, and nothing two-handed.", lasting=True),
    ConditionType("lost_leg", "Lost leg", "Crawls 5 ft a round.", lasting=True),
    ConditionType(
        "gassed", "Gassed", "-25 to skills.", modifiers=[Modifier(label="Tear gas", amount=-25, target="skill")]
    ),
    ConditionType("obscured", "In smoke", "-20 to shots fired in or out.", tone="muted"),
    ConditionType("cover", "In cover", "+20 to save against missiles and firearms.", voluntary=True),
    ConditionType(
        "moving", "Moving", "+20 to save against firearms, −20 to shoot. The map notices it too.", voluntary=True
    ),
    ConditionType("mounted", "Mounted", "A lance does its full damage, and some guards change.", voluntary=True),
)
_SAVES = {
    "eye_blinded": Save(id="keep_eye", label="Keep the eye", ability="hardiness"),
    "knockout_save": Save(id="stay_conscious", label="Stay conscious", ability="hardiness", tags=["knockout"]),
    "drop_roll": Save(id="keep_hold", label="Keep the weapon", ability="prowess"),
    "break_save": Save(id="no_break", label="Avoid a broken bone", ability="hardiness", tags=["fracture"]),
    "stun_save": Save(id="no_stun", label="Avoid being stunned", ability="hardiness", tags=["stun"]),
    "winded_save": Save(id="no_winding", label="Avoid being winded", ability="hardiness", tags=["stun"]),
    "vomit_save": Save(id="no_retching", label="Avoid retching", ability="hardiness", tags=["stun"]),
}
KNOCKOUT = _SAVES["knockout_save"]
_POISON = Save(id="no_poison", label="Resist the poison", ability="hardiness", tags=["poison"])


@plugin.hook
def collect_condition_types() -> tuple[ConditionType, ...]:
    return _CONDITIONS


@plugin.hook
def decide_health(ctx: Context, character: Character) -> Health:
    lines = max_htk(ctx, character).modifiers
    most = total(lines)
    htk = most - ctx.data(character, Wounds).damage
    state = state_at(htk)
    return Health(
        "HTK",
        htk,
        most,
        word=None if htk >= most else "Wounded" if htk * 2 > most else "Badly wounded",
        conscious=state == "up",
        rounds_to_live=ROUNDS_TO_LIVE if state == "dying" else None,
        dead=state == "dead",
        unexplained=total(line for line in lines if line.seen_by is not None),
    )


def effects_of(ctx: Context, blow: Blow) -> list[str]:
    return wound_effects(blow.taken, blow.full_health, blow.location.id) if blow.location and blow.taken else []


def roll_rounds(ctx: Context, character: Character, condition: str, dice: int = 1) -> None:
    afflict(ctx, character, condition, rounds=int(ctx.roll(f"{dice}d10").total) if dice else 1)


def drop_weapon(ctx: Context, character: Character) -> None:
    for item, _ in held(ctx, character)[:1]:
        set_equipped(ctx, item, False)
        ctx.card.say(f"{character} drops {item.name}", tone="bad", seen_by=character.audience(ctx))


def lose_part(ctx: Context, character: Character, condition: str) -> None:
    afflict(ctx, character, condition, seconds=_REGROWTH if "ageless" in knacks_of(ctx, character) else None)


def lose_eye(ctx: Context, character: Character) -> None:
    lose_part(ctx, character, "blinded" if find_condition(ctx, character, "lost_eye") else "lost_eye")


@plugin.hook
def collect_saves(ctx: Context, blow: Blow) -> Iterator[Save]:
    for effect in effects_of(ctx, blow):
        if effect in _SAVES and (effect != "drop_roll" or held(ctx, blow.target)):
            yield _SAVES[effect]
    if (row := WEAPONS.at(ctx).get(blow.weapon.kind)) and row.effect in ("shock", "strong_shock"):
        tags = ["knockout", "electricity", *([_HALF] if row.effect == "strong_shock" else [])]
        yield Save(id=KNOCKOUT.id, label="Withstand the shock", ability="hardiness", tags=tags)
    if isinstance(blow, Attack) and blow.options.get("poison") and blow.taken:
        yield _POISON


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if _HALF in query.tags:
        known = total(line for line in stat_lines(ctx, query.character, "hardiness") if line.seen_by is None)
        yield Modifier(label="Half Hardiness", amount=known // 2 - known, fixed=True)


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    target = blow.target
    if blow.step != "wound" or is_dead(ctx, target):
        return
    if blow.taken and "hemophilia" in knacks_of(ctx, target):
        afflict(ctx, target, "bleeding")
    if "concentration_lost" in effects_of(ctx, blow):
        react_concentration_lost(ctx, target)
    if (row := WEAPONS.at(ctx).get(blow.weapon.kind)) and row.effect == "blind":
        roll_rounds(ctx, target, "blinded", row.effect_dice)


@plugin.hook
def react_save(ctx: Context, saved: Saved) -> None:
    blow, target = saved.blow, saved.blow.target
    match saved.save.id, saved.result.passed:
        case "keep_eye", True:
            afflict(ctx, target, "hurt_eye")
        case "keep_eye", False:
            lose_eye(ctx, target)
        case "stay_conscious", False:
            roll_rounds(ctx, target, "unconscious")
        case "keep_hold", False:
            drop_weapon(ctx, target)
        case "no_break", False if blow.location:
            afflict(ctx, target, f"broken_{blow.location.id}")
            if blow.location.id == "arm" and "dropped" not in blow.notes:
                drop_weapon(ctx, target)
        case "no_stun", False:
            roll_rounds(ctx, target, "stunned")
        case "no_winding" | "no_retching", False:
            afflict(ctx, target, "stunned", rounds=2 if "winded" in blow.notes else 1)
            blow.notes["winded"] = True
        case "no_poison", False:
            hurt(ctx, target, int(ctx.roll("1d10").total), cause="poisoned")
    if saved.save.id == "keep_hold" and not saved.result.passed:
        blow.notes["dropped"] = True
