"""The calculators for casting: a plain spell, a ritual and a save."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from dropleaf import Model, total
from dropleaf_rules.mystic.character import check_passes
from dropleaf_rules.mystic.character.skills import POINTS_PER_RANK
from dropleaf_rules.mystic.combat.calculators import D100, Positive, Whole, refuse
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.plugin import plugin

Outcome = Literal["success", "fail", "klutz"]


class Caster(Model):
    base_cost: Positive
    intuition: Whole
    aptitude: Positive
    casting_rank: Positive
    energy: Whole
    roll: D100
    spell_rank: Positive = 1
    range: formulas.Range = "touch"
    duration: formulas.Duration = "round"
    targets: Positive = 1
    tradition: Annotated[int, Field(ge=1, le=3)] = 1
    tools: Whole = 0
    armour_penalty: Whole = 0
    modifier: int = 0

    @property
    def gain(self) -> formulas.ToolGain:
        return formulas.tool_gain(self.base_cost, self.tools, self.casting_rank)

    def cost(self, reach: formulas.Range) -> int:
        return total(formulas.cost_lines(self.base_cost, reach, self.duration, self.targets)) - self.gain.saving

    @property
    def chance(self) -> int:
        lines = total(formulas.chance_lines(self.tradition, self.armour_penalty))
        return self.intuition + POINTS_PER_RANK * self.casting_rank + lines + self.gain.chance + self.modifier

    def outcome(self, chance: int, *, doomed: bool = False) -> Outcome:
        if formulas.is_klutz(self.roll):
            return "klutz"
        return "success" if check_passes(chance, self.roll) and not doomed else "fail"


class CastArgs(Caster):
    rush: Whole = 0
    blind: bool = False
    distance_ft: Whole | None = None
    mode: Literal["normal", "hang", "token", "desperate_design", "desperate_variant"] = "normal"

    @property
    def too_far(self) -> bool:
        feet = formulas.RANGES[self.range].feet
        return feet is not None and self.distance_ft is not None and self.distance_ft > feet


class Worked(Model):
    cost: int
    rounds: int
    chance: int
    outcome: Outcome
    energy: int
    upkeep: int
    save_modifier: int


class CastResult(Worked):
    experience: int


def _cast_objections(args: CastArgs, rounds: int) -> Iterator[str]:
    stored = args.mode in ("hang", "token")
    if args.rush and (stored or args.mode == "desperate_design"):
        yield f"A casting in {args.mode} mode cannot be rushed."
    if args.rush >= rounds:
        yield "A rushed spell still takes one round."
    if args.blind and stored:
        yield "A stored spell cannot be cast blind."
    if args.tools and args.mode == "token":
        yield "A token is made without tools."
    if args.too_far and not args.blind:
        yield "The target is past the range that was bought."


@plugin.calculator("mystic.cast")
def cast(args: CastArgs) -> CastResult:
    """A spell's cost, time and chance, and how the roll comes out."""
    cost, rounds = args.cost(args.range), formulas.casting_rounds(args.base_cost, args.spell_rank)
    refuse(_cast_objections(args, rounds))
    design = args.mode == "desperate_design"
    overreach = ["The cost is above the caster's energy."] if cost > args.energy else []
    overreach += ["The base cost is above the caster's aptitude."] if args.base_cost > args.aptitude else []
    refuse(() if design else overreach)
    chance = args.chance + formulas.rushing(args.rush) + formulas.BLIND * args.blind
    chance += formulas.VARIANT * (args.mode == "desperate_variant")
    chance //= 2 if design else 1
    outcome = args.outcome(chance, doomed=args.too_far or bool(overreach))
    outcome = "klutz" if design and outcome == "fail" else outcome
    rounds = {"hang": formulas.HANGING_ROUNDS, "token": formulas.TOKEN_ROUNDS}.get(args.mode, rounds - args.rush)
    spent = min(cost, args.energy)
    return CastResult(
        cost=cost,
        rounds=rounds + args.tools,
        chance=chance,
        outcome=outcome,
        energy=args.energy - spent,
        experience=0 if outcome == "fail" else spent,
        upkeep=formulas.upkeep(args.duration),
        save_modifier=args.gain.save,
    )


class Partner(Model):
    spell_rank: Whole
    same_tradition: bool
    energy: Whole


class RitualArgs(Caster):
    partners: list[Partner] = []
    spectators: Whole = 0
    linked: bool = False
    rank_limit: Positive | None = None


class RitualResult(Worked):
    rank: int
    partners_paid: list[int]


@plugin.calculator("mystic.ritual")
def ritual(args: RitualArgs) -> RitualResult:
    """A ritual's cost, chance and pooled rank, and who pays."""
    owed = cost = args.cost("touch" if args.linked else args.range)
    paid = []
    for partner in args.partners:
        paid.append(min(owed, partner.energy))
        owed -= paid[-1]
    if owed > args.energy:
        refuse(["The circle has too little energy in all."])
    if args.base_cost > args.aptitude and not args.partners:
        refuse(["The base cost is above the caster's aptitude, and there is no partner."])
    chance = args.chance + total(formulas.ritual_lines(1 + len(args.partners), args.spectators))
    partners = [(each.spell_rank, each.same_tradition) for each in args.partners]
    return RitualResult(
        cost=cost,
        rounds=formulas.RITUAL_ROUNDS + args.tools,
        chance=chance,
        outcome=args.outcome(chance),
        energy=args.energy - owed,
        upkeep=formulas.upkeep(args.duration),
        save_modifier=args.gain.save,
        rank=formulas.pooled_rank(args.spell_rank, partners, args.rank_limit),
        partners_paid=paid,
    )


class SaveArgs(Model):
    intuition: Whole
    aptitude: Whole
    roll: D100
    dwarf_hardiness: Whole = 0
    susceptible: bool = False
    resisting: bool = True
    modifier: int = 0


class SaveResult(Model):
    chance: int
    saved: bool


@plugin.calculator("mystic.magic_save")
def magic_save(args: SaveArgs) -> SaveResult:
    """A target's chance to shrug off a spell."""
    if not args.resisting:
        return SaveResult(chance=0, saved=False)
    stats = {"intuition": args.intuition, "aptitude": args.aptitude, "hardiness": args.dwarf_hardiness}
    chance = args.modifier + sum(stats[name] for name in formulas.save_stats(susceptible=args.susceptible, dwarf=True))
    return SaveResult(chance=chance, saved=check_passes(chance, args.roll))
