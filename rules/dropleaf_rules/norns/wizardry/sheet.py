"""Wizardry on the sheet: initiation, giving a school up, and the degrees."""

from collections.abc import Iterator

from dropleaf import (
    GM_ONLY,
    Button,
    Character,
    Choice,
    Context,
    Figure,
    FormField,
    Grid,
    Id,
    Model,
    Nothing,
    Number,
    Option,
    Refusal,
    Row,
    Rows,
    Section,
    Toggle,
    Widget,
)
from dropleaf_plugins.magic import TAB
from dropleaf_rules.norns.free import FREE_SKILL, require_free
from dropleaf_rules.norns.numbers import BEST_SKILL, Percent
from dropleaf_rules.norns.wizardry import formulas
from dropleaf_rules.norns.wizardry.formulas import EXTENSION, FORMS, INTENSIFICATION, MODES, QUELL, QUELLS, RETAIN
from dropleaf_rules.norns.wizardry.handling import work_rows
from dropleaf_rules.norns.wizardry.schools import (
    SCHOOLS,
    Short,
    Study,
    Tongue,
    Wizard,
    charisma_of,
    decide_norns_shirt,
    known,
    lacking,
    plugin,
    tongues,
)

_FEELS_FROM = 5
_PATRONS = [
    Option(value=name, label=name, group=school.incantation)
    for school in SCHOOLS.rows.values()
    for name in school.patrons
]


def _teach_button(ctx: Context, character: Character) -> Button:
    options = [
        Option(value=t.id, label=t.label, hint=t.school.name if t.school else None) for t in tongues(ctx).values()
    ]
    fields: list[FormField] = [
        Choice(name="school", label="School", options=options),
        Number(name="skill", label="Its language, %", value=25, min=0, max=BEST_SKILL),
        Choice(name="patron", label="Patron", options=_PATRONS),
        Toggle(name="familiar", label="Familiar with the element"),
        Toggle(name="totem", label="Has taken its totem"),
    ]
    button = Button(label="Teach wizardry", submit="Teach", command="norns.teach", fields=fields, seen_by=GM_ONLY)
    button.args = {"character": character.id}
    return button


def _row(character: Character, tongue: Tongue, study: Study) -> Row:
    button = Button(label="Give up", title=f"Give up {tongue.label}", command="norns.forsake", submit="Give it up")
    button.args, button.style = {"character": character.id, "school": tongue.id}, "danger"
    button.fields = [Toggle(name="sure", label="Its skill is lost for good")]
    row = Row(id=tongue.id, title=tongue.label, widgets=[button])
    if school := tongue.school:
        row.detail = f"{school.family}, under {study.patron}; totem: {school.totem}. Quells {QUELLS[school.id]}."
        row.detail += f" Senses {school.id} at touch range." if study.skill >= _FEELS_FROM else ""
    return row


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if rows := list(work_rows(ctx, character)):
        yield Section(id="norns_works", title="Wizardry at work", tab=TAB, order=43, widgets=[Rows(rows=rows)])
    teach = _teach_button(ctx, character)
    if not (spoken := known(ctx, character)):
        yield Section(id="norns_gifts", title="Grant a magic", tab=TAB, order=70, widgets=[teach], seen_by=GM_ONLY)
        return
    charisma = charisma_of(ctx, character)
    touch = formulas.touch_cm(charisma, bool(decide_norns_shirt(ctx, character)))
    widgets: list[Widget] = [
        Figure(label="Charisma", text=str(charisma)),
        Figure(label="Touch range", text=f"{touch / 100:g} m"),
        Rows(rows=[_row(character, *each) for each in spoken]),
        Button(label="The degrees", command="norns.degrees", preview=True, look_only=True),
        teach,
    ]
    yield Section(id="norns_wizardry", title="Wizardry", tab=TAB, order=45, widgets=widgets)


@plugin.look("norns.degrees", "List the degrees of wizardry", who="anyone")
def list_degrees(ctx: Context, args: Nothing) -> Iterator[Widget]:
    degrees = [(value, str(key), "Mode") for key, value in MODES.items()]
    degrees += [(value, key, "Form") for key, value in (*FORMS.items(), ("quell", QUELL))]
    added = {"extension": EXTENSION, "intensification": INTENSIFICATION, "retain": RETAIN}
    degrees += [(value, key, "Modifier") for key, value in added.items()]
    rows = [[f"{value}%", name.capitalize(), kind] for value, name, kind in sorted(degrees)]
    yield Grid(label="Degrees", columns=["Difficulty", "Degree", "Kind"], rows=rows, numeric=[0])


class Initiation(Model):
    character: Id
    school: Id
    skill: Percent
    patron: Short = ""
    familiar: bool = False
    totem: bool = False


@plugin.command("norns.teach", "Teach wizardry")
def teach(ctx: Context, args: Initiation) -> None:
    character, tongue = ctx.get(Character, args.character), tongues(ctx).get(args.school)
    if tongue is None:
        raise Refusal(f'There is no school called "{args.school[:40]}".', code="invalid")
    if tongue.id in (studies := ctx.data(character, Wizard).schools):
        raise Refusal(f"{character} knows {tongue.label} already. Change its rating on the sheet.")
    school = tongue.school
    if school and (missing := list(lacking(school, args.skill, args.patron, familiar=args.familiar, totem=args.totem))):
        raise Refusal(" ".join(missing))
    require_free(ctx, character, f"{tongue.label} at {args.skill}%", 1 + (args.skill > FREE_SKILL))
    studies[tongue.id] = Study(skill=args.skill, patron=args.patron if school else "")
    ctx.post(f"{character} learns {tongue.label}, at {args.skill}%", seen_by=character.owners(ctx))


class Forsaking(Model):
    character: Id
    school: Id
    sure: bool = False


@plugin.command("norns.forsake", "Give up a school of wizardry", who="anyone")
def forsake(ctx: Context, args: Forsaking) -> None:
    character = ctx.owned(Character, args.character)
    if (tongue := next((each for each, _ in known(ctx, character) if each.id == args.school), None)) is None:
        raise Refusal(f"{character} does not know that school.")
    if not args.sure:
        raise Refusal("Tick the box to give it up.")
    del ctx.data(character, Wizard).schools[tongue.id]
    ctx.post(f"{character} gives up {tongue.label}", seen_by=character.owners(ctx))


@plugin.hook
def collect_file_objections(ctx: Context, character: Character) -> Iterator[str]:
    for tongue, study in known(ctx, character):
        if tongue.school:
            yield from lacking(tongue.school, 1, study.patron, familiar=True, totem=True)
