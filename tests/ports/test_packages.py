"""Each package in dist gives the golden hashes, and handles files as the others do."""

import json
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GOLDEN = [line.split() for line in (ROOT / "tests/golden_hashes.txt").read_text().splitlines()]


def hash_after(command, *words):
    return json.loads(subprocess.check_output([*command, "run", *words, "--report", "-"]))["hash"]


@pytest.mark.parametrize("target", ["linux", "windows", "web", "web-threads"])
def test_golden_hashes(commands, target):
    hashes = [[hash_after(commands[target], ROOT / f"assets/scenes/{name}.toml", "--ticks", "130"), name] for _, name in GOLDEN]
    assert hashes == GOLDEN


@pytest.mark.parametrize("target", ["windows", "web"])
@pytest.mark.parametrize("scene", ["tower_demolition", "dam_break", "steam_engine", "cannon"])
def test_a_save_goes_on_alike(commands, target, scene, tmp_path):
    save = tmp_path / "Größe 砂.scree"
    hash_after(commands["windows"], ROOT / f"assets/scenes/{scene}.toml", "--ticks", "100", "--save", save)
    assert hash_after(commands[target], save, "--ticks", "400") == hash_after(commands["linux"], save, "--ticks", "400")


@pytest.mark.parametrize("target", ["windows", "web"])
def test_a_script_computes_alike_and_meets_its_limit_at_the_same_tick(commands, target):
    def messages(command):
        run = subprocess.run([*command, "run", Path(__file__).with_name("limits.toml"), "--ticks", "600"], capture_output=True)
        assert run.returncode == 2
        return [line for line in run.stderr.decode().splitlines() if line.startswith("scene: ")]

    assert messages(commands[target]) == messages(commands["linux"])


def test_the_tarball_needs_only_an_old_glibc(commands):
    headers = subprocess.check_output(["objdump", "-p", *commands["linux"]], text=True).split()
    needed = {headers[index + 1] for index, word in enumerate(headers) if word == "NEEDED"}
    assert needed <= {"libc.so.6", "libm.so.6", "libdl.so.2", "librt.so.1", "libpthread.so.0", "ld-linux-x86-64.so.2"}
    assert max(int(word.split(".")[1]) for word in headers if word.startswith("GLIBC_2")) <= 17
