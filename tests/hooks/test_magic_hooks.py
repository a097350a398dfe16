HEXING = ("collect_arts", "decide_quote")


def cast(play, target=None, **more):
    play.player.do("magic.cast", character=play.hero, art="hex", targets=[target or play.foe], **more)


def test_collect_arts(play):
    cast(play("decide_quote"))
    assert "Knight casts Hex" in play.log


def test_collect_casting_options(play):
    cast(play(*HEXING), options={"silent": True})
    assert "Silently" in play.shown(play.hero)


def test_collect_casting_questions(play):
    cast(play(*HEXING))
    assert [prompt["title"] for prompt in play.gm.prompts] == ["Does anyone notice?"]


def test_collect_immunities(play):
    golem = play(*HEXING).table.sample("knight", name="Golem")
    cast(play, golem)
    play.gm.answer(answer="accept")
    assert play.hits(golem) == 12


def test_collect_pools(play):
    play().do("magic.set_pool", character=play.hero, pool="mana", value=1)
    play.do("magic.sleep", character=play.hero, hours=3)
    assert play.player.widget(play.hero, "Mana")["value"] == 4


def test_decide_may_resist(play):
    cast(play(*HEXING))
    assert (play.gm.prompts, play.hits(play.foe)) == ([], 4)


def test_decide_mind(play):
    play().player.do("magic.study", character=play.hero, pattern="hex")
    assert play.player.widget(play.hero, "Levels held")["text"] == "1 of 3"


def test_decide_quote(play):
    cast(play("collect_arts"))
    play.gm.answer(answer="accept")
    assert play.hits(play.foe) == 4


def test_decide_touch(play):
    cast(play(*HEXING))
    play.script(6)
    play.gm.answer(answer="resist")
    assert play.hits(play.foe) == 6


def test_react_casting_step(play):
    play(*HEXING).script(1)
    cast(play)
    assert "will not come" in play.log


def test_react_quoted(play):
    cast(play(*HEXING, "collect_pools"))
    assert play.player.widget(play.hero, "Mana")["value"] == 7


def test_react_slept(play):
    play().player.do("magic.sleep", character=play.hero)
    assert "Dreams of the sea" in play.log
