"""What a sorcerer has to work with: mana, and the spells that it could hold."""

from collections.abc import Iterator
from dataclasses import dataclass

from dropleaf import MINUTE, Character, Context, Figure, Section, Widget
from dropleaf_plugins.combat import find_condition
from dropleaf_plugins.magic import TAB, Mind, Pattern, Pool, disturb, levels_held
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.character import checks
from dropleaf_rules.micea.character.creature import attribute_breakdown, creature_of, score
from dropleaf_rules.micea.character.skills import known_skill, may_work_sorcery
from dropleaf_rules.micea.combat.wounds import TOILING
from dropleaf_rules.micea.sorcery import formulas
from dropleaf_rules.micea.tables import SPELLS, Form, Skill, figures

plugin = part("sorcery", "Mana, held spells and casting.", "magic", checks.plugin.id)

MANA = "mana"
_ALL_OF_IT = 1_000_000


@dataclass(frozen=True, slots=True)
class Known:
    skill: Skill
    form: Form
    dice: int

    @property
    def id(self) -> str:
        return f"{self.skill.id}:{self.form.id}:{self.dice}"

    @property
    def name(self) -> str:
        element = self.skill.name.rpartition(": ")[2][:40]
        return f"{element} {self.form.name}" + (f", {self.dice}d6" if self.dice else "")


def sorcerous_skills(ctx: Context, character: Character) -> list[tuple[Skill, int]]:
    found = [(known_skill(ctx, key), level) for key, level in creature_of(ctx, character).skills.items()]
    return [(skill, level) for skill, level in found if skill.sorcerous and may_work_sorcery(ctx, character)]


def _most_dice(ctx: Context, character: Character) -> int:
    return formulas.most_effect_dice(score(ctx, character, "power"), figures(ctx))


def base_power(ctx: Context, character: Character) -> int:
    return formulas.base_power(score(ctx, character, "willpower"))


def known_spells(ctx: Context, character: Character) -> list[Known]:
    sizes = range(_most_dice(ctx, character), 0, -1)
    return [
        Known(skill, form, dice)
        for skill, _ in sorcerous_skills(ctx, character)
        for form in SPELLS.at(ctx).values()
        for dice in ([0] if form.does == "shape" else sizes)
    ]


@plugin.hook
def decide_mind(ctx: Context, character: Character) -> Mind | None:
    if not (skills := sorcerous_skills(ctx, character)):
        return None
    seconds = figures(ctx).study_minutes_per_level * MINUTE
    sized = ((spell, formulas.levels(spell.dice)) for spell in known_spells(ctx, character))
    return Mind(
        formulas.most_held(score(ctx, character, "intelligence"), max(level for _, level in skills)),
        [Pattern(spell.id, spell.name, levels, levels * seconds) for spell, levels in sized],
    )


@plugin.hook
def collect_pools(ctx: Context, character: Character) -> Iterator[Pool]:
    if not sorcerous_skills(ctx, character):
        return
    needed = figures(ctx).hours_to_regain_mana
    resting = not (ctx.is_on("combat") and find_condition(ctx, character, TOILING))
    yield Pool(
        MANA,
        "Mana",
        attribute_breakdown(ctx, character, "power"),
        lambda hours: _ALL_OF_IT if resting and hours >= needed else 0,
        unbroken_hours=needed,
    )


@plugin.hook
def react_rest_broken(ctx: Context, character: Character) -> None:
    disturb(ctx, character)


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if sorcerous_skills(ctx, character):
        widgets: list[Widget] = [
            Figure(label="Base Power Level", text=str(base_power(ctx, character))),
            Figure(label="Most effect dice", text=str(_most_dice(ctx, character))),
        ]
        yield Section(id="sorcery", title="Sorcery", tab=TAB, order=45, widgets=widgets)


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    mind = decide_mind(ctx, character)
    if mind and levels_held(ctx, character, mind) > mind.capacity:
        yield f"It holds {levels_held(ctx, character, mind)} levels of spells, with room for {mind.capacity}."
