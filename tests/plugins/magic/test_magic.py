"""The subsystem alone, with a toy book: two arts, two pools, a d20, and no combat."""

import pytest

from dropleaf import Breakdown, Choice, Modifier, Number, Plugin, Refusal, Section
from dropleaf.testing import PlayTable
from dropleaf_plugins.checks import Method, Rating, figure
from dropleaf_plugins.magic import Art, Keeping, Pool, Quote, Spell, Working

book = Plugin("runes", title="Runes", description="A toy.", layer="ruleset", rulesets=["runes"], requires=["magic"])
POOLS = ["mana", "amulet"]


def line(label, amount):
    return Modifier(label=label, amount=amount, fixed=True)


@book.sample("seer", "Seer", "Has 10 mana and an amulet of 4.")
def seer(ctx, character):
    pass


@book.hook
def decide_rating(ability):
    return Rating(ability.capitalize(), [line("Base", 10)])


@book.hook
def decide_method():
    return Method(20, lambda target, face: "success" if face <= target else "failure")


@book.hook
def collect_sheet(ctx, character):
    yield Section(id="will", title="Will", widgets=[figure(ctx, character, "will")])


@book.hook
def collect_pools():
    yield Pool("mana", "Mana", Breakdown(modifiers=[line("Base", 10)]), lambda hours: hours // 4)
    yield Pool("amulet", "Amulet", Breakdown(modifiers=[line("Base", 4)]), lambda hours: 0)


@book.hook
def collect_arts():
    circle = Choice(name="circle", label="Circle", source="targets", multiple=True)
    fields = [Number(name="cost", label="Cost", value=3), Number(name="rounds", label="Rounds", value=1), circle]
    yield Art("curse", "Curse", fields, pools=POOLS, at_hand=True)
    yield Art("carve", "Carve a rune", fields, pools=POOLS, aimed=False)


@book.hook
def decide_quote(casting):
    curse = Working(does="modifier", subject="will", amount=-2)
    spell = Spell(name="Curse", workings=[curse], hostile=True, targets=3, seconds=60, upkeep=2, pools=POOLS)
    spell.resisted_with = "will"
    quote = Quote(spell=spell, ability="runes", invited=casting.several("circle"))
    quote.cost.add("Base", casting.number("cost"))
    quote.rounds.add("Base", casting.number("rounds"))
    quote.keeping = Keeping(id="rune", label="Rune", holds_back=True) if casting.art == "carve" else None
    return quote


class Hall:
    def __init__(self):
        self.table = PlayTable("runes", plugins=[book])
        self.gm, self.ann, self.bo = self.table.gm, self.table.join("Ann"), self.table.join("Bo")
        self.seer, self.other = self.table.sample(owner=self.ann), self.table.sample(owner=self.bo, name="Other")

    def cast(self, *targets, art="curse", **options):
        self.table.script(1)
        self.ann.do("magic.cast", character=self.seer, art=art, targets=list(targets), options=options)

    def curse(self):
        self.cast(self.other)
        self.bo.answer(answer="accept")

    def pools(self, who=None):
        return [self.gm.widget(who or self.seer, label)["value"] for label in ("Mana", "Amulet")]

    def will(self):
        return self.gm.widget(self.other, "Will")["breakdown"]["total"]

    def stored(self, kind):
        return [each for each in self.table.engine.state.entities.values() if each["kind"] == kind]


@pytest.fixture
def hall():
    return Hall()


def test_the_chosen_pool_pays_first_and_the_other_makes_up_the_rest(hall):
    hall.cast(hall.other, cost=6, pay_from="amulet")
    assert hall.pools() == [8, 0]
    with pytest.raises(Refusal, match="costs 9 mana and amulet, and Seer has 8"):
        hall.cast(hall.other, cost=9)


def test_only_the_gm_can_override_and_the_card_says_so(hall):
    spell = {"character": hall.seer, "art": "curse", "targets": [hall.other], "options": {"cost": 20}, "override": True}
    with pytest.raises(Refusal, match="costs 20"):
        hall.ann.do("magic.cast", **spell)
    with pytest.raises(Refusal, match="not yours"):
        hall.bo.do("magic.cast", **spell)
    hall.gm.do("magic.cast", **spell)
    assert (hall.pools(), hall.ann.has_received("The GM overrode: That costs 20")) == ([0, 0], True)


def test_a_short_casting_passes_its_time_and_a_long_one_waits_for_the_clock(hall):
    start = hall.gm.entities["clock"]["now"]
    hall.cast(hall.other, rounds=3)
    assert (hall.gm.entities["clock"]["now"], hall.pools()) == (start + 18, [7, 4])
    hall.cast(hall.other, rounds=100)
    with pytest.raises(Refusal, match="already casting"):
        hall.ann.do("magic.cast", character=hall.seer, art="curse", targets=[hall.other])
    hall.gm.do("clock.advance", seconds=599)
    assert hall.pools() == [7, 4]
    hall.gm.do("clock.advance", seconds=1)
    assert hall.pools() == [4, 4]


def test_the_same_effect_does_not_count_twice_and_can_be_ended_by_hand(hall):
    hall.curse()
    hall.curse()
    assert hall.will() == 8
    end = hall.ann.entities[hall.seer]["sheet"]["running_spells"]["widgets"][0]["rows"][0]["widgets"][0]
    with pytest.raises(Refusal, match="no such spell"):
        hall.bo.do(end["command"], **end["args"] | {"character": hall.other})
    hall.ann.do(end["command"], **end["args"])
    assert hall.will() == 10


def test_a_standing_answer_renews_until_nothing_is_left_to_pay_with(hall):
    hall.curse()
    hall.gm.do("clock.advance", seconds=200)
    assert hall.will() == 10
    hall.ann.do("prompt.answer", prompt=hall.ann.prompts[0]["id"], values={"answer": "renew"}, remember=True)
    assert (hall.will(), hall.pools()) == (8, [1, 4])
    hall.gm.do("clock.advance", seconds=600)
    assert (hall.will(), hall.pools(), hall.stored("enchantment")) == (10, [0, 1], [])


def test_nights_stay_on_the_clock_only_while_there_is_something_to_regain(hall):
    hall.cast(art="carve", cost=3)
    assert not hall.stored("event")
    hall.cast(hall.other, cost=9)
    hall.gm.do("clock.advance", amount=1, unit="year", unattended=True)
    assert (hall.pools(), hall.stored("event")) == ([7, 2], [])
    assert hall.ann.has_received("Mana regained")
    hall.ann.do("magic.release", stored=hall.stored("stored_spell")[0]["id"], targets=[hall.other])
    hall.gm.do("clock.advance", amount=2, unit="day", unattended=True)
    assert hall.pools() == [10, 2]


def test_a_deleted_helper_or_target_holds_nobody_up(hall):
    ghost, shade = hall.table.sample(name="Ghost"), hall.table.sample(name="Shade")
    hall.cast(shade, hall.other, circle=[ghost, hall.other])
    hall.gm.do("character.delete", character=ghost)
    hall.bo.answer(answer="yes", offer=2)
    assert (hall.pools(), hall.pools(hall.other)) == ([9, 4], [8, 4])
    hall.gm.do("character.delete", character=shade)
    hall.bo.answer(answer="accept")
    assert (hall.will(), hall.stored("prompt")) == (8, [])


def test_a_dead_helper_holds_nobody_up(hall):
    hall.gm.do("plugin.enable", plugin="combat")
    ghost = hall.table.sample(name="Ghost")
    hall.cast(hall.other, circle=[ghost])
    hall.gm.do("condition.add", character=ghost, condition="dead")
    assert [prompt["title"] for prompt in hall.gm.prompts] == ["Other: resist the spell?"]


def test_a_dismissed_prompt_leaves_nothing_behind(hall):
    hall.cast(hall.other, circle=[hall.other])
    hall.gm.do("prompt.dismiss", prompt=hall.gm.prompts[0]["id"])
    assert (hall.stored("casting"), hall.pools()) == ([], [10, 4])


def test_a_hidden_casters_work_shows_only_when_it_lands(hall):
    lurker = hall.table.sample(name="Lurker", hidden=True)
    hall.table.script(1)
    hall.gm.do("magic.cast", character=lurker, art="curse", targets=[hall.other], options={"rounds": 100})
    assert not hall.bo.has_received("casts Curse")
    hall.gm.do("magic.wait", character=lurker)
    hall.bo.answer(answer="accept")
    assert (hall.bo.card["title"], hall.will()) == ("Someone casts Curse", 8)
    assert not hall.bo.has_received("Lurker")
    assert not hall.bo.has_received(lurker)


def test_undo_takes_back_a_casting_with_its_answers(hall):
    before = dict(hall.table.engine.state.entities)
    hall.curse()
    hall.gm.do("table.undo")
    assert hall.table.engine.state.entities == before
