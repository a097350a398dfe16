import pytest

from dropleaf import Figure, Need, Plugin, Refusal, Section, Stat, borrowed
from dropleaf.testing import PlayTable
from tests.support.village import PLUGINS, Villager

BRAWN = Need(game="circus", id="brawn", label="Brawn", average=20, like=["size", "strength"])
CHARM = Need(game="circus", id="charm", label="Charm", average=7, like=["presence"])
lifting = Plugin("lifting", title="Lifting", description="Lifts.", lent_by="circus", needs=[BRAWN, CHARM])
stats = Plugin("stats", title="Stats", description="The village's.")


@lifting.hook
def collect_sheet(ctx, character):
    text = f"{borrowed(ctx, character, BRAWN)} {borrowed(ctx, character, CHARM)}"
    yield Section(id="lifting", title="Lifting", widgets=[Figure(label="Act", text=text)])


@stats.hook
def collect_stats():
    yield Stat("might", "Might", 4, ["strength"], lambda ctx, character: ctx.data(character, Villager).might)


@pytest.fixture
def table():
    return PlayTable("village", plugins=[*PLUGINS, stats, lifting])


def test_the_nearest_stat_is_proposed_and_scaled_by_the_averages(gm, hero):
    assert gm.card["lines"][-1]["text"].startswith("Brawn is Might × 500%; Charm is 7 for everyone.")
    assert gm.widget(hero, "Act")["text"] == "25 7"
    assert gm.entities["rules"]["plugins"]["lifting"]["group"] == "Borrowed from circus"


def test_the_gm_edits_the_mapping(gm, hero):
    gm.do("plugin.configure", plugin="lifting", stand_ins={"charm": {"stat": "might", "percent": 50}})
    assert gm.widget(hero, "Act")["text"] == "25 3"
    with pytest.raises(Refusal, match='no stat called "wit"'):
        gm.do("plugin.configure", plugin="lifting", stand_ins={"charm": {"stat": "wit"}})
