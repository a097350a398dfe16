"""Starting coins, and armour that is made to order."""

from dropleaf import Arrival, Character, Context
from dropleaf_plugins.inventory import Item, carried
from dropleaf_plugins.wealth import post
from dropleaf_rules.percentile.book import part
from dropleaf_rules.percentile.character.skills import stored_rating
from dropleaf_rules.percentile.figures import figures
from dropleaf_rules.percentile.gear.tables import armour_pieces
from dropleaf_rules.percentile.gear.wares import wares

plugin = part("wealth", "Starting coins, and armour made to order.", "wealth", "percentile.gear")


def _give_purse(ctx: Context, character: Character) -> None:
    """Gear that it comes with has been paid for out of it."""
    catalogue = wares(ctx)
    spent = sum(ware.price or 0 for item in carried(ctx, character) if (ware := catalogue.get(item.ware or "")))
    coins = stored_rating(ctx, character, "wealth") * figures(ctx).coins_per_point_of_wealth
    post(ctx, character, max(0, coins - spent), "Starting coins")


@plugin.hook
def react_percentile_built(ctx: Context, character: Character) -> None:
    _give_purse(ctx, character)


@plugin.hook
def react_character_created(ctx: Context, arrival: Arrival) -> None:
    if arrival.source == "new" and arrival.character.ready:
        _give_purse(ctx, arrival.character)


@plugin.hook
def decide_days_to_make(ctx: Context, item: Item) -> int | None:
    piece = armour_pieces(ctx).get(item.ware or "")
    return piece.armour.days_to_make if piece else None
