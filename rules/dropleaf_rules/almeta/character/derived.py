"""The values that follow from characteristics, each as lines that add up to it."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from dropleaf import Modifier
from dropleaf_rules.almeta.character.formulas import bonus
from dropleaf_rules.almeta.numbers import half_towards_zero, line, up

Parts = dict[str, int | Fraction]


@dataclass(frozen=True)
class Facts:
    """`score` gives a Current, and `extra` what other rules add to a value."""

    score: Callable[[str], int]
    extra: Callable[[str], int] = lambda key: 0
    cel: int = 0
    mel: int = 0
    height: int = 1
    mass: int = 1
    base_rate: int = 0
    natural: bool = False
    rhetoric: Callable[[], int] = lambda: 0
    charisma: int = 0
    survival: int = 0
    _known: dict[str, int] = field(default_factory=dict, init=False)

    def value(self, key: str) -> int:
        if key not in self._known:
            self._known[key] = sum(amount for _, amount in self._amounts(key)) + self.extra(key)
        return self._known[key]

    def lines(self, key: str) -> list[Modifier]:
        """All but `extra`."""
        return [line(label, amount, VALUES[key].rule) for label, amount in self._amounts(key)]

    def _amounts(self, key: str) -> Iterator[tuple[str, int]]:
        formula = VALUES[key]
        parts = formula.parts(self)
        whole = {label: math.floor(amount) for label, amount in parts.items()}
        yield from whole.items()
        exact = math.ceil(sum(parts.values()))
        if rounding := exact - sum(whole.values()):
            yield "Fractions, rounded up", rounding
        if formula.least is not None and (short := formula.least - exact - self.extra(key)) > 0:
            yield f"Never below {formula.least}", short

    def bonuses(self, *keys: str, times: int = 1) -> Parts:
        factor = f"{times} × " if times != 1 else ""
        return {f"{factor}{key.capitalize()} bonus": times * bonus(self.score(key)) for key in keys}

    def scores(self, *keys: str, times: Fraction | int = 1) -> Parts:
        named = " + ".join(f"{key.capitalize()} {self.score(key)}" for key in keys)
        label = named if times == 1 else f"{f'({named})' if keys[1:] else named} × {times}"
        return {label: times * sum(map(self.score, keys))}

    def times(self, key: str, factor: Fraction | int) -> Parts:
        return {f"{VALUES[key].label} {self.value(key)} × {factor}": self.value(key) * factor}

    def survivor(self) -> Parts:
        return _gift("Survival anywhere", half_towards_zero(self.survival))


def _gift(name: str, amount: int) -> Parts:
    return {f"{'Talent' if amount > 0 else 'Liability'}: {name}": amount} if amount else {}


@dataclass(frozen=True, slots=True)
class Formula:
    label: str
    rule: str | None
    parts: Callable[[Facts], Parts]
    least: int | None = None
    unit: str = ""


def _body_points(f: Facts) -> Parts:
    build = f.scores("strength", "stamina", "constitution", times=Fraction(12, 53))
    return {**build, f"{f.mass} kg × 2/19": Fraction(2 * f.mass, 19), "Less 1": -1}


def _life_points(f: Facts) -> Parts:
    return {**f.scores("constitution", times=Fraction(1, 5)), **f.bonuses("stamina", times=4), "Base": 4}


def _fatigue_points(f: Facts) -> Parts:
    hardy = Fraction(7 * bonus(f.score("constitution")), 4)
    return {**f.scores("stamina", times=Fraction(7, 4)), "Constitution bonus × 7/4": hardy}


def _portage(f: Facts) -> Parts:
    return f.scores("strength", times=2) | (f.bonuses("stamina", times=20) if bonus(f.score("stamina")) > 0 else {})


def _casting(f: Facts) -> Parts:
    attunement = f.value("attunement")
    if f.mel * attunement:
        return {f"MEL {f.mel} × Attunement {attunement}": f.mel * attunement}
    return f.times("attunement", Fraction(1, 2))


def _mana_regeneration(f: Facts) -> Parts:
    if f.natural:
        return {**f.scores("will", "empathy", times=Fraction(1, 5)), f"MEL {f.mel} × 1/3": Fraction(f.mel, 3)}
    return {**f.scores("will", times=Fraction(1, 10)), f"MEL {f.mel} × 1/5": Fraction(f.mel, 5)}


def _influence(f: Facts) -> Parts:
    return {"Eloquence": f.score("eloquence"), "Empathy": f.score("empathy"), **_gift("Charisma", 2 * f.charisma)}


def _least_influence(f: Facts) -> Parts:
    return {"A quarter of the Influence chance": up(f.value("influence"), 4), "Rhetoric EL": f.rhetoric()}


VALUES: dict[str, Formula] = {
    "ocv": Formula("OCV", "2.4.1", lambda f: {"CEL": f.cel, **f.bonuses("strength", "stamina")}),
    "dcv": Formula("DCV", "2.4.2", lambda f: {"CEL": f.cel, **f.bonuses("agility", "dexterity"), **f.survivor()}),
    "dodge": Formula("Dodge", "2.4.3", lambda f: f.bonuses("agility", "dexterity")),
    "body_points": Formula("Most body points", "2.4.4", _body_points, 1),
    "life_points": Formula("Most life points", "2.4.5", _life_points, 1),
    "fatigue_points": Formula("Most fatigue points", "2.4.6", _fatigue_points, 1),
    "movement_rate": Formula("Movement rate", "2.4.7", lambda f: {"Race": f.base_rate, **f.bonuses("agility")}),
    "move": Formula(
        "Move", "2.4.7", lambda f: {f"{f.height} cm × 0.0462": Fraction(462 * f.height, 10_000)}, unit=" m"
    ),
    "portage": Formula("Portage", "2.4.8", _portage),
    "lift": Formula("Lift", "2.4.9", lambda f: f.times("portage", 5)),
    "lift_one_hand": Formula("One-handed lift", "2.4.8.1", lambda f: f.times("portage", Fraction(3, 5))),
    "lift_two_hands": Formula("Two-handed lift", "2.4.8.1", lambda f: f.times("portage", Fraction(15, 6))),
    "poison_resistance": Formula(
        "Poison resistance", "2.4.14", lambda f: f.bonuses("constitution", "stamina", times=2)
    ),
    "spirit_mass": Formula(
        "Spirit mass", "2.4.9", lambda f: {"Constitution": f.score("constitution"), "Will": f.score("will")}
    ),
    "attunement": Formula(
        "Attunement",
        "2.4.10",
        lambda f: {**f.scores("intelligence", "will", "empathy", times=Fraction(1, 10)), "Base": 1},
    ),
    "casting": Formula("Casting ability", "2.4.12", _casting),
    "mana_regeneration": Formula("Mana regeneration", "2.4.13", _mana_regeneration),
    "mdv": Formula("MDV", None, lambda f: {**f.times("spirit_mass", Fraction(1, 20)), "MEL": f.mel, **f.survivor()}),
    "influence": Formula("Influence chance", "2.4.16", _influence, 0, "%"),
    "influence_minimum": Formula("Least influence", "2.4.16", _least_influence, unit="%"),
}
