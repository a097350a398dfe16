"""`dropleaf backup`, `restore` and `doctor`."""

import click

COMMANDS: list[click.Command] = []
