"""`dropleaf simulate`."""

import click

COMMANDS: list[click.Command] = []
