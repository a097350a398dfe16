"""The limits of a roll, and the refusals that players read."""

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_FACES = 1_000
MAX_SIDES = 1_000_000
MAX_TOTAL = 1_000_000_000_000
MAX_EXPLOSIONS = 100

NOTHING_TO_ROLL = "Nothing to roll. Try 1d20+5."
TOO_LONG = f"That roll is too long ({MAX_LENGTH} characters at most)."
TOO_DEEP = f"Too many nested brackets ({MAX_DEPTH} at most)."
BAD_COUNT = f"A roll takes 0 to {MAX_FACES:,} dice."
BAD_SIDES = f"A die has 1 to {MAX_SIDES:,} sides."
NEVER_STOPS = "That roll would never stop."
NEVER_EXPLODES = "That die can never explode. To multiply, use *."
MODIFIER_CLASH = "Those modifiers do not go together."
DIVISION_BY_ZERO = "Cannot divide by zero."
TOO_LARGE = "That result is too large."
NO_ODDS = "Odds are not available for that roll."


class DiceError(ValueError):
    """A refused roll. `str(error)` is the message for the player."""


def unreadable(rest: str) -> DiceError:
    return DiceError(f'Could not read the roll at "{rest.strip()}".')


def unusable_attribute(name: str) -> DiceError:
    return DiceError(f'No usable attribute called "{name}".')
