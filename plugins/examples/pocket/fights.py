"""The book's figures for a fight. Turns, prompts and wounds are the subsystem's."""

from collections.abc import Iterator

from dropleaf import DAY, Character, Context, Modifier
from dropleaf_plugins.combat import Defence, Health, Initiative, Recovery, Weapon, Wounds

from .book import part, score

plugin = part("combat", "Body to hit, Wits to dodge, and three hits for each point of Body.")


@plugin.hook
def decide_initiative(ctx: Context, character: Character) -> Initiative:
    return Initiative([Modifier(label="Wits", amount=score(ctx, character, "wits"), fixed=True)])


@plugin.hook
def collect_weapons() -> Iterator[Weapon]:
    yield Weapon(id="blade", name="Blade", ability="body", dice="1d6")


@plugin.hook
def collect_defences() -> Iterator[Defence]:
    yield Defence(id="dodge", label="Dodge", ability="wits")


@plugin.hook
def decide_health(ctx: Context, character: Character) -> Health:
    most = 3 * score(ctx, character, "body")
    left = most - ctx.data(character, Wounds).damage
    return Health("Hits", left, most, conscious=left > 0, dead=left <= -most)


@plugin.hook
def collect_recoveries() -> Iterator[Recovery]:
    yield Recovery("rest", 1, DAY)
