"""Our stand-in for spells: mana buys dice of harm or healing, or a like-sized thing that the GM rules on."""

from collections.abc import Iterator

from dropleaf import Breakdown, Character, Choice, Context, FormField, Number, Option, Question, Text, Toggle
from dropleaf_plugins.checks import Rating
from dropleaf_plugins.magic import Art, Casting, Pool, Quote, Spell, Working, existing
from dropleaf_rules.almeta.book import part
from dropleaf_rules.almeta.character import checks
from dropleaf_rules.almeta.character.profile import Profile
from dropleaf_rules.almeta.numbers import feet, line, up
from dropleaf_rules.almeta.tables import figures

plugin = part("magic", "Mana, and spells that harm, heal or do what the GM allows.", "magic", checks.plugin.id)

ART, MANA = "almeta_spell", "mana"
_APPROVAL = "almeta_approval"
_NIGHT_HOURS = 8
_MOST_MANA = 200
_NAMES = {"harm": "Harm", "heal": "Heal", "other": "Something else"}
_FIELDS: list[FormField] = [
    Choice(name="effect", label="Effect", options=[Option(value=key, label=name) for key, name in _NAMES.items()]),
    Number(name="mana", label="Mana", value=2, min=1, max=_MOST_MANA),
    Text(name="words", label="What it looks like, or does"),
    Toggle(name="unwilling", label="The target is unwilling", hint="The target of harm always is."),
]


@plugin.hook
def collect_pools(ctx: Context, character: Character) -> Iterator[Pool]:
    if (profile := Profile.of(ctx, character)).magician:

        def regained(hours: int) -> int:
            return profile.true.value("mana_regeneration") if hours >= _NIGHT_HOURS else 0

        yield Pool(MANA, "Mana", profile.breakdown("casting"), regained, "Most mana")


@plugin.hook
def collect_arts(ctx: Context, character: Character) -> Iterator[Art]:
    if Profile.of(ctx, character).magician:
        yield Art(ART, "Cast", _FIELDS, [MANA], at_hand=True)


@plugin.hook
def decide_rating(ctx: Context, character: Character, ability: str) -> Rating | None:
    if ability != ART:
        return None
    profile = Profile.of(ctx, character)
    mel = line(f"MEL {profile.person.mel}", profile.person.mel * profile.rules.percent_per_level)
    return Rating("Casting", [*checks.base_lines(ctx, profile, "will"), mel])


def _spell(ctx: Context, casting: Casting) -> Spell:
    rules, effect = figures(ctx), casting.text("effect")
    dice = f"{up(casting.number('mana'), rules.mana_per_die)}d6"
    workings = {"harm": Working(does="damage", dice=dice, armour=False), "heal": Working(does="heal", dice=dice)}
    return Spell(
        name=_NAMES[effect] if effect in workings else "a spell",
        text=casting.text("words"),
        workings=[workings.get(effect) or Working(does="ruling", dice=dice)],
        hostile=effect == "harm" or casting.flag("unwilling"),
        reach_feet=feet(rules.spell_range_metres),
        pools=[MANA],
    )


@plugin.hook
def decide_quote(ctx: Context, casting: Casting) -> Quote | None:
    if casting.art != ART:
        return None
    quote = Quote(
        spell=_spell(ctx, casting),
        cost=Breakdown(modifiers=[line("Mana", casting.number("mana"))]),
        rounds=Breakdown(modifiers=[line("One action", 1)]),
        ability=ART,
    )
    if casting.text("effect") == "other" and not casting.text("words").strip():
        quote.objections["words"] = "Say what the spell does."
    if quote.spell.hostile and (targets := existing(ctx, casting.targets)):
        target = Profile.of(ctx, targets[0])
        each = target.rules.percent_per_level
        quote.chance = target.lines(f"Target's MDV {target.known.value('mdv')}", lambda f: -each * f.value("mdv"))
    return quote


@plugin.hook
def collect_casting_questions(ctx: Context, casting: Casting) -> Iterator[Question]:
    if casting.art != ART or casting.step != "declare" or not (caster := casting.caster(ctx)).owner:
        return
    targets = ", ".join(map(str, existing(ctx, casting.targets)))
    options = [Option(value="yes", label="Allow it"), Option(value="no", label="Refuse")]
    yield Question(
        id=_APPROVAL,
        title=f"{caster} would cast {casting.spell.name}",
        text=f"{casting.number('mana')} mana, on {targets}. {casting.spell.text}".strip(),
        fields=[Choice(name="answer", label="Answer", options=options)],
        character=caster.id,
        gm=True,
        standing="Its spells",
    )


@plugin.hook
def react_casting_step(ctx: Context, casting: Casting) -> None:
    if casting.step == "declare" and casting.answers.get(_APPROVAL, {}).get("answer") == "no":
        casting.stop(ctx, "The GM does not allow that spell. No mana is spent.")
