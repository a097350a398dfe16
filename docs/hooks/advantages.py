"""An example of each hook of advantages, which the reference prints and the tests play."""

from collections.abc import Iterator, Mapping

from dropleaf import Character, Context, Plugin, report
from dropleaf_plugins.advantages import Trait, copies, in_circumstance

plugin = Plugin("advantages_hooks", title="Examples", description="One of each hook.", requires=["advantages"])

TRAITS = {"tall": Trait(id="tall", name="Tall", group="Body", description="Sees far.", circumstances=["Indoors"])}


@plugin.hook
def collect_trait_lists() -> Iterator[Mapping[str, Trait]]:
    yield TRAITS


@plugin.hook
def collect_trait_objections(character: Character, trait: Trait) -> Iterator[str]:
    if trait.group == "Body" and character.party:
        yield "One is born with that."


@plugin.hook
def react_circumstance_changed(ctx: Context, character: Character, circumstance: str) -> None:
    if circumstance == "Indoors" and in_circumstance(ctx, character, circumstance):
        report(ctx, character, "Has to stoop")


@plugin.hook
def react_trait_changed(ctx: Context, character: Character, trait: str) -> None:
    if trait == "tall" and copies(ctx, character, trait):
        report(ctx, character, "Needs new clothes")
