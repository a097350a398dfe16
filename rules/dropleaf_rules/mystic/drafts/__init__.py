"""A build as Mystic Earth reads it. Every part that adds to the builder starts from a `Draft`."""

from dropleaf_rules.mystic.drafts.draft import Draft

__all__ = ["Draft"]
