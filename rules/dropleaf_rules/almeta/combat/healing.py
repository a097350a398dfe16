"""A healer tends fresh wounds, once. How much of a born healer's talent counts depends on the patient."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Query
from dropleaf_plugins.checks import Result
from dropleaf_plugins.combat import Care, Treatment, Wounds, cure, heal, health_of, say_about
from dropleaf_plugins.inventory import carried
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.combat.rounds import plugin
from dropleaf_rules.almeta.numbers import line
from dropleaf_rules.almeta.tables import figures

_HEALER, _KIT = "healer", "healers_kit"
_BY_HAND = Treatment("by_hand", "Tend wounds", _HEALER)
_WITH_KIT = Treatment("with_kit", "Tend wounds with a kit", _HEALER, "Heals more. It needs training.")


@plugin.hook
def collect_treatments(ctx: Context, character: Character) -> Iterator[Treatment]:
    trained = _HEALER in Profile.of(ctx, character).els
    if trained and ctx.is_on("inventory") and any(item.ware == _KIT for item in carried(ctx, character)):
        yield _WITH_KIT
    yield _BY_HAND


@plugin.hook
def collect_care_objections(ctx: Context, care: Care) -> Iterator[str]:
    if care.treatment in (_BY_HAND, _WITH_KIT) and not ctx.data(care.patient, Wounds).untreated:
        yield f"{care.patient} has no wound that has not been tended."


def stranger_lines(ctx: Context, query: Query) -> Iterator[Modifier]:
    """Takes back the part of a talent, or of a liability, that does not reach this patient."""
    if not (isinstance(care := query.about, Care) and query.concerns(_HEALER)):
        return
    healer, race = Profile.of(ctx, care.healer), Profile.of(ctx, care.patient).race
    on = "" if race.species == healer.race.species else "related" if race.humanoid else "strange"
    if lost := healer.training(_HEALER, on=on).levels.used - healer.training(_HEALER).levels.used:
        yield line("A patient of another species", lost * healer.rules.percent_per_level, "2.3.8")


@plugin.hook
def react_treated(ctx: Context, care: Care, result: Result) -> None:
    if care.treatment not in (_BY_HAND, _WITH_KIT):
        return
    patient, rules = care.patient, figures(ctx)
    ctx.data(patient, Wounds).untreated = []
    if result.passed:
        roll = ctx.roll(
            rules.healing_dice_with_kit if care.treatment == _WITH_KIT else rules.healing_dice, by=care.healer
        )
        ctx.card.say("Healing", roll=roll, seen_by=patient.audience(ctx))
        before = health_of(ctx, patient).shown
        heal(ctx, patient, int(roll.total))
        cure(ctx, patient, "bleeding")
        change = f"{patient}: Body points {before} → {health_of(ctx, patient).shown}"
        say_about(ctx, patient, change, f"{patient} is tended", tone="good")
