"""The optional rules of magic."""

from dropleaf_rules.mystic.magic.options import (
    blind_casting,
    desperate_casting,
    klutz_learning,
    latents,
    rituals,
    rogue_mages,
    rushing,
    spell_design,
    spell_hanging,
    spell_tools,
    token_magic,
)

_RULES = (
    *(blind_casting, desperate_casting, klutz_learning, latents, rituals, rogue_mages),
    *(rushing, spell_design, spell_hanging, spell_tools, token_magic),
)
plugins = [rule.plugin for rule in _RULES]
