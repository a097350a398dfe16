"""What a mage's history adds. It is a part of its own so that it runs once the magic has been written."""

from dropleaf import Context
from dropleaf_plugins.creation import Build
from dropleaf_rules.mystic.creation.plugin import plugin as creation
from dropleaf_rules.mystic.drafts import Draft
from dropleaf_rules.mystic.magic import add_capacity, add_spell_rank, casting_rank
from dropleaf_rules.mystic.root import part

plugin = part("past", "Mystic Earth: a mage's past", "Training and practice before play.", requires=[creation.id])


def is_mage(ctx: Context, build: Build) -> bool:
    return ctx.is_on("magic") and casting_rank(build) > 0


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    event = Draft(ctx, build).past.event if is_mage(ctx, build) else None
    if event == "training":
        add_spell_rank(ctx, build.character)
    elif event == "practice":
        add_capacity(ctx, build.character, 10)
