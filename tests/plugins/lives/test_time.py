import datetime
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dropleaf import DAY, Date, Month, Recurrence, Refusal
from dropleaf.engine.calendar import Calendar
from dropleaf.testing import PlayTable
from tests.support.village import PLUGINS

OWN_MONTHS = st.lists(st.builds(Month, name=st.just("Moon"), days=st.integers(1, 40)), max_size=14)
RULES = st.builds(
    Recurrence,
    period=st.sampled_from(["day", "week", "month", "year"]),
    month=st.integers(1, 15),
    day=st.integers(1, 31),
)


def today(seat):
    return seat.entities["clock"]["label"].partition(",")[0]


@given(st.integers(0, 2_900_000))
def test_gregorian_dates_are_pythons(days):
    date = datetime.date(2000, 1, 1) + datetime.timedelta(days)
    assert Calendar().with_time(days * DAY) == f"{date:%a} {date.day} {date:%B %Y}, 00:00:00"


@given(OWN_MONTHS, st.integers(0, 10**7))
def test_a_date_and_its_midnight_match(months, days):
    calendar = Calendar(months=months)
    assert calendar.start_of(*calendar.date_at(days * DAY + 5)) == days * DAY


@given(OWN_MONTHS, RULES, st.integers(0, 10**10))
def test_a_recurrence_is_the_same_from_any_moment_before_it(months, rule, now):
    calendar = Calendar(months=months)
    due = calendar.next_after(now, rule)
    assert due > now
    assert calendar.next_after(due - 1, rule) == due < calendar.next_after(due, rule)


def test_days_cross_a_leap_day_and_the_years_end_one_at_a_time(gm):
    gm.do("calendar.set_date", year=1996, month=2, day=27)
    for step in range(1, 311):
        gm.do("clock.advance", amount=1, unit="day")
        date = datetime.date(1996, 2, 27) + datetime.timedelta(step)
        assert today(gm) == f"{date:%a} {date.day} {date:%B %Y}"
    assert today(gm).endswith("1997")


@settings(max_examples=6)
@given(st.integers(0, 1000), st.lists(st.integers(0, 119), max_size=8))
def test_one_long_skip_equals_many_short_ones(seed, stops):
    def after(stops):
        table = PlayTable("village", plugins=PLUGINS, seed=seed)
        heroes = [table.sample(name=name) for name in "AB"]
        for start, end in pairwise([0, *sorted(stops), 120]):
            table.gm.do("clock.advance", amount=end - start, unit="month", unattended=True)
        ledgers = [table.gm.do("ledger.export", character=hero)["text"] for hero in heroes]
        return today(table.gm), ledgers, [table.gm.widget(hero, "Age")["text"] for hero in heroes]

    long = after([])
    assert long == after(stops)
    assert (long[0], long[2]) == ("Fri 1 January 2010", ["45", "45"])


def test_a_preview_changes_nothing_and_one_undo_takes_a_skip_back(table, gm, ann, hero):
    before = dict(table.engine.state.entities)
    widgets = gm.preview("clock.advance", amount=4, unit="week")
    assert {"label": "Money", "text": "$100 → $140 (+$40)", "type": "figure"} in widgets
    assert table.engine.state.entities == before
    gm.do("clock.advance", amount=10, unit="year", unattended=True)
    gm.do("table.undo")
    assert table.engine.state.entities == before


def test_each_player_gets_one_digest_of_their_own(gm, ann, bob, hero, friend):
    gm.do("clock.advance", amount=6, unit="year", unattended=True)
    cards = [message["card"] for message in ann.messages.values() if "card" in message]
    assert [card["title"] for card in cards] == ["Time passes: 6 years", "Hero: 1 January 2000 to 1 January 2006"]
    assert "29 February 2004: Age 40: Might −1" in [line["text"] for line in cards[1]["lines"]]
    chart = next(widget for widget in cards[1]["widgets"] if widget["type"] == "chart")
    assert (chart["points"][0]["text"], chart["points"][-1]["text"]) == ("$100", ann.widget(hero, "Money")["text"])


def test_setting_the_date_moves_birthdays_and_ages_nobody(gm, ann, hero):
    gm.do("calendar.set_date", year=2050, month="2", day=27)
    assert (ann.widget(hero, "Age")["text"], ann.widget(hero, "Money")["text"]) == ("35", "$100")
    gm.do("clock.advance", amount=1, unit="day")
    assert ann.widget(hero, "Age")["text"] == "36"
    with pytest.raises(Refusal, match="February 2050 has 28 days"):
        gm.do("calendar.set_date", year=2050, month=2, day=29)


@pytest.mark.parametrize(
    "typed",
    [
        "Thaw 10\nHigh Sun 20",
        "\ufeffThaw, 10 days\r\n\r\nHigh Sun:\t20\r\n",
        "Thaw 10\rHigh Sun 20",
        "Thaw 10 days, High Sun 20 days.",
        "Thaw (10); High Sun – 20",
        '"Thaw","10"\n"High Sun","20"\n,',
    ],
)
def test_the_gm_defines_the_months(gm, ann, hero, typed):
    gm.do("calendar.set_months", months=typed)
    gm.do("clock.advance", amount=40, unit="day", unattended=True)
    assert (today(ann), ann.widget(hero, "Age")["text"]) == ("1 High Sun 2001", "36")


@pytest.mark.parametrize("typed", ["Thaw", "Thaw 0", "Thaw -3", "30", "Thaw 10 High Sun 20", "Thaw 3\n" * 101])
def test_months_that_make_no_year_are_refused(gm, typed):
    with pytest.raises(Refusal):
        gm.do("calendar.set_months", months=typed)


def test_a_jump_carries_on_after_the_character_it_waited_for_is_deleted(gm, ann, hero):
    ann.do("job.quit", character=hero)
    gm.do("clock.advance", amount=1, unit="year")
    gm.do("character.delete", character=hero)
    gm.do("clock.resume")
    assert today(gm) == "Mon 1 January 2001"


def test_a_months_span_from_the_31st_ends_on_the_last_day():
    calendar = Calendar()
    calendar.call_today(0, Date(1995, 1, 31))
    assert calendar.in_words(calendar.months_after(0, 1)) == "28 February 1995"
