"""The builder's magic step: Spellcasting, traditions, starting spells and capacity."""

from collections.abc import Iterator

from dropleaf import Character, Choice, Context, Modifier, Note, Number, Option, Widget
from dropleaf_plugins.creation import Basket, Budget, Build, Offer, Plan, Problem, Step, Throw, pick
from dropleaf_rules.mystic.character import SKILLS, person_of
from dropleaf_rules.mystic.drafts import Draft
from dropleaf_rules.mystic.magic import formulas
from dropleaf_rules.mystic.magic.formulas import RANKS_FOR_TRADITIONS, TEACHER_RANK, line
from dropleaf_rules.mystic.magic.lore import SPELLS, SpellRow, Tradition, traditions
from dropleaf_rules.mystic.magic.mages import SPELLCASTING, Known, is_mage, mage_of
from dropleaf_rules.mystic.magic.plugin import magic_part

plugin = magic_part("creation", "Traditions, starting spells and capacity in the builder.", "creation")

STEP, ORDER, CAPACITY_POINTS = "magic", 110, "capacity_points"
_TRADITIONS = {"tradition": "Tradition", "second_tradition": "Second tradition", "third_tradition": "Third tradition"}
_BASKETS = ("spells", "second_spells", "third_spells")
_KEPT_FOR_SKILLS = 3


def casting_rank(build: Build) -> int:
    return build.number(SPELLCASTING)


def chosen_traditions(ctx: Context, build: Build) -> list[Tradition]:
    if not casting_rank(build):
        return []
    known = traditions(ctx)
    first, *others = _TRADITIONS
    chosen = [known.get(build.text(first)) or next(iter(known.values()))]
    for key in others:
        if (further := known.get(build.text(key))) is None:
            break
        chosen.append(further)
    return chosen


def _bought(ctx: Context, build: Build, place: int) -> list[tuple[SpellRow, int]]:
    table = SPELLS.at(ctx)
    return [(table[key], ranks) for key, ranks in build.basket(_BASKETS[place]).items() if key in table]


@plugin.hook
def collect_steps(ctx: Context, build: Build) -> Iterator[Step]:
    aptitude, chosen = Draft(ctx, build).stats["aptitude"], chosen_traditions(ctx, build)
    hint = "One Education a rank. With any, the character is a mage."
    parts: list[Widget | Throw | Basket] = [
        Number(name=SPELLCASTING, label="Spellcasting ranks", min=0, max=TEACHER_RANK, hint=hint)
    ]
    if aptitude < 1:
        parts.append(Note(text="A mage needs Magical Aptitude. Buy some among the stats.", tone="muted"))
    options = [Option(value=each.id, label=each.name, hint=each.text) for each in traditions(ctx).values()]
    for place, (key, label) in enumerate(_TRADITIONS.items()):
        if place == 0 and chosen:
            parts.append(Choice(name=key, label=label, options=options, value=chosen[0].id))
        elif 0 < place <= len(chosen) and (casting_rank(build) >= RANKS_FOR_TRADITIONS[place] or build.text(key)):
            hint = f"One more Education. Its spells are cast at −{20 * place}."
            parts.append(Choice(name=key, label=label, options=[Option(value="", label="None"), *options], hint=hint))
        if place < len(chosen):
            offers = [_offer(row, aptitude) for row in SPELLS.at(ctx).values() if chosen[place].has(row)]
            parts.append(Basket(_BASKETS[place], f"Add {chosen[place].name} spells", offers, "Rank", "No spells yet."))
    if aptitude or build.number(CAPACITY_POINTS):
        hint = f"Each point buys {formulas.CAPACITY_PER_POINT} capacity."
        parts.append(Number(name=CAPACITY_POINTS, label="Points for capacity", min=0, max=1000, hint=hint))
    yield Step(STEP, "Magic", ORDER, parts)


def _offer(row: SpellRow, aptitude: int) -> Offer:
    hint = row.text + " Above your Aptitude: only for a ritual with a partner." * (row.base_cost > aptitude)
    return Offer(row.id, row.name, hint=hint, price=f"{row.base_cost} a rank", most=row.rank_limit)


@plugin.hook
def collect_budgets(ctx: Context, build: Build) -> Iterator[Budget]:
    chosen = chosen_traditions(ctx, build)
    if points := build.number(CAPACITY_POINTS):
        yield Budget("points", "Points", [line("Capacity", -points)])
    if not chosen:
        return
    lines = [line("Spellcasting", -casting_rank(build)), *(line(each.name, -1) for each in chosen[1:])]
    yield Budget("education", "Education", lines)
    draft = Draft(ctx, build)
    aptitude = draft.stats["aptitude"]
    extra = aptitude * draft.traits.get("additional_spells", 0)
    budgets: list[Budget] = []
    # Additional Spells go first to any further tradition that needs them, and the rest to the first.
    for place, points in reversed(list(enumerate(formulas.spell_points(aptitude, casting_rank(build), len(chosen))))):
        spent = [line(row.name, -row.base_cost * ranks) for row, ranks in _bought(ctx, build, place)]
        share = min(extra, max(0, -points - sum(each.amount for each in spent))) if place else extra
        extra -= share
        given: list[Modifier] = [line("Aptitude × ranks" if place == 0 else "Aptitude", points)]
        given += [line("Additional Spells", share)] if share else []
        budgets.append(Budget(_BASKETS[place], f"{chosen[place].name} spells", [*given, *spent]))
    yield from reversed(budgets)


@plugin.hook
def collect_problems(ctx: Context, build: Build) -> Iterator[Problem]:
    if not (chosen := chosen_traditions(ctx, build)):
        return
    draft, skills = Draft(ctx, build), SKILLS.at(ctx)
    if draft.stats["aptitude"] < 1:
        yield Problem("Spellcasting needs a Magical Aptitude of at least 1.")
    if casting_rank(build) < (least := RANKS_FOR_TRADITIONS[len(chosen) - 1]):
        yield Problem(f"{len(chosen)} traditions need {least} ranks of Spellcasting.")
    if len({each.id for each in chosen}) < len(chosen):
        yield Problem("A tradition can be taken only once.")
    for each in chosen[1:]:
        if each.clashes_with(chosen[0]):
            yield Problem(f"A {chosen[0].name} cannot also be a {each.name}.")
        elif (each.any_spell or chosen[0].any_spell) and casting_rank(build) < TEACHER_RANK:
            yield Problem(f"The self-taught need {TEACHER_RANK} ranks of Spellcasting for a second tradition.")
    for each in chosen:
        for key in each.skills:
            if key in skills and key not in draft.ranks:
                yield Problem(f"A {each.name} needs the skill {skills[key].name}.", "unfinished")
        if each.id == "mentalist" and "mind_shielded" in draft.traits:
            yield Problem("A Mind Shielded Mentalist is shut out of much of the tradition.", "warning")
    bought = [row for place in range(len(chosen)) for row, _ in _bought(ctx, build, place)]
    if len({row.id for row in bought}) < len(bought):
        yield Problem("A spell can be bought in only one tradition.")


@plugin.hook
def react_built(ctx: Context, build: Build) -> None:
    mage, chosen = mage_of(ctx, build.character), chosen_traditions(ctx, build)
    mage.capacity += formulas.CAPACITY_PER_POINT * build.number(CAPACITY_POINTS)
    if chosen:
        person_of(ctx, build.character).skills[SPELLCASTING] = casting_rank(build)
        mage.traditions, mage.first_ranks = (
            [each.id for each in chosen],
            formulas.ranks_in_capacity(casting_rank(build)),
        )
    for place, tradition in enumerate(chosen):
        mage.spells |= {row.id: Known(rank=ranks, tradition=tradition.id) for row, ranks in _bought(ctx, build, place)}


@plugin.hook
def react_random_step(ctx: Context, build: Build, step: str) -> None:
    if step != STEP or build.text("calling") != "mage":
        return
    budgets, aptitude = Plan(ctx, build).budgets, Draft(ctx, build).stats["aptitude"]
    rank = min(TEACHER_RANK, budgets["education"].left - _KEPT_FOR_SKILLS)
    if aptitude < 1 or rank < 1:
        return
    tradition = pick(ctx, list(traditions(ctx).values()))
    build.choices.update({SPELLCASTING: rank, "tradition": tradition.id})
    build.choices[CAPACITY_POINTS] = max(0, budgets["points"].left)
    for key in tradition.skills:
        build.put("skills", key, max(1, build.basket("skills").get(key, 0)))
    left, rows = aptitude * rank, [row for row in SPELLS.at(ctx).values() if tradition.has(row)]
    ranks: dict[str, int] = {}
    while fitting := [r for r in rows if r.base_cost <= min(left, aptitude) and ranks.get(r.id, 0) < r.rank_limit]:
        row = pick(ctx, fitting)
        ranks[row.id], left = ranks.get(row.id, 0) + 1, left - row.base_cost
    build.choices[_BASKETS[0]] = {**ranks}


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    mage, table = mage_of(ctx, character), SPELLS.at(ctx)
    if is_mage(ctx, character) and person_of(ctx, character).aptitude < 1:
        yield "Spellcasting needs a Magical Aptitude of at least 1."
    if mage.spells and not is_mage(ctx, character):
        yield "Only a mage can know spells."
    for key, known in mage.spells.items():
        if known.own.id != key if known.own else key not in table:
            yield f'This game has no spell called "{key[:40]}".'
