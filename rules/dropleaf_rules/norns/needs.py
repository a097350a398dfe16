"""The characteristics, as the rules ask for them at home and in a game that borrows them."""

from dropleaf import Aspect, Need


def _need(id: str, label: str, average: int, *like: Aspect) -> Need:
    return Need(game="norns", id=id, label=label, average=average, like=list(like))


STR = _need("strength", "STR", 10, "strength", "endurance")
CON = _need("constitution", "CON", 10, "endurance", "strength")
SIZ = _need("size", "SIZ", 13, "size", "strength")
DEX = _need("dexterity", "DEX", 10, "dexterity", "agility")
INT = _need("intelligence", "INT", 13, "intellect", "perception")
POW = _need("power", "POW", 10, "spirit", "will")
CHA = _need("cha", "CHA", 10, "presence", "looks")
APP = _need("appearance", "APP", 10, "looks", "presence")
WIL = _need("will", "WIL", 7, "will", "spirit")
LUC = _need("luck", "LUC", 3)
PTS = _need("pts", "PTS", 4)

CHARACTERISTICS = {need.id: need for need in (STR, CON, SIZ, DEX, INT, POW, CHA, APP, WIL, LUC, PTS)}
