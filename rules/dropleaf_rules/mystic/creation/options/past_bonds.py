"""One tie from the past, as a note for the story."""

from collections.abc import Iterator

from dropleaf import Context
from dropleaf_plugins.creation import Build, Step, Throw
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.creation.plugin import creation_option
from dropleaf_rules.mystic.drafts import Draft
from dropleaf_rules.mystic.drafts.tables import BONDS, bond_at, bond_modifier

plugin = creation_option("past_bonds", "Past bonds", "A new character rolls one tie from the past.")


def _bond(ctx: Context, build: Build) -> str | None:
    if (roll := build.total("past_bond")) is None:
        return None
    draft = Draft(ctx, build)
    modifier = bond_modifier(draft.race, draft.stats["appearance"], draft.past.childhood or "good")
    return bond_at(BONDS.at(ctx), roll + modifier).name


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    closed = None if "childhood" in build.rolled else "Roll your childhood first."
    hint = "Rolling settles your race and Appearance."
    throw = Throw("past_bond", "Past bond", "1d100", _bond(ctx, build), hint, closed, ["race", "appearance"])
    yield Step("life", "Life", 120, [throw])


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    if bond := _bond(ctx, build):
        person_of(ctx, build.character).story.append(f"From the past: {bond[:1].lower()}{bond[1:400]}.")
