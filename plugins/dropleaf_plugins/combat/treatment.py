"""First aid and other care: one character rolls a skill to help another. The book says what it does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from dropleaf import Amount, Button, Character, Choice, Context, Id, Model, Option, Refusal, Widget
from dropleaf_plugins.checks import Check, Result, adjustment, modifier_field, prepare
from dropleaf_plugins.combat.actions import (
    action_objections,
    begin_action,
    override_field,
    reach_objections,
    warnings,
)
from dropleaf_plugins.combat.health import is_dead
from dropleaf_plugins.combat.plugin import plugin


@dataclass(frozen=True, slots=True)
class Treatment:
    id: str
    label: str
    ability: str
    hint: str | None = None


@dataclass(frozen=True, slots=True)
class Care:
    healer: Character
    patient: Character
    treatment: Treatment


@plugin.collects
def collect_treatments(ctx: Context, character: Character) -> Iterable[Treatment]:
    """What this character can try on the wounded. The first is the default."""
    return ()


@plugin.collects
def collect_care_objections(ctx: Context, care: Care) -> Iterable[str]:
    """Why a treatment cannot be tried. The GM may override them."""
    return ()


@plugin.reacts
def react_treated(ctx: Context, care: Care, result: Result) -> None:
    """A treatment was rolled, well or badly."""


class Attempt(Model):
    healer: Id
    patient: Id
    treatment: Id | None = None
    modifier: Amount = 0
    without: list[str] = []
    override: bool = False


def treat_button(ctx: Context, character: Character) -> Iterator[Button]:
    if options := [Option(value=t.id, label=t.label, hint=t.hint) for t in collect_treatments(ctx, character)]:
        yield Button(
            label="Treat",
            title=f"{character} treats a wound",
            command="combat.treat",
            args={"healer": character.id},
            fields=[
                Choice(name="patient", label="Patient", source="characters"),
                Choice(name="treatment", label="Treatment", options=options),
                modifier_field().model_copy(update={"advanced": True}),
                override_field(),
            ],
            preview=True,
        )


def _prepared(ctx: Context, args: Attempt) -> tuple[Care, Check, list[str]]:
    healer, patient = ctx.owned(Character, args.healer), ctx.seen(Character, args.patient)
    treatment = next((each for each in collect_treatments(ctx, healer) if args.treatment in (None, each.id)), None)
    if treatment is None:
        raise Refusal(f"{healer} knows no such treatment.")
    care = Care(healer, patient, treatment)
    extra = adjustment(args.modifier)
    check = prepare(ctx, healer, treatment.ability, tags=["treatment"], about=care, extra=extra, without=args.without)
    objections = [f"{patient} is dead."] if is_dead(ctx, patient) else []
    objections += [*reach_objections(ctx, healer, patient), *collect_care_objections(ctx, care)]
    return care, check, [*objections, *filter(None, [check.objection(ctx.actor)])]


@plugin.command("combat.treat", "Treat a wound", who="anyone")
def treat(ctx: Context, args: Attempt) -> None:
    care, check, objections = _prepared(ctx, args)
    begin_action(ctx, care.healer, "treat", f"{care.healer} treats {care.patient}", objections, override=args.override)
    react_treated(ctx, care, check.roll(ctx, care.treatment.label))


@plugin.preview("combat.treat")
def preview_treatment(ctx: Context, args: Attempt) -> Iterator[Widget]:
    care, check, objections = _prepared(ctx, args)
    yield from check.preview(ctx)
    yield from warnings([*action_objections(ctx, care.healer, "treat"), *objections])
