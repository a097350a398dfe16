"""What race, traits and planes do to magic."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Query, Section, feet_between, position_of
from dropleaf_plugins.advantages import copies, in_circumstance, set_circumstance
from dropleaf_plugins.magic import Casting, existing, sleep_button
from dropleaf_rules.mystic.character import RACES, person_of, stat
from dropleaf_rules.mystic.magic.casting import is_ours
from dropleaf_rules.mystic.magic.mages import mage_of, plane_of, tradition_named
from dropleaf_rules.mystic.magic.plugin import magic_part
from dropleaf_rules.mystic.magic.terms import terms_of

plugin = magic_part("natures", "Immunities, amplifiers, dampeners and planes.")

BARD = "bard"
_AURA_FEET = 30
_SHORT_OF_SLEEP, _LONG_SLEEP = "Short of sleep", 10
_RACES = {
    "high_elf": ("sleep", "charm"),
    "dark_elf": ("sleep", "charm"),
    "shadoe": ("disease",),
    "changeling": ("aging",),
}
_TRAITS = {
    "fear_competent": ("fear",),
    "natural_immunity": ("disease",),
    "ageless": ("aging",),
    "mind_shielded": ("charm", "telepathy", "feeblemind"),
}


@plugin.hook
def collect_immunities(ctx: Context, casting: Casting, target: Character) -> Iterator[str]:
    tags, race = casting.spell.tags, person_of(ctx, target).race
    immune = [*_RACES.get(race, ()), *(["polymorph"] if RACES.at(ctx)[race].shifts else [])]
    immune += [
        tag for trait, its in _TRAITS.items() if not tags.isdisjoint(its) and copies(ctx, target, trait) for tag in its
    ]
    yield from (f"immune to {tag}" for tag in immune if tag in tags)
    if "mages_only" in tags and stat(ctx, target, "aptitude") < 1:
        yield "no aptitude for it to work on"
    if casting.spell.needs_spot and casting.resisting and copies(ctx, target, "mind_shielded"):
        yield "cannot be teleported unwillingly"
    if _across_planes(ctx, casting, target):
        yield "on another plane"


@plugin.hook
def decide_may_resist(ctx: Context, target: Character) -> bool | None:
    return False if mage_of(ctx, target).mindless else None


@plugin.hook
def react_slept(ctx: Context, character: Character, hours: int) -> None:
    if copies(ctx, character, "lethargic"):
        short = hours < _LONG_SLEEP
        set_circumstance(ctx, character, _SHORT_OF_SLEEP, short)
        ctx.card.say(f"{character} is {'short of sleep' if short else 'well rested'}", tone="bad" if short else "good")


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if in_circumstance(ctx, character, _SHORT_OF_SLEEP) and copies(ctx, character, "lethargic"):
        button = sleep_button(character, _LONG_SLEEP, f"It takes {_LONG_SLEEP} hours to be rested.")
        yield Section(id="health", title="Health", order=10, widgets=[button])


def _across_planes(ctx: Context, casting: Casting, target: Character) -> bool:
    spell = casting.spell
    if not spell.needs_spot or "astral_device" in spell.tags:
        return False
    return plane_of(ctx, target) != plane_of(ctx, casting.caster(ctx))


@plugin.hook
def react_quoted(ctx: Context, casting: Casting) -> None:
    caster, objections = casting.caster(ctx), casting.quote.objections
    for target in existing(ctx, casting.targets):
        if _across_planes(ctx, casting, target):
            objections["plane"] = f"{target} is on the {plane_of(ctx, target)} plane. A teleport cannot cross planes."
    if (terms := terms_of(casting)) is None:
        return
    tradition = tradition_named(ctx, terms.known.tradition)
    if tradition.spoken and copies(ctx, caster, "mute"):
        objections["mute"] = f"{caster} is mute, and a {tradition.name}'s spells are spoken."
    if person_of(ctx, caster).form == "animal":
        objections["form"] = f"In animal form, {caster} can only release spells that are ready."


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    casting = query.about
    if query.target == "cast" and isinstance(casting, Casting) and copies(ctx, query.character, "phonographic_memory"):
        bardic = (terms := terms_of(casting)) is not None and terms.known.tradition == BARD
        yield Modifier(label="Phonographic Memory", amount=10 * bardic)


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.step != "release" or casting.stopped or not is_ours(casting):
        return
    spell, rank = casting.spell, casting.spell.rank
    for other in ctx.all(Character):
        amplifies, dampens = copies(ctx, other, "magic_amplifier"), copies(ctx, other, "magic_dampener")
        if amplifies and _is_near(ctx, casting, other, _AURA_FEET * amplifies):
            rank += 1
            ctx.card.say(f"{other} amplifies the spell by 1 rank", tone="good", seen_by=other.insiders(ctx))
        if dampens and _is_near(ctx, casting, other, _AURA_FEET):
            rank -= dampens
            ctx.card.say(f"{other} dampens the spell by {dampens}", tone="bad", seen_by=other.insiders(ctx))
    spell.rank = max(0, rank)
    if not spell.rank:
        casting.stopped = True
        ctx.card.say("The spell dies away.", tone="muted")


def _is_near(ctx: Context, casting: Casting, other: Character, feet: int) -> bool:
    """Off the map, those who have a part in the spell count as near."""
    here, there = position_of(ctx, casting.caster(ctx)), position_of(ctx, other)
    if here is None or there is None:
        return other.id in (casting.character, *casting.helpers, *casting.targets)
    away = feet_between(ctx, here, there)
    return away is not None and away <= feet
