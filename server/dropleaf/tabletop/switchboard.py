"""Which rules are on at this table. The GM's switchboard is made from the plugins' manifests."""

from typing import Annotated

from pydantic import JsonValue, ValidationError

from dropleaf.engine.context import Context
from dropleaf.engine.entity import Entity
from dropleaf.engine.errors import Refusal, invalid, not_found, unreadable
from dropleaf.engine.model import Id, Model
from dropleaf.engine.model_forms import fields_of, read_model
from dropleaf.engine.registry import RULES, Layer, Manifest
from dropleaf.engine.secrecy import EVERYONE, GM_ONLY, Audience, Secret, Seen
from dropleaf.engine.widgets import Button
from dropleaf.extensions.catalog import switchable
from dropleaf.tabletop.borrowing import StandIn, checked_stand_ins, stand_in_fields, stand_in_text
from dropleaf.tabletop.core import catalog_of, core
from dropleaf.tabletop.presets import presets_of


class Switch(Secret):
    id: str
    title: str
    description: str
    layer: Layer
    group: str  # The subsystem that it builds on.
    order: int
    on: bool
    needs: list[str]  # The titles of what it requires and is off. While there are any, it is dormant.
    clashes: list[str]  # The titles of the rules that are on, and cannot be on with it.
    settings: Button | None


class Problem(Secret):
    seen_by: Audience | None = GM_ONLY
    plugin: str
    reason: str


class SampleView(Secret):
    seen_by: Audience | None = GM_ONLY
    id: str
    name: str
    description: str
    foe: bool


class SwitchboardView(Model):
    title: str
    plugins: dict[str, Switch]
    parts: dict[str, str]  # What each plugin that is on, and has no switch, does. By title.
    problems: list[Problem]
    samples: list[SampleView]
    presets: list[Button] = []


@core.entity
class Switches(Entity):
    """The ruleset, and where the GM departs from its defaults."""

    kind = "rules"

    ruleset: Annotated[str, Seen.EVERYONE]
    switches: dict[str, bool] = {}
    settings: dict[str, dict[str, JsonValue]] = {}
    stand_ins: dict[str, StandIn] = {}
    order: list[str] = []  # Of house rules.

    def audience(self, ctx: Context) -> Audience:
        return EVERYONE

    def derive(self, ctx: Context) -> SwitchboardView:
        catalog = catalog_of(ctx)
        on = catalog.switched_on(self.ruleset, self.switches)
        listed = [manifest for manifest in catalog.fitting(self.ruleset) if switchable(manifest)]
        wanted = [self.ruleset, *(key for key, is_on in self.switches.items() if is_on)]
        problems = [Problem(plugin=failure.source, reason=failure.reason) for failure in catalog.failures]
        problems += [
            Problem(plugin=key, reason="it is switched on here but missing from the server; its data is kept")
            for key in wanted
            if key not in catalog.plugins
        ]
        book = catalog.plugins.get(self.ruleset)
        return SwitchboardView(
            title=book.manifest.title if book else self.ruleset,
            plugins={manifest.id: _switch(ctx, manifest, on, order) for order, manifest in enumerate(listed)},
            parts={each.title: each.description for each in ctx.run.rules.manifests.values() if not switchable(each)},
            problems=problems,
            samples=[
                SampleView(id=sample.id, name=sample.name, description=sample.description, foe=sample.foe)
                for sample in ctx.run.rules.samples.values()
            ],
            presets=[
                Button(
                    label=preset.label,
                    submit="Switch",
                    command="plugin.preset",
                    args={"preset": key},
                    preview=True,
                    seen_by=GM_ONLY,
                )
                for key, preset in presets_of(ctx).items()
            ],
        )


def _switch(ctx: Context, manifest: Manifest, on: set[str], order: int) -> Switch:
    plugins = catalog_of(ctx).plugins
    needed = catalog_of(ctx).required[manifest.id]
    required = [plugin.manifest for key, plugin in plugins.items() if key in needed]
    subsystems = [each.title for each in (*required, manifest) if each.layer == "subsystem"]
    fields = stand_in_fields(ctx, manifest.needs) if (lender := _lender(ctx, manifest)) else []
    if (model := plugins[manifest.id].settings) and manifest.id not in ctx.run.skipped:
        fields += fields_of(ctx.run.watchdog.call(manifest.id, "its settings", ctx.settings, model), "settings.")
    settings = Button(
        label="Settings",
        title=f"{manifest.title}: settings",
        submit="Save",
        command="plugin.configure",
        args={"plugin": manifest.id},
        fields=fields,
        preview=True,
        seen_by=GM_ONLY,
    )
    return Switch(
        id=manifest.id,
        title=manifest.title,
        description=manifest.description,
        layer=manifest.layer,
        group=f"Borrowed from {lender}" if lender else subsystems[-1] if subsystems else "General",
        order=order,
        on=manifest.id in on,
        needs=[each.title for each in required if each.id not in on],
        clashes=[m.title for m in ctx.run.rules.manifests.values() if m.conflicts_with(manifest)],
        settings=settings if fields else None,
        seen_by=None if ctx.is_on(manifest.id) else GM_ONLY,
    )


def _lender(ctx: Context, manifest: Manifest) -> str | None:
    """The title of the game that it is borrowed from, unless that is this table's own."""
    if manifest.lent_by in (None, ctx.peek(RULES, "ruleset")):
        return None
    game = catalog_of(ctx).plugins.get(manifest.lent_by or "")
    return game.manifest.title if game else manifest.lent_by


class OnePlugin(Model):
    plugin: Id


@core.reacts
def react_switched(ctx: Context, plugin: str) -> None:
    """A plugin has been switched on or off. The plugins that hear it are those now active."""


@core.command("plugin.enable", "Switch a rule on")
def enable(ctx: Context, args: OnePlugin) -> None:
    _set_switch(ctx, args.plugin, on=True)


@core.command("plugin.disable", "Switch a rule off")
def disable(ctx: Context, args: OnePlugin) -> None:
    _set_switch(ctx, args.plugin, on=False)


class OnePreset(Model):
    preset: Id


@core.command("plugin.preset", "Use a preset of rules")
def use_preset(ctx: Context, args: OnePreset) -> None:
    if (preset := presets_of(ctx).get(args.preset)) is None:
        raise not_found("preset")
    card = ctx.post(f"Rules: {preset.label.lower()}")
    for on in (False, True):
        wanted = [key for key, value in preset.switches.items() if value == on]
        if changed := [manifest.title for key in wanted if (manifest := _switch_to(ctx, key, on=on))]:
            card.say(f"Switched {'on' if on else 'off'}: {', '.join(changed)}.", tone="muted")


class Settings(OnePlugin):
    settings: dict[str, JsonValue] = {}
    stand_ins: dict[str, StandIn] = {}


@core.command("plugin.configure", "Change a rule's settings")
def configure(ctx: Context, args: Settings) -> None:
    manifest = _fitting(ctx, args.plugin)
    stored, model = ctx.get(Switches, RULES), catalog_of(ctx).plugins[manifest.id].settings
    if model is None and (args.settings or not manifest.needs):
        raise invalid(f"{manifest.title} has no settings.")
    stored.stand_ins |= checked_stand_ins(ctx, manifest.needs, args.stand_ins)
    if model:
        try:
            stored.settings[manifest.id] = read_model(ctx.settings(model), args.settings).to_json()
        except ValidationError as error:
            raise unreadable(error) from None
    ctx.describe(f"Change the settings of {manifest.title}")


def _fitting(ctx: Context, plugin_id: str) -> Manifest:
    for manifest in catalog_of(ctx).fitting(ctx.peek(RULES, "ruleset")):
        if manifest.id == plugin_id:
            return manifest
    raise not_found("rule for this game")


def _set_switch(ctx: Context, plugin_id: str, *, on: bool) -> None:
    if manifest := _switch_to(ctx, plugin_id, on=on):
        card = ctx.post(f"{manifest.title} switched {'on' if on else 'off'}")
        card.say(manifest.description, tone="muted")
        if on and manifest.needs and _lender(ctx, manifest):
            card.say(f"{'; '.join(stand_in_text(ctx, need) for need in manifest.needs)}. Its settings can change that.")


def _switch_to(ctx: Context, plugin_id: str, *, on: bool) -> Manifest | None:
    """None if nothing that the table plays by has changed."""
    catalog, stored = catalog_of(ctx), ctx.get(Switches, RULES)
    if not on and plugin_id not in catalog.plugins and stored.switches.pop(plugin_id, False):
        return None
    manifest = _fitting(ctx, plugin_id)
    if not switchable(manifest):
        raise Refusal(f"{manifest.title} is part of the game and has no switch.")
    before = catalog.switched_on(stored.ruleset, stored.switches)
    if (plugin_id in before) == on:
        return None
    stored.switches[plugin_id] = on
    # What it requires comes on with it, unless the GM has switched that off.
    for needed in catalog.required[plugin_id] - before if on else ():
        stored.switches.setdefault(needed, True)
    now_on = [catalog.plugins[key].manifest for key in sorted(catalog.switched_on(stored.ruleset, stored.switches))]
    for one, other in ((one, other) for one in now_on for other in now_on if on and other.id in one.conflicts):
        raise Refusal(f"{one.title} and {other.title} cannot both be on. Switch one off first.")
    ctx.run.rules = catalog.rules_for(stored.to_json())
    react_switched(ctx, plugin_id)
    return manifest
