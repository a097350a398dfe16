def test_collect_abilities(play):
    play().do("modifier.add", character=play.hero, label="Charm", target="fortune", amount=1)
    assert "Fortune rolls" in play.shown(play.hero)


def test_decide_grade(play):
    assert play().check("body", 4)["verdict"] == "Critical"


def test_decide_method(play):
    assert play("decide_rating").check("fortune")["roll"]["expr"] == "1d20"


def test_decide_rating(play):
    assert play().check("fortune")["breakdown"]["total"] == 10


def test_decide_second_try(play):
    assert play().check("body", 6, 1)["verdict"] == "Success"


def test_react_check(play):
    assert play().check("body", 1)["text"] == "A natural 1"
