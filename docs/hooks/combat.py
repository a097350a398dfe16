"""An example of each hook of combat, which the reference prints and the tests play."""

from collections.abc import Iterator

from dropleaf import HOUR, Character, Context, FormField, Modifier, Plugin, Question, Toggle, report
from dropleaf_plugins.checks import Check, Result, prepare
from dropleaf_plugins.combat import (
    Action,
    Attack,
    Blow,
    Care,
    Condition,
    ConditionType,
    Damage,
    Defence,
    Drawing,
    Encounter,
    Ended,
    Health,
    HealthChange,
    Initiative,
    Location,
    Magazine,
    Multiplier,
    Recovery,
    Save,
    Saved,
    Struck,
    Treatment,
    Weapon,
    Wounds,
    afflict,
    break_rest,
    current_fight,
    durability_left,
    end_condition,
    heal,
    roll_off,
)
from dropleaf_plugins.inventory import Item, equipped

plugin = Plugin("combat_hooks", title="Examples", description="One of each hook.", requires=["combat"])


@plugin.hook
def collect_action_objections(ctx: Context, action: Action) -> Iterator[str]:
    if action.kind == "treat" and current_fight(ctx):
        yield "There is no time for first aid in a fight."


@plugin.hook
def collect_attack_objections(attack: Attack) -> Iterator[str]:
    if attack.attacker.party and attack.target.party:
        yield "Player characters do not fight each other."


@plugin.hook
def collect_attack_options() -> Iterator[Toggle]:
    yield Toggle(name="above", label="From above")


@plugin.hook
def collect_care_objections(care: Care) -> Iterator[str]:
    if care.healer is care.patient:
        yield "Someone else has to do that."


@plugin.hook
def collect_condition_types() -> Iterator[ConditionType]:
    dazed = Modifier(label="Dazed", amount=-1, target="attack")
    yield ConditionType("dazed", "Dazed", "−1 to attack.", modifiers=[dazed])


@plugin.hook
def collect_defences(attack: Attack) -> Iterator[Defence]:
    if not attack.weapon.reach_feet:
        yield Defence(id="block", label="Block", ability="body")


@plugin.hook
def collect_multipliers(blow: Blow) -> Iterator[Multiplier]:
    if "fire" in blow.weapon.tags:
        yield Multiplier("Fire", times=2)


@plugin.hook
def collect_questions(blow: Blow) -> Iterator[Question]:
    if blow.step == "damage" and blow.attacker:
        fields: list[FormField] = [Toggle(name="pull", label="Pull the blow")]
        yield Question(id="mercy", title="Show mercy?", fields=fields, character=blow.attacker.id)


@plugin.hook
def collect_recoveries() -> Iterator[Recovery]:
    yield Recovery("second_wind", amount=1, seconds=HOUR)


@plugin.hook
def collect_saves(blow: Blow) -> Iterator[Save]:
    if blow.taken >= 5:
        yield Save(id="shock", label="Keep your feet", ability="body")


@plugin.hook
def collect_treatments() -> Iterator[Treatment]:
    yield Treatment("bandage", "Bandage", ability="wits")


@plugin.hook
def collect_weapons(ctx: Context, character: Character) -> Iterator[Weapon]:
    for item in equipped(ctx, character):
        if item.ware == "sling":
            yield Weapon(id="sling", name="Sling", ability="wits", item=item.id, dice="1d4", reach_feet=60)


@plugin.hook
def decide_damage(blow: Blow) -> Damage | None:
    return Damage("2d6") if blow.weapon.id == "blade" else None


@plugin.hook
def decide_distance_unit() -> str:
    return "m"


@plugin.hook
def decide_draw_check(ctx: Context, character: Character) -> Check:
    return prepare(ctx, character, "wits")


@plugin.hook
def decide_drawing() -> Drawing:
    return Drawing("quick draw")


@plugin.hook
def decide_durability(item: Item) -> int | None:
    return 20 if item.use == "wield" else None


@plugin.hook
def decide_farthest_move() -> int:
    return 30


@plugin.hook
def decide_health(ctx: Context, character: Character) -> Health:
    left = 20 - ctx.data(character, Wounds).damage
    return Health("Vigour", left, 20, conscious=left > 0, dead=left <= -10)


@plugin.hook
def decide_initiative(ctx: Context) -> Initiative:
    roll = ctx.roll("1d20")
    return Initiative([Modifier(label="1d20", amount=int(roll.total), fixed=True)], roll)


@plugin.hook
def decide_late_turn(character: Character) -> bool:
    return character.party


@plugin.hook
def decide_location(ctx: Context) -> Struck:
    roll = ctx.roll("1d6")
    place = "head" if roll.total == 6 else "body"
    return Struck(Location(id=place, label=place.capitalize()), roll)


@plugin.hook
def decide_magazine(item: Item) -> Magazine | None:
    return Magazine(shots=1, reload_rounds=2) if item.ware == "sling" else None


@plugin.hook
def decide_may_wait() -> bool:
    return True


@plugin.hook
def decide_mending_price(ctx: Context, item: Item) -> int | None:
    left = durability_left(ctx, item)
    return 5 if left is not None and left < 10 else None


@plugin.hook
def decide_missile(item: Item) -> str | None:
    return "stones" if item.ware == "sling" else None


@plugin.hook
def decide_round_seconds() -> int:
    return 10


@plugin.hook
def react_action(ctx: Context, action: Action) -> None:
    if action.kind == "attack":
        break_rest(ctx, action.character)


@plugin.hook
def react_condition_drains(ctx: Context, condition: Condition) -> None:
    if condition.type == "bleeding" and ctx.roll("1d6").total == 6:
        end_condition(ctx, condition)


@plugin.hook
def react_condition_ended(ctx: Context, ended: Ended) -> None:
    if ended.type == "unconscious":
        afflict(ctx, ended.character, "stunned", rounds=1)


@plugin.hook
def react_condition_started(ctx: Context, condition: Condition) -> None:
    if condition.type == "surprised":
        ctx.post("An ambush")


@plugin.hook
def react_fight_ended(ctx: Context, fighters: list[Character]) -> None:
    for character in fighters:
        heal(ctx, character, 1)


@plugin.hook
def react_health_changed(ctx: Context, change: HealthChange) -> None:
    if change.before.current - change.after.current >= 5:
        afflict(ctx, change.character, "bleeding")


@plugin.hook
def react_mended(item: Item) -> None:
    item.detail = "Patched"


@plugin.hook
def react_rest_broken(ctx: Context, character: Character) -> None:
    report(ctx, character, "The rest starts again", tone="muted")


@plugin.hook
def react_round_ended(ctx: Context, encounter: Encounter) -> None:
    if encounter.round == 1:
        ctx.card.say("Someone runs for the watch")


@plugin.hook
def react_round_started(ctx: Context) -> None:
    roll_off(ctx, "1d6")


@plugin.hook
def react_save(ctx: Context, saved: Saved) -> None:
    if saved.save.id == "shock" and not saved.result.passed:
        afflict(ctx, saved.blow.target, "stunned", rounds=1)


@plugin.hook
def react_step(blow: Blow) -> None:
    if blow.step == "soak":
        blow.taken = max(blow.taken, 2)


@plugin.hook
def react_treated(ctx: Context, care: Care, result: Result) -> None:
    if care.treatment.id == "bandage" and result.passed:
        heal(ctx, care.patient, 2)


@plugin.hook
def react_turn_started(ctx: Context, character: Character) -> None:
    if character.name == "Troll":
        heal(ctx, character, 1)
