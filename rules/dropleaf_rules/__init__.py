"""Rulesets: the numbers and exceptions of each rulebook."""
