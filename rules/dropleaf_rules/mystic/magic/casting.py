"""The book's part in a casting: energy, the plain art, the rolls, and half Prowess meanwhile."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, Option, Query, Question, Token
from dropleaf_plugins import combat
from dropleaf_plugins.advantages import copies
from dropleaf_plugins.checks import Ability, Grade, Rating, Result
from dropleaf_plugins.experience import award
from dropleaf_plugins.magic import (
    Art,
    Casting,
    Pool,
    Quote,
    casting_of,
    enchantments_by,
    end_enchantment,
    existing,
    has_combat,
    interrupt,
    marks_on,
)
from dropleaf_rules.mystic.character import Stat, StatScale, person_of, stat, stat_lines
from dropleaf_rules.mystic.combat import allowance
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.klutzes import klutz
from dropleaf_rules.mystic.magic.mages import ENERGY, capacity, is_mage, spells_of
from dropleaf_rules.mystic.magic.plugin import plugin
from dropleaf_rules.mystic.magic.terms import DIRECT, MAGIC_SAVE, RITUAL, quote_known, spell_fields, teleports, terms_of

UNSIGHTED = "unsighted"  # The id of the objection to casting at range without sight.
_SAVE = "Magic save"
_SIGHT = "line_of_sight"


@plugin.hook
def collect_pools(ctx: Context, character: Character) -> Iterator[Pool]:
    mage = is_mage(ctx, character)
    if mage or person_of(ctx, character).aptitude > 0:

        def regained(hours: int) -> int:
            return formulas.regained(max(0, stat(ctx, character, "aptitude")), hours)

        yield Pool(ENERGY, "Energy", capacity(ctx, character), regained, "Capacity", on_token=mage)


@plugin.hook
def collect_targets() -> Iterator[Option]:
    yield Option(value="capacity", label="Capacity", group="Magic")


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    if is_mage(ctx, character) and (spells := spells_of(ctx, character)):
        yield Art(DIRECT, "Cast a spell", spell_fields(spells), spot=teleports(spells), at_hand=True)


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    return quote_known(ctx, casting) if casting.art == DIRECT else None


def is_ours(casting: Casting) -> bool:
    return casting.spell.resisted_with == MAGIC_SAVE


def is_blinded(ctx: Context, character: Character) -> bool:
    return has_combat(ctx) and combat.find_condition(ctx, character, "blinded") is not None


@plugin.hook
def react_quoted(ctx: Context, casting: Casting) -> None:
    caster, quote = casting.caster(ctx), casting.quote
    if not is_ours(casting):
        return
    if casting.source is None:
        quote.remarks.append("Prowess is halved while casting.")
    if _needs_sight(casting) and is_blinded(ctx, caster):
        quote.objections[UNSIGHTED] = f"{caster} is blinded, and a spell at range needs sight of its target."
    elif _is_ruled_unseen(casting):
        quote.objections[UNSIGHTED] = "The GM rules that the target is out of sight."


def _needs_sight(casting: Casting) -> bool:
    return casting.spell.reach_feet != 0 and any(key != casting.character for key in casting.targets)


def _is_ruled_unseen(casting: Casting) -> bool:
    return casting.answers.get(_SIGHT, {}).get("answer") == "no"


@plugin.hook
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterator[Question]:
    in_doubt = casting.step == "declare" and _needs_sight(casting) and not casting.quote.unseen
    if in_doubt and is_ours(casting) and casting.art != RITUAL and combat.needs_confirming(ctx):
        options = [Option(value="yes", label="In sight"), Option(value="no", label="Out of sight")]
        yield Question(
            id=_SIGHT,
            title=f"{casting.caster(ctx)} casts {casting.spell.name}",
            text=f"At {', '.join(f'{each}' for each in existing(ctx, casting.targets))}.",
            fields=[Choice(name="answer", label="Line of sight", options=options)],
            character=casting.character,
            gm=True,
        )


@plugin.hook
def collect_stat_scales(ctx: Context, character: Character, stat: Stat) -> Iterator[StatScale]:
    if stat == "prowess" and (casting := casting_of(ctx, character)) and is_ours(casting):
        yield StatScale("Halved while casting", over=2)


@plugin.hook
def collect_abilities() -> Iterator[Ability]:
    yield Ability(MAGIC_SAVE, _SAVE, "Stats")


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    if ability != MAGIC_SAVE:
        return None
    susceptible = bool(copies(ctx, character, "magic_susceptible"))
    stats = formulas.save_stats(susceptible=susceptible, dwarf=person_of(ctx, character).race == "dwarf")
    lines = [line for name in stats for line in stat_lines(ctx, character, name) if line.amount or susceptible]
    return Rating(_SAVE + " (susceptible)" * susceptible, lines)


@plugin.hook
def decide_grade(query: Query, result: Result) -> Grade | None:
    casting = query.about
    ours = query.target == "cast" and isinstance(casting, Casting) and is_ours(casting)
    return "fumble" if ours and formulas.is_klutz(result.face) else None


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.step == "declare" and casting.source and _is_ruled_unseen(casting):
        casting.stop(ctx, "The target is out of sight, and the spell is lost.")
    if casting.step != "pay" or casting.result is None or (terms := terms_of(casting)) is None:
        return
    for payer in existing(ctx, list(casting.paid)) if casting.result.grade != "failure" else ():
        award(ctx, payer, casting.paid[payer.id])
    if casting.fumbled:
        klutz(ctx, casting, terms)


@plugin.hook
def decide_touch(casting: Casting) -> combat.Weapon | None:
    tags = ["melee", "unarmed", "touch"]
    return combat.Weapon(id="touch", name="Touch", ability="hand_to_hand", tags=tags) if is_ours(casting) else None


@plugin.hook
def react_step(blow: combat.Blow) -> None:
    if blow.step == "declare" and "touch" in blow.weapon.tags:
        blow.notes["no_critical"] = True


@plugin.hook
def react_token_moved(ctx: Context, token: Token) -> None:
    character = None if ctx.actor.gm else ctx.find(Character, token.character)
    if character and has_combat(ctx) and combat.feet_moved(ctx, character) > allowance(ctx, character, "acting"):
        interrupt(ctx, character, "breaks into a run")


@plugin.hook
def react_concentration_lost(ctx: Context, character: Character) -> None:
    interrupt(ctx, character, "is struck on the head")
    for enchantment in enchantments_by(ctx, character):
        if "controlled" in enchantment.spell.tags:
            end_enchantment(ctx, enchantment)


@plugin.hook
def collect_attack_objections(ctx: Context, attack: combat.Attack) -> Iterator[str]:
    for charm in marks_on(ctx, attack.attacker, "charmed"):
        if ctx.peek(charm.enchantment, "caster") == attack.target.id:
            yield f"{attack.attacker} is charmed, and takes {attack.target} for a friend."
