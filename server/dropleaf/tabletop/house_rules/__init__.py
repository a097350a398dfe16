"""House rules without code: the GM's own modifiers and table edits. What is typed is data, and is never run."""

from dropleaf.tabletop.house_rules import editor, packs, spreadsheets  # noqa: F401  Importing registers them.
