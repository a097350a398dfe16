"""A set figure in place of the damage die."""

from dropleaf import Context, Modifier
from dropleaf_plugins.combat import Blow, Damage
from dropleaf_rules.percentile.book import option
from dropleaf_rules.percentile.combat import attacks
from dropleaf_rules.percentile.combat.state import fighting
from dropleaf_rules.percentile.figures import Figures, figures
from dropleaf_rules.percentile.numbers import line

plugin = option(
    "fixed_damage", "Fixed damage", "No damage die: a weapon does 5 and a punch 2, plus the usual bonuses.", fighting.id
)


def fixed_line(rules: Figures, *, unarmed: bool) -> Modifier:
    return line("Fixed damage", rules.fixed_unarmed_damage if unarmed else rules.fixed_weapon_damage, "Damage Levels")


@plugin.hook
def decide_damage(ctx: Context, blow: Blow) -> Damage | None:
    if (rolled := attacks.decide_damage(ctx, blow)) is None:
        return None
    return Damage(None, [fixed_line(figures(ctx), unarmed=rolled.temporary), *rolled.base], rolled.temporary)
