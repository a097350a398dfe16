"""The small sheet that a new table starts with, and characters made on it."""

from dataclasses import dataclass

from dropleaf import Character, Context
from dropleaf_rules.freeform.editing import NewPart, add_part
from dropleaf_rules.freeform.expressions import set_expression
from dropleaf_rules.freeform.plugin import plugin
from dropleaf_rules.freeform.template import INITIATIVE, SheetPart, Values, fields

_INITIATIVE_ROLL = "1d20+@speed"


@plugin.hook
def react_table_created(ctx: Context) -> None:
    abilities = ("Body", "Mind", "Speed")
    for part in (
        NewPart(type="text", label="Concept"),
        NewPart(type="meter", label="Health", number=10, on_token=True),
        *(NewPart(type="number", label=ability) for ability in abilities),
        NewPart(type="text", label="Weapon dice", text="1d6"),
        NewPart(type="heading", label="Rolls"),
        *(
            NewPart(type="roll", label=f"{ability} check", expression=f"1d20+@{ability.lower()}")
            for ability in abilities
        ),
        NewPart(type="roll", label="Damage", expression="@weapon_dice+@body"),
    ):
        add_part(ctx, part)
    set_expression(ctx, ctx.add(SheetPart(id=INITIATIVE, type="initiative", label="Initiative")), _INITIATIVE_ROLL)


@dataclass(frozen=True, slots=True)
class ReadyMade:
    name: str
    concept: str
    health: int
    body: int
    mind: int
    speed: int
    weapon_dice: str
    foe: bool = False

    def build(self, ctx: Context, character: Character) -> None:
        """It fills in whichever of the starting fields the sheet still has."""
        values = ctx.data(character, Values)
        starting: dict[str, int | str] = {
            "sheet:text:concept": self.concept,
            "sheet:text:weapon_dice": self.weapon_dice,
            "sheet:meter:health": self.health,
            "sheet:number:body": self.body,
            "sheet:number:mind": self.mind,
            "sheet:number:speed": self.speed,
        }
        for part in fields(ctx):
            if isinstance(value := starting.get(part.id), str):
                values.texts[part.id] = value
            elif value is not None:
                (values.maxima if part.type == "meter" else values.numbers)[part.id] = value


for _each in (
    ReadyMade("Adventurer", "A young sword for hire.", 12, 3, 1, 2, "1d8"),
    ReadyMade("Scholar", "Well read, and handy with a staff.", 9, 0, 4, 2, "1d6"),
    ReadyMade("Ruffian", "A cudgel and a grudge.", 8, 2, 0, 1, "1d6", foe=True),
    ReadyMade("Brute", "Slow, and very strong.", 16, 4, -1, -1, "1d10", foe=True),
    ReadyMade("Lookout", "Throws stones from a safe distance.", 6, 0, 1, 2, "1d4", foe=True),
    ReadyMade("Prowler", "Waits out of sight with a knife.", 7, 1, 2, 4, "1d4", foe=True),
):
    plugin.sample(_each.name.lower(), _each.name, _each.concept, foe=_each.foe)(_each.build)
