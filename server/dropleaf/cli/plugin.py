"""`dropleaf plugin`: what is installed."""

from pathlib import Path

import click

from dropleaf.tabletop import load_catalog

plugin_dir_option = click.option(
    "--plugin-dir",
    envvar="DROPLEAF_PLUGIN_DIR",
    show_envvar=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of house rules, as Python files or packages. They are trusted code.",
)


@click.group()
def plugin() -> None:
    """Work with plugins."""


@plugin.command("list")
@plugin_dir_option
def list_plugins(plugin_dir: Path | None) -> None:
    """List every plugin found, with those that failed to load and why."""
    catalog = load_catalog(plugin_dir)
    width = max(map(len, catalog.plugins))
    for found in catalog.plugins.values():
        manifest = found.manifest
        click.echo(f"{manifest.id:{width}}  {manifest.version:6} {manifest.layer:10} {manifest.description}")
    for failure in catalog.failures:
        click.echo(f"{failure.source:{width}}  FAILED: {failure.reason}")
