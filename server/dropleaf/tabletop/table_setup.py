"""A new table, empty or laid out as a demo from its ruleset's ready-made characters."""

from dropleaf.engine.calendar import CALENDAR, Calendar
from dropleaf.engine.clock import CLOCK, Clock
from dropleaf.engine.context import Context
from dropleaf.engine.errors import invalid
from dropleaf.engine.model import Id, Model, Name
from dropleaf.engine.registry import RULES
from dropleaf.tabletop.character_commands import NewCharacter, add_character
from dropleaf.tabletop.core import catalog_of, core
from dropleaf.tabletop.panels import PANELS, Panels
from dropleaf.tabletop.scenes import TABLE, NewScene, Scene, TableInfo, add_scene
from dropleaf.tabletop.seats import Invite, Seat
from dropleaf.tabletop.switchboard import Switches

# Cells of the crossroads: the party comes up the west road, and the last foe lurks among the trees.
_PARTY_CELLS = ((8.5, 6.5), (8.5, 7.5), (6.5, 7.5), (6.5, 6.5))
_FOE_CELLS = ((9.5, 6.5), (9.5, 7.5), (12.5, 6.5))
_LURKER_CELL = (14.5, 3.5)


class TableOrder(Model):
    name: Name
    ruleset: Id
    demo: bool = False


class NewTable(TableOrder):
    gm_key: str
    invite_key: str


@core.reacts
def react_table_created(ctx: Context) -> None:
    """A new table has its ruleset and its GM, and nothing else yet."""


@core.command("table.create", "Make the table", who="server", undoable=False)
def create_table(ctx: Context, args: NewTable) -> Seat:
    catalog = catalog_of(ctx)
    known = sorted(manifest.id for manifest in catalog.rulesets)
    if args.ruleset not in known:
        raise invalid(f"The ruleset must be one of: {', '.join(known)}.")
    ctx.run.rules = catalog.rules_for(ctx.add(Switches(id=RULES, ruleset=args.ruleset)).to_json())
    table = ctx.add(TableInfo(id=TABLE, name=args.name, demo=args.demo))
    ctx.add(Clock(id=CLOCK))
    ctx.add(Calendar(id=CALENDAR))
    ctx.add(Panels(id=PANELS))
    ctx.add(Invite(keys=[args.invite_key]))
    gm = ctx.add(Seat(name="GM", gm=True, keys=[args.gm_key]))
    react_table_created(ctx)
    if args.demo:
        table.scene = _lay_out_demo(ctx).id
    return gm


def _lay_out_demo(ctx: Context) -> Scene:
    scene = add_scene(ctx, NewScene(name="The crossroads", columns=20, rows=14))
    scene.art = "crossroads"
    samples = ctx.run.rules.samples.values()
    heroes, foes = [s for s in samples if not s.foe], [s for s in samples if s.foe][: len(_FOE_CELLS) + 1]
    for sample, (x, y) in zip(heroes, _PARTY_CELLS, strict=False):
        add_character(ctx, NewCharacter(scene=scene.id, x=x, y=y), sample).party = True
    for index, sample in enumerate(foes):
        lurks = index == len(foes) - 1 > 0
        x, y = _LURKER_CELL if lurks else _FOE_CELLS[index]
        add_character(ctx, NewCharacter(scene=scene.id, x=x, y=y, hidden=lurks), sample)
    return scene
