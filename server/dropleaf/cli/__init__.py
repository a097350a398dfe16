"""The `dropleaf` command."""

import click

from dropleaf.cli.backups import backup, doctor, restore
from dropleaf.cli.calc import calc
from dropleaf.cli.plugin import plugin
from dropleaf.cli.serve import serve
from dropleaf.cli.simulate import simulate


@click.group(
    commands=[serve, calc, plugin, simulate, backup, restore, doctor],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="dropleaf")
def main() -> None:
    """Dropleaf, a self-hosted virtual tabletop."""
