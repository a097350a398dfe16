import pytest

from dropleaf import Refusal


def balance(seat, character):
    return seat.widget(character, "Experience to spend")["text"]


def test_the_tally_is_the_gms_until_it_is_paid_and_cleared(gm, ann, hero):
    gm.do("experience.mark", character=hero, category="Daring", value=3)
    gm.do("experience.set_mark_value", value=40)
    assert not ann.has_received("Daring")
    for _ in range(2):
        gm.do("experience.end_session")
    assert balance(ann, hero) == "120"


def test_spending_needs_the_points_and_the_gms_leave(gm, ann, hero):
    gm.do("experience.award", characters=[hero], amount=150)
    gm.do("experience.allow_spending", value=False)
    with pytest.raises(Refusal, match="does not allow"):
        ann.do("experience.spend", character=hero, advance="might")
    gm.do("experience.allow_spending", value=True)
    ann.do("experience.spend", character=hero, advance="might")
    with pytest.raises(Refusal, match="costs 100 experience, and Hero has 50"):
        ann.do("experience.spend", character=hero, advance="might")
    assert ann.widget(hero, "Might")["breakdown"]["total"] == 6


def test_a_lesson_takes_time_and_a_friend_who_teaches_gains(gm, ann, bob, hero, friend):
    gm.do("experience.award", characters=[hero, friend], amount=400)
    bob.do("experience.spend", character=friend, advance="swim")
    assert bob.widget(friend, "Money")["text"] == "$90"
    ann.do("experience.spend", character=hero, advance="swim", teacher=friend)
    bob.answer(answer="yes")
    assert ann.card["lines"][-1]["text"] == "Friend cannot teach it"
    gm.do("clock.advance", amount=3, unit="day")
    ann.do("experience.spend", character=hero, advance="swim", teacher=friend)
    bob.answer(answer="yes")
    with pytest.raises(Refusal, match="already learning"):
        ann.do("experience.spend", character=hero, advance="swim")
    gm.do("clock.advance", amount=3, unit="day")
    assert (balance(ann, hero), balance(bob, friend)) == ("200", "220")
    assert ann.preview("experience.browse", character=hero, search="swim")[-1]["rows"][0]["detail"] == "Already known."
