"""A whole game: three stats, a d6, a builder and fights."""

from . import book, building, checks, fights

plugins = [book.plugin, building.plugin, checks.plugin, fights.plugin]
