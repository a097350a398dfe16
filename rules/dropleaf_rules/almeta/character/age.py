"""Age goes by the calendar. The book gives it no effect once play has begun."""

from dropleaf import Character, Context
from dropleaf_plugins.aging import age_of, set_age
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.character.person import person_of

plugin = part("age", "A character's age and birthday.", "aging")


@plugin.hook
def react_character_ready(ctx: Context, character: Character) -> None:
    """For one that was never through the builder."""
    if age_of(ctx, character).years is None:
        set_age(ctx, character, person_of(ctx, character).starting_age)
