import pytest

from tests.support.toy import refused, texts


def say(seat, text, **args):
    return seat.make("chat.send", text=text, **args)


@pytest.mark.parametrize(
    ("sender", "text", "readers"),
    [
        ("Ann", "Hello", "GM Ann Bob Cyd"),
        ("Ann", "/roll 1d6", "GM Ann Bob Cyd"),
        ("Ann", "/gmroll 1d6", "GM Ann Cyd"),
        ("GM", "/gmroll 1d6", "GM Cyd"),
        ("Ann", "/blindroll 1d6", "GM Ann Cyd"),
        ("Ann", "/w gm psst", "GM Ann Cyd"),
        ("Ann", "/w BOB psst", "Ann Bob"),
        ("Ann", "/w Squire psst", "Ann Bob"),
        ("Ann", "/w Cyd psst", "GM Ann Cyd"),
        ("GM", "/w Bob psst", "GM Bob Cyd"),
    ],
)
def test_who_receives_a_line_when_cyd_is_a_second_gm(toy, sender, text, readers):
    toy.gm.do("seat.update", seat=(cyd := toy.join("Cyd")).id, gm=True)
    seats = {"GM": toy.gm, "Ann": toy.ann, "Bob": toy.bob, "Cyd": cyd}
    line = say(seats[sender], text)
    assert [name for name, seat in seats.items() if line in seat.messages] == readers.split()


def test_text_stays_text(toy):
    text = '<b>Zoë</b> & "O\'Neil" 🎲 {0} %s [[unclosed\nsecond line'
    line = say(toy.ann, f"{text}\x00\u202e")
    assert (toy.bob.messages[line]["text"], toy.bob.messages[line]["author"]) == (text, "Ann")


def test_typed_text_cannot_pose_as_a_name(toy):
    say(toy.ann, f"\ue000{toy.ogre}\ue001")
    assert texts(toy.gm)[-1] == toy.ogre


def test_inline_rolls_use_the_speakers_attributes(toy):
    toy.script(4)
    line = say(toy.ann, "I deal [[1d6+@health]]!", character=toy.hero)
    message = toy.bob.messages[line]
    assert (message["text"], message["speaker"], message["parts"][1]["total"]) == ("I deal 16!", "Hero", 16)
    with refused("forbidden"):
        say(toy.bob, "[[@health]]", character=toy.hero)


@pytest.mark.parametrize("roll", ["1d1000", "[[1d1000]]+0", "1d1000cs>500", "1d1000>500 # sneak"])
def test_a_blind_roll_looks_the_same_to_its_roller_whatever_came_up(toy, roll):
    views = []
    for face in (987, 123):
        toy.script(face)
        line = say(toy.ann, f"/blindroll {roll}")
        views.append({key: value for key, value in toy.ann.messages[line].items() if key not in ("id", "seq")})
        assert "roll" in toy.gm.messages[line]
    assert views[0] == views[1]
    assert "roll" not in views[0]


@pytest.mark.parametrize(
    ("roll", "faces", "total"),
    [
        ("- (2d8)", [3, 4], -7),
        ("-(2d8)", [3, 4], -7),
        ("2d10 + -3", [5, 6], 8),
        ("2+3*4", [], 14),
        ("(1+1)d10", [9, 1], 10),
        ("1d8−2", [5], 3),
    ],
)
def test_awkward_rolls_follow_ordinary_arithmetic(toy, roll, faces, total):
    toy.script(*faces)
    line = say(toy.ann, f"/roll {roll}")
    assert toy.bob.messages[line]["roll"]["total"] == total


@pytest.mark.parametrize(
    ("text", "code"),
    [
        *[(f"/roll {roll}", "dice") for roll in ("(-2)d8", "2d10+", "1d0", "1d6/0", "99999999d6")],
        ("/wisper Bob a secret", "dice"),
        ("/w Nobody a secret", "invalid"),
        ("/w Ogre a secret", "invalid"),
        (" \n\u200b", "invalid"),
        pytest.param("x" * 4001, "limit", id="too long"),
    ],
)
def test_a_bad_line_is_refused_and_nobody_hears_it(toy, text, code):
    heard = texts(toy.gm)
    with refused(code):
        say(toy.ann, text)
    assert texts(toy.gm) == heard


def test_a_line_of_the_greatest_length_goes_through(toy):
    say(toy.ann, "🎲" * 4000)
    assert texts(toy.bob)[-1] == "🎲" * 4000


def test_a_whisper_to_an_unclear_name_is_refused(toy):
    toy.join("Mary Ann"), toy.join("Mary Lou")
    with refused("invalid", "More than one"):
        say(toy.ann, "/w Mary psst")
    line = say(toy.ann, '/w "mary lou" psst')
    assert toy.ann.messages[line]["to"] == "Mary Lou"


@pytest.mark.parametrize(
    ("text", "to", "heard"),
    [
        ("/w Mary Lou meet me", "Mary Lou", "meet me"),
        ("/w mary  lou\nmeet  me", "Mary Lou", "meet  me"),
        ("/w Old meet me", "Old Zoë", "meet me"),
        ("/w Old Zoe\u0308 meet me", "Old Zoë", "meet me"),
        ('/w "Bob 2" meet me', "Bob 2", "meet me"),
        ('/w "Bob" 2 ogres', "Bob", "2 ogres"),
        ("/w Bob 20 ogres", "Bob", "20 ogres"),
    ],
)
def test_a_whisper_finds_a_name_of_several_words(toy, text, to, heard):
    for name in ("Mary Ann", "Mary Lou", "Old Zoë", "Bob"):
        toy.join(name)
    line = say(toy.ann, text)
    assert (toy.ann.messages[line]["to"], toy.ann.messages[line]["text"]) == (to, heard)


def test_a_whisper_never_goes_to_someone_whose_name_only_starts_the_one_meant(toy):
    toy.join("Bob")
    with refused("invalid", "More than one"):
        say(toy.ann, "/w Bob 2 do not trust Bob")


def test_players_delete_their_own_talk_and_the_gm_any_line_they_see(toy):
    talk, roll, inline, whisper = (say(toy.ann, text) for text in ("Oops", "/roll 1d6", "[[1d6]]", "/w Bob psst"))
    for seat, line in [(toy.bob, talk), (toy.ann, roll), (toy.ann, inline)]:
        with refused("forbidden"):
            seat.do("chat.delete", message=line)
    with refused("not_found"):
        toy.gm.do("chat.delete", message=whisper)
    for seat, line in [(toy.ann, talk), (toy.gm, roll)]:
        seat.do("chat.delete", message=line)
        shown = toy.bob.messages[line]
        assert (shown["deleted"], shown["text"], "roll" in shown) == (True, "", False)


def test_the_record_of_an_action_cannot_be_deleted(toy):
    toy.gm.do("toy.hit", attacker=toy.ogre, target=toy.hero)
    with refused("refused", "Undo it instead"):
        toy.gm.do("chat.delete", message=list(toy.gm.messages)[-1])
