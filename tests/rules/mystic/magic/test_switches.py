"""Each optional rule, on and then off."""

import pytest

from dropleaf import Refusal

HOUR = 3600


def test_rushing(coven):
    quote = coven.quote("sleep", [coven.foe], rush=4)
    assert (quote["Time"], quote["Spellcasting"]) == ("2 rounds", 35)
    with pytest.raises(Refusal, match="by 5 at most"):
        coven.cast("sleep", [coven.foe], rush=6)
    coven.fight()
    coven.cast("sleep", [coven.foe], rush=5, dice=[25])
    assert coven.energy() == 29
    coven.switch("mystic.rushing", False)
    with pytest.raises(Refusal, match='no option called "rush"'):
        coven.quote("sleep", [coven.foe], rush=4)


def test_blind_casting(coven):
    coven.place(mage=0, foe=7, fencer=1)
    coven.gm.do("character.edit", character=coven.foe, field="hidden", value=True)
    for reach, lands in (("short", False), ("medium", True)):
        coven.cast("hex", sought="Whoever is behind the door", range=reach)
        coven.answer(coven.gm, 1, target=coven.foe)
        assert bool(coven.gm.prompts) == lands
    coven.gm.answer(answer="accept")
    assert coven.tags(coven.foe) == {"Hex: 1 round"}
    assert "Duellist" not in coven.log(coven.ada)
    coven.gm.do("condition.add", character=coven.mage, condition="blinded")
    assert coven.quote("hex", [coven.fencer], range="short")["Spellcasting"] == 55
    coven.switch("mystic.blind_casting", False)
    with pytest.raises(Refusal, match="needs sight"):
        coven.cast("hex", [coven.fencer], range="short")


def test_rituals(coven):
    partner = coven.table.sample("mage", owner=coven.ben, name="Partner")
    circle = {"art": "ritual", "partners": [partner, coven.fencer], "linked": True, "range": "sight", "spectators": 2}
    with pytest.raises(Refusal, match="Combat magic"):
        coven.cast("fire_bolt", [partner], **circle)
    coven.cast("fire_bolt", [coven.foe], **circle)
    coven.ben.answer(answer="yes", offer=3)
    assert (coven.tags(partner), coven.tags(coven.fencer)) == ({"Casting"}, set())
    coven.wait(HOUR - 1)
    coven.table.script(95)
    coven.gm.do("magic.wait", character=coven.mage)
    assert (coven.energy(), coven.energy(partner), coven.experience(partner)) == (33, 32, 3)
    coven.answer(coven.gm, 1, 1, answer="accept")
    assert coven.htk() == 30 - (2 + 3 * 7 - 2)
    coven.switch("mystic.rituals", False)
    assert "ritual" not in coven.arts()


def test_a_partner_lifts_the_limit_of_aptitude_only_while_there(coven):
    partner = coven.table.sample("mage", owner=coven.ben, name="Partner")
    coven.teach("full_heal")
    with pytest.raises(Refusal, match="above"):
        coven.cast("full_heal", art="ritual")
    assert coven.quote("full_heal", art="ritual", partners=[partner])["Spellcasting"] == 75 + 20 + 2
    coven.cast("full_heal", art="ritual", partners=[partner])
    coven.ben.answer()
    coven.harm(partner, 1)
    coven.wait(HOUR)
    assert ("too great to cast without a partner" in coven.log(), coven.energy()) == (True, 35)


def test_tools(coven):
    for ware in ("chalice", "candles"):
        coven.ada.do("mystic.consecrate", item=coven.gm.make("item.add", character=coven.mage, ware=ware))
    coven.wait(HOUR)
    with pytest.raises(Refusal):
        coven.quote("sleep", [coven.foe], tools=["chalice", "candles"])
    coven.wait(HOUR)
    quote = coven.quote("sleep", [coven.foe], tools=["chalice", "candles"])
    assert (quote["Cost"], quote["Time"], quote["Spellcasting"]) == (2, "8 rounds", 80)
    coven.skill("spellcasting", 10)
    coven.cast("sleep", [coven.foe], tools=["chalice"], range="short", dice=[1])
    assert coven.gm.prompts[0]["fields"][0]["options"][0]["breakdown"]["total"] == 4
    coven.switch("mystic.spell_tools", False)
    with pytest.raises(Refusal, match='no option called "tools"'):
        coven.quote("sleep", [coven.foe], tools=["chalice"])


def test_hanging(coven):
    coven.stat("intuition", 9)
    coven.cast("sleep", art="hang", range="short", duration="minute")
    coven.table.script(1)
    coven.wait(900)
    coven.ada.do("magic.sleep", character=coven.mage)
    assert coven.energy() == 25
    with pytest.raises(Refusal, match="no slot free"):
        coven.cast("light", art="hang")
    coven.fight()
    stored = coven.rows("stored_spells")["Sleep"]["id"]
    with pytest.raises(Refusal, match="1 target at most"):
        coven.ada.do("magic.release", stored=stored, targets=[coven.foe, coven.fencer])
    coven.ada.do("magic.release", stored=stored, targets=[coven.foe])
    coven.answer(coven.gm, 90, answer="resist")
    assert (coven.tags(coven.foe), coven.energy()) == ({"Asleep"}, 25)
    coven.gm.do("combat.end")
    coven.gm.do("magic.sleep", character=coven.mage)
    assert coven.energy() == 35
    coven.switch("mystic.spell_hanging", False)
    assert "hang" not in coven.arts()


def test_tokens(coven):
    coven.switch("wealth", True)
    assert "token" not in coven.arts()
    coven.ada.do("mystic.set_token_theme", character=coven.mage, value="Beads")
    with pytest.raises(Refusal, match="token mage cannot hang"):
        coven.cast("light", art="hang")
    coven.table.script(1)
    coven.gm.do("magic.cast", **coven.terms("fire_bolt", art="token", range="short"), override=True)
    coven.wait(HOUR)
    ledger = [each for each in coven.table.engine.state.entities.values() if "Materials for a token" in str(each)]
    assert ledger[0]["amounts"][-1] == -500
    coven.ada.do("magic.sleep", character=coven.mage)
    assert coven.energy() == 35
    stored = coven.rows("stored_spells")["Fire Bolt"]["id"]
    coven.ada.do("magic.hand_over", stored=stored, to=coven.fencer)
    coven.ben.do("magic.release", stored=stored, targets=[coven.foe])
    coven.answer(coven.gm, 1, 1, answer="accept")
    assert (coven.htk(), coven.rows("stored_spells", coven.fencer)) == (21, {})
    coven.switch("mystic.token_magic", False)
    assert "token" not in coven.arts()
    coven.cast("light", art="hang")


def test_research(coven):
    def research(hours, ruling, **plan):
        coven.ada.do("mystic.research", character=coven.mage, plan=plan)
        before = coven.experience()
        coven.gm.answer(**ruling)
        paid = before - coven.experience()
        coven.wait(hours * HOUR - 1)
        assert plan["name"] not in coven.rows("spells")
        coven.wait(1)
        return paid, coven.quote(coven.rows("spells")[plan["name"]]["id"], [coven.foe])

    coven.award(2000)
    paid, quote = research(40, {"base_cost": 6, "like": "shock", "tradition": ""}, name="Zap")
    assert (paid, quote["Cost"], quote["Spellcasting"], quote["Damage"]) == (600, 6, 55, "1d10")
    paid, quote = research(
        5, {"base_cost": 7, "amount": 4}, name="Blaze", method="modify", parts=["fire_bolt"], library=True
    )
    assert (paid, quote["Spellcasting"], quote["Damage"]) == (350, 75, "2d10+4")
    paid, quote = research(20, {}, name="Both", method="stack", parts=["hex", "own:zap"])
    assert (paid, quote["Cost"], quote["Spellcasting"]) == (450, 9, 55)
    coven.land("own:both", 5)
    assert (coven.htk(), "Both: 1 round" in coven.tags(coven.foe)) == (25, True)
    with pytest.raises(Refusal, match="opposites"):
        research(0, {}, name="Steam", method="stack", parts=["quench", "fire_bolt"])
    coven.switch("mystic.spell_design", False)
    with pytest.raises(Refusal, match="not on at this table"):
        research(0, {}, name="More")


def test_desperate_casting(coven):
    design = {"art": "desperate", "targets": [coven.foe], "range": "short"}
    quote = coven.quote(name="Zap", **design)
    assert (quote["Cost and time"], quote["Spellcasting"]) == ("The GM will say", 37)
    coven.cast(name="Zap", **design)
    coven.answer(coven.gm, 37, base_cost=4, like="shock")
    coven.answer(coven.gm, 6, answer="accept")
    assert (coven.htk(), coven.experience(), "Zap" in coven.rows("spells")) == (24, 5 - 400, True)
    coven.cast(name="Dud", **design)
    coven.answer(coven.gm, 38, 1, base_cost=2)
    assert ("Fizzle" in coven.log(), coven.experience(), "Dud" in coven.rows("spells")) == (True, 8 - 600, False)
    assert coven.quote(method="modify", parts=["hex"], **design)["Spellcasting"] == 55
    coven.cast(name="No", **design)
    coven.gm.answer(debt=False)
    assert ("which Mage lacks" in coven.log(), coven.energy()) == (True, 27)
    coven.switch("mystic.desperate_casting", False)
    assert "desperate" not in coven.arts()


def test_a_desperate_design_cannot_be_given_up_and_klutzes_when_broken(coven):
    coven.fight()
    coven.cast(art="desperate", name="Vast")
    coven.gm.answer(base_cost=50)
    with pytest.raises(Refusal, match="cannot be given up"):
        coven.ada.do("magic.abandon", character=coven.mage)
    coven.table.script(1)
    coven.gm.do("magic.distract", character=coven.mage)
    assert ("Fizzle" in coven.log(), coven.energy()) == (True, 0)


def test_klutz_learning(coven):
    coven.cast("ward", dice=[96, 50])
    assert not coven.ada.prompts
    coven.cast("hex", [coven.foe], range="short", dice=[96, 50])
    coven.gm.answer(answer="accept")
    coven.ada.answer(answer="yes")
    with pytest.raises(Refusal, match="from 1 to 4"):
        coven.gm.answer(base_cost=5)
    coven.gm.answer(base_cost=2)
    assert (coven.experience(), coven.quote("own:reversed_hex")["Spellcasting"]) == (9 - 200, 55)
    with pytest.raises(Refusal, match="no other spell"):
        coven.ada.do("mystic.research", character=coven.mage)
    coven.award(191)
    assert coven.quote("own:reversed_hex")["Spellcasting"] == 75
    coven.switch("mystic.klutz_learning", False)
    coven.cast("heal", [coven.foe], range="short", dice=[96, 50])
    assert "It becomes Reversed Heal" in coven.log()
    assert not coven.ada.prompts


def test_latents(coven):
    coven.stat("aptitude", 5, coven.fencer)
    assert (coven.ben.widget(coven.fencer, "Magic")["text"], coven.arts(coven.fencer)) == ("Latent", {})
    coven.gm.do("mystic.set_wild", character=coven.fencer, value=True)
    for face, energy, tags in ((19, 7, set()), (18, 4, {"Wild magic: 1 round"})):
        coven.ben.do("magic.cast", character=coven.fencer, art="wild", options={"text": "Make me lucky"})
        coven.answer(coven.gm, face, base_cost=3, like="blessing")
        assert (coven.energy(coven.fencer), coven.tags(coven.fencer)) == (energy, tags)
    coven.switch("mystic.latents", False)
    assert (coven.ben.widget(coven.fencer, "Magic")["text"], coven.arts(coven.fencer)) == ("Non-magical", {})


def test_rogues(coven):
    rogue = coven.table.sample("technomage", owner=coven.ben)
    coven.gm.do("mystic.set_traditions", character=rogue, first="rogue")
    coven.award(2000, rogue)
    for dice, left, knows in (([33], 1600, False), ([32], 1200, True)):
        coven.cast("heal", dice=[1, 1])
        coven.answer(coven.ben, *dice, answer="yes")
        assert (coven.experience(rogue), "Heal" in coven.rows("spells", rogue)) == (left, knows)
    assert "rank 3" in coven.rows("spells", rogue)["Heal"]["detail"]
    with pytest.raises(Refusal, match="rogue cannot buy spell ranks"):
        coven.ben.do("experience.spend", character=rogue, advance="spell_rank::heal")
    coven.switch("mystic.rogue_mages", False)
    coven.cast("light", dice=[1])
    assert not coven.ben.prompts
    coven.ben.do("experience.spend", character=rogue, advance="spell_rank::heal")
