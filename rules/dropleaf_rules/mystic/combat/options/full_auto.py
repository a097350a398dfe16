"""Full auto: bursts, the whole clip, and strafing a group."""

from collections.abc import Iterator

from dropleaf import (
    Character,
    Choice,
    Context,
    FormField,
    Modifier,
    Number,
    Option,
    Query,
    Question,
    Refusal,
    distance_between,
)
from dropleaf_plugins.combat import Attack, Blow, shots_left
from dropleaf_plugins.inventory import Item
from dropleaf_rules.mystic.combat.arsenal import row_of
from dropleaf_rules.mystic.combat.formulas.hitting import burst_bonus, burst_bullets, split_objections
from dropleaf_rules.mystic.combat.gear import wielded
from dropleaf_rules.mystic.combat.plugin import combat_option

plugin = combat_option("full_auto", "Full auto", "Automatic weapons fire bursts, empty the clip, or strafe a group.")

_SHARES = "bullets"
_STRAFE_FEET = 5
_MOST_TARGETS = 13
_MODES = {"single": "Single shot", "burst": "Burst", "clip": "The whole clip"}


def _mode(ctx: Context, attack: Attack) -> str:
    """Strafing is a burst, so choosing more targets is enough."""
    mode = str(attack.options.get("fire", "single"))
    if not row_of(ctx, attack.weapon).full_auto:
        return "single"
    return "burst" if mode == "single" and attack.options.get("strafe") else mode


def _strafed(ctx: Context, attack: Attack) -> list[Character]:
    chosen = attack.options.get("strafe")
    ids = (
        [key for key in chosen if key not in (attack.target.id, attack.attacker.id)] if isinstance(chosen, list) else []
    )
    if len(ids) >= _MOST_TARGETS:
        raise Refusal(f"A burst has {_MOST_TARGETS} bullets at most.")
    return [target for key in ids if (target := ctx.seen(Character, str(key))).ready]


@plugin.hook
def collect_attack_options(ctx: Context, character: Character) -> Iterator[FormField]:
    if any(row.full_auto for _, row in wielded(ctx, character)):
        yield Choice(name="fire", label="Fire", options=[Option(value=key, label=text) for key, text in _MODES.items()])
        hint = "Each within 5 ft of another target."
        yield Choice(name="strafe", label="Also strafe", hint=hint, source="targets", multiple=True, advanced=True)


def _side_by_side(ctx: Context, one: Character, other: Character) -> bool:
    distance = distance_between(ctx, one, other)
    return distance is None or distance.adjacent or distance.feet <= _STRAFE_FEET


@plugin.hook
def collect_attack_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    others, row = _strafed(ctx, attack), row_of(ctx, attack.weapon)
    if not row.full_auto and (others or attack.options.get("fire", "single") != "single"):
        yield f"{row.name} has no full auto."
    if others and _mode(ctx, attack) == "clip":
        yield "The whole clip goes at one target."
    group = [attack.target]
    for member in group:
        group += [other for other in others if other not in group and _side_by_side(ctx, member, other)]
    for other in others:
        if attack.in_fight and other not in group:
            yield f"{other} is over {_STRAFE_FEET} ft from the other targets."


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "declare" and isinstance(blow, Attack) and (mode := _mode(ctx, blow)) != "single":
        item = ctx.find(Item, blow.weapon.item)
        loaded = max(1, (item and shots_left(ctx, item)) or row_of(ctx, blow.weapon).shots)
        roll = ctx.roll("1d10", by=blow.attacker) if mode == "burst" else None
        blow.shots = burst_bullets(int(roll.total), loaded) if roll else loaded
        blow.others = [other.id for other in _strafed(ctx, blow)][: blow.shots - 1] if roll else []
        ctx.card.say(_MODES[mode], roll=roll, verdict=f"{blow.shots} bullets", seen_by=blow.attacker.audience(ctx))


@plugin.hook
def collect_questions(ctx: Context, blow: Blow) -> Iterator[Question]:
    if blow.step != "roll" or not isinstance(blow, Attack) or not blow.others:
        return
    targets = [blow.target.id, *blow.others]
    if _SHARES in blow.answers:
        # Checked here, before the roll to hit, so that a wrong sum leaves the prompt open and costs no dice.
        for objection in split_objections([_share(blow, key) for key in targets], blow.shots):
            raise Refusal(objection)
        return
    each, over = divmod(blow.shots, len(targets))
    fields: list[FormField] = [
        Number(
            name=_field(blow, key),
            label=f"{ctx.get(Character, key)}",
            value=each + (index < over),
            min=1,
            max=blow.shots,
        )
        for index, key in enumerate(targets)
    ]
    title = f"{blow.attacker}: share out {blow.shots} bullets"
    yield Question(id=_SHARES, title=title, fields=fields, submit="Fire", character=blow.attacker.id)


def _field(attack: Attack, target: str) -> str:
    """Named by its place, since the one who is asked may not see every target."""
    return f"other{attack.others.index(target) + 1}" if target in attack.others else "first"


def _share(attack: Attack, target: str) -> int:
    share = attack.answers.get(_SHARES, {}).get(_field(attack, target), attack.shots)
    return share if isinstance(share, int) else 1


@plugin.hook
def collect_modifiers(query: Query) -> list[Modifier]:
    attack = query.about
    if query.target != "damage" or not isinstance(attack, Attack) or (bullets := _share(attack, attack.target.id)) < 2:
        return []
    return [Modifier(id="burst", label=f"{bullets} bullets", amount=burst_bonus(bullets), rule="Full Auto")]
