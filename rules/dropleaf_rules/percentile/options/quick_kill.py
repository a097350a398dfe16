"""Foes fall at once to a top damage roll."""

from collections.abc import Sequence

from dropleaf import Context
from dropleaf_plugins.combat import Attack, Blow, kill
from dropleaf_rules.percentile.book import option
from dropleaf_rules.percentile.combat.state import fighting

plugin = option(
    "quick_kill",
    "Quick kill",
    "A 10 on an attack's damage die kills anyone but a player character, whatever the armour.",
    fighting.id,
)


def kills(faces: Sequence[int]) -> bool:
    return 10 in faces


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step == "damage" and isinstance(blow, Attack) and not blow.target.party and kills(blow.damage_faces):
        ctx.card.say("A 10: a quick kill", tone="bad", seen_by=blow.target.audience(ctx))
        kill(ctx, blow.target)
        blow.stopped = True
