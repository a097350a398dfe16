import json
from pathlib import Path

import pytest

from dropleaf.dice import DiceError, ScriptedDice, odds, roll

CASES = [json.loads(line) for line in Path(__file__).with_name("dice.cases.jsonl").read_text().splitlines()]


def answer(calc, args):
    if calc == "dice.roll":
        return {"total": roll(args["expr"], ScriptedDice(args["faces"]), args.get("vars")).total}
    chance = odds(args["expr"], args["at_least"], args.get("vars"))
    return {"numerator": chance.numerator, "denominator": chance.denominator}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["source"])
def test_case(case):
    if case.get("error"):
        with pytest.raises(DiceError):
            answer(case["calc"], case["args"])
    else:
        assert answer(case["calc"], case["args"]) == case["expect"]
