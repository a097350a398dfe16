"""The sums of wizardry: difficulty, time, cost, reach and quelling."""

from dataclasses import dataclass
from typing import Literal

from dropleaf import Model, Modifier, Refusal, total
from dropleaf_rules.norns.numbers import Count, Positive, line, up

Element = Literal["air", "water", "earth", "fire", "dark"]
Degree = Literal["feel", "illusion", "intuition", "substance", "overt", "emotion"]
Material = Literal["prepared", "dry", "metal"]
Form = Literal[
    "plain",
    "shaping",
    "transposition",
    "animation",
    "meshing",
    "invocation",
    "banish",
    "bind",
    "hold",
    "force",
    "reverse",
    "birth",
    "counter",
]

MODES: dict[Degree, int] = {"feel": 5, "illusion": 10, "intuition": 15, "substance": 20, "overt": 25, "emotion": 30}
FORMS: dict[Form, int] = {
    "shaping": 45,
    "transposition": 50,
    "animation": 55,
    "meshing": 60,
    "invocation": 65,
    "banish": 80,
    "bind": 85,
    "hold": 90,
    "force": 95,
    "reverse": 100,
    "birth": 105,
    "counter": 110,
}
EXTENSION, INTENSIFICATION, QUELL, RETAIN = 35, 40, 70, 75
MATERIALS: dict[Material, int] = {"prepared": 20, "dry": 25, "metal": 70}
QUELLS: dict[str, str] = {"fire": "dark", "dark": "air", "air": "earth", "earth": "water", "water": "fire"}
STEP = 5
SR_PER_ROUND = 10
SPIRIT_POINTS = 6  # For each volume.
FAILURE_COST = 1
_SIZED: frozenset[Form] = frozenset({"shaping", "animation", "meshing", "invocation"})


class Design(Model):
    mode: Degree
    form: Form = "plain"
    size: Count = 0
    move: Count = 0
    material: Material = "prepared"
    range_multiple: Positive = 1
    volumes: Positive = 1
    retain: Count = 0
    shirt: bool = False

    @property
    def scales_by_size(self) -> bool:
        return self.form in _SIZED or (self.form, self.mode) == ("plain", "feel")

    def lasting(self, span: int) -> int:
        """A shirt doubles every duration."""
        return span * 2 if self.shirt else span


def _core(design: Design) -> list[Modifier]:
    mode, form = design.mode, design.form
    own, size = line(mode.capitalize(), MODES[mode]), line(f"Size {design.size}", STEP * design.size)
    if form == "plain":
        fuel = line(f"Substance, {design.material}", MATERIALS[design.material])
        return {"feel": [size], "intuition": [own, size], "substance": [fuel]}.get(mode, [own])
    move = line(f"Moves {design.move} m in 5 SR", STEP * design.move)
    more = {
        "shaping": [size],
        "animation": [size, move],
        "transposition": [own],
        "meshing": [size, own],
        "invocation": [size, own],
    }
    return [line(form.capitalize(), FORMS[form]), *more.get(form, [])]


def extension_lines(multiple: int) -> list[Modifier]:
    return [line(f"Range ×{multiple}", EXTENSION + STEP * (multiple - 1))] if multiple > 1 else []


def difficulty_lines(design: Design) -> list[Modifier]:
    if design.scales_by_size and (design.size < 1 or design.volumes > 1):
        what = "Feel" if design.form == "plain" else design.form.capitalize()
        raise Refusal(f"{what} grows by its own size: give it a size of 1 or more, and 1 volume.", code="invalid")
    lines = [*_core(design), *extension_lines(design.range_multiple)]
    if design.volumes > 1:
        lines.append(line(f"{design.volumes} volumes", INTENSIFICATION + STEP * (design.volumes - 1)))
    if design.retain:
        lines.append(line(f"Retained for {design.lasting(design.retain)} SR", RETAIN + STEP * design.retain))
    return [each for each in lines if each.amount]


def difficulty_of(design: Design) -> int:
    return total(difficulty_lines(design))


def magic_points(difficulty: int, shirt: bool) -> int:
    return difficulty // 5 if shirt else difficulty


@dataclass(frozen=True, slots=True)
class Timing:
    fragments: int
    base_sr: int
    sr: int
    bonus: int


def timing(skill: int, difficulty: int, extra_sr: int) -> Timing:
    fragments = up(difficulty, 10)
    base = max(1, fragments - skill // 20)
    if base + extra_sr < 1:
        raise Refusal(f"A casting takes at least 1 SR. This one takes {base}, so {base - 1} can be dropped at most.")
    return Timing(fragments, base, base + extra_sr, 10 * extra_sr)


def charisma(power: int, appearance: int) -> int:
    return up(power + appearance, 2)


def touch_cm(charisma: int, shirt: bool) -> int:
    return charisma * (100 if shirt else 10)


def light_m3(roll: int, touch_cm: int) -> int:
    return roll * touch_cm**3 // 100**3


def quelling_needed(target_difficulty: int) -> int:
    return max(QUELL, STEP * up(target_difficulty, 2 * STEP))


def quelled(element: str, target_element: str, target_difficulty: int, difficulty: int) -> int:
    if QUELLS.get(element) != target_element:
        raise Refusal(f"{element.capitalize()} quells {QUELLS.get(element, 'nothing')}, not {target_element}.")
    if difficulty < QUELL or difficulty % STEP:
        raise Refusal(f"A quelling is {QUELL}% or more, in steps of {STEP}.", code="invalid")
    return min(target_difficulty, 2 * difficulty)
