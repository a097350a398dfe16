"""How one process's commit reaches another: the log entry's patches, and "news" of what the entry leaves out."""

import orjson

from dropleaf.engine.history import Entry
from dropleaf.engine.outcome import Outcome
from dropleaf.engine.patches import difference, patched
from dropleaf.engine.state import Change, State
from dropleaf.store import Step


def news_of(outcome: Outcome) -> bytes:
    if not outcome.messages and len(outcome.changes) == len(outcome.entry.changes):
        return b""
    unlogged = ((key, change) for key, change in outcome.changes.items() if key not in outcome.entry.changes)
    patches = {key: difference(change.before, change.after) for key, change in unlogged}
    return orjson.dumps([patches, [(message.before, message.after) for message in outcome.messages]])


def replayed(state: State, step: Step) -> Outcome | None:
    """None if the step does not follow from this state, so that the table must be loaded afresh."""
    if step.news is None or step.seq != state.seq + 1:
        return None
    entry = Entry(**orjson.loads(step.entry))
    patches, messages = orjson.loads(step.news) if step.news else ({}, [])
    patches |= {key: forth for key, (_, forth) in entry.changes.items()}
    changes = {key: Change(old := state.entities.get(key), patched(old, patch)) for key, patch in patches.items()}
    return Outcome(changes, [Change(*pair) for pair in messages], entry, {})
