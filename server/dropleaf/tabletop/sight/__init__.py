"""Walls, lights and fog, and what each seat sees among them.

Sight is worked out at the end of any command that could change it, and stored with that command. Views then read
only the stored result, so a step redraws just what came into sight or left it.
"""

from dropleaf.tabletop.sight import fog, lights, settling, viewing, walls  # noqa: F401  Importing registers them.
