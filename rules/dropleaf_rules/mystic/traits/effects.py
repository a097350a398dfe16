"""What traits do beyond the plain lines of their table."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Query
from dropleaf_plugins.checks import Method, Rating, prepare
from dropleaf_plugins.combat import Attack, Blow, Multiplier
from dropleaf_rules.mystic.character import SKILLS, Stat
from dropleaf_rules.mystic.character.checks import BY_LUCK, CERTAIN, IMPOSSIBLE, is_save
from dropleaf_rules.mystic.character.checks import decide_rating as plain_rating
from dropleaf_rules.mystic.traits.held import held_by, plugin
from dropleaf_rules.mystic.traits.table import MysticTrait, all_traits, barred_by


@plugin.hook
def collect_knacks(ctx: Context, character: Character) -> Iterator[str]:
    yield from held_by(ctx, character)


def _overruling(ctx: Context, query: Query, held: dict[str, int]) -> tuple[MysticTrait, Method, str] | None:
    """A trait that settles this roll whatever its chance."""
    if "unalertness" in held and "alertness" in query.tags:
        return all_traits(ctx)["unalertness"], BY_LUCK, "passes only on 1 to 5"
    for key in held if is_save(query) else ():
        trait, nimble = all_traits(ctx)[key], "prowess" in query.tags
        if query.tags.intersection(trait.immune) or (key == "perfect_balance" and nimble):
            return trait, CERTAIN, "always passes"
        if key == "clumsy" and nimble:
            return trait, IMPOSSIBLE, "always fails"
    return None


@plugin.hook
def decide_method(ctx: Context, query: Query) -> Method | None:
    return found[1] if (found := _overruling(ctx, query, held_by(ctx, query.character))) else None


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if not query.tags or not (held := held_by(ctx, query.character)):
        return
    if found := _overruling(ctx, query, held):
        yield Modifier(label=f"{found[0].name}: {found[2]}", amount=0, fixed=True)
    for key, count in held.items() if is_save(query) else ():
        trait = all_traits(ctx)[key]
        if amount := next((amount for tag, amount in trait.saves.items() if tag in query.tags), 0):
            yield Modifier(label=trait.name, amount=amount * count)
    if "body_density" in held and query.target == "damage" and "unarmed" in query.tags and "touch" not in query.tags:
        yield Modifier(label="Body Density", amount=1)


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    held = held_by(ctx, character)
    skill = SKILLS.at(ctx).get(ability) if held and ability != "alertness" else None
    if (
        skill
        and (trait := barred_by(skill, held, all_traits(ctx)))
        and (plain := plain_rating(ctx, character, ability))
    ):
        return Rating(plain.label, plain.base, plain.tags, f"{trait.name} rules out {skill.name}.")
    return None


@plugin.hook
def collect_multipliers(ctx: Context, blow: Blow) -> Iterator[Multiplier]:
    magical = bool({"spell", "magic"}.intersection(blow.weapon.tags))
    for key in held_by(ctx, blow.target):
        if (trait := all_traits(ctx)[key]).proof in blow.weapon.tags:
            yield Multiplier(trait.name, over=2) if magical else Multiplier(trait.name, 0)


def passes(ctx: Context, character: Character, text: str, ability: Stat = "intuition") -> bool:
    """A save that a trait calls for, on the current card."""
    return prepare(ctx, character, ability, target="save").roll(ctx, f"{character}: {text}").passed


@plugin.hook
def react_step(ctx: Context, blow: Blow) -> None:
    if blow.step != "declare" or not isinstance(blow, Attack) or blow.stopped:
        return
    if "charismatic" in held_by(ctx, blow.target):
        blow.stopped = not passes(ctx, blow.attacker, "find the will to strike")
