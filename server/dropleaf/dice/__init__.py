"""Dice notation: rolls, exact odds and chat commands. Pure and synchronous."""

from dropleaf.dice.errors import DiceError
from dropleaf.dice.results import Die, Roll, RollPart
from dropleaf.dice.sources import DiceSource, ScriptedDice, SeededDice, SystemDice

__all__ = ["DiceError", "DiceSource", "Die", "Roll", "RollPart", "ScriptedDice", "SeededDice", "SystemDice"]
