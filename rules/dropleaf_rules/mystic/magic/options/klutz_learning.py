"""Learning the new effect that one's own klutz made."""

from collections.abc import Iterator
from typing import Annotated

from dropleaf import Character, Choice, Context, Data, Json, Modifier, Number, Option, Query, Question, Seen, Toggle
from dropleaf_plugins import experience
from dropleaf_plugins.magic import LASTING, Casting
from dropleaf_rules.mystic.experience.costs import new_spell_cost
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.inventing import own_id
from dropleaf_rules.mystic.magic.klutzes import NOVEL
from dropleaf_rules.mystic.magic.lore import Key
from dropleaf_rules.mystic.magic.mages import is_mage, learn, mage_of
from dropleaf_rules.mystic.magic.plugin import Pursuit, barred_from, magic_option
from dropleaf_rules.mystic.magic.terms import RITUAL, TOOLS, terms_of

plugin = magic_option("klutz_learning", "Learning from klutzes", "A klutz's new effect can be kept as a spell.")

_WISH, _PRICE = "learn_klutz", "price_klutz"


@plugin.data(Character)
class Debt(Data):
    spell: Annotated[Key, Seen.OWNERS] = ""
    paid_at: Annotated[int, Seen.OWNERS] = 0  # The total of experience earned that will clear it.


def _unpaid(ctx: Context, character: Character) -> str | None:
    debt = ctx.data(character, Debt)
    owing = debt.spell and ctx.is_on(experience.plugin.id)
    return debt.spell if owing and experience.experience_of(ctx, character).earned < debt.paid_at else None


@plugin.hook
def collect_mage_objections(ctx: Context, character: Character, pursuit: Pursuit) -> Iterator[str]:
    if pursuit in ("learn", "research", "desperation", "klutz") and _unpaid(ctx, character):
        yield f"{character} can learn no other spell until the last klutz is paid for."


@plugin.hook
def collect_modifiers(ctx: Context, query: Query) -> Iterator[Modifier]:
    casting = query.about
    if query.target == "cast" and isinstance(casting, Casting) and casting.spell.id == _unpaid(ctx, query.character):
        yield formulas.line("Not yet paid for", formulas.UNPAID)


def _is_learnable(ctx: Context, casting: Casting) -> bool:
    caster = casting.caster(ctx)
    if (
        not casting.notes.get(NOVEL)
        or casting.art == RITUAL
        or casting.several(TOOLS)
        or not casting.paid.get(caster.id)
    ):
        return False
    known = own_id(casting.spell.name) in mage_of(ctx, caster).spells
    return is_mage(ctx, caster) and not known and not barred_from(ctx, caster, "klutz")


@plugin.hook
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterator[Question]:
    if casting.step != "aftermath" or not _is_learnable(ctx, casting) or (terms := terms_of(casting)) is None:
        return
    caster, spell, spent = casting.caster(ctx), casting.spell, min(1000, casting.paid[casting.character])
    options = [Option(value="no", label="Let it go"), Option(value="yes", label="Learn it")]
    yield Question(
        id=_WISH,
        title=f"{caster}: learn {spell.name} from the klutz?",
        text=f"It costs {new_spell_cost(1)} experience a point of base cost. What you lack is taken as you earn it.",
        fields=[Choice(name="answer", label="Answer", options=options)],
        character=caster.id,
        standing="When a klutz could be learned",
        announced=False,
    )
    if casting.answers.get(_WISH, {}).get("answer") == "yes":
        lasts = any(each.does in LASTING or each.does == "ruling" for each in spell.workings)
        yield Question(
            id=_PRICE,
            title=f"{caster} learns {spell.name} from a klutz",
            fields=[
                Number(name="base_cost", label="Base cost", value=min(spent, terms.row.base_cost), min=1, max=spent),
                Toggle(name="ranged", label="Range can be bought", value=True),
                Toggle(name="lasting", label="Duration can be bought", value=lasts),
                Toggle(name="many", label="More targets can be bought", value=True),
            ],
            character=caster.id,
            gm=True,
        )


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    ruling: Json | None = casting.answers.get(_PRICE)
    if casting.step != "aftermath" or not ruling or not _is_learnable(ctx, casting) or not (terms := terms_of(casting)):
        return
    caster, spell, home = casting.caster(ctx), casting.spell, terms.known.tradition
    heading = {"id": own_id(spell.name), "name": spell.name, "text": spell.text, "traditions": [home] if home else []}
    row = terms.row.doing(spell.workings, **heading, **ruling, hostile=spell.hostile, opposite="")
    learn(ctx, caster, row, home)
    experience.pay(ctx, caster, cost := new_spell_cost(row.base_cost), on_credit=True)
    held, debt = experience.experience_of(ctx, caster), ctx.data(caster, Debt)
    debt.spell, debt.paid_at = row.id, held.earned + max(0, -held.balance)
    ctx.card.say(f"{caster} learns {row.name}, for {cost:,} experience", tone="good", seen_by=caster.owners(ctx))
