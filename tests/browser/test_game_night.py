"""One whole evening of Mystic Earth, from an empty server to a campaign that has moved to another.

Ann is on a phone, Bo has a flaky link, Cy uses only the keyboard, and Di is at a desktop.
"""

import pytest

from tests.browser.evening import aftermath, building, fight, gathering, warehouse, years
from tests.browser.evening.party import Party
from tests.browser.link import Link


@pytest.mark.timeout(600)
async def test_game_night(start_server, people, tmp_path):
    (house_rules := tmp_path / "house").mkdir()
    server = await start_server(plugin_dir=house_rules, reload=True)
    async with Link(server) as link:
        party = Party(server, link, people)
        await gathering.the_gm_sets_up(party)
        await gathering.the_players_arrive(party)

        await building.a_fencer_on_a_phone(party)
        await building.a_mage_whose_link_drops(party)
        await building.a_giant_by_keyboard(party)
        await building.one_who_does_not_age(party)
        await building.the_gm_approves(party)

        await warehouse.the_map_is_prepared_and_shown(party)
        await warehouse.walls_stop_them_and_a_door_opens(party)
        await warehouse.a_blind_roll_and_a_handout(party)

        await fight.a_thrust_at_the_sword_arm(party)
        await fight.a_riposte_is_taken_back(party)
        await fight.a_spell_outlasts_an_outage(party)
        await fight.the_lookout_is_revealed_and_removed(party)
        await fight.a_cursed_ring(party)

        await years.a_month_passes(party)
        await years.ten_years_pass_twice(party)

        await aftermath.the_server_restarts_at_a_prompt(party)
        await aftermath.a_house_rule_is_dropped_in(party)
        await aftermath.a_plugin_raises(party)
        await aftermath.the_gm_signs_off(party)
        await aftermath.the_campaign_moves(party, tmp_path / "elsewhere")
