"""The builder on the screen: a tab for each step, with the budgets pinned above them."""

from collections.abc import Iterator

from pydantic import JsonValue

from dropleaf import (
    GM_ONLY,
    Breakdown,
    Button,
    Call,
    Character,
    Context,
    Figure,
    Id,
    Note,
    Number,
    Row,
    Rows,
    Search,
    Section,
    Tag,
    Text,
    Toggle,
    Upload,
    Widget,
    search_button,
)
from dropleaf_plugins.creation.build import Progress, build_of
from dropleaf_plugins.creation.choosing import open_plan
from dropleaf_plugins.creation.hooks import Basket, Offer, Step, Throw, collect_npc_fields
from dropleaf_plugins.creation.plan import Entry, Plan
from dropleaf_plugins.creation.plugin import plugin


@plugin.hook
def decide_sheet(ctx: Context, character: Character) -> list[Section] | None:
    if character.ready or (progress := ctx.data(character, Progress)).stage != "building":
        return None
    plan = Plan(ctx, build_of(ctx, character))
    pinned: list[Widget] = [Note(text=f"The GM says: {progress.reply}", tone="warning")] if progress.reply else []
    pinned += _budgets(plan)
    sections = [
        Section(id=f"step:{step.id}", title=step.title, tab=step.title, order=order, widgets=list(_step(plan, step)))
        for order, step in enumerate(plan.steps, 1)
    ]
    sections.append(Section(id="finish", title="Finish", tab="Finish", order=1000, widgets=list(_finish(plan))))
    if pinned:
        sections.append(Section(id="budget", title="Left to spend", tab=sections[0].tab, pinned=True, widgets=pinned))
    return sections


def _budgets(plan: Plan) -> list[Widget]:
    return [
        Figure(label=budget.label, breakdown=Breakdown(modifiers=list(budget.lines), unit=budget.unit, per=budget.per))
        for budget in plan.budgets.values()
    ]


def _step(plan: Plan, step: Step) -> Iterator[Widget]:
    build = plan.build
    args: dict[str, JsonValue] = {"character": build.character.id}
    if len(plan.due(step.id)) > 1:
        yield Button(label="Roll all of these", command="creation.roll_step", args={**args, "step": step.id})
    for part in step.parts:
        if isinstance(part, Throw):
            yield Rows(rows=[_throw_row(plan, part)])
        elif isinstance(part, Basket):
            yield from _basket(plan, part)
        elif isinstance(part, Entry):
            update = {"value": build.choices.get(part.name, part.value), "name": "value"}
            if throw := plan.locked_by(part.name):
                update["hint"] = f"Settled, since {throw.label} was rolled on it."
            yield part.model_copy(
                update={**update, "edit": Call(command="creation.choose", args={**args, "key": part.name})}
            )
        else:
            yield part


def _throw_row(plan: Plan, throw: Throw) -> Row:
    rolls = plan.build.rolls(throw.key)
    row = Row(id=throw.key, title=throw.label, detail=throw.result if rolls else throw.closed or throw.hint)
    if rolls:
        faces = " then ".join(", ".join(map(str, roll.faces)) or roll.shown for roll in rolls)
        row.widgets.append(Figure(label="Rolled", text=faces))
    if not throw.closed and (throw.again or not rolls):
        row.widgets.append(
            Button(
                label="Roll again" if rolls else "Roll",
                title=f"Roll {throw.label}",
                command="creation.roll",
                args={"character": plan.build.character.id, "key": throw.key},
                style="plain" if rolls or throw.optional else "primary",
            )
        )
    return row


def _basket(plan: Plan, basket: Basket) -> Iterator[Widget]:
    held = plan.build.basket(basket.key)
    offers = {offer.id: offer for offer in basket.offers}
    taken = [offers.get(key) or Offer(key, key.replace("_", " "), closed="No longer on offer.") for key in held]
    args: dict[str, JsonValue] = {"character": plan.build.character.id, "key": basket.key}
    yield search_button(basket.label, "creation.browse", args, groups=(offer.group for offer in basket.offers))
    yield Rows(rows=[_offer_row(plan, basket, offer) for offer in taken], empty=basket.empty)


def _offer_row(plan: Plan, basket: Basket, offer: Offer) -> Row:
    count = plan.build.basket(basket.key).get(offer.id, 0)
    args: dict[str, JsonValue] = {"character": plan.build.character.id, "key": basket.key, "offer": offer.id}
    row = Row(id=offer.id, title=offer.label, detail=" ".join(filter(None, (offer.closed, offer.hint))) or None)
    if offer.price:
        row.widgets.append(Tag(text=offer.price, tone="muted"))
    if count and offer.most > offer.least:
        edit = Call(command="creation.take", args=args)
        row.widgets.append(Number(label=basket.count, value=count, min=0, max=max(count, offer.most), edit=edit))
    if offer.closed:
        row.widgets.append(Tag(text="Closed", tone="warning", hint=offer.closed))
    if count or not offer.closed:
        label, value = ("Remove", 0) if count else ("Add", offer.least)
        title = f"{label} {offer.label}"
        row.widgets.append(Button(label=label, title=title, command="creation.take", args={**args, "value": value}))
    return row


class BasketSearch(Search):
    character: Id
    key: Id


@plugin.look("creation.browse", "Look through what is on offer", who="anyone")
def browse(ctx: Context, args: BasketSearch) -> Iterator[Widget]:
    plan = open_plan(ctx, args.character)
    basket = plan.find(Basket, args.key)
    found = [offer for offer in basket.offers if args.finds(offer.group, offer.label, offer.hint)]
    yield from _budgets(plan)
    yield Rows(rows=[_offer_row(plan, basket, offer) for offer in found], empty="Nothing matches.")


def _finish(plan: Plan) -> Iterator[Widget]:
    character = plan.build.character
    args: dict[str, JsonValue] = {"character": character.id}
    name = Call(command="character.edit", args={**args, "field": "name"})
    yield Text(label="Name", value=character.name, max_length=80, edit=name)
    for problem in plan.problems:
        yield Note(text=problem.text, tone="warning" if problem.level == "warning" else "bad")
    if not plan.obstacles:
        yield Note(text="This is a legal character. Finishing shows its sheet, where the GM approves it.", tone="good")
    yield Button(label="Finish", command="creation.finish", args=args, style="primary")
    if plan.obstacles:
        yield Button(label="Finish anyway", command="creation.finish", args={**args, "override": True}, seen_by=GM_ONLY)
    yield Button(label="Delete this draft", command="character.delete", args=args, style="danger")


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    if character.ready or ctx.data(character, Progress).stage != "built":
        return
    hint = "Choices and dice are kept. Anything bought or changed on this sheet is taken back."
    reply = Text(name="reply", label="What to change", multiline=True, max_length=1000, hint=hint)
    back = Button(label="Back to the builder", command="creation.reopen", args={"character": character.id})
    back.fields, back.submit = [reply], "Go back"
    yield Section(id="approval", title="Waiting for the GM", widgets=[back])


@plugin.hook
def collect_panels(ctx: Context) -> Iterator[Section]:
    fields = [field.model_copy(update={"name": f"choices.{field.name}"}) for field in collect_npc_fields(ctx)]
    buttons: list[Widget] = [Button(label="Random NPC", command="creation.random")]
    if fields:
        order = Button(label="NPC to order", submit="Make", command="creation.random")
        order.fields = [
            Text(name="name", label="Name", max_length=80, hint="Leave it empty for a stranger."),
            *fields,
            Toggle(name="on_map", label="Put it on the map"),
            Toggle(name="hidden", label="Hidden"),
        ]
        buttons.append(order)
    anyway = Button(label="Import anyway", submit="Import", command="character.import", args={"override": True})
    anyway.fields = [Upload(name="file", label="Character file", hint="It is taken even if it breaks the rules.")]
    buttons.append(anyway)
    yield Section(id="new_characters", title="More ways to add one", tab="Characters", widgets=buttons)
