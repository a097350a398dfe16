"""The plugin API: all that subsystems, rulesets and house rules import from the server."""

from dropleaf.dice import Roll
from dropleaf.dice import validate as validate_roll
from dropleaf.engine.clock import DAY, HOUR, MINUTE, Event
from dropleaf.engine.context import Context
from dropleaf.engine.entity import Data, Entity, Link, Named
from dropleaf.engine.errors import Refusal
from dropleaf.engine.forms import read_form
from dropleaf.engine.messages import Card
from dropleaf.engine.model import Amount, Id, Json, Model, Name, Prose
from dropleaf.engine.modifiers import Attribute, Breakdown, Modifier, total
from dropleaf.engine.prompts import Prompt, Question
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience, Seen, Viewer
from dropleaf.engine.widgets import (
    Button,
    Call,
    Choice,
    Figure,
    FormField,
    Meter,
    Note,
    Number,
    Option,
    Row,
    Rows,
    Section,
    Tag,
    Text,
    Toggle,
    Tone,
    Widget,
)
from dropleaf.extensions.plugin import Plugin
from dropleaf.extensions.tables import RuleTable
from dropleaf.tabletop.character_commands import Arrival
from dropleaf.tabletop.characters import Character, attributes_of
from dropleaf.tabletop.core import Nothing
from dropleaf.tabletop.edits import Edit
from dropleaf.tabletop.scenes import Scene, TableInfo
from dropleaf.tabletop.seats import Seat
from dropleaf.tabletop.tally import Query, tally
from dropleaf.tabletop.time_passing import span_in_words
from dropleaf.tabletop.tokens import Token, distance_between

__all__ = [
    "DAY",
    "EVERYONE",
    "GM_ONLY",
    "HOUR",
    "MINUTE",
    "Amount",
    "Arrival",
    "Attribute",
    "Audience",
    "Breakdown",
    "Button",
    "Call",
    "Card",
    "Character",
    "Choice",
    "Context",
    "Data",
    "Edit",
    "Entity",
    "Event",
    "Figure",
    "FormField",
    "Id",
    "Json",
    "Link",
    "Meter",
    "Model",
    "Modifier",
    "Name",
    "Named",
    "Note",
    "Nothing",
    "Number",
    "Option",
    "Plugin",
    "Prompt",
    "Prose",
    "Query",
    "Question",
    "Refusal",
    "Roll",
    "Row",
    "Rows",
    "RuleTable",
    "Scene",
    "Seat",
    "Section",
    "Seen",
    "TableInfo",
    "Tag",
    "Text",
    "Toggle",
    "Token",
    "Tone",
    "Viewer",
    "Widget",
    "attributes_of",
    "distance_between",
    "read_form",
    "span_in_words",
    "tally",
    "total",
    "validate_roll",
]
