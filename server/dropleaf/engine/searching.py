"""Long lists, searched on the server so that no sheet has to carry them."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field, JsonValue

from dropleaf.engine.model import Model
from dropleaf.engine.widgets import Button, Choice, FormField, Option, Text


def search_button(
    label: str, command: str, args: dict[str, JsonValue], *, groups: Iterable[str] = (), title: str | None = None
) -> Button:
    """Opens a preview-only command, which gets `search` and, if there are groups to choose from, `group`."""
    fields: list[FormField] = [Text(name="search", label="Search")]
    if len(names := list(dict.fromkeys(groups))) > 1:
        options = [Option(value="", label="All"), *(Option(value=name, label=name) for name in names)]
        fields.append(Choice(name="group", label="Kind", options=options))
    return Button(label=label, title=title, command=command, args=args, fields=fields, preview=True, look_only=True)


class Search(Model):
    search: Annotated[str, Field(max_length=200)] = ""
    group: str = ""

    def finds(self, group: str, *texts: str | None) -> bool:
        haystack = " ".join(filter(None, (group, *texts))).casefold()
        return self.group in ("", group) and all(word in haystack for word in self.search.casefold().split())
