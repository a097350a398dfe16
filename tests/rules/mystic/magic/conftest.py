import pytest

from dropleaf import Character
from dropleaf.testing import PlayTable
from dropleaf_plugins.experience import experience_of


class Coven:
    """Ada's Mage (casts at 75, Aptitude 15, 35 energy), Ben's Fencer, and a Duellist (30 HTK, saves at 14)."""

    def __init__(self, without=()):
        self.table = PlayTable("mystic")
        for subsystem in without:
            self.table.gm.do("plugin.disable", plugin=subsystem)
        self.gm, self.ada, self.ben = self.table.gm, self.table.join("Ada"), self.table.join("Ben")
        self.mage = self.table.sample("mage", owner=self.ada)
        self.fencer = self.table.sample("fencer", owner=self.ben)
        self.foe = self.table.sample("duellist")

    def switch(self, rule, on):
        self.gm.do("plugin.enable" if on else "plugin.disable", plugin=rule)

    def terms(self, spell=None, targets=(), art="spell", spot=None, **options):
        options |= {"spell": spell} if spell else {}
        return {"character": self.mage, "art": art, "targets": list(targets), "spot": spot, "options": options}

    def cast(self, *args, dice=(), **options):
        self.table.script(*dice)
        self.ada.do("magic.cast", **self.terms(*args, **options))

    def quote(self, *args, **options):
        """The preview's figures by label, and its notes under "notes"."""
        shown = self.ada.preview("magic.cast", **self.terms(*args, **options))
        figures = {w["label"]: w.get("text") or w["breakdown"]["total"] for w in shown if w["type"] == "figure"}
        return figures | {"notes": " ".join(w["text"] for w in shown if w["type"] == "note")}

    def land(self, spell, *dice, on=None, **options):
        """A sure casting, at short range, that the foe accepts. The dice are the effect's."""
        self.cast(spell, [on or self.foe], dice=[1], **{"range": "short"} | options)
        self.answer(self.gm, *dice, answer="accept")

    def answer(self, seat, *dice, **values):
        self.table.script(*dice)
        seat.answer(**values)

    def teach(self, spell, rank=1, who=None):
        self.gm.do("mystic.set_spell", character=who or self.mage, spell=spell, rank=rank)

    def stat(self, name, value, who=None):
        self.gm.do("mystic.set_stat", character=who or self.mage, stat=name, value=value)

    def skill(self, name, rank, who=None):
        self.gm.do("mystic.set_skill", character=who or self.mage, skill=name, rank=rank)

    def grant(self, trait, who=None):
        self.gm.do("trait.add", character=who or self.mage, trait=trait, override=True)

    def award(self, amount, who=None):
        self.gm.do("experience.award", characters=[who or self.mage], amount=amount)

    def harm(self, who, damage):
        self.gm.do("combat.harm", character=who, damage=str(damage))

    def wait(self, seconds):
        self.gm.do("clock.advance", seconds=seconds)

    def energy(self, who=None):
        return self.gm.widget(who or self.mage, "Energy")["value"]

    def htk(self, who=None):
        return self.gm.widget(who or self.foe, "HTK")["value"]

    def total(self, label, who=None):
        return self.gm.widget(who or self.mage, label)["breakdown"]["total"]

    def tags(self, who, seat=None):
        return {tag["text"] for tag in (seat or self.gm).entities[who]["status"] if tag["type"] == "tag"}

    def arts(self, who=None):
        section = self.gm.entities[who or self.mage]["sheet"].get("casting", {"widgets": []})
        return {w["args"]["art"]: w for w in section["widgets"] if w.get("command") == "magic.cast"}

    def rows(self, section, who=None):
        widgets = self.gm.entities[who or self.mage]["sheet"].get(section, {"widgets": []})["widgets"]
        return {row["title"]: row for widget in widgets if widget["type"] == "rows" for row in widget["rows"]}

    def experience(self, who=None):
        ctx = self.table.look()
        return experience_of(ctx, ctx.get(Character, who or self.mage)).balance

    def log(self, seat=None):
        cards = [message["card"] for message in (seat or self.gm).messages.values() if "card" in message]
        return "\n".join(f"{line['text']} {line.get('verdict', '')}" for card in cards for line in card["lines"])

    def place(self, **cells):
        """Puts characters, named by attribute, in a row of five-foot cells. Returns the scene."""
        scene = self.gm.make("scene.create", name="Yard", columns=60, rows=10)
        self.gm.do("scene.show", scene=scene)
        for name, x in cells.items():
            self.gm.do("token.create", scene=scene, character=getattr(self, name), x=x + 0.5, y=0.5)
        return scene

    def fight(self):
        """Starts one in which the mage goes first, then the foe."""
        self.stat("prowess", 100)
        self.gm.do("combat.start", characters=[self.mage, self.foe])

    def next_turn(self, *dice):
        """From the mage's turn to its next, which opens with these dice."""
        self.gm.do("combat.next")
        self.table.script(1, 1, *dice)
        self.gm.do("combat.next")


@pytest.fixture
def coven(request):
    """Unless a module sets WHOLE_GAME, it leaves out the subsystems whose sheets would take most of the time."""
    return Coven(() if getattr(request.module, "WHOLE_GAME", False) else ("wealth", "aging", "creation"))
