"""The plugin API: all that subsystems, rulesets and house rules import from the server."""

from dropleaf.dice import Roll
from dropleaf.dice import validate as validate_roll
from dropleaf.engine.calendar import DAY, HOUR, MINUTE, WEEK, Date, Month, Period, Recurrence
from dropleaf.engine.clock import Event
from dropleaf.engine.context import Context
from dropleaf.engine.entity import Data, Entity, Link, Named
from dropleaf.engine.errors import Refusal
from dropleaf.engine.forms import read_form
from dropleaf.engine.messages import Card
from dropleaf.engine.model import Amount, Dice, Id, Json, Model, Name, Prose
from dropleaf.engine.modifiers import Attribute, Breakdown, Modifier, total
from dropleaf.engine.prompts import Prompt, Question
from dropleaf.engine.registry import Aspect, Need
from dropleaf.engine.searching import Search, search_button
from dropleaf.engine.secrecy import ANY_GM, ANY_PLAYER, EVERYONE, GM_ONLY, NOBODY, Audience, Seen, Viewer
from dropleaf.engine.widgets import (
    Button,
    Call,
    Chart,
    Choice,
    Download,
    Figure,
    FormField,
    Grid,
    Meter,
    Note,
    Number,
    Option,
    Point,
    Position,
    Row,
    Rows,
    Section,
    Spot,
    Tag,
    Text,
    Toggle,
    Tone,
    Upload,
    Widget,
)
from dropleaf.extensions.plugin import Plugin
from dropleaf.extensions.tables import RuleTable
from dropleaf.tabletop.adjustments import target_field, target_label
from dropleaf.tabletop.areas import Area, characters_within, feet_between, position_of
from dropleaf.tabletop.borrowing import Stat, borrowed
from dropleaf.tabletop.bouts import Bout, BoutResult
from dropleaf.tabletop.character_commands import (
    Arrival,
    NewCharacter,
    arrive,
    make_ready,
    new_character,
    numbered,
    wipe_character,
)
from dropleaf.tabletop.character_files import file_stem
from dropleaf.tabletop.characters import Character, attributes_of, collect_sheet
from dropleaf.tabletop.core import Nothing
from dropleaf.tabletop.dates import set_date
from dropleaf.tabletop.digests import Span, report, report_total
from dropleaf.tabletop.edits import Edit
from dropleaf.tabletop.house_rules.facts import Fact
from dropleaf.tabletop.presets import Preset
from dropleaf.tabletop.scenes import Scene, TableInfo
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.sight.lights import Sense
from dropleaf.tabletop.tally import Query, tally
from dropleaf.tabletop.time_passing import span_in_words
from dropleaf.tabletop.tokens import Token, distance_between

__all__ = [
    "ANY_GM",
    "ANY_PLAYER",
    "DAY",
    "EVERYONE",
    "GM_ONLY",
    "HOUR",
    "MINUTE",
    "NOBODY",
    "WEEK",
    "Amount",
    "Area",
    "Arrival",
    "Aspect",
    "Attribute",
    "Audience",
    "Bout",
    "BoutResult",
    "Breakdown",
    "Button",
    "Call",
    "Card",
    "Character",
    "Chart",
    "Choice",
    "Context",
    "Data",
    "Date",
    "Dice",
    "Download",
    "Edit",
    "Entity",
    "Event",
    "Fact",
    "Figure",
    "FormField",
    "Grid",
    "Id",
    "Json",
    "Link",
    "Meter",
    "Model",
    "Modifier",
    "Month",
    "Name",
    "Named",
    "Need",
    "NewCharacter",
    "Note",
    "Nothing",
    "Number",
    "Option",
    "Period",
    "Plugin",
    "Point",
    "Position",
    "Preset",
    "Prompt",
    "Prose",
    "Query",
    "Question",
    "Recurrence",
    "Refusal",
    "Roll",
    "Row",
    "Rows",
    "RuleTable",
    "Scene",
    "Search",
    "Seat",
    "Section",
    "Seen",
    "Sense",
    "Span",
    "Spot",
    "Stat",
    "TableInfo",
    "Tag",
    "Text",
    "Toggle",
    "Token",
    "Tone",
    "Upload",
    "Viewer",
    "Widget",
    "arrive",
    "attributes_of",
    "borrowed",
    "characters_within",
    "collect_sheet",
    "distance_between",
    "feet_between",
    "file_stem",
    "make_ready",
    "new_character",
    "numbered",
    "position_of",
    "read_form",
    "report",
    "report_total",
    "search_button",
    "set_date",
    "span_in_words",
    "tally",
    "target_field",
    "target_label",
    "total",
    "validate_roll",
    "wipe_character",
]
