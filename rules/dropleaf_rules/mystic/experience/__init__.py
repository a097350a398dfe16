"""Earning experience, and spending it."""

from dropleaf_rules.mystic.experience import advances, earning  # noqa: F401  Importing `advances` registers it.

plugins = [earning.plugin]
