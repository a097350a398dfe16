"""Reading a line of chat: its command, and the inline rolls in its text."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from dropleaf.dice import errors
from dropleaf.dice.errors import DiceError

Mode = Literal["say", "roll", "gmroll", "blindroll", "whisper"]

_ROLL_COMMANDS: dict[str, Mode] = {
    **dict.fromkeys(("/roll", "/r", "!roll", "!r"), "roll"),
    **dict.fromkeys(("/gmroll", "/gmr", "/gr"), "gmroll"),
    **dict.fromkeys(("/blindroll", "/broll", "/br"), "blindroll"),
}
# Pasted text can start with invisible characters, and some keyboards type a wide slash.
_START = re.compile(r"[\s\u00ad\u200b-\u200f\u2060\ufeff]*(\S*)\s*(.*)", re.DOTALL)
_WHISPER = re.compile(r'(?:["“„]([^"“”]*)["“”]|([^\s"“„]\S*)\s)(.*)', re.DOTALL)
# A label is a token of its own, so that `[[2d6[fire]]]` closes at the right bracket.
_BRACKETS = re.compile(r"\[\[|\]\]|\[[^\[\]]*\]")


@dataclass(frozen=True, slots=True)
class ChatLine:
    """`body` is the text after the command. `to` is the name that a whisper is for, as typed."""

    mode: Mode
    body: str
    to: str | None = None
    quoted: bool = False  # Without quotes, the name may run on into the body.


def read_chat(text: str) -> ChatLine:
    """Sort a line by its command. An unknown command is refused, so that a mistyped secret is never said aloud."""
    command, rest = _first_word(text)
    if mode := _ROLL_COMMANDS.get(command):
        if not strip_command(text):
            raise DiceError(errors.NOTHING_TO_ROLL)
        if _first_word(rest)[0] in _ROLL_COMMANDS:
            raise errors.unreadable(rest)
        return ChatLine(mode, rest)
    if command == "/w":
        return _whisper(rest)
    if command.startswith("/") or command.replace("\\", "/") in ("/w", *_ROLL_COMMANDS):
        raise DiceError(f'There is no command "{command[:40]}". Try /roll, /gmroll, /blindroll or /w, then a space.')
    return ChatLine("say", text.strip())


def strip_command(text: str) -> str:
    """A roll without its command, which still counts towards the limit on length."""
    if len(text) > errors.MAX_LENGTH:
        raise DiceError(errors.TOO_LONG)
    command, rest = _first_word(text)
    return rest if command in _ROLL_COMMANDS else text


def cut_inline(text: str) -> list[tuple[str, bool]]:
    """The pieces of a message, each with whether it was inside an outermost `[[...]]`. An unclosed `[[` is text."""
    opened: list[int] = []
    spans: list[tuple[int, int]] = []
    for token in _BRACKETS.finditer(text):
        if token[0] == "[[":
            opened.append(token.start())
        elif token[0] == "]]" and opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, token.end()))
    pieces = []
    position = 0
    for start, end in spans:
        pieces += [(text[position:start], False), (text[start + 2 : end - 2], True)]
        position = end
    pieces.append((text[position:], False))
    return [(piece, inline) for piece, inline in pieces if piece or inline]


def _first_word(text: str) -> tuple[str, str]:
    word, rest = _START.findall(text)[0]
    return unicodedata.normalize("NFKC", word).lower(), rest.rstrip()


def _whisper(rest: str) -> ChatLine:
    if match := _WHISPER.match(rest):
        name, body = (match[1] or match[2] or "").strip(), match[3].strip()
        if name and body:
            return ChatLine("whisper", body, name, quoted=match[1] is not None)
    raise DiceError('A whisper needs a name and a message. Try /w gm hello or /w "Two Words" hello.')
