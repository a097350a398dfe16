import re
import subprocess
import sys
from pathlib import Path

import pytest

from dropleaf import Refusal
from dropleaf.testing import PlayTable

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_to_a_file(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


def test_the_tutorial_passes_its_own_test(tmp_path):
    rule, test, *_ = blocks("plugins.md", "python")
    (tmp_path / "high_ground.py").write_text(rule)
    (tmp_path / "test_high_ground.py").write_text(test)
    tested = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True)
    assert "1 passed" in tested.stdout, tested.stdout


def test_the_rule_with_a_button_heals_once_a_day():
    exec(blocks("plugins.md", "python")[2], rule := {})
    table = PlayTable("mystic", plugins=[rule["plugin"]])
    hero = table.sample()
    table.gm.do("combat.set_health", character=hero, value=5)
    table.script(4)
    table.gm.do("breather.take", character=hero)
    assert table.gm.widget(hero, "HTK")["value"] == 9
    with pytest.raises(Refusal, match="Not again"):
        table.gm.do("breather.take", character=hero)


@pytest.mark.dropleaf("mystic")
def test_the_pack_in_the_guide_imports(gm):
    assert gm.do("house_rule.import", file=blocks("house-rules.md", "toml")[0])["added"] == ["Finishing blow"]
