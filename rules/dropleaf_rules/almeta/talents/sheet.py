"""Talents and liabilities on the sheet of any game."""

from collections.abc import Iterator

from pydantic import JsonValue

from dropleaf import GM_ONLY, Button, Character, Context, Note, Row, Rows, Section, Widget, search_button
from dropleaf_plugins.checks import collect_abilities
from dropleaf_rules.almeta.talents.borrowing import worth
from dropleaf_rules.almeta.talents.choices import choice_field, describe
from dropleaf_rules.almeta.talents.formulas import Gift, Use, applications
from dropleaf_rules.almeta.talents.held import Gifts, at_home, plugin, with_side_gifts
from dropleaf_rules.almeta.talents.links import links


@plugin.hook
def collect_sheet(ctx: Context, character: Character) -> Iterator[Section]:
    stored = ctx.data(character, Gifts)
    args: dict[str, JsonValue] = {"character": character.id}
    widgets: list[Widget] = []
    if stored.held or stored.rolled:
        widgets.append(Rows(rows=[_row(ctx, character, gift) for gift in stored.held], empty="None."))
    if not stored.rolled and character.ready:
        widgets.append(Note(text="You may roll once. Liabilities come with the same roll.", tone="muted"))
        widgets.append(Button(label="Roll for talents", command="almeta.roll_talents", args=args))
    grant = search_button("Grant a talent", "almeta.browse_talents", args)
    widgets.append(grant.model_copy(update={"seen_by": GM_ONLY}))
    yield Section(id="almeta_talents", title="Talents and liabilities", tab="Traits", order=38, widgets=widgets)


def _row(ctx: Context, character: Character, gift: Gift) -> Row:
    args: dict[str, JsonValue] = {"character": character.id, "gift": gift.key}
    does = gift.row.text if at_home(ctx) else _in_this_game(ctx, character, gift)
    row = Row(id=gift.key, title=gift.label, detail=f"{describe(ctx, gift)}. {does}".strip())
    if field := choice_field(ctx, gift, "chosen"):
        choose = Button(label="Choose", title=f"Choose for {gift.row.name}", command="almeta.settle_talent", args=args)
        choose.fields = [field]
        choose.style, choose.seen_by = ("plain", GM_ONLY) if len(gift.chosen) == gift.picks else ("primary", None)
        row.widgets.append(choose)
    if not at_home(ctx):
        title = f"Applies to: {gift.row.name}"
        where = search_button("Applies to", "almeta.browse_links", {"talent": gift.talent}, title=title)
        row.widgets.append(where.model_copy(update={"seen_by": GM_ONLY}))
    title = f"Remove {gift.label}"
    row.widgets.append(Button(label="Remove", title=title, command="almeta.remove_talent", args=args, seen_by=GM_ONLY))
    return row


def _in_this_game(ctx: Context, character: Character, gift: Gift) -> str:
    if not collect_abilities(ctx):
        return f"Add {' or '.join(f'@talent_{key}' for key in gift.ratings)} to a roll."
    linked, amounts = links(ctx), dict[str, int]()
    for each in with_side_gifts(ctx, [gift]):
        for family in each.row.families:
            for applied in applications(each, Use(family, weapons=None)):
                amount = worth(ctx, character, applied).amount
                for ability in linked[family].abilities:
                    amounts[ability.label] = max(amounts.get(ability.label, 0), amount, key=abs)
    if not amounts:
        return "It counts in no roll here yet."
    counts = ", ".join(f"{label} {amount:+}" for label, amount in amounts.items())
    return f"{counts}. {gift.row.text}" if gift.row.choice == "weapon" else f"{counts}."
