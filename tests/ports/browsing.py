"""What the browser's tests share."""

import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
CODE = (ROOT / "tests/samples/version-2/code.txt").read_text().strip()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.2)


def curtain(browser):
    return browser.find_element("id", "curtain").text


def started(browser):
    wait_until(lambda: not curtain(browser))
    return browser
