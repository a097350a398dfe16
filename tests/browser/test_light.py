"""Light, and the memory of a room."""

import re

from playwright.async_api import expect

from tests.browser.sight import BLACK, dimmed, shows_colours, vault_pixels, watch_tiles
from tests.support.maps import COLUMNS, HALL, ROWS, Files, as_file, two_rooms, uvtt


async def test_a_lit_room_is_remembered_but_not_watched(server, people):
    table = await server.new_table("freeform")
    seat, script = await server.new_seat(table, "Ann"), await server.connect(table["gm_token"])
    scene = (await Files(server, table).add("maps", as_file(uvtt(two_rooms())), filename="Inn.uvtt"))["scene"]
    await script.do("scene.update", scene=scene, vision=True, dark=True)
    await script.do("light.create", scene=scene, x=5, y=5, radius=12)
    await script.do("wall.create", scene=scene, x1=6, y1=0, x2=6, y2=4)
    await script.do("wall.create", scene=scene, x1=6, y1=4, x2=6, y2=5, type="door")
    await script.do("wall.create", scene=scene, x1=6, y1=5, x2=6, y2=ROWS)
    await script.do("light.create", scene=scene, x=8, y=5, radius=COLUMNS)
    await script.do("token.create", scene=scene, name="Ann", x=5.5, y=2.5, owner=seat["seat"])
    await script.do("scene.show", scene=scene)
    await watch_tiles(ann := await people.arrive(server))
    await (await ann.open(f"#/seat/{seat['token']}")).seated()
    await shows_colours(ann, {(2.3, 4.3): HALL, (8.3, 7.3): BLACK})

    await ann.token("Ann").press("ArrowDown")
    await ann.page.keyboard.press("o")
    await expect(ann.heard).to_have_text("The door is open.")
    await ann.sweep((5.5, 3.5), (5.5, 4.5), (6.5, 4.5), (6.5, 2.5))  # The straight way is through the wall.
    await expect(ann.token("Ann")).to_have_accessible_name("Ann, column 7, row 3")
    await ann.page.get_by_role("button", name="Door, open").press("Enter")
    await shows_colours(ann, {(2.3, 4.3): dimmed(HALL), (8.3, 7.3): HALL, (14.3, 4.3): BLACK})

    foe = await script.make("token.create", scene=scene, name="Prowler", x=2.5, y=2.5)
    await script.socket.emit("drag", {"token": foe, "x": 3, "y": 3})
    await script.do("token.move", token=foe, x=4.5, y=4.5)
    await script.do("chat.send", text="All is quiet.")
    await expect(ann.card("All is quiet.")).to_be_visible()
    await ann.reload()
    await shows_colours(ann, {(2.3, 4.3): dimmed(HALL)})
    assert not re.search(f"Prowler|{foe}", await ann.received())
    assert ann.tiles
    assert vault_pixels(ann) == 0
