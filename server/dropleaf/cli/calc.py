"""`dropleaf calc`: the rules' formulas, from the command line."""

import codecs
import difflib
import io
import json
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import click
from pydantic import ValidationError

from dropleaf.cli.plugin import plugin_dir_option
from dropleaf.dice import DiceError
from dropleaf.engine.errors import Refusal
from dropleaf.engine.model import Json, explain
from dropleaf.extensions.plugin import Calculator
from dropleaf.tabletop import load_catalog


@click.command()
@click.argument("name", required=False)
@click.argument("pairs", nargs=-1, metavar="[KEY=VALUE]...")
@click.option("--list", "list_all", is_flag=True, help="List the calculators.")
@click.option("--batch", is_flag=True, help='Answer JSON lines such as {"calc": "dice.odds", "args": {...}}.')
@plugin_dir_option
def calc(name: str | None, pairs: tuple[str, ...], list_all: bool, batch: bool, plugin_dir: Path | None) -> None:
    """Run one of the rules' calculators, as in: dropleaf calc dice.odds expr=3d6 at_least=11"""
    if batch + list_all + (name is not None) > 1:
        raise click.UsageError("Give only one of a calculator's name, --list and --batch.")
    calculators = load_catalog(plugin_dir).calculators
    if batch:
        _run_batch(calculators)
    elif list_all:
        for key, calculator in sorted(calculators.items()):
            click.echo(f"{key:{max(map(len, calculators))}}  {calculator.summary}")
    elif name is None:
        raise click.UsageError("Name a calculator, or use --list or --batch.")
    else:
        try:
            calculator = _find(calculators, name)
            result = calculate(calculator, _read_pairs(calculator, pairs))
        except Refusal as refusal:
            raise click.ClickException(refusal.message) from None
        for key, value in result.items():
            click.echo(f"{key}: {value if isinstance(value, str) else json.dumps(value)}")


def calculate(calculator: Calculator, args: Any) -> Json:
    try:
        return calculator.function(calculator.arguments.model_validate(args)).to_json()
    except ValidationError as error:
        known = ", ".join(calculator.arguments.model_fields)
        raise Refusal(f"{explain(error)}. The arguments of {calculator.name} are: {known}.") from None
    except DiceError as error:
        raise Refusal(str(error)) from None


def _run_batch(calculators: Mapping[str, Calculator]) -> None:
    for line in _input_lines():
        try:
            question = _read_question(line)
            result = calculate(_find(calculators, question["calc"]), question.get("args", {}))
            answer = {"ok": True, "result": result}
        except Exception as error:  # One line's failure, even a calculator's own bug, must not cost the others.
            answer = {"ok": False, "error": str(error) if isinstance(error, Refusal) else repr(error)}
        click.echo(json.dumps(answer))


def _input_lines() -> Iterator[str]:
    """With any line ending, in UTF-8 or in the UTF-16 that PowerShell writes. Blank lines are left out."""
    given: Any = sys.stdin.buffer
    source = given if hasattr(given, "peek") else io.BufferedReader(given)
    utf16 = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    text = io.TextIOWrapper(source, "utf-16" if utf16 else "utf-8", errors="replace" if utf16 else "surrogateescape")
    return filter(None, (line.removeprefix("\ufeff").strip() for line in text))


def _read_number(text: str) -> int | float:
    """Spreadsheets and data frames write 3 as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _read_question(line: str) -> Json:
    try:
        question = json.loads(line.encode(errors="surrogateescape").decode(), parse_float=_read_number)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"Each line must be one whole JSON object, in UTF-8: {error}.") from None
    if not isinstance(question, dict) or not isinstance(question.get("calc"), str):
        raise Refusal('Each line must be an object with "calc" and "args".')
    return question


def _find(calculators: Mapping[str, Calculator], name: str) -> Calculator:
    if name not in calculators:
        nearest = difflib.get_close_matches(name[:100], calculators, n=1)
        raise Refusal(f"There is no calculator called {name[:100]}." + "".join(f" Did you mean {n}?" for n in nearest))
    return calculators[name]


def _read_pairs(calculator: Calculator, pairs: tuple[str, ...]) -> Json:
    args: Json = {}
    for key, value in (_read_pair(calculator, pair) for pair in pairs):
        if key in args:
            raise Refusal(f"{key} is given twice.")
        args[key] = value
    return args


def _read_pair(calculator: Calculator, pair: str) -> tuple[str, Any]:
    """A value is JSON where that reads, and otherwise text. A list may leave out its brackets and quotes."""
    key, equals, text = pair.partition("=")
    if not equals:
        raise Refusal(f'Write each argument as key=value, not "{pair}".')
    kind = calculator.arguments.model_json_schema()["properties"].get(key, {})
    kinds = {option.get("type") for option in kind.get("anyOf", [kind])} - {"null"}
    if kinds == {"string"}:
        return key, text
    value = _read_value(text)
    if kinds == {"array"} and not isinstance(value, list):
        value = [_read_value(item.strip()) for item in text.strip("[]").split(",") if item.strip()]
    return key, value


def _read_value(text: str) -> Any:
    try:
        return json.loads(text.lower() if text.lower() in ("true", "false") else text, parse_float=_read_number)
    except (ValueError, RecursionError):
        return text
