import pytest

from dropleaf.dice import DiceError, ScriptedDice, odds, roll, validate

SHEET = {"name": "Ada", "loop": "@loop", "note": "3 feet", "empty": "", "nan": float("nan"), "flag": True}

REFUSED_BEFORE_ANY_FACE = {
    "Nothing to roll. Try 1d20+5.": ["", "  ", "/r", "/GMROLL ", "# hello", "/r \\ hello"],
    "That roll is too long (500 characters at most).": ["/r 1 #" + "a" * 495],
    "Too many nested brackets (20 at most).": ["(" * 21 + "1" + ")" * 21, "abs([[(" * 7 + "1" + ")]])" * 7],
    "A roll takes 0 to 1,000 dice.": ["(-2)d8", "99999999d6", "1001d6", "500d6+501d6"],
    "A die has 1 to 1,000,000 sides.": ["1d0", "1d1000001", "1d(0.4)", "(1d4)d0"],
    "That roll would never stop.": ["1d6r<6", "1d1!", "1d1r", "1d6rr>4r3r<2", "1d6!!>1", "dFr<1", "d1000000r>1"],
    "That die can never explode. To multiply, use *.": ["3d6x10", "1d6xo7", "1d6!<0"],
    "Those modifiers do not go together.": [
        *("3d6f1", "3d6cs6f1", "1d6ro1r2", "1d6!x", "1d6min2mi3", "1d6max2max3", "1d6>2cs>=3", "1d6>4f1f2"),
    ],
    "Cannot divide by zero.": ["1d6/0", "1d6/(2-2)"],
    "That result is too large.": ["1000000000001", "-1000000000000.5"],
    **{f'No usable attribute called "{name}".': [f"1d6+@{name}"] for name in [*SHEET, "Missing"]},
}
UNREADABLE = {
    "2d": "d",
    "1d20+": "+",
    "2d10+ ": "+",
    "2(1d6)": "(1d6)",
    "1.5d6": "d6",
    "(1d6": "(1d6",
    "[[1d6": "[[1d6",
    "1d6[fire": "[fire",
    "1d6[[2]]": "[[2]]",
    "1d6[fire]kh": "kh",
    "min(1)": "min(1)",
    "abs(1,2)": "abs(1,2)",
    "{1d6,1d8}kh1": "{1d6,1d8}kh1",
    "1d20+?{Bonus}": "?{Bonus}",
    "5%2": "%2",
    "2**3": "*3",
    "7//2": "/2",
    "1d20+5>15": ">15",
    "4d6 kh3": "kh3",
    "4d6kh 3": "3",
    "1d20 ADV now": "ADV now",
    "4 dF": "dF",
    "2 d%": "d%",
    "(2) d6": "d6",
    "3d6 x (1+1)": "x (1+1)",
    "1d6min": "min",
    "/r1d6": "/r1d6",
}
REFUSALS = [(expr, message) for message, exprs in REFUSED_BEFORE_ANY_FACE.items() for expr in exprs]
REFUSALS += [(expr, f'Could not read the roll at "{rest}".') for expr, rest in UNREADABLE.items()]


def refusal(call, *arguments):
    with pytest.raises(DiceError) as caught:
        call(*arguments)
    return str(caught.value)


@pytest.mark.parametrize(("expr", "message"), REFUSALS)
def test_refused_before_any_face(expr, message):
    assert refusal(roll, expr, ScriptedDice(), SHEET) == message
    assert refusal(validate, expr, SHEET) == message
    assert refusal(odds, expr, 1, SHEET) == message


@pytest.mark.parametrize(
    ("expr", "faces", "message"),
    [
        ("1000d6r", [1] + [2] * 1000, "A roll takes 0 to 1,000 dice."),
        ("10d6!", [6] * 1010, "A roll takes 0 to 1,000 dice."),
        ("(1d4-2)d6", [1], "A roll takes 0 to 1,000 dice."),
        ("1d(1d4-1)", [1], "A die has 1 to 1,000,000 sides."),
        ("1d(1d4)!", [1], "That roll would never stop."),
        ("1/(1d4-1)", [1], "Cannot divide by zero."),
        ("1d2*1000000000000", [2], "That result is too large."),
    ],
)
def test_refused_for_its_faces(expr, faces, message):
    validate(expr)
    assert refusal(roll, expr, ScriptedDice(faces)) == message


@pytest.mark.parametrize(
    "expr",
    [
        *("1d6!", "1d6xo", "(1d4)d6", "1d(1d4)", "51d6", "25d6+26d6", "1d101", "11d6kh3", "11d6d1"),
        "d100*10000+d100*100+d100+d11*1000000",
        "d100*d100*d100" + "*1" * 200,
    ],
)
def test_odds_not_available(expr):
    assert refusal(odds, expr, 1) == "Odds are not available for that roll."


def test_odds_refuse_what_could_go_wrong():
    assert refusal(odds, "1/(1d4-2)", 1) == "Cannot divide by zero."
    assert refusal(odds, "-1d2*1000000000000", 1) == "That result is too large."
    assert refusal(odds, "1d6", float("nan")) == "The total to reach must be a number."
