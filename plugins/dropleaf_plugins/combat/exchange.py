"""The first half of an attack: the roll to hit, and the defence against it."""

from collections.abc import Collection, Iterator

from dropleaf import Character, Choice, Context, Json, Option, Question, Viewer
from dropleaf_plugins.checks import VERDICTS, Check, Grade, adjustment, is_surely_allowed, modifier_field, prepare
from dropleaf_plugins.combat.actions import count_action
from dropleaf_plugins.combat.ammunition import spend_shots
from dropleaf_plugins.combat.blows import Attack, Defence
from dropleaf_plugins.combat.conditions import can_defend
from dropleaf_plugins.combat.encounter import answers_itself, combatant_of
from dropleaf_plugins.combat.hooks import collect_defences

DEFENCE = "defence"
_HITS: dict[Grade, str] = {"critical": "Critical", "success": "Hit", "failure": "Miss", "fumble": "Fumble"}
_STOPS: dict[Grade, str] = {"critical": "Stopped", "success": "Stopped", "failure": "Fails", "fumble": "Fails"}


def attack_check(ctx: Context, attack: Attack) -> Check:
    return prepare(
        ctx,
        attack.attacker,
        attack.weapon.ability,
        target="attack",
        tags=attack.weapon.tags,
        about=attack,
        extra=adjustment(attack.modifier),
        without=attack.without,
    )


def roll_objections(ctx: Context, attack: Attack) -> Iterator[str]:
    weapon = attack.weapon
    if not is_surely_allowed(ctx, attack.attacker, weapon.ability, target="attack", tags=weapon.tags, about=attack):
        yield from filter(None, [attack_check(ctx, attack).objection(ctx.actor)])


def roll_to_hit(ctx: Context, attack: Attack) -> None:
    spend_shots(ctx, attack)
    attack.roll = attack_check(ctx, attack).roll(ctx, attack.weapon.name, verdicts=_HITS)
    attack.stopped = not attack.roll.passed
    count_action(ctx, attack.attacker, "attack")


def _defender(target: Character) -> Viewer:
    return Viewer(seat=target.owner, gm=target.owner is None)


def _offers(ctx: Context, attack: Attack) -> list[tuple[Defence, Check]]:
    """The best comes first, since that is what an unattended table takes."""
    defender = _defender(attack.target)
    offers = [(defence, _check(ctx, attack, defence)) for defence in _defences(ctx, attack)]
    offers = [(defence, check) for defence, check in offers if check.objection(defender) is None]
    return sorted(offers, key=lambda offer: -offer[1].breakdown.apparent(defender))


def ask_defence(ctx: Context, attack: Attack) -> Iterator[Question]:
    target = attack.target
    if answers_itself(ctx, target) or not (offers := _offers(ctx, attack)):
        return
    options = [
        Option(value=d.id, label=d.label, hint=check.method.note or d.hint, breakdown=check.breakdown)
        for d, check in offers
    ]
    options.append(Option(value="none", label="Take the hit"))
    armed = f" with {attack.weapon.name}" if _defender(target).within(attack.attacker.audience(ctx)) else ""
    yield Question(
        id=DEFENCE,
        title=f"{target}: defend yourself",
        text=f"{attack.attacker} hits{armed}.",
        fields=[Choice(name=DEFENCE, label="Defence", options=options, untick="without"), modifier_field(gm_only=True)],
        character=target.id,
        standing="When hit",
    )


def _chosen(ctx: Context, attack: Attack) -> tuple[Defence, Check] | None:
    if DEFENCE not in attack.answers:
        return next(iter(_offers(ctx, attack)), None)
    answer: Json = attack.answers[DEFENCE]
    # Looked up again: the target may have been stunned, or lost a shield, while the prompt was open.
    defence = next((each for each in _defences(ctx, attack) if each.id == answer.get(DEFENCE)), None)
    return (defence, _check(ctx, attack, defence, answer["modifier"], answer["without"])) if defence else None


def defend(ctx: Context, attack: Attack) -> None:
    if (chosen := _chosen(ctx, attack)) is None:
        ctx.card.say(f"{attack.target} does not defend", tone="muted", seen_by=attack.target.audience(ctx))
        return
    defence, check = chosen
    attack.defence = defence
    attack.defence_roll = check.roll(
        ctx, f"{attack.target}: {defence.label}", verdicts=VERDICTS if defence.partial else _STOPS
    )
    attack.stopped = attack.defence_roll.passed and not defence.partial
    if defence.counts and (combatant := combatant_of(ctx, attack.target)):
        combatant.count("defences")


def _defences(ctx: Context, attack: Attack) -> list[Defence]:
    return collect_defences(ctx, attack) if can_defend(ctx, attack.target) else []


def _check(ctx: Context, attack: Attack, defence: Defence, modifier: int = 0, without: Collection[str] = ()) -> Check:
    return prepare(
        ctx,
        attack.target,
        defence.ability,
        target="defence",
        tags=defence.tags,
        about=attack.model_copy(update={"defence": defence}),
        extra=adjustment(modifier, "The GM's adjustment"),
        without=without,
    )
