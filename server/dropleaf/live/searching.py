"""Finding words in the log. Only what a seat is shown can match."""

import re
import unicodedata
from collections.abc import Callable

from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Json

_LONGEST_SEARCH = 200
_ACCENTS = re.compile("[\u0300-\u036f]")


def _plain(text: str) -> str:
    return text.lower() if text.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()


def matcher(search: str) -> Callable[[Json], bool]:
    """Whether a message holds every word, whatever the case and accents."""
    if len(search) > _LONGEST_SEARCH:
        raise invalid(f"A search can have {_LONGEST_SEARCH} characters at most.")
    words = _plain(search).split()

    def matches(view: Json) -> bool:
        card = view.get("card", {})
        texts = [view.get("text"), view.get("author"), view.get("speaker"), card.get("title")]
        texts += [line.get(key) for line in card.get("lines", ()) for key in ("text", "verdict")]
        said = _plain(" ".join(filter(None, texts)))
        return all(word in said for word in words)

    return matches if words else lambda _: True
