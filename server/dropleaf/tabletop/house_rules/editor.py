"""The house-rule editor, and the list of house rules that players read."""

from collections.abc import Iterator

from dropleaf.engine.context import Context
from dropleaf.engine.errors import validated
from dropleaf.engine.model import Amount, Id, Model, Name
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience
from dropleaf.engine.widgets import (
    Button,
    Call,
    Choice,
    FormField,
    Note,
    Number,
    Option,
    Row,
    Rows,
    Section,
    Text,
    Toggle,
    Upload,
    Widget,
)
from dropleaf.tabletop.adjustments import target_field
from dropleaf.tabletop.core import house_rules
from dropleaf.tabletop.edits import Edit
from dropleaf.tabletop.house_rules.facts import facts_of
from dropleaf.tabletop.house_rules.modifiers import MOST_CONDITIONS, HouseRule, Proviso, Test, Wording, keep_rule
from dropleaf.tabletop.house_rules.tables import changed_rows, tables_button
from dropleaf.tabletop.switch_previews import sheet_changes

_TESTS = {"yes": "Yes", "no": "No", "at_least": "At least", "at_most": "At most"}


@house_rules.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    rules, changed = ctx.all(HouseRule), changed_rows(ctx)
    tools = [
        Button(label="Write a rule", command="house_rule.form", fetched=True),
        *tables_button(ctx),
        Button(label="Export a pack", command="house_rule.export"),
        Button(
            label="Import a pack",
            submit="Import",
            command="house_rule.import",
            fields=[Upload(name="file", label="Pack", accept=".toml", hint="A TOML file from Export a pack.")],
            preview=True,
        ),
    ]
    for tool in tools:
        tool.seen_by = GM_ONLY
    widgets: list[Widget] = [Rows(rows=list(map(_row, rules))), *tools]
    if changed:
        widgets.insert(1, Note(text=f"Changed in the book's tables: {', '.join(changed)}.", seen_by=GM_ONLY))
    seen_by = EVERYONE if any(_readers(rule).everyone for rule in rules) else GM_ONLY
    yield Section(id="house_rules", title="House rules", tab="Rules", order=10, widgets=widgets, seen_by=seen_by)


def _readers(rule: HouseRule) -> Audience:
    return EVERYONE if rule.wording.on and not rule.wording.secret else GM_ONLY


def _row(rule: HouseRule) -> Row:
    name, switch = rule.wording.name, Call(command="house_rule.switch", args={"rule": rule.id})
    change = Button(label="Change", command="house_rule.form", args={"rule": rule.id}, fetched=True)
    remove = Button(label="Remove", command="house_rule.remove", args={"rule": rule.id})
    for button in (change, remove):
        button.title, button.seen_by = f"{button.label} {name}", GM_ONLY
    return Row(
        id=rule.id,
        title=name,
        detail=rule.sentence + " Secret." * rule.wording.secret,
        widgets=[Toggle(label="On", value=rule.wording.on, edit=switch, seen_by=GM_ONLY), change, remove],
        seen_by=_readers(rule),
    )


class WhichRule(Model):
    rule: Id | None = None  # None: a new one.


@house_rules.look("house_rule.form", "Open the house-rule editor")
def form(ctx: Context, args: WhichRule) -> Iterator[Widget]:
    old = ctx.get(HouseRule, args.rule).wording if args.rule else None
    target = target_field(ctx)
    if not target.options:
        yield Note(text="The rules that are on add up no sums, so there is nothing to add to.")
        return
    target.label, target.value = "When this is rolled", old.target if old else None
    facts = [Option(value=fact.id, label=fact.label, group=fact.group) for fact in facts_of(ctx).values()]
    conditions = [_condition_fields(index, facts, old.conditions if old else []) for index in range(MOST_CONDITIONS)]
    fields: list[FormField] = [
        Text(name="name", label="Name", value=old.name if old else "", max_length=80, hint="It is shown in sums."),
        target,
        *(field for group in conditions for field in group),
        Number(name="amount", label="Add", value=old.amount if old else 10, hint="Below 0 takes away."),
        Toggle(name="secret", label="Secret", value=bool(old and old.secret), hint="Players see sums without it."),
    ]
    yield Button(
        label="Save", title="A house rule", command="house_rule.save", args=args.to_json(), fields=fields, preview=True
    )


def _condition_fields(index: int, facts: list[Option], old: list[Proviso]) -> list[FormField]:
    was = old[index] if index < len(old) else None
    prefix, suffix = f"conditions.{index + 1}.", f" ({index + 1})" if index else ""
    tests = [Option(value=test, label=label) for test, label in _TESTS.items()]
    choices = [Option(value="", label="Always"), *facts]
    fields: list[FormField] = [
        Choice(name=f"{prefix}fact", label=f"If{suffix}", options=choices, value=was.fact if was else ""),
        Choice(name=f"{prefix}test", label=f"Is{suffix}", options=tests, value=was.test if was else "yes"),
        Number(name=f"{prefix}number", label=f"Number{suffix}", value=was.number if was else 0),
    ]
    for field in fields:
        field.advanced = index > 0 and was is None
    return fields


class TypedProviso(Model):
    fact: str = ""  # Blank: none.
    test: Test = "yes"
    number: Amount = 0


class TypedRule(WhichRule):
    name: Name
    target: Id
    amount: Amount
    conditions: dict[str, TypedProviso] = {}
    secret: bool = False


@house_rules.command("house_rule.save", "Write a house rule")
def save(ctx: Context, args: TypedRule) -> HouseRule:
    old = ctx.get(HouseRule, args.rule) if args.rule else None
    conditions = [each.to_json() for each in args.conditions.values() if each.fact]
    stated = args.model_dump(exclude={"rule"}) | {"conditions": conditions, "on": not old or old.wording.on}
    ctx.describe(f"{'Change' if old else 'Write'} the house rule {args.name}")
    return keep_rule(ctx, validated(Wording, stated), old)


@house_rules.preview("house_rule.save")
def preview_save(ctx: Context, args: TypedRule) -> Iterator[Widget | None]:
    yield Note(text=save(ctx.trial(), args).sentence, tone="good")
    yield from sheet_changes(save, ctx, args)


class OneRule(Model):
    rule: Id


class RuleSwitch(Edit[bool]):
    rule: Id


@house_rules.command("house_rule.switch", "Switch a house rule")
def switch(ctx: Context, args: RuleSwitch) -> None:
    wording = ctx.get(HouseRule, args.rule).wording
    wording.on = args.value
    ctx.describe(f"Switch {wording.name} {'on' if args.value else 'off'}")


@house_rules.command("house_rule.remove", "Remove a house rule")
def remove(ctx: Context, args: OneRule) -> None:
    rule = ctx.get(HouseRule, args.rule)
    ctx.describe(f"Remove the house rule {rule.wording.name}")
    ctx.delete(rule)
