import pytest

from dropleaf.dice import DiceError, Roll, ScriptedDice, SeededDice, SystemDice, roll

SHEET = {"Str": 3, "dex": -1, "tenth": 0.1, "bonus": "+3", "Long Sword": "1d8+1", "força": 2}


def rolled(expr, *faces):
    source = ScriptedDice(faces)
    result = roll(expr, source, SHEET)
    assert source.remaining == 0
    return result


@pytest.mark.parametrize(
    ("expr", "faces", "total"),
    [
        ("- (2d8)", [3, 4], -7),
        ("-(2d8)", [3, 4], -7),
        ("2d10 + -3", [5, 6], 8),
        ("2+3*4", [], 14),
        ("(1+1)d10", [5, 6], 11),
        ("1d8−2", [5], 3),
        ("5--2", [], 7),
        ("8/4/2-1-1", [], -1),
        ("\u00a09 ÷ 2\t\u2014 1 – 1 ", [], 2.5),
        ("0.1+0.2", [], 0.3),
        ("round(2.5)*10+round(-2.5)", [], 28),
        ("FLOOR ( -1.5 ) + abs(-7) + min(3, 2, 4)", [], 7),
        ("0d6", [], 0),
        ("(2.5)d(3.5)", [4, 4, 4], 12),
        ("(1d2)d(1d4)+1d6", [2, 3, 1, 3, 6], 10),
        ("2 d 6 x10", [1, 2], 30),
        ("[[2d6[fire]]]*2", [1, 2], 6),
        ("@STR+@dex+@bonus+@tenth*10+@FORÇA", [], 8),
        ("@{long sword}*2-@{Long Sword}", [4, 1], 8),
        ("@{str}d@{str}", [1, 2, 3], 6),
        ("3d6!>5", [5, 1, 2, 3], 11),
        ("3d6>5!", [5, 6, 6, 1, 2], 3),
        ("3d6!6>5", [5, 6, 6, 1, 2], 3),
        ("1d6xo", [6, 6], 12),
        ("1d1xo", [1, 1], 2),
        ("1d6e≥5", [5, 2], 7),
        ("1d6!", [6] * 101, 606),
        ("1d6!r", [1, 6, 1, 1, 4], 10),
        ("1d6r1r2", [2, 1, 3], 3),
        ("1d6ro1ro2", [2, 1], 1),
        ("2dFr!", [-1, 1, 0, 0], 1),
        ("1d6!pmin1", [6, 1], 7),
        ("1d6!!max8", [6, 6, 2], 8),
        ("2d6ma2mi4", [1, 6], 4),
        ("5d6dhdl", [1, 2, 3, 4, 6], 9),
        ("5d6kh3kl1", [1, 2, 3, 4, 6], 3),
        ("2d6k9", [1, 2], 3),
        ("2d6d9", [1, 2], 0),
        ("2d20kh>15", [16, 18], 1),
        ("3d6f<2=6", [1, 2, 6], -1),
        ("3d6cs≤2", [1, 2, 6], 2),
        ("1000d1", [1] * 1000, 1000),
        ("1d1000000*1000000", [10**6], 10**12),
        ("(" * 20 + "1" + ")" * 20, [], 1),
        ("/r 1 #" + "a" * 494, [], 1),
        ("-" * 499 + "1", [], -1),
    ],
)
def test_total(expr, faces, total):
    result = rolled(expr, *faces).total
    assert (result, type(result)) == (total, type(total))


@pytest.mark.parametrize(
    ("expr", "shown"), [("7/2", "3.5"), ("2/3", "0.67"), ("-1/8", "-0.13"), ("-1/1000", "0"), ("9.999", "10")]
)
def test_shown_has_two_decimals_at_most(expr, shown):
    assert rolled(expr).shown == shown


@pytest.mark.parametrize("tail", ["#to hit 2d6", " \\ to hit 2d6", "  to hit 2d6 "])
def test_comment(tail):
    result = rolled("/r 1d20+5" + tail, 2)
    assert (result.expr, result.comment, result.total) == ("1d20+5", "to hit 2d6", 7)


@pytest.mark.parametrize(
    ("expr", "faces", "parts"),
    [
        ("2d6[fire] + 3 [STR]", [4, 2], [("2d6", [4, 2], "fire"), (" + ", [], None), ("3", [], "STR")]),
        ("d20+@dex", [9], [("d20", [9], None), ("+", [], None), ("(-1)", [], "dex")]),
        ("@{long sword}", [5], [("(", [], None), ("1d8", [5], None), ("+1", [], None), (")", [], "long sword")]),
        ("@{str}d6kh", [1, 2, 3], [("3d6kh", [1, 2, 3], None)]),
        ("(d4)d6", [1, 5], [("(", [], None), ("d4", [1], None), (")d6 → ", [], None), ("1d6", [5], None)]),
    ],
)
def test_parts(expr, faces, parts):
    result = rolled(expr, *faces)
    assert [(part.text, [die.value for die in part.dice], part.label) for part in result.parts] == parts


def test_dice_say_what_became_of_them():
    result = rolled("3d6r1!kh3>5f2cs6cf2", 1, 6, 2, 5, 2)
    assert [(die.value, die.kept, die.marks) for die in result.parts[0].dice] == [
        (1, False, ["rerolled"]),
        (6, True, ["exploded", "critical", "success"]),
        (2, False, []),
        (5, True, ["success"]),
        (2, True, ["fumble", "failure"]),
    ]
    assert (result.faces, result.total) == ([6, 5, 2], 1)
    assert Roll.model_validate_json(result.model_dump_json()) == result


def test_sorting_and_fate_dice():
    assert rolled("3d6s+3d6sd", 2, 3, 1, 2, 3, 1).faces == [1, 2, 3, 3, 2, 1]
    assert rolled("dF", -1).parts[0].dice[0].sides == 0


def test_scripted_dice():
    source = ScriptedDice([7])
    with pytest.raises(DiceError, match="cannot show 7"):
        source.face(1, 6)
    with pytest.raises(DiceError, match="run out"):
        source.face(1, 6)
    source = ScriptedDice(then=ScriptedDice([4]))
    source.add(1, 2)
    assert roll("3d6", source).faces == [1, 2, 4]


def test_random_dice():
    assert roll("20d20", SeededDice(1)) == roll("20d20", SeededDice(1)) != roll("20d20", SeededDice(2))
    assert set(roll("1000dF", SystemDice()).faces) == {-1, 0, 1}
