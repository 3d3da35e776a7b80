"""What the browser's tests share."""

import base64
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
CODE = (ROOT / "tests/samples/version-2/code.txt").read_text().strip()
DROP = """const [name, text] = arguments;
const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));"""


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


def let_frames_pass(browser, frames=5):
    for _ in range(frames):
        browser.execute_async_script("requestAnimationFrame(arguments[0])")


def layout(browser):
    return browser.execute_script("return canvas.describeLayout()")


def labels(browser):
    return [control["label"] for control in layout(browser)["controls"]]


def place_of(browser, label):
    """The middle of the frontmost control whose label is this, or else starts with it."""
    wait_until(lambda: any(each.startswith(label) for each in labels(browser)))
    controls = [each for each in layout(browser)["controls"] if not each["isCaption"] and each["label"].startswith(label)]
    left, top, width, height = max(reversed(controls), key=lambda each: each["label"] == label)["box"]
    return left + width / 2, top + height / 2


def place_of_cell(browser, x, y):
    world = layout(browser)["world"]
    return world["x"] + (x + 0.5) * world["zoom"], world["y"] + (y + 0.5) * world["zoom"]


def click(browser, x, y, button="left"):
    for kind in "mouseMoved", "mousePressed", "mouseReleased":
        held = {} if kind == "mouseMoved" else {"button": button, "clickCount": 1}
        browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **held})
        let_frames_pass(browser)


def drop(browser, name, data):
    browser.execute_script(DROP, name, base64.b64encode(data).decode())
    time.sleep(0.5)
    let_frames_pass(browser)


def open_empty_world(browser):
    """Opens a world of 200 x 300 cells, with a goal that shows how much sand there is. It cannot be met."""
    drop(browser, "empty.toml", b"""title = "Empty"
        size = [200, 300]
        goals = [{ material = "sand", rect = [0, 0, 200, 300], at_least = 50000 }]""")
    wait_until(lambda: browser.title == "Empty - Scree")
    return browser


def sand_in(browser):
    let_frames_pass(browser, 20)
    return next(int(label.split()[1]) for label in labels(browser) if label.startswith("sand: "))
