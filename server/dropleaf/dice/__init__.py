"""Dice notation: rolls, exact odds and chat commands. Pure and synchronous."""

from dropleaf.dice.chance import odds
from dropleaf.dice.chat import ChatLine, read_chat
from dropleaf.dice.errors import DiceError
from dropleaf.dice.results import Die, Roll, RollPart
from dropleaf.dice.roller import roll, roll_inline, validate
from dropleaf.dice.sources import DiceSource, ScriptedDice, SeededDice, SystemDice

__all__ = [
    "ChatLine",
    "DiceError",
    "DiceSource",
    "Die",
    "Roll",
    "RollPart",
    "ScriptedDice",
    "SeededDice",
    "SystemDice",
    "odds",
    "read_chat",
    "roll",
    "roll_inline",
    "validate",
]
