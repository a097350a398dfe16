"""A game just big enough to exercise checks and combat with no book: d20 at or under 10, and 10 hit points."""

from dropleaf import DAY, Modifier, Plugin
from dropleaf.testing import PlayTable
from dropleaf_plugins.checks import Ability, Method, Rating
from dropleaf_plugins.combat import Defence, Health, Initiative, Magazine, Recovery, Weapon, Wounds, hurt
from dropleaf_plugins.inventory import Ware, equipped

BRAWL = Plugin("brawl", title="Brawl", description="A test game.", layer="ruleset", rulesets=["brawl"])
RULES = Plugin(
    "brawl.rules",
    title="Brawl's rules",
    description="A test game.",
    layer="ruleset",
    rulesets=["brawl"],
    requires=["brawl", "combat", "inventory"],
)


@RULES.hook
def collect_abilities():
    return [Ability("grit", "Grit")]


@RULES.hook
def decide_rating(ability):
    return Rating("Grit", [Modifier(label="Grit", amount=10, fixed=True)]) if ability == "grit" else None


@RULES.hook
def decide_method():
    return Method(20, lambda target, face: "success" if face <= target else "failure", least=1)


@RULES.hook
def decide_initiative(ctx):
    return Initiative([Modifier(label="Roll", amount=int(ctx.roll("1d20").total), fixed=True)])


@RULES.hook
def decide_may_wait():
    return True


@RULES.hook
def collect_wares():
    return [Ware("popgun", "Popgun", "Toys", "wield"), Ware("corks", "Corks", "Toys", stacks=True)]


@RULES.hook
def decide_magazine(item):
    return Magazine(3, 1, "corks", per_shot=True) if item.ware == "popgun" else None


@RULES.hook
def collect_weapons(ctx, character):
    for item in equipped(ctx, character):
        yield Weapon(id=item.id, name=item.name, ability="grit", item=item.id, dice="1", reach_feet=30)
    yield Weapon(id="fist", name="Fist", ability="grit", dice="1d20")


@RULES.hook
def collect_defences():
    return [Defence(id="duck", label="Duck", ability="grit")]


@RULES.hook
def decide_health(ctx, character):
    left = 10 - ctx.data(character, Wounds).damage
    return Health("HP", left, 10, conscious=left > 0, dead=left < 0)


@RULES.hook
def collect_recoveries():
    return [Recovery("rest", 1, DAY)]


@RULES.hook
def react_turn_started(ctx, character):
    if character.name == "Bleeder":
        hurt(ctx, character, 1)


class Brawl:
    def __init__(self, *plugins):
        self.table = PlayTable("brawl", plugins=[BRAWL, RULES, *plugins])
        self.gm, self.ann, self.bo = self.table.gm, self.table.join("Ann"), self.table.join("Bo")
        self.script = self.table.script

    def add(self, name, owner=None, **args):
        return self.gm.make("character.create", name=name, owner=owner and owner.id, **args)

    def start(self, *initiatives, **args):
        self.script(*initiatives)
        self.gm.do("combat.start", **args)

    def hp(self, character):
        return self.gm.widget(character, "HP")["value"]

    def order(self, seat=None):
        widgets = (seat or self.gm).entities["panels"]["sections"]["turns"]["widgets"]
        return next(widget for widget in widgets if widget["type"] == "rows")["rows"]

    def acting(self, seat=None):
        return [row["title"] for row in self.order(seat) if row["active"]]

    @property
    def round(self):
        return self.gm.all("encounter")[0]["round"]

    @property
    def now(self):
        return self.gm.entities["clock"]["now"]
