import pytest

from dropleaf.dice import ChatLine, DiceError, ScriptedDice, SeededDice, read_chat, roll_inline


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (" hello there ", ChatLine("say", "hello there")),
        ("!run", ChatLine("say", "!run")),
        *((f"{command} 1d6 # a", ChatLine("roll", "1d6 # a")) for command in ("/roll", "/R", "!roll", "!r")),
        *((f"{command}\u00a01d6", ChatLine("gmroll", "1d6")) for command in ("/gmroll", "/gmr", " /GR")),
        *((f"{command} 1d6", ChatLine("blindroll", "1d6")) for command in ("/blindroll", "/broll", "/br")),
        ("/W gm I hide\nthe key", ChatLine("whisper", "I hide\nthe key", "gm")),
        ('/w "Two Words" say "hi"', ChatLine("whisper", 'say "hi"', "Two Words", quoted=True)),
        ("/w “Two Words” hi", ChatLine("whisper", "hi", "Two Words", quoted=True)),
        *(
            (f"{start}w gm hi", ChatLine("whisper", "hi", "gm"))
            for start in ("\u200b/", "\ufeff /", "\u200e/", "\uff0f")
        ),
        ("\\o/", ChatLine("say", "\\o/")),
    ],
)
def test_read_chat(text, line):
    assert read_chat(text) == line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((text, "There is no command") for text in ("/gmrol 1d6", " /whisper gm hi", "/r1d6", "/ w gm hi")),
        *((text, "needs a name and a message") for text in ("/w", "/w gm ", '/w "" hi', '/w "A B"', '/w "A B hi')),
        *((text, "There is no command") for text in ("\\w gm hi", "\\gmroll 1d6")),
        ("/r", "Nothing to roll"),
        ("/r /gmroll 1d6", "Could not read"),
        ("/gmroll 1 #" + "a" * 490, "too long"),
    ],
)
def test_refused_lines(text, message):
    with pytest.raises(DiceError, match=message):
        read_chat(text)


@pytest.mark.parametrize(
    ("text", "faces", "pieces"),
    [
        ("Hit [[d20+@str]] for [[2d6[fire]]]!", [10, 1, 2], ["Hit ", 13, " for ", 3, "!"]),
        ("[[[[1d4]]d6]][[2]]", [1, 5], [5, 2]),
        ("[aside] ]] sad :[[ but [[1]]", [], ["[aside] ]] sad :[[ but ", 1]),
        ("no dice", [], ["no dice"]),
    ],
)
def test_inline_rolls(text, faces, pieces):
    rolled = roll_inline(text, ScriptedDice(faces), {"str": 3})
    assert [piece if isinstance(piece, str) else piece.total for piece in rolled] == pieces


@pytest.mark.parametrize("bad", ["[[]]", "[[1d0]]", "[[/gmroll 1d6]]", "[[" * 21 + "1" + "]]" * 21])
def test_a_bad_inline_roll_takes_no_face(bad):
    source = ScriptedDice([1, 1])
    with pytest.raises(DiceError):
        roll_inline("[[1d6]] " + bad, source)
    assert source.remaining == 2


def test_inline_rolls_share_the_limit_on_dice():
    with pytest.raises(DiceError, match="0 to 1,000 dice"):
        roll_inline("[[1000d6]] [[1d6]]", SeededDice(1))
