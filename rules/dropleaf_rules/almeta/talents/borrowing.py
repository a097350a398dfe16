"""Talents at another game's table, as lines in its rolls and attacks."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from dropleaf import Attribute, Character, Context, Modifier, Query
from dropleaf_plugins.checks import collect_abilities
from dropleaf_plugins.combat import Attack
from dropleaf_plugins.inventory import collect_wares, equipped
from dropleaf_rules.almeta.numbers import half_towards_zero
from dropleaf_rules.almeta.talents.catalogue import OTHER_WEAPON, PERCENT_DICE, talents, weapon_skills
from dropleaf_rules.almeta.talents.choices import choices_for
from dropleaf_rules.almeta.talents.formulas import Applied, Gift, Use, applications, net_rating, strongest
from dropleaf_rules.almeta.talents.held import at_home, gifts_of, plugin
from dropleaf_rules.almeta.talents.links import PROBE, Link, is_weapon_of, links, scale, scaled

_RULE = "AlMeta 2.3.8"
_BARE_HANDED = ("unarmed_combat", "martial_artist")


def worth(ctx: Context, character: Character, applied: Applied) -> Applied:
    """On this game's scale."""
    kind = "percent" if (applied.cover.dice or applied.gift.row.dice) == PERCENT_DICE else "level"
    return replace(applied, amount=scaled(applied.amount, scale(ctx, kind, character)))


def _weapons_in_use(ctx: Context, query: Query) -> dict[str, str]:
    """Names by kind: the one that strikes or, for a parry or a plain roll, those in hand."""
    if query.target == "attack" and isinstance(query.about, Attack):
        weapon = query.about.weapon
        return {weapon.kind: weapon.name} if weapon.item else {}
    held = equipped(ctx, query.character) if ctx.is_on("inventory") else []
    return {item.ware or item.id: item.name for item in held if item.use == "wield"}


def _suits(ctx: Context, family: str, weapons: Collection[str]) -> bool:
    """Whether a broad skill is being used as ours would be. In a game of nameless weapons, any will do."""
    if family not in weapon_skills():
        return family not in _BARE_HANDED or not weapons
    if any(is_weapon_of(family, name) for name in weapons):
        return True
    named = (is_weapon_of(each, ware.name) for ware in collect_wares(ctx) for each in weapon_skills())
    return bool(weapons) and not any(named)


def _uses(ctx: Context, query: Query, gift: Gift, linked: Mapping[str, Link]) -> Iterator[Use]:
    """The table cannot tell what another game counts as trained, so every skill is."""
    if query.target == "attack" and isinstance(query.about, Attack) and query.about.weapon.item:
        yield Use(OTHER_WEAPON)
    for family in gift.row.families:
        link = linked[family]
        if not any(ability.id in query.tags for ability in link.abilities):
            continue
        weapons = _weapons_in_use(ctx, query)
        if not link.broad or _suits(ctx, family, weapons.values()):
            yield Use(family, weapons=weapons if choices_for(ctx, gift) else None)


def _label(ctx: Context, gift: Gift) -> str:
    """The table does not know the terrain, so the line names it, for the roller to untick elsewhere."""
    names = choices_for(ctx, gift) if gift.row.choice == "terrain" else {}
    terrains = ", ".join(names[key].lower() for key in gift.chosen if key in names)
    return f"{gift.label} ({terrains})" if terrains else gift.label


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    character = query.character
    if "roll" not in query.tags or PROBE in query.tags or at_home(ctx) or not (gifts := gifts_of(ctx, character)):
        return
    linked = links(ctx)
    found = (each for gift in gifts for use in _uses(ctx, query, gift, linked) for each in applications(gift, use))
    for applied in strongest(worth(ctx, character, each) for each in found):
        yield Modifier(label=_label(ctx, applied.gift), amount=applied.amount, rule=_RULE)
    if query.target in ("defence", "magic_save") and (survival := net_rating(gifts, "survival_all")):
        amount = scaled(half_towards_zero(survival), scale(ctx, "level", character))
        yield Modifier(label="Born survivor" if survival > 0 else "Born victim", amount=amount, rule=_RULE)


@plugin.hook
def collect_attributes(ctx: Context, character: Character) -> Iterator[Attribute]:
    """For rolls that are typed. In a game that has only those, every character answers to every name."""
    ratings = {} if collect_abilities(ctx) else {key: 0 for row in talents().values() for key in row.rating_dice}
    for gift in gifts_of(ctx, character):
        for key, rating in gift.ratings.items():
            ratings[key] = ratings.get(key, 0) + (-rating if gift.liability else rating)
    return (Attribute(name=f"talent_{key}", value=rating) for key, rating in ratings.items())
