"""An example of each hook of magic, which the reference prints and the tests play."""

from collections.abc import Iterator

from dropleaf import HOUR, Breakdown, Character, Context, Modifier, Plugin, Question, Toggle
from dropleaf_plugins.combat import Weapon
from dropleaf_plugins.magic import Art, Casting, Mind, Pattern, Pool, Quote, Spell, Working

plugin = Plugin("magic_hooks", title="Examples", description="One of each hook.", requires=["magic"])


@plugin.hook
def collect_arts() -> Iterator[Art]:
    yield Art("hex", "Hex", pools=["mana"])


@plugin.hook
def collect_casting_options(art: str) -> Iterator[Toggle]:
    if art == "hex":
        yield Toggle(name="silent", label="Silently")


@plugin.hook
def collect_casting_questions(casting: Casting) -> Iterator[Question]:
    if casting.step == "release":
        yield Question(id="omen", title="Does anyone notice?", gm=True)


@plugin.hook
def collect_immunities(casting: Casting, target: Character) -> Iterator[str]:
    if casting.spell.hostile and target.name == "Golem":
        yield "it is made of clay"


@plugin.hook
def collect_pools() -> Iterator[Pool]:
    yield Pool("mana", "Mana", Breakdown(modifiers=[Modifier(label="Born with", amount=8)]), lambda hours: hours)


@plugin.hook
def decide_may_resist(target: Character) -> bool | None:
    return None if target.party else False


@plugin.hook
def decide_mind() -> Mind:
    return Mind(capacity=3, patterns=[Pattern("hex", "Hex", levels=1, seconds=HOUR)])


@plugin.hook
def decide_quote(casting: Casting) -> Quote | None:
    harm = Working(does="damage", amount=2)
    spell = Spell(name="Hex", workings=[harm], hostile=True, reach_feet=0, resisted_with="heart", pools=["mana"])
    return Quote(spell=spell) if casting.art == "hex" else None


@plugin.hook
def decide_touch() -> Weapon:
    return Weapon(id="touch", name="Touch", ability="wits")


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.step == "declare" and ctx.roll("1d20").total == 1:
        casting.stop(ctx, "The words will not come.")


@plugin.hook
def react_quoted(casting: Casting) -> None:
    if casting.spell.hostile:
        casting.quote.cost.add("Ill will", 1)


@plugin.hook
def react_slept(ctx: Context, hours: int) -> None:
    if hours >= 8:
        ctx.card.say("Dreams of the sea")
