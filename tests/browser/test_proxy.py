"""The nginx example, with HTTPS and a base path."""

import asyncio
import os
import shutil
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace

from playwright.async_api import expect

from tests.browser.pages import button
from tests.support.maps import as_file, two_rooms, uvtt
from tests.support.redis import free_port
from tests.support.server import HOST_KEY
from tests.support.tls import new_certificate

EXAMPLE = Path(__file__).parents[2] / "deploy" / "nginx.conf"


@asynccontextmanager
async def nginx(server, folder):
    (key, certificate), port = new_certificate(folder), free_port()
    scratch = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {scratch} server {{
            listen 127.0.0.1:{port} ssl; ssl_certificate {certificate}; ssl_certificate_key {key};
            {EXAMPLE.read_text().replace(":8765", f":{server.port}")}
        }} }}"""
    )
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None
                await asyncio.sleep(0.02)
            yield SimpleNamespace(url=f"https://127.0.0.1:{port}/dropleaf")
        finally:
            process.terminate()


async def test_a_table_is_played_exported_and_imported_behind_nginx(start_server, people, tmp_path):
    async with nginx(await start_server(base_path="/dropleaf", proxies=1), tmp_path) as proxy:
        gm = await people.arrive(proxy, f"{proxy.url}#/host/{HOST_KEY}", ignore_https_errors=True)
        await gm.fill({"Name": "Thursdays", "Game": "Percentile"}, gm.page)
        await button(gm.page, "Make the table").click()
        large = as_file(uvtt(two_rooms())) + b" " * 2**21  # nginx takes 1 MB by default.
        await gm.choose_file(button(gm.page, "Bring in a map").click(), "Inn.uvtt", large)
        await expect(gm.page.get_by_role("region", name="The new map")).to_contain_text("20 by 10 cells")
        await gm.say("Through the proxy")
        await button(gm.page, "Invite").click()
        assert (await gm.modal.get_by_label("Link").input_value()).startswith(f"{proxy.url}/#/")
        await button(gm.modal, "Close").click()

        history = await gm.tab("History")
        await history.get_by_label("Name a save point").fill("Before the inn")
        await button(history, "Save").click()
        await button(history, "Return to Before the inn").click()
        await button(gm.modal, "Return").click()
        await expect(gm.notice("Returned to Before the inn")).to_be_visible()
        await gm.screenshot("campaign")
        async with gm.page.expect_download() as download:
            await button(history, "Export the campaign").click()
        archive = (await (await download.value).path()).read_bytes()
        await button(history, "Delete the table").click()
        await button(gm.modal, "Delete").click()
        await expect(gm.page.get_by_role("heading", name="deleted")).to_be_visible()

        await gm.open(f"#/host/{HOST_KEY}")
        await expect(button(gm.page, "Recover Thursdays")).to_be_visible()
        await gm.screenshot("host")
        await gm.choose_file(button(gm.page, "Import a campaign").click(), "Thursdays.zip", archive)
        await expect(await gm.tab("Log")).to_contain_text("Through the proxy")
        await gm.page.close()
