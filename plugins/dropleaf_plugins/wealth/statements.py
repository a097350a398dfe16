"""The ledger as people read it: a page at a time, as a CSV file, and summed up over a span."""

import csv
import io
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from dropleaf import Character, Chart, Context, Download, Figure, Grid, Id, Model, Note, Point, Span, Widget, file_stem
from dropleaf_plugins.wealth.commands import OneCharacter
from dropleaf_plugins.wealth.ledger import Line, account_of, lines_of
from dropleaf_plugins.wealth.money import currency
from dropleaf_plugins.wealth.plugin import plugin

_LINES_SHOWN = 50
_CHART_POINTS = 40


class Page(Model):
    character: Id
    page: Annotated[int, Field(ge=1)] = 1  # The first holds the latest lines.


@plugin.look("ledger.read", "Read a ledger", who="anyone")
def read_ledger(ctx: Context, args: Page) -> Iterator[Widget]:
    lines = lines_of(ctx, ctx.owned(Character, args.character))[::-1]
    show, date = currency(ctx).show, ctx.calendar.in_words
    pages = max(1, -(-len(lines) // _LINES_SHOWN))
    page = min(args.page, pages)
    shown = lines[(page - 1) * _LINES_SHOWN : page * _LINES_SHOWN]
    rows = [[date(line.at), line.label, show(line.amount, signed=True), show(line.balance)] for line in shown]
    if not rows:
        yield Note(text="No money has come or gone yet.", tone="muted")
        return
    label = f"Page {page} of {pages}, latest first"
    yield Grid(label=label, columns=["Date", "What", "Amount", "Balance"], rows=rows, numeric=[2, 3])


@plugin.command("ledger.export", "Export a ledger", who="anyone", undoable=False)
def export_ledger(ctx: Context, args: OneCharacter) -> Download:
    character, money, calendar = ctx.owned(Character, args.character), currency(ctx), ctx.calendar
    out = io.StringIO()
    rows = csv.writer(out, quoting=csv.QUOTE_ALL)
    rows.writerow(["Date", "What", "Amount", "Balance"])
    for line in lines_of(ctx, character):
        date = "{:04}-{:02}-{:02}".format(*calendar.date_at(line.at))
        rows.writerow([date, _as_text(line.label), money.plain(line.amount), money.plain(line.balance)])
    # Without the byte order mark, Excel misreads accents.
    text = "\ufeff" + out.getvalue()
    return Download(filename=f"{file_stem(character.name)}-ledger.csv", media_type="text/csv", text=text)


def _as_text(label: str) -> str:
    """A spreadsheet reads a cell that starts with a sign or a digit as a formula, a number or a date."""
    return label if label[:1].isalpha() and label.upper() not in ("TRUE", "FALSE") else f"'{label}"


@plugin.hook
def collect_digest(ctx: Context, span: Span) -> Iterator[Widget]:
    if not (lines := lines_of(ctx, span.character, since=span.start)):
        return
    show = currency(ctx).show
    opening, closing = lines[0].balance - lines[0].amount, account_of(ctx, span.character).balance
    yield Figure(label="Money", text=f"{show(opening)} → {show(closing)} ({show(closing - opening, signed=True)})")
    yield Chart(label="Money", points=_points(ctx, span, opening, lines))
    counts, totals = Counter(line.label for line in lines), Counter[str]()
    for line in lines:
        totals[line.label] += line.amount
    rows = [[label, str(counts[label]), show(amount, signed=True)] for label, amount in totals.most_common()]
    yield Grid(label="In and out", columns=["What", "Times", "In all"], rows=rows, numeric=[1, 2])


def _points(ctx: Context, span: Span, opening: int, lines: list[Line]) -> list[Point]:
    times, show, points = [line.at for line in lines], currency(ctx).show, []
    for step in range(_CHART_POINTS + 1):
        at = span.start + (span.end - span.start) * step // _CHART_POINTS
        balance = lines[index - 1].balance if (index := bisect_right(times, at)) else opening
        points.append(Point(label=ctx.calendar.in_words(at), value=balance, text=show(balance)))
    return points
