import copy

import pytest

from dropleaf import Character, Context, Data, Model, Plugin
from dropleaf.testing import PlayTable
from dropleaf_plugins.combat import count_action
from dropleaf_rules.mystic.character import person_of
from dropleaf_rules.mystic.combat import outfit
from tests.support.fights import leave_only_combat

TRAINER = Plugin("trainer", title="Trainer", description="Builds fighters to order.", requires=["mystic"])


class Order(Model):
    character: str
    stats: dict[str, int] = {}
    skills: dict[str, int] = {}
    gear: list[str] = []
    spare: list[str] = []
    knacks: list[str] = []


@TRAINER.data(Character)
class Knacks(Data):
    words: list[str] = []


@TRAINER.command("trainer.build", "Build a fighter")
def build(ctx: Context, order: Order) -> None:
    character = ctx.get(Character, order.character)
    person = person_of(ctx, character)
    person.skills = order.skills
    for name, value in order.stats.items():
        setattr(person, name, value)
    ctx.data(character, Knacks).words = order.knacks
    outfit(ctx, character, *order.gear)
    outfit(ctx, character, *order.spare, ready=False)


@TRAINER.command("trainer.cast", "Pretend to cast")
def cast(ctx: Context, order: Order) -> None:
    count_action(ctx, ctx.get(Character, order.character), "magic")


@TRAINER.hook
def collect_knacks(ctx, character):
    return ctx.data(character, Knacks).words


class Bout:
    """A Mystic table with one player. Fighters have Prowess 20 and 20 HTK unless told otherwise."""

    def __init__(self):
        self.table = PlayTable("mystic", plugins=[TRAINER])
        leave_only_combat(self.table)
        self.gm, self.ann = self.table.gm, self.table.join("Ann")
        self.gm.received.clear()
        self.script = self.table.script
        self.scene = None

    def switch(self, name, on):
        self.gm.do("plugin.enable" if on else "plugin.disable", plugin=f"mystic.{name}")

    def foe(self, *gear, at=None, owner=None, hidden=False, skills=None, spare=(), knacks=(), name="Foe", **stats):
        place = {}
        if at:
            if self.scene is None:
                self.scene = self.gm.make("scene.create", name="Yard", columns=200, rows=20)
                self.gm.do("scene.show", scene=self.scene)
            place = {"scene": self.scene, "x": at[0] + 0.5, "y": at[1] + 0.5}
        character = self.table.sample("trainee", name=name, owner=owner, hidden=hidden, **place)
        order = {"skills": skills or {}, "gear": list(gear), "spare": list(spare), "knacks": list(knacks)}
        self.gm.do("trainer.build", character=character, stats={"prowess": 20, "hardiness": 20, **stats}, **order)
        return character

    def hero(self, *gear, name="Hero", **details):
        return self.foe(*gear, owner=self.ann, name=name, **details)

    def start(self, *dice, **args):
        self.script(*dice)
        self.gm.do("combat.start", **args)

    def attack(self, attacker, target, *dice, weapon=None, feet=0, **options):
        self.script(*dice)
        self.gm.do("combat.attack", attacker=attacker, target=target, weapon=weapon, feet=feet, options=options)

    def strike(self, attacker, target, *dice, **details):
        """Attacks, and answers every prompt with its default."""
        self.attack(attacker, target, *dice, **details)
        while self.gm.prompts:
            self.gm.answer()

    def chance(self, attacker, target, weapon=None, feet=0, **options):
        args = {"attacker": attacker, "target": target, "weapon": weapon, "feet": feet, "options": options}
        return self.gm.preview("combat.attack", **args)[0]["breakdown"]["total"]

    def saves(self):
        """The chance of each defence that the open prompt offers."""
        options = self.gm.prompts[0]["fields"][0]["options"]
        return [option["breakdown"]["total"] for option in options if "breakdown" in option]

    def harm(self, character, damage, **args):
        self.gm.do("combat.harm", character=character, damage=str(damage), **args)

    def wait(self, seconds):
        self.gm.do("clock.advance", seconds=seconds, unattended=True)

    def htk(self, character):
        return self.gm.widget(character, "HTK")["value"]

    def tags(self, character, seat=None):
        return {each["text"] for each in (seat or self.gm).entities[character]["status"] if each["type"] == "tag"}

    def item(self, character, ware):
        return next((i for i in self.gm.all("item") if (i["character"], i.get("ware")) == (character, ware)), None)

    def gear_line(self, character, ware):
        rows = next(w for w in self.gm.entities[character]["sheet"]["gear"]["widgets"] if w["type"] == "rows")["rows"]
        widgets = next(row for row in rows if row["id"] == self.item(character, ware)["id"])["widgets"]
        return {widget["text"] for widget in widgets if widget["type"] in ("figure", "tag")}

    def press(self, seat, character, label, /, **args):
        button = next(each for each in seat.entities[character]["actions"] if each["label"].startswith(label))
        return seat.do(button["command"], **button["args"], **args)

    def move(self, character, x, y, seat=None):
        token = next(token for token in self.gm.all("token") if token["character"] == character)
        (seat or self.gm).do("token.move", token=token["id"], x=x + 0.5, y=y + 0.5)

    @property
    def verdicts(self):
        return [line["verdict"] for line in self.gm.card["lines"] if "verdict" in line]


@TRAINER.sample("trainee", "Trainee", "A blank fighter.", foe=True)
def trainee(ctx, character):
    pass


@pytest.fixture(scope="session")
def empty_bout():
    return Bout()


@pytest.fixture
def bout(empty_bout):
    """A copy, which is much quicker than setting up a table. Plugins are shared, not copied."""
    engine = empty_bout.table.engine
    shared = (engine.setup.installed, engine.rules, engine.state.kinds)
    return copy.deepcopy(empty_bout, {id(each): each for each in shared})
