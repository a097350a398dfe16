from functools import cached_property
from typing import Annotated

import pytest
from pydantic import PlainSerializer

from dropleaf import Character, Data, Id, Model, Plugin
from dropleaf.engine.errors import PluginFault
from dropleaf.engine.table import Setup, Table
from dropleaf.extensions.catalog import Catalog
from dropleaf.tabletop.core import BUILT_IN
from tests.support.toy import ToyTable, plugin, refused


class Gift(Model):
    character: Id
    amount: int


class GoldPurse(Data):
    gold: int = 0


class PennyPurse(Data):
    migrations = (lambda old: {"pennies": old["gold"] * 100},)

    pennies: int = 0


def release(model, field):
    purse = Plugin("purse", title="Purse", description="Keeps money.")
    purse.data(Character)(model)

    @purse.command("purse.give", "Give")
    def give(ctx, args: Gift):
        data = ctx.data(ctx.get(Character, args.character), model)
        setattr(data, field, getattr(data, field) + args.amount)

    return purse


OLD, NEW = release(GoldPurse, "gold"), release(PennyPurse, "pennies")


def install(toy, purse):
    """The server starts again with another release of the plugin."""
    setup = toy.engine.setup
    setup = Setup(Catalog([*BUILT_IN, plugin, purse]), setup.dice, setup.limits, setup.watchdog)
    toy.engine = Table(setup, toy.engine.state.seq, toy.stored())
    for seat in toy.seats:
        seat.take_in({"entities": toy.engine.entities_for(toy.engine.viewer(seat.id))})


@pytest.fixture
def toy():
    toy = ToyTable(OLD)
    toy.gm.do("purse.give", character=toy.hero, amount=2)
    toy.gm.do("purse.give", character=toy.hero, amount=1)
    install(toy, NEW)
    return toy


def test_old_data_is_shown_migrated_and_rewritten_only_when_it_changes(toy):
    assert toy.gm.entities[toy.hero]["@purse"] == {"pennies": 300}
    assert toy.stored()[toy.hero]["@purse"] == {"gold": 3, "_v": 1}
    toy.gm.do("purse.give", character=toy.hero, amount=5)
    assert toy.stored()[toy.hero]["@purse"] == {"pennies": 305, "_v": 2}


def test_an_action_from_before_an_upgrade_can_be_undone(toy):
    old_gift = toy.last_action()
    toy.gm.do("purse.give", character=toy.hero, amount=5)
    with refused("undo_conflict"):
        toy.gm.do("table.undo", action=old_gift)
    toy.gm.do("table.undo", action=old_gift, rewind=True)
    assert toy.gm.entities[toy.hero]["@purse"] == {"pennies": 200}


def test_data_from_a_newer_release_is_left_alone_and_costs_only_its_plugin(toy):
    toy.gm.do("purse.give", character=toy.hero, amount=5)
    install(toy, OLD)
    assert toy.health(toy.hero) == 12
    with pytest.raises(PluginFault, match=r"purse failed .* newer version"):
        toy.gm.do("purse.give", character=toy.hero, amount=1)
    assert toy.stored()[toy.hero]["@purse"] == {"pennies": 305, "_v": 2}


def test_a_migration_that_works_in_place_leaves_the_stored_data_alone():
    def add_interest(old):
        old["coins"].append(1)
        return old

    class Coins(Data):
        gold: int = 0
        coins: list[int] = [5]

    class MoreCoins(Coins):
        migrations = (add_interest,)

    toy = ToyTable(release(Coins, "gold"))
    toy.gm.do("purse.give", character=toy.hero, amount=2)
    install(toy, release(MoreCoins, "gold"))
    assert toy.stored()[toy.hero]["@purse"]["coins"] == [5]
    toy.gm.do("purse.give", character=toy.hero, amount=1)
    assert toy.stored()[toy.hero]["@purse"]["coins"] == [5, 1]


class CachingPurse(Data):
    gold: int = 0

    def model_post_init(self, _):
        assert self.at_first == self.gold

    @cached_property
    def at_first(self):
        return self.gold


class CappedPurse(Data):
    gold: Annotated[int, PlainSerializer(lambda gold: min(gold, 10))] = 0


@pytest.mark.parametrize(("model", "kept"), [(CachingPurse, 12), (CappedPurse, 10)])
def test_a_flat_model_is_stored_as_its_serializer_gives_it(model, kept):
    toy = ToyTable(release(model, "gold"))
    toy.gm.do("purse.give", character=toy.hero, amount=12)
    assert toy.stored()[toy.hero]["@purse"] == {"gold": kept, "_v": 1}
