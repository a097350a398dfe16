import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from dropleaf.cli import main
from tests.support.toy import TOY_DIR

ODDS = '{"calc": "dice.odds", "args": {"expr": "3d6", "at_least": 11}, "note": "café"}'
ROLL = '{"calc": "dice.roll", "args": {"expr": "2d6+1", "faces": [3, 4.0]}}'
ANSWERS = [{"ok": True, "result": {"numerator": 1, "denominator": 2}}, {"ok": True, "result": {"total": 8}}]


def run(*args, **options):
    return CliRunner().invoke(main, args, catch_exceptions=False, **options)


def batch(data):
    return [json.loads(line) for line in run("calc", "--batch", input=data).stdout.splitlines()]


@pytest.mark.parametrize("faces", ["[3,4]", "3,4", "3, 4.0"])
def test_a_calculator_prints_its_result_for_a_person(faces):
    assert run("calc", "dice.roll", "expr=2d6+1", f"faces={faces}").stdout == "total: 8\n"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ([], "Name a calculator"),
        (["dice.odd"], "Did you mean dice.odds?"),
        (["dice.odds", "3d6"], "key=value"),
        (["dice.odds", "expr=3d6"], "at_least is required"),
        (["dice.odds", "expr=3d6", "at_least=3", "at_least=4"], "given twice"),
        (["dice.roll", "expr=1d6", "faces=7"], "cannot show 7"),
        (["dice.odds", "--batch"], "only one of"),
    ],
)
def test_a_wrong_call_fails_with_the_reason(args, words):
    result = run("calc", *args)
    assert (result.exit_code > 0, result.stdout) == (True, "")
    assert words in result.stderr


def test_the_list_gives_each_calculators_summary():
    listed = dict(line.split(maxsplit=1) for line in run("calc", "--list").stdout.splitlines())
    assert listed["dice.roll"] == "The total of a roll, given the faces that come up."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n \n"])
def test_a_batch_is_read_however_it_was_saved(encoding, ending):
    assert batch(f"{ODDS}{ending}{ROLL}".encode(encoding)) == ANSWERS


def test_each_bad_line_of_a_batch_gets_its_own_error():
    bad = [b"{", b"[]", b"[" * 9999, ODDS.encode("latin-1"), b'{"calc": "nope"}', b'{"calc": "dice.odds", "args": 3}']
    bad += [ODDS.replace("11", wrong).encode() for wrong in ("NaN", '"11"', "null")]
    *errors, last = batch(b"\n".join([*bad, ROLL.encode()]))
    assert [(answer["ok"], type(answer["error"])) for answer in errors] == [(False, str)] * len(bad)
    assert last == ANSWERS[1]


def test_a_batch_answers_each_line_as_it_arrives():
    command = [sys.executable, "-m", "dropleaf", "calc", "--batch"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for question, answer in zip((ODDS, ROLL), ANSWERS, strict=True):
            print(question, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline()) == answer
    assert process.returncode == 0


def test_plugin_list_shows_what_loaded_and_why_the_rest_did_not(tmp_path):
    (tmp_path / "typo.py").write_text("def (")
    listed = dict(
        line.split(maxsplit=1) for line in run("plugin", "list", "--plugin-dir", tmp_path).stdout.splitlines()
    )
    assert "SyntaxError" in listed["typo.py"]
    assert "core" in listed["tabletop"]
    assert "A game for tests." in run("plugin", "list", env={"DROPLEAF_PLUGIN_DIR": str(TOY_DIR)}).stdout
