"""What essences add to a character's characteristics, rolls and healing."""

from collections.abc import Iterator

from dropleaf import Character, Context, Modifier, Query
from dropleaf_plugins import combat
from dropleaf_rules.norns.chaos.things import REGENERATION_ROUNDS, SIZING, scaled
from dropleaf_rules.norns.essences.arms import blow_modifiers
from dropleaf_rules.norns.essences.kinds import Essence, Invoker, borne
from dropleaf_rules.norns.essences.plugin import plugin
from dropleaf_rules.norns.needs import CHA, CHARACTERISTICS, CON
from dropleaf_rules.norns.powers.points import Magic
from dropleaf_rules.norns.scores import target_of

LABEL = "Invoking essences"


@plugin.hook
def collect_norns_magics(ctx: Context, character: Character) -> Iterator[Magic]:
    if ctx.data(character, Invoker).trained:
        yield Magic(LABEL, uses_points=False)


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    if query.target == SIZING or not ctx.ids(Essence, of=query.character):
        return
    if isinstance(query.about, combat.Blow):
        yield from blow_modifiers(ctx, query, query.about)
    for essence in borne(ctx, query.character, "perfection", "knowledge_basic"):
        gifts, body, label = essence.gifts, essence.body, essence.title(ctx)
        raised = {CHA.id: gifts.cha_bonus, CON.id: gifts.con_bonus} if body.form == "person" else essence.raised
        for key, need in CHARACTERISTICS.items():
            if amount := raised.get(key):
                yield Modifier(label=label, amount=amount, target=target_of(need))
        for skill, bonus in ((body.subject, gifts.memory_bonus), (body.second_skill, gifts.knowledge_bonus)):
            if bonus and {"roll", skill} <= query.tags:
                amount = scaled(ctx, query.character, skill, bonus)
                yield Modifier(label=label, amount=amount)


@plugin.hook
def collect_recoveries(ctx: Context, character: Character) -> Iterator[combat.Recovery]:
    for essence in borne(ctx, character, "perfection", form="person")[:1]:
        if combat.health_of(ctx, character).current >= 0:
            seconds = REGENERATION_ROUNDS * combat.round_seconds(ctx)
            yield combat.Recovery("norns_perfection", essence.gifts.regeneration or 0, seconds)
