import pytest

from dropleaf.testing import PlayTable


def widgets_in(value, kind):
    if isinstance(value, dict) and value.get("type") == kind:
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from widgets_in(inner, kind)


class Game:
    """Ada plays one ready-made character, and the GM a Bandit: 11 hit points, POW 9, armour 2."""

    def __init__(self, hero=None, ruleset="norns", foe="bandit"):
        self.table = PlayTable(ruleset)
        self.gm, self.ada = self.table.gm, self.table.join("Ada")
        self.hero, self.foe = self.table.sample(hero, owner=self.ada), self.table.sample(foe)

    def button(self, seat, label, character=None):
        buttons = widgets_in(seat.entities[character or self.hero], "button")
        return next((each for each in buttons if label in (each["label"], each.get("title"))), None)

    def press(self, seat, label, *faces, on=None, **values):
        """A button on a character's sheet, with only the fields that its form has."""
        button = self.button(seat, label, on)
        assert {*values} <= {field["name"].split(".")[0] for field in button["fields"]}
        self.table.script(*faces)
        return seat.do(button["command"], **button["args"], **values)

    def edit(self, seat, label, value, on=None):
        sheet = seat.entities[on or self.hero]["sheet"]
        inputs = [each for kind in ("number", "toggle", "choice", "meter") for each in widgets_in(sheet, kind)]
        edit = next(each["edit"] for each in inputs if each["label"] == label and "edit" in each)
        seat.do(edit["command"], **edit["args"], value=value)

    def cast(self, *faces, at=None, art="Cast wizardry", **options):
        self.press(self.ada, art, *faces, options=options, **({"targets": [at]} if at else {}))

    def preview(self, at=None, art="Cast wizardry", **options):
        """Its figures by label, and its notes under "notes"."""
        args = self.button(self.ada, art)["args"]
        shown = self.ada.preview("magic.cast", **args, targets=[at] if at else [], options=options)
        figures = {w["label"]: w.get("text") or w["breakdown"]["total"] for w in shown if w["type"] == "figure"}
        return figures | {"notes": " ".join(w["text"] for w in shown if w["type"] == "note")}

    def answer(self, *faces, **values):
        self.table.script(*faces)
        self.gm.answer(**values)

    def wait(self, seconds, *faces):
        self.table.script(*faces)
        self.gm.do("clock.advance", seconds=seconds, unattended=True)

    def value(self, label, on=None):
        widget = self.gm.widget(on or self.hero, label)
        return widget["breakdown"]["total"] if "breakdown" in widget else widget.get("value", widget.get("text"))

    def hp(self, on=None):
        return self.value("Hit points", on or self.foe)

    def tags(self, on=None):
        return " ".join(tag["text"] for tag in self.gm.entities[on or self.hero]["status"] if tag["type"] == "tag")

    def works(self, on=None):
        section = self.gm.entities[on or self.hero]["sheet"].get("norns_works")
        return {row["title"]: row["detail"] for row in section["widgets"][0]["rows"]} if section else {}

    def said(self, seat=None):
        cards = [message["card"] for message in (seat or self.ada).messages.values() if "card" in message]
        return "\n".join(line["text"] for card in cards for line in card["lines"])

    def copy_by_file(self):
        text = self.ada.do("character.export", character=self.hero)["text"]
        return self.gm.make("character.import", file=text)


@pytest.fixture
def warrior():
    """Melee 70, Defend 65, 14 hit points, a 1d8 sword and armour 4."""
    return Game("warrior")


@pytest.fixture
def wizard():
    """Pyromancy 75, Okeomancy 65, POW 17, APP 15, SIZ 11 and a shirt of POW 1."""
    return Game("wizard")


@pytest.fixture
def mage(wizard):
    """The same with 200% in both languages and POW 61, for the hard degrees."""
    wizard.edit(wizard.gm, "POW as rolled", 62)
    wizard.edit(wizard.gm, "Pyromancy rating", 200)
    wizard.edit(wizard.gm, "Okeomancy rating", 200)
    return wizard


@pytest.fixture
def psion():
    """Telepathy and Telekinesis 75, Self awareness 60, a master skill of 100 and a reach of 16 m."""
    return Game("psion")


@pytest.fixture
def game():
    return Game
