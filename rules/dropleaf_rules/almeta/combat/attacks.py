"""One roll to hit, against the target's DCV; then the weapon's die, Strength and armor.

An attack's ability names a skill and a weapon, since a talent may favor one weapon of a group.
"""

from collections.abc import Iterator

from dropleaf import Character, Context, Figure, Modifier, Query, Section, Widget
from dropleaf_plugins.checks import Rating
from dropleaf_plugins.combat import Attack, Blow, Damage, Weapon
from dropleaf_plugins.inventory import equipped
from dropleaf_rules.almeta.character.formulas import bonus
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.combat.dodging import DODGED
from dropleaf_rules.almeta.combat.healing import stranger_lines
from dropleaf_rules.almeta.combat.rounds import plugin
from dropleaf_rules.almeta.gear import UNARMED, armor_worn, skill_for
from dropleaf_rules.almeta.numbers import feet, line
from dropleaf_rules.almeta.tables import SKILLS, WEAPONS
from dropleaf_rules.almeta.tables.rows import WeaponRow

_STRIKE = "strike"
# By a weapon's skill: another that it can be used with once learned, and what that is called.
_STYLES = {"bow": ("horse_archery", "from the saddle"), UNARMED: ("martial_artist", "martial arts")}


def _ways(ctx: Context, profile: Profile, row: WeaponRow, name: str, item: str | None) -> Iterator[Weapon]:
    skill = skill_for(ctx, row)
    plain = Weapon(
        id=item or row.id,
        name=name,
        ability=f"{_STRIKE}:{skill}:{row.id}",
        kind=row.id,
        item=item,
        dice=f"1d{row.die}",
        tags=["ranged" if row.range_metres else "melee"],
        reach_feet=feet(row.range_metres),
    )
    yield plain
    style, words = _STYLES.get(skill, ("", ""))
    if style in profile.els:
        ability = f"{_STRIKE}:{style}:{row.id}"
        yield plain.model_copy(update={"id": f"{plain.id}:{style}", "name": f"{name}, {words}", "ability": ability})


@plugin.hook
def collect_weapons(ctx: Context, character: Character) -> Iterator[Weapon]:
    profile, rows = Profile.of(ctx, character), WEAPONS.at(ctx)
    for item in equipped(ctx, character) if ctx.is_on("inventory") else ():
        if row := rows.get(item.ware or ""):
            yield from _ways(ctx, profile, row, item.name, item.id)
    natural = rows.get(profile.race.natural_weapon) or rows["unarmed"]
    yield from _ways(ctx, profile, natural, natural.name, None)


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    kind, _, rest = ability.partition(":")
    skill, _, weapon = rest.partition(":")
    if kind != _STRIKE or skill not in SKILLS.at(ctx):
        return None
    profile = Profile.of(ctx, character)
    rules, known = profile.rules, profile.training(skill, weapons=[weapon])
    ocv = profile.lines(f"OCV {profile.known.value('ocv')}", lambda f: rules.percent_per_level * f.value("ocv"))
    lines = [line("Base", rules.attack_base), *ocv, *profile.skill_lines(known)]
    return Rating(known.skill.name, lines, frozenset({skill}))


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    blow = query.about
    if query.target == "attack" and isinstance(blow, Attack):
        target = Profile.of(ctx, blow.target)
        each = target.rules.percent_per_level
        yield from target.lines(f"Target's DCV {target.known.value('dcv')}", lambda f: -each * f.value("dcv"))
        if blow.notes.get(DODGED):
            yield from target.lines("Target dodges", lambda facts: -each * max(0, facts.value("dodge")))
    elif query.target == "damage" and isinstance(blow, Attack) and blow.roll and blow.roll.grade == "critical":
        yield line("Critical: the die doubled", sum(blow.damage_faces))
    elif query.target == "soak" and (worn := armor_worn(ctx, query.character)):
        yield line(worn[0].name, worn[1])
    yield from stranger_lines(ctx, query)


@plugin.hook
def decide_damage(ctx: Context, blow: Blow) -> Damage | None:
    if not (isinstance(blow, Attack) and blow.weapon.ability.startswith(_STRIKE)):
        return None
    strength = Profile.of(ctx, blow.attacker).lines("Strength bonus", lambda facts: bonus(facts.score("strength")))
    return Damage(blow.weapon.dice, strength)


def weapon_levels(ctx: Context, character: Character) -> Section:
    profile, widgets = Profile.of(ctx, character), list[Widget]()
    for weapon in collect_weapons(ctx, character):
        levels = profile.training(weapon.ability.split(":")[1], weapons=[weapon.kind]).levels
        widgets.append(Figure(label=weapon.name, text=f"EL {levels.used} of {levels.maximum}"))
    return Section(id="fighting", title="Fighting", order=15, widgets=widgets)
