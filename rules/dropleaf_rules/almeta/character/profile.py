"""A character's numbers as they stand, in the builder or in play."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from dropleaf import GM_ONLY, Breakdown, Character, Context, Modifier, Query, tally, total
from dropleaf_plugins.advantages import copies
from dropleaf_rules.almeta.character import formulas
from dropleaf_rules.almeta.character.derived import VALUES, Facts
from dropleaf_rules.almeta.character.person import Person, decide_almeta_at_maximum, person_of
from dropleaf_rules.almeta.numbers import line, times, up
from dropleaf_rules.almeta.tables import RACES, SKILLS, figures
from dropleaf_rules.almeta.tables.rows import Skill
from dropleaf_rules.almeta.talents import formulas as talents
from dropleaf_rules.almeta.talents.catalogue import Costs
from dropleaf_rules.almeta.talents.formulas import EL_CAP, Applied, Gift, Levels, Use, net_rating
from dropleaf_rules.almeta.talents.held import gifts_of

_OWN_LANGUAGE = "language_own_race"


@dataclass(frozen=True, slots=True)
class Training:
    """A skill as one character has it."""

    skill: Skill
    el: int | None  # None: untrained.
    levels: Levels
    source: str  # The talent or liability that moves its EL, if any does.
    free: int | None  # Its EL as common knowledge.
    first: int  # Its EL when learned.
    limit: int  # The highest that it can be trained to.
    learn: int
    improve: int

    def cost(self, el: int) -> int:
        return (self.learn if self.free is None else 0) + self.improve * max(0, el - self.first)


class Profile:
    """It remembers what it has worked out, so make a new one after any change."""

    def __init__(self, ctx: Context, person: Person, gifts: Sequence[Gift], character: Character | None = None) -> None:
        self.person, self.gifts = person, gifts
        self.race, self.rules = RACES.at(ctx)[person.race], figures(ctx)
        self.at_maximum = bool(decide_almeta_at_maximum(ctx))
        self._ctx, self._character = ctx, character
        self._collected: dict[str, list[Modifier]] = {}

    @classmethod
    def of(cls, ctx: Context, character: Character) -> "Profile":
        return cls(ctx, person_of(ctx, character), gifts_of(ctx, character), character)

    # Characteristics and derived values

    def _modifiers(self, target: str) -> list[Modifier]:
        if target not in self._collected:
            found = tally(self._ctx, Query(target, self._character)).modifiers if self._character else []
            self._collected[target] = found
        return self._collected[target]

    def _extra(self, target: str, secrets: bool) -> int:
        return total(each for each in self._modifiers(target) if secrets or each.seen_by is None)

    def _score_parts(self, key: str) -> dict[str, int]:
        person = self.person
        parts = {"Native": person.native(key)}
        start = person.start(key)
        if self.at_maximum:
            start = max(start, person.maximum(key) - person.raised.get(key, 0))
        parts[f"Multiplier {times(person.multiplier(key))}"] = start - person.native(key)
        parts["Raised"] = person.raised.get(key, 0)
        if key == "appearance" and (charisma := net_rating(self.gifts, "charisma")):
            parts[f"{'Talent' if charisma > 0 else 'Liability'}: Charisma"] = 3 * charisma
            parts["Never below 1"] = max(0, 1 - sum(parts.values()))
        return parts

    def score(self, key: str, *, secrets: bool = False) -> int:
        """A Current, as its player knows it unless `secrets` is set."""
        return max(0, sum(self._score_parts(key).values()) + self._extra(f"score:{key}", secrets))

    def score_breakdown(self, key: str) -> Breakdown:
        lines = [line(label, amount, "2.2") for label, amount in self._score_parts(key).items() if amount]
        return Breakdown(modifiers=[*lines, *self._modifiers(f"score:{key}")])

    @property
    def height(self) -> int:
        born, race = self.person.born, self.race
        return formulas.height(born("strength"), born("stamina"), race.height_factor, halved=race.halved)

    @property
    def mass(self) -> int:
        if self.race.humanoid:
            return formulas.humanoid_mass(self.height, self.person.build_roll + self.rules.bmi_above_roll)
        return formulas.beast_mass(self.height, self.person.build_roll * self.rules.mass_factor_per_pip)

    @property
    def cel(self) -> int:
        return formulas.cel(self.person.cep, self.rules)

    @property
    def natural_magician(self) -> bool:
        return self._character is not None and copies(self._ctx, self._character, "natural_magician") > 0

    @property
    def magician(self) -> bool:
        return self.person.mel > 0 or self.natural_magician

    def _facts(self, secrets: bool) -> Facts:
        return Facts(
            score=lambda key: self.score(key, secrets=secrets),
            extra=lambda key: self._extra(f"value:{key}", secrets),
            cel=self.cel,
            mel=self.person.mel,
            height=self.height,
            mass=self.mass,
            base_rate=self.race.base_rate,
            natural=self.natural_magician,
            rhetoric=lambda: self.training("rhetoric").levels.used,
            charisma=net_rating(self.gifts, "charisma"),
            survival=net_rating(self.gifts, "survival_all"),
        )

    @cached_property
    def known(self) -> Facts:
        """Without secret modifiers."""
        return self._facts(secrets=False)

    @cached_property
    def true(self) -> Facts:
        return self._facts(secrets=True)

    def breakdown(self, key: str) -> Breakdown:
        lines = [*self.known.lines(key), *(each for each in self._modifiers(f"value:{key}") if each.seen_by is None)]
        return Breakdown(modifiers=[*lines, *self.secret_part(lambda f: f.value(key))], unit=VALUES[key].unit)

    def secret_part(self, amount: Callable[[Facts], int]) -> list[Modifier]:
        rest = amount(self.true) - amount(self.known)
        return [Modifier(label="Secret modifiers", amount=rest, fixed=True, seen_by=GM_ONLY)] if rest else []

    def lines(self, label: str, amount: Callable[[Facts], int]) -> list[Modifier]:
        """A line for another sum, with what secret modifiers add to it kept apart."""
        return [line(label, amount(self.known)), *self.secret_part(amount)]

    # Skills

    @property
    def common_knowledge(self) -> dict[str, int]:
        home = {f"survival_{self.race.home_terrain}": self.rules.home_survival_el}
        return {_OWN_LANGUAGE: self.rules.own_language_el, **home}

    @cached_property
    def els(self) -> dict[str, int]:
        return self.common_knowledge | self.person.skills

    def _base_maximum(self, skill: Skill) -> int:
        if skill.fixed_maximum is not None:
            return skill.fixed_maximum
        return up(self.score(skill.maximum_from) + self.score(skill.and_from), 5 if skill.level else 1)

    def _applied(self, use: Use) -> list[Applied]:
        return [each for gift in self.gifts for each in talents.applications(gift, use)]

    def training(self, key: str, *, weapons: Collection[str] | None = (), on: str = "") -> Training:
        skill = SKILLS.at(self._ctx)[key]
        el, free, base = self.els.get(key), self.common_knowledge.get(key), self._base_maximum(skill)
        counted = talents.strongest(self._applied(Use(skill.kin, key, el is not None, weapons, on)))
        applied = sum(each.amount for each in counted)

        once_trained = self._applied(Use(skill.kin, key, weapons=None))
        leaning = sum(each.amount for each in talents.strongest(once_trained))
        priced = (each.cover.costs for each in once_trained if each.amount * leaning > 0 and each.cover.costs != "none")
        costs: Costs = next(priced, "none")
        rules = self.rules
        learn, improve = talents.skill_costs(costs, rules.cost_to_learn, rules.cost_per_el, liability=leaning < 0)
        limit = base if leaning > 0 else min(base, EL_CAP)
        first = (0 if skill.level else rules.first_el) + (max(0, leaning) if costs == "animals" else 0)
        first = min(first, limit) if free is None else free
        # What was learned is not lost when a Current falls.
        levels = talents.levels(el or 0, max(base, el or 0), applied, talented=applied > 0, goods=skill.goods)
        source = ", ".join(each.gift.label for each in counted) or "Maximum EL"
        return Training(skill, el, levels, source, free, first, max(first, limit), learn, improve)

    def learned(self) -> list[Training]:
        return sorted(map(self.training, self.els), key=lambda known: known.skill.name)

    def expertise_spent(self) -> int:
        skills = sum(known.cost(known.el or 0) for known in self.learned())
        return skills + self.person.apprenticed * self.rules.cost_of_apprenticeship

    def skill_lines(self, known: Training) -> list[Modifier]:
        """What a skill adds to a chance."""
        each, el = formulas.per_el(self.rules, level=known.skill.level), known.el or 0
        lines = [line(f"{known.skill.name}, {'untrained' if known.el is None else f'EL {el}'}", each * el)]
        if moved := known.levels.used - el:
            lines.append(Modifier(label=known.source, amount=each * moved, rule="2.3.8"))
        return lines
