"""The builder's step for the one advantage, and the disadvantages that match it."""

from collections.abc import Iterator, Mapping

from dropleaf import Character, Context, Figure, Note
from dropleaf_plugins.advantages import grant, traits_of
from dropleaf_plugins.creation import Basket, Build, Offer, Problem, Step
from dropleaf_rules.micea.book import part
from dropleaf_rules.micea.character import gifts
from dropleaf_rules.micea.character.formulas import gift_problems, values_of
from dropleaf_rules.micea.creation import draft
from dropleaf_rules.micea.creation.draft import ADVANTAGE_BASKET, DISADVANTAGES_BASKET
from dropleaf_rules.micea.tables import ADVANTAGES, DISADVANTAGES, Gift

plugin = part("starting_advantages", "Choosing an advantage and its disadvantages.", draft.plugin.id, gifts.plugin.id)


def _offers(rows: Mapping[str, Gift], held: Mapping[str, int], closed: str | None = None) -> list[Offer]:
    return [
        Offer(
            gift.id,
            gift.name,
            hint=gifts.describe(gift),
            price=f"{gift.value_at(held.get(gift.id, gift.levels[0]))} CP",
            most=gift.levels[-1],
            least=gift.levels[0],
            closed=None if gift.id in held else closed,
        )
        for gift in rows.values()
    ]


def _values(ctx: Context, levels: Mapping[str, int]) -> tuple[dict[str, int], dict[str, int]]:
    return values_of(levels.items(), ADVANTAGES.at(ctx)), values_of(levels.items(), DISADVANTAGES.at(ctx))


def _chosen(build: Build) -> dict[str, int]:
    return build.basket(ADVANTAGE_BASKET) | build.basket(DISADVANTAGES_BASKET)


def _complaints(ctx: Context, levels: Mapping[str, int]) -> list[str]:
    good, bad = _values(ctx, levels)
    texts = {
        "too_many": gifts.ONLY_ONE,
        "unbalanced": f"The advantage is worth {sum(good.values())} CP, the disadvantages only {sum(bad.values())}.",
        "sorcery_pair": "Sorcery and Suspected Sorcerer must be taken together.",
    }
    return [texts[problem] for problem in gift_problems(good, bad)]


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    held, (good, bad) = _chosen(build), _values(ctx, _chosen(build))
    advantages = _offers(ADVANTAGES.at(ctx), held, gifts.ONLY_ONE if good else None)
    rule = "Take one advantage if you like, and disadvantages worth as much. Neither changes your points."
    parts: list[Note | Figure | Basket] = [
        Note(text=rule, tone="muted"),
        Basket(ADVANTAGE_BASKET, "Choose an advantage", advantages, count="Level", empty="No advantage."),
        Basket(DISADVANTAGES_BASKET, "Add disadvantages", _offers(DISADVANTAGES.at(ctx), held), count="Level"),
        Figure(label="Still to match", text=f"{max(0, sum(good.values()) - sum(bad.values()))} CP"),
    ]
    yield Step("advantages", "Advantage", 30, parts)


@plugin.hook
def collect_problems(ctx: Context, build: Build) -> Iterator[Problem]:
    return (Problem(text, "unfinished") for text in _complaints(ctx, _chosen(build)))


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    for key, level in _chosen(build).items():
        grant(ctx, build.character, key, count=level)


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    levels = {trait.id: held.copies for trait, held in traits_of(ctx, character)}
    for key, gift in {**ADVANTAGES.at(ctx), **DISADVANTAGES.at(ctx)}.items():
        if key in levels and levels[key] not in gift.levels:
            yield f"{gift.name} is worth {gift.values_in_words()}, so it has no level {levels[key]}."
    yield from _complaints(ctx, levels)
