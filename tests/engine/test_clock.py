import random

import pytest

from tests.support.toy import ToyTable, refused, texts


def rung(toy):
    """Each bell that has rung, and how long after the start."""
    bells = (text.partition(" at ") for text in texts(toy.gm) if text.startswith("Bell"))
    return [(name, int(at) - toy.start) for name, _, at in bells]


def set_bell(toy, name, after, **options):
    toy.start = getattr(toy, "start", toy.look().now)
    return toy.gm.make("toy.bell", name=f"Bell {name}", at=toy.start + after, **options)


def test_events_fire_in_order_of_time_and_then_of_age(toy):
    set_bell(toy, "late", 30)
    set_bell(toy, "repeating", 10, every=20)
    set_bell(toy, "early", 5, echo=10)
    set_bell(toy, "beyond", 51)
    toy.gm.do("clock.advance", seconds=50)
    assert rung(toy) == [
        ("Bell early", 5),
        ("Bell repeating", 10),
        ("Bell early echoes", 15),
        ("Bell late", 30),
        ("Bell repeating", 30),
        ("Bell repeating", 50),
    ]
    assert toy.look().now == toy.start + 50


@pytest.mark.parametrize("seed", range(3))
def test_one_long_jump_equals_many_short_ones(seed):
    def play(jumps):
        toy, chance = ToyTable(), random.Random(seed)
        for name in range(6):
            options = {"every": chance.choice([None, 5, 9]), "echo": chance.choice([None, 0, 4])}
            set_bell(toy, name, chance.randrange(20), **options)
        for seconds in jumps:
            toy.gm.do("clock.advance", seconds=seconds)
        return rung(toy), toy.look().now

    assert play([150]) == play([0, 1, 9, *[14] * 10])


def test_a_jump_waits_at_a_prompt_and_goes_on_after_the_answer(toy):
    set_bell(toy, "asking", 10, character=toy.hero)
    set_bell(toy, "later", 20)
    toy.gm.do("clock.advance", seconds=100)
    assert (rung(toy), toy.look().now) == ([("Bell asking", 10)], toy.start + 10)
    with refused("refused", "waiting for an answer"):
        toy.gm.do("clock.advance", seconds=1)
    toy.ann.answer(how="wake")
    assert (rung(toy)[-1], toy.look().now) == (("Bell later", 20), toy.start + 100)
    toy.gm.do("table.undo")
    assert (toy.look().now, toy.ann.prompts) == (toy.start, [])


def test_an_unattended_jump_takes_the_defaults(toy):
    set_bell(toy, "asking", 10, every=10, character=toy.hero)
    toy.gm.do("clock.advance", seconds=30, unattended=True)
    assert (len(rung(toy)), toy.ann.prompts, toy.ann.card["lines"][0]["text"]) == (3, [], "sleep")


def test_a_standing_answer_lets_a_jump_run_on(toy):
    set_bell(toy, "asking", 10, every=10, character=toy.hero)
    toy.gm.do("clock.advance", seconds=35)
    toy.ann.do("prompt.answer", prompt=toy.ann.prompts[0]["id"], values={"how": "wake"}, remember=True)
    assert (len(rung(toy)), toy.look().now, toy.ann.card["lines"][0]["text"]) == (3, toy.start + 35, "wake")


def test_an_event_is_secret_and_goes_with_its_character(toy):
    event = set_bell(toy, "asking", 10, character=toy.hero)
    assert not toy.ann.has_received(event)
    toy.gm.do("character.delete", character=toy.hero)
    toy.gm.do("clock.advance", seconds=30)
    assert rung(toy) == []


def test_time_does_not_run_backwards(toy):
    with refused("invalid"):
        toy.gm.do("clock.advance", seconds=-1)
