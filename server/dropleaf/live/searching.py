"""Finding words in the log. Only what a seat is shown can match."""

import re
import unicodedata
from collections.abc import Callable, Iterator

from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Json

_LONGEST_SEARCH = 200
_ACCENTS = re.compile("[\u0300-\u036f]")
_WORDS = ("text", "author", "speaker", "title", "comment", "verdict", "label", "detail")
_LISTS = ("lines", "widgets", "rows")


def _wording(part: Json) -> Iterator[str]:
    """What can be read without opening a sum."""
    yield from filter(None, map(part.get, _WORDS))
    for inner in (part.get("card"), part.get("roll"), *(each for key in _LISTS for each in part.get(key, ()))):
        if isinstance(inner, list):  # A row of a grid.
            yield from inner
        elif inner:
            yield from _wording(inner)


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def matcher(search: str) -> Callable[[Json], bool]:
    """Whether a message holds every word, whatever the case and accents."""
    if len(search) > _LONGEST_SEARCH:
        raise invalid(f"A search can have {_LONGEST_SEARCH} characters at most.")
    words = _plain(search).split()

    def matches(view: Json) -> bool:
        said = _plain(" ".join(_wording(view)))
        return all(word in said for word in words)

    return matches if words else lambda _: True
