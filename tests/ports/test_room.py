"""A native host, a Windows guest and a guest in Chromium share one world, on the loopback address."""

import json
import subprocess

from browsing import click, labels, place_of_cell, sand_in, started, wait_until

SCENE = """title = "Shared"
size = [200, 300]
goals = [{ material = "sand", rect = [0, 0, 200, 300], at_least = 50000 }]
draw = [{ material = "water", rect = [0, 240, 80, 60] }, { material = "wood", rect = [30, 200, 20, 8], body = true }]
"""
STROKES = """size = [200, 300]
draw = [
    { material = "sand", rect = [20, 100, 10, 10] },
    { material = "wood", rect = [120, 100, 12, 9], body = true, spin = 200, tick = 20 },
]"""


def test_three_platforms_end_with_one_hash(commands, visit, tmp_path):
    (tmp_path / "room.toml").write_text(SCENE)
    (tmp_path / "strokes.toml").write_text(STROKES)
    serve = ["serve", tmp_path / "room.toml", "--port", "0", "--wait-for", "2", "--ticks", "10000", "--report", tmp_path / "host"]
    with subprocess.Popen([*commands["linux"], *serve], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as host:
        try:
            link = host.stdout.readline().strip()
            join = ["join", link, "--play", tmp_path / "strokes.toml", "--report", "-"]
            guest = subprocess.Popen([*commands["windows"], *join], stdout=subprocess.PIPE)
            browser = started(visit(link=link))
            wait_until(lambda: browser.title == "Shared - Scree" and sand_in(browser) == 100)
            click(browser, *place_of_cell(browser, 150, 50))
            wait_until(lambda: sand_in(browser) > 100)
        finally:
            host.terminate()
        assert "differed" not in host.stderr.read()
    hosts = json.loads((tmp_path / "host").read_text())
    assert json.loads(guest.communicate(timeout=60)[0])["hash"] == hosts["hash"]
    assert len(hosts["bodies"]) == 2

    # A guest says that the room was closed only once it has matched the host's last hash.
    wait_until(lambda: any("The host has closed the room" in label for label in labels(browser)))
    assert sand_in(browser) == hosts["counts"]["sand"]
