"""The `dropleaf` command."""

import click

from dropleaf.cli import backups
from dropleaf.cli.calc import calc
from dropleaf.cli.plugin import plugin
from dropleaf.cli.serve import serve
from dropleaf.cli.simulate import simulate


@click.group(
    commands=[serve, calc, plugin, simulate, *backups.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="dropleaf")
def main() -> None:
    """Dropleaf, a self-hosted virtual tabletop."""
