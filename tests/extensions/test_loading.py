import pytest

from dropleaf import Nothing, Plugin
from dropleaf.extensions.catalog import Catalog
from dropleaf.tabletop import load_catalog
from dropleaf.tabletop.core import BUILT_IN
from tests.support.toy import ToyTable, refused

HEAD = "from dropleaf import *\nplugin = Plugin('{id}', title='T', description='D', {options})\n"


def source(body="", options="", id="broken"):
    return HEAD.format(id=id, options=options) + body


MISTAKES = {
    "SyntaxError": "def (",
    "SystemExit": "raise SystemExit(1)",
    "TOMLDecodeError": "import tomllib\ntomllib.loads('a = ')",
    "needs a Plugin named `plugin`": "answer = 42",
    "written for API version 99": source(options="api=99"),
    "its id must start with a lower-case letter": source(id="Bad Name"),
    "another plugin has the same id": source(id="tabletop"),
    "requires absent, which is not installed": source(options="requires=['absent']"),
    "requires itself": source(options="requires=['broken']"),
    "did you mean collect_sheet?": source("@plugin.hook\ndef collect_shet(ctx): ..."),
    "is async": source("@plugin.hook\nasync def collect_sheet(ctx): ..."),
    "ctx, character, not hero": source("@plugin.hook\ndef collect_sheet(hero): ..."),
    "takes the plain parameters": source("@plugin.hook\ndef collect_sheet(*, ctx): ..."),
    "chat.send already belongs to tabletop": source("@plugin.command('chat.send', 'S')\ndef f(ctx, a: Nothing): ..."),
    "must be annotated with a dropleaf.Model": source("@plugin.command('x', 'X')\ndef f(ctx, a): ..."),
    "did you mean combat?": source(options="requires=['combta']"),
    "no ruleset called mistic; did you mean mystic?": source(options="rulesets=['mistic']"),
    'write requires=["combat"] (broken.py, line 2)': source(options="requires='combat'"),
    "never be on, since broken conflicts with checks": source(options="requires=['combat'], conflicts=['checks']"),
    "Luck.points needs a default": source("@plugin.data(Character)\nclass Luck(Data):\n    points: int"),
    "settings must be a class that derives from dropleaf.Model": source(options="settings={'points': 3}"),
    "Position.scene needs a default": source(options="settings=Position"),
    "as in @plugin.data(Character)": source("@plugin.data\nclass Luck(Data): ..."),
    "derives from dropleaf.Data": source("@plugin.data(Character)\nclass Luck(Model): ..."),
    "put @plugin.hook above it": source("def collect_sheet(ctx): ..."),
    "has a `yield`": source("@plugin.hook\ndef react_switched(ctx): yield"),
    "not 'player'": source("plugin.command('x', 'X', who='player')"),
    "put the preview below its command": source("@plugin.preview('x')\ndef f(ctx, a): ..."),
    "f must take ctx, payload, values": source("@plugin.answer\ndef f(ctx, a: Nothing): ..."),
    "Mystic Earth; did you mean mystic?": source(options="rulesets=['Mystic Earth']"),
    "f is async": source("@plugin.command('x', 'X')\nasync def f(ctx, a: Nothing): ..."),
    "it ran for over 0.5 s": "while True: pass",
    "registered twice": source("@plugin.hook\ndef collect_sheet(ctx): ...\n" * 2),
}


@pytest.mark.parametrize("reason", MISTAKES)
def test_a_plugin_with_a_mistake_is_left_out_with_the_reason(tmp_path, monkeypatch, reason):
    monkeypatch.setattr("dropleaf.extensions.discovery.IMPORT_SECONDS", 0.5 if "ran for" in reason else 30)
    usual = load_catalog()
    (tmp_path / "broken.py").write_text(MISTAKES[reason])
    (tmp_path / "sound.py").write_text(source(id="sound"))
    catalog = load_catalog(tmp_path)
    [failure] = [failure for failure in catalog.failures if failure not in usual.failures]
    assert reason in failure.reason
    assert catalog.plugins.keys() == {*usual.plugins, "sound"}


def test_a_package_loads_with_its_own_modules_and_other_files_are_ignored(tmp_path):
    (tmp_path / "pack").mkdir()
    (tmp_path / "pack" / "__init__.py").write_text("from .rule import plugin")
    (tmp_path / "pack" / "rule.py").write_text(source(id="pack"))
    for ignored in ("_draft.py", "test_pack.py", "notes.txt"):
        (tmp_path / ignored).write_text("def (")
    catalog = load_catalog(tmp_path)
    assert "pack" in catalog.plugins
    assert catalog.failures == load_catalog().failures


def blank(id, **options):
    return Plugin(id, title=id.title(), description="For a test.", **options)


def test_a_failure_takes_down_what_requires_it():
    catalog = Catalog([*BUILT_IN, blank("top", requires=["base"]), blank("base", requires=["absent"])])
    assert [failure.source for failure in catalog.failures] == ["base", "top"]


def test_order_is_by_dependency_then_layer_then_id_however_they_were_found():
    plugins = [
        blank("z-subsystem", layer="subsystem"),
        blank("y-ruleset", layer="ruleset"),
        blank("x-option", layer="option"),
        blank("b-house"),
        blank("c-house"),
        blank("a-house", requires=["c-house"]),
    ]
    for found in (plugins, plugins[::-1]):
        assert list(Catalog(found).plugins) == [plugin.id for plugin in plugins]


def test_all_contribute_in_order_and_the_most_specific_answer_wins_even_if_it_is_zero():
    base, heard = blank("base", layer="subsystem"), []

    @base.decides
    def decide_toy_number(ctx) -> int | None: ...

    @base.collects
    def collect_toy_names(ctx) -> list[str]: ...

    def answering(plugin, number):
        plugin.hooks |= {"decide_toy_number": lambda: number, "collect_toy_names": lambda: [plugin.id]}
        return plugin

    @base.command("base.ask", "Ask")
    def ask(ctx, args: Nothing):
        heard.append((decide_toy_number(ctx), collect_toy_names(ctx)))

    toy = ToyTable(answering(blank("house"), None), answering(blank("option", layer="option"), 0), answering(base, 7))
    toy.gm.do("base.ask")
    toy.gm.do("plugin.disable", plugin="option")
    toy.gm.do("base.ask")
    assert heard == [(0, ["base", "option", "house"]), (7, ["base", "house"])]


def test_a_rule_goes_dormant_with_what_it_requires_at_that_table_only():
    base, top = blank("base", layer="subsystem"), blank("top", requires=["base"])

    @top.command("top.ping", "Ping")
    def ping(ctx, args: Nothing):
        ctx.post("Pong")

    toy, other = ToyTable(base, top), ToyTable(base, top)
    assert toy.engine.rules is other.engine.rules
    toy.gm.do("plugin.disable", plugin="base")
    with refused("unknown_command", "needs Top"):
        toy.gm.do("top.ping")
    assert toy.gm.entities["rules"]["plugins"]["top"]["needs"] == ["Base"]
    other.gm.do("top.ping")
    toy.gm.do("plugin.enable", plugin="base")
    toy.gm.do("top.ping")
    assert toy.ann.card["title"] == other.ann.card["title"] == "Pong"


def test_rules_that_conflict_cannot_both_be_on():
    with refused("refused", "cannot both be on"):
        ToyTable(blank("one", conflicts=["other"]), blank("other"))


def test_only_what_has_a_switch_can_be_switched(toy):
    with refused("refused", "no switch"):
        toy.gm.do("plugin.disable", plugin="tabletop")
    with refused("not_found"):
        toy.gm.do("plugin.enable", plugin="absent")
