"""What is built here works without the checkout."""

import os
import re
import subprocess
import sys
import sysconfig
import time
import urllib.request
import zipfile
from pathlib import Path

import pytest

from tests.support.redis import free_port

ROOT = Path(__file__).parent.parent
PACKAGES = [ROOT / "server/dropleaf", ROOT / "plugins/dropleaf_plugins", ROOT / "rules/dropleaf_rules"]
WITHOUT_NODE = {**os.environ, "PATH": ""}


def python(*arguments, env=None):
    return subprocess.run([sys.executable, *arguments], env=env, capture_output=True, text=True, check=False)


def build(source, target, folder, env=None):
    built = python("-m", "build", "--no-isolation", f"--{target}", "--outdir", folder, source, env=env)
    assert built.returncode == 0, built.stdout + built.stderr
    [artifact] = folder.iterdir()
    return artifact


def assert_complete(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    wanted = {
        path.relative_to(package.parent).as_posix()
        for package in PACKAGES
        for pattern in ("*.py", "*.toml", "*.lua", "*.lark", "py.typed")
        for path in package.rglob(pattern)
    }
    assert wanted | {"dropleaf/static/index.html"} <= names
    assert {f"{package.name}/py.typed" for package in PACKAGES} <= names
    assert any(name.startswith("dropleaf_rules/") and name.endswith(".toml") for name in names)


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=10) as response:
        return response.read()


def first_page(url, server):
    deadline = time.monotonic() + 60
    while server.poll() is None and time.monotonic() < deadline:
        try:
            return fetch(url).decode()
        except OSError:
            time.sleep(0.05)
    pytest.fail(f"The installed server never served {url}")


def test_the_wheel_serves_the_client_from_outside_the_checkout(tmp_path):
    wheel = build(ROOT, "wheel", tmp_path / "dist")
    assert_complete(wheel)
    site = tmp_path / "site"
    installed = python("-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    assert installed.returncode == 0, installed.stderr

    # -S skips the .pth file that points at the checkout; the dependencies come through PYTHONPATH.
    env = {name: value for name, value in os.environ.items() if not name.startswith("DROPLEAF_")}
    env["PYTHONPATH"] = os.pathsep.join([str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")])
    port = free_port()
    flags = ["--port", str(port), "--data-dir", "data", "--store", "sqlite", "--no-browser"]
    command = [sys.executable, "-S", site / "bin/dropleaf", "serve", *flags]
    with subprocess.Popen(command, cwd=tmp_path, env=env) as server:
        try:
            url = f"http://127.0.0.1:{port}/"
            page = first_page(url, server)
            assets = re.findall(r'(?:src|href)="([^":]+\.(?:js|css))"', page)
            assert any(asset.endswith(".js") for asset in assets), page
            for asset in assets:
                assert fetch(url + asset.lstrip("/")) == next(site.rglob(Path(asset).name)).read_bytes()
        finally:
            server.kill()


def test_the_source_archive_builds_a_whole_wheel_without_node(tmp_path):
    archive = build(ROOT, "sdist", tmp_path / "sdist")
    subprocess.run(["tar", "-xzf", archive, "-C", tmp_path], check=True)
    assert_complete(build(tmp_path / archive.name.removesuffix(".tar.gz"), "wheel", tmp_path / "dist", WITHOUT_NODE))


def test_a_checkout_says_that_it_needs_node(tmp_path):
    built = python("-m", "build", "--no-isolation", "--wheel", "--outdir", tmp_path, ROOT, env=WITHOUT_NODE)
    assert built.returncode != 0
    assert "needs Node.js 18 or newer" in built.stdout + built.stderr
