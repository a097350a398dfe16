"""A subsystem with hooks of its own, and the part that fits it to one game."""

from . import mystic, subsystem

plugins = [subsystem.plugin, mystic.plugin]
