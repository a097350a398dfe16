"""What a casting will take and what stands in its way, worked out alike for the preview and for the deed."""

from collections.abc import Iterator
from dataclasses import replace

from dropleaf import (
    ANY_PLAYER,
    GM_ONLY,
    Character,
    Context,
    Modifier,
    Refusal,
    Token,
    distance_between,
    feet_between,
    position_of,
)
from dropleaf_plugins.checks import Check, Grade, adjustment, prepare
from dropleaf_plugins.combat import distance_in_words
from dropleaf_plugins.magic.castings import Casting, existing
from dropleaf_plugins.magic.fights import fighter
from dropleaf_plugins.magic.hooks import decide_quote, react_quoted
from dropleaf_plugins.magic.pools import available, pools_of

PAY_FROM = "pay_from"
_NEXT_CELL = 1.5


def draw_up(ctx: Context, casting: Casting) -> None:
    if (quote := decide_quote(ctx, casting)) is None:
        raise Refusal("That way of casting is not on at this table.")
    casting.quote = quote
    quote.spell.pools.sort(key=lambda pool: pool != casting.text(PAY_FROM))
    amend(ctx, casting)


def amend(ctx: Context, casting: Casting) -> None:
    react_quoted(ctx, casting)
    quote = casting.quote
    casting.helpers = [key for key in dict.fromkeys(quote.invited) if key != casting.character]
    if not (casting.targets or quote.keeping or quote.unseen or quote.spell.hostile) and quote.priced:
        casting.targets = [casting.character]


def cost_of(casting: Casting) -> int:
    return max(0, casting.quote.cost.total)


def objections_to(ctx: Context, casting: Casting) -> Iterator[str]:
    caster, quote, spell = casting.caster(ctx), casting.quote, casting.spell
    yield from quote.objections.values()
    if quote.keeping is None:
        if not casting.targets and spell.hostile and not quote.unseen:
            yield "Choose a target."
        if len(casting.targets) > spell.targets:
            yield f"{spell.name} takes {spell.targets} target{'s' * (spell.targets != 1)} at most."
        if spell.needs_spot and casting.spot is None and position_of(ctx, caster):
            yield "Choose a place on the map."
        for target in existing(ctx, casting.targets) if not quote.unseen else ():
            distance = distance_between(ctx, caster, target)
            if distance and not distance.adjacent and _beyond(ctx, casting, distance.feet):
                yield f"{target} is {distance_in_words(ctx, distance.feet)} away, out of the spell's range."
    left = available(ctx, caster, spell.pools, as_shown=True)
    if cost_of(casting) > left and quote.priced and not (quote.perilous or casting.helpers):
        unit = " and ".join(pool.label.lower() for pool in pools_of(ctx, caster, spell.pools))
        yield f"That costs {cost_of(casting)} {unit}".strip() + f", and {caster} has {left}."
    if (check := casting_check(ctx, casting)) and (barred := check.objection(ctx.actor)):
        yield barred


def _beyond(ctx: Context, casting: Casting, feet: int) -> bool:
    """Outside a fight, a caster walks over to touch someone."""
    reach = casting.spell.reach_feet
    walks_over = reach == 0 and not casting.quote.unseen and not fighter(ctx, casting.caster(ctx))
    return reach is not None and feet > reach and not walks_over


def out_of_reach(ctx: Context, casting: Casting, target: Character) -> bool:
    """By where they truly stand, so keep it out of previews."""
    here, there = position_of(ctx, casting.caster(ctx)), position_of(ctx, target)
    if casting.overridden or here is None or there is None or (feet := feet_between(ctx, here, there)) is None:
        return False
    bulk = _bulk(ctx, casting.caster(ctx), here.scene) + _bulk(ctx, target, here.scene)
    return max(abs(here.x - there.x), abs(here.y - there.y)) > _NEXT_CELL + bulk and _beyond(ctx, casting, feet)


def _bulk(ctx: Context, character: Character, scene: str) -> float:
    """How much further than a one-cell token its token reaches from its centre, in cells."""
    return (max([1, *(token.size for token in ctx.all(Token, of=character) if token.scene == scene)]) - 1) / 2


def casting_check(ctx: Context, casting: Casting, *, doomed: bool = False) -> Check | None:
    quote = casting.quote
    if quote.ability is None:
        return None
    check = prepare(
        ctx,
        casting.caster(ctx),
        quote.ability,
        target="cast",
        tags=quote.tags,
        about=casting,
        extra=[*quote.chance, *adjustment(casting.modifier)],
        without=casting.without,
    )
    lines = check.breakdown
    for label, divisor in quote.chance_divisors.items():
        # What secret lines add to the change is a secret line too.
        true, known = lines.total // divisor, lines.apparent(ANY_PLAYER)
        lines.add(label, known // divisor - known)
        if rest := true - lines.total:
            lines.modifiers.append(Modifier(label=label, amount=rest, fixed=True, seen_by=GM_ONLY))

    def grade(target: int, face: int) -> Grade:
        plain = check.method.grade(target, face)
        plain = "failure" if doomed and plain != "fumble" else plain
        return "fumble" if quote.perilous and plain == "failure" else plain

    return replace(check, method=replace(check.method, grade=grade))
