"""`dropleaf plugin`: what is installed, and a start for a new one."""

import re
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from string import Template

import click

from dropleaf.extensions.catalog import Catalog
from dropleaf.tabletop import load_catalog
from dropleaf.tabletop.adjustments import collect_targets
from dropleaf.testing import PlayTable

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
@click.option("--ids", "game", metavar="GAME", help="List instead the ids that a rule for this game can name.")
def list_plugins(plugin_dir: Path | None, game: str | None) -> None:
    """List every plugin found, with those that failed to load and why."""
    catalog = load_catalog(plugin_dir)
    if game is not None:
        if game not in (games := sorted(book.id for book in catalog.rulesets)):
            raise click.ClickException(f"The game must be one of: {', '.join(games)}.")
        for heading, ids in ids_of(catalog, game):
            click.echo(f"{heading}\n{click.wrap_text(' '.join(ids), 100, '  ', '  ')}")
        return
    width = max(map(len, catalog.plugins))
    for found in catalog.plugins.values():
        manifest = found.manifest
        click.echo(f"{manifest.id:{width}}  {manifest.version:6} {manifest.layer:10} {manifest.description}")
    for failure in catalog.failures:
        click.echo(f"{failure.source:{width}}  FAILED: {failure.reason}")


def ids_of(catalog: Catalog, game: str) -> Iterator[tuple[str, Iterable[str]]]:
    """Sums come from hooks, which need a table. Tables of rules include those of rules that are off."""
    fitting = [catalog.plugins[manifest.id] for manifest in catalog.fitting(game) if manifest.lent_by in (None, game)]
    table = PlayTable(game, plugins=[each for each in fitting if each.manifest.layer == "ruleset"])
    yield "Ready-made characters", table.engine.rules.samples
    yield "Query targets and tags, with every skill and stat", [each.value for each in collect_targets(table.look())]
    for key, rules in (pair for each in fitting for pair in each.tables.items()):
        yield f"Fields of the table {key}", rules.row.model_fields
        yield f"Rows of the table {key}", rules.rows


@plugin.command("new")
@click.argument("name", type=click.Path(path_type=Path))
def new_plugin(name: Path) -> None:
    """Create the folder NAME: an installable house rule, with a test and a README."""
    words = re.findall(r"[a-z0-9]+", name.name.lower())
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9 _.-]{0,59}", name.name):
        raise click.ClickException("Start the name with a letter, and use up to 60 letters, digits and dashes.")
    catalog, plugin_id = load_catalog(), "_".join(words)
    if plugin_id in catalog.plugins:
        raise click.ClickException(f"A plugin called {plugin_id} is installed already. Choose another name.")
    if name.exists() and not (name.is_dir() and not any(name.iterdir())):
        raise click.ClickException(f"{name} is there already. Choose another name, or move it away.")
    package = f"dropleaf_house_{plugin_id}"
    values = {"id": plugin_id, "slug": "-".join(words), "title": " ".join(words).capitalize(), "package": package}
    places = {
        "pyproject.toml": "pyproject.toml",
        "README.md": "README.md",
        "rule.py": f"src/{package}/__init__.py",
        "test.py": f"tests/test_{plugin_id}.py",
    }
    try:
        for template, place in places.items():
            text = Template(files(__package__).joinpath("template", f"{template}.tmpl").read_text(encoding="utf-8"))
            (name / place).parent.mkdir(parents=True, exist_ok=True)
            (name / place).write_text(text.substitute(values, ruleset=catalog.rulesets[0].id), encoding="utf-8")
        (name / "src" / package / "py.typed").touch()
    except OSError as error:
        raise click.ClickException(f"Cannot write in {name}: {error.strerror}.") from None
    click.echo(f"Made {name}. The rule is in {name / places['rule.py']}. Run pytest in that folder to test it.")
