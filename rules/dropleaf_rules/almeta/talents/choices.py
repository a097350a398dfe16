"""What a talent leaves open: a weapon, a weapon group or terrains."""

from dropleaf import Choice, Context, Option
from dropleaf_plugins.inventory import collect_wares
from dropleaf_rules.almeta.tables import SKILLS, WEAPONS
from dropleaf_rules.almeta.talents.catalogue import LIKENESSES
from dropleaf_rules.almeta.talents.formulas import Gift
from dropleaf_rules.almeta.talents.held import at_home
from dropleaf_rules.almeta.talents.links import is_weapon_of


def choices_for(ctx: Context, gift: Gift) -> dict[str, str]:
    """Names by id. In another game, the weapons are that game's."""
    families = gift.row.families
    match gift.row.choice:
        case "group":
            return {family: LIKENESSES[family].name for family in families}
        case "terrain":
            skills = SKILLS.at(ctx).values()
            return {each.id: each.name.rpartition(": ")[2].capitalize() for each in skills if each.kin in families}
        case "weapon" if at_home(ctx):
            return {row.id: row.name for row in WEAPONS.at(ctx).values() if row.skill in families}
        case "weapon":
            wielded = (ware for ware in collect_wares(ctx) if ware.use == "wield")
            return {w.id: w.name for w in wielded if any(is_weapon_of(family, w.name, w.group) for family in families)}
    return {}


def choice_field(ctx: Context, gift: Gift, name: str) -> Choice | None:
    if not (choices := choices_for(ctx, gift)):
        return None
    what = f"{gift.picks} terrains" if gift.picks > 1 else gift.row.choice
    options = [Option(value=key, label=label) for key, label in choices.items()]
    chosen = [key for key in gift.chosen if key in choices]
    value = chosen if gift.picks > 1 else next(iter(chosen or choices))
    label = f"{gift.label} (which {what})"
    return Choice(name=name, label=label, options=options, value=value, multiple=gift.picks > 1)


def describe(ctx: Context, gift: Gift) -> str:
    """Its ratings, and what was chosen."""
    if gift.talent not in gift.ratings:
        return ", ".join(f"{LIKENESSES[key].name} {rating}" for key, rating in gift.ratings.items())
    names = choices_for(ctx, gift) if gift.chosen else {}
    return ", ".join([f"Rating {gift.ratings[gift.talent]}", *(names[key] for key in gift.chosen if key in names)])
