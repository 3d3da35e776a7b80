"""The site in dist/web, played in Chromium."""

import functools
import http.server
import io
import threading
import time
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.chrome.service import Service

ROOT = Path(__file__).parents[2]
CODE = (ROOT / "tests/samples/version-2/code.txt").read_text().strip()
STORED = """const done = arguments[0];
indexedDB.open("scree").onsuccess = (event) => {
    event.target.result.transaction("files").objectStore("files").getAllKeys().onsuccess = (all) => done(all.target.result);
};"""


class Host(http.server.SimpleHTTPRequestHandler):
    def end_headers(self):
        if self.server.isolates:
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()


@pytest.fixture
def visit():
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Host, directory=ROOT / "dist/web"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    browsers = []

    def open_site(fragment="", isolates=False, switches=()):
        server.isolates = isolates
        options = webdriver.ChromeOptions()
        for switch in ["headless", "no-sandbox", "window-size=1000,700", "enable-unsafe-swiftshader", *switches]:
            options.add_argument(switch)
        options.add_argument("host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        browsers.append(webdriver.Chrome(service=Service("chromedriver"), options=options))
        browsers[-1].get(f"http://127.0.0.1:{server.server_port}/{fragment}")
        return browsers[-1]

    yield open_site
    for browser in browsers:
        browser.quit()
    server.shutdown()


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


def touch(browser, kind, *points):
    fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
    browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    time.sleep(0.3)


def pixel(browser, place):
    return Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB").getpixel(place)


@pytest.mark.parametrize("isolates", [False, True])
def test_a_stroke_outlasts_a_reload(visit, isolates):
    browser = started(visit(isolates=isolates))
    ActionChains(browser).move_by_offset(600, 200).click_and_hold().pause(0.5).release().pause(0.5).perform()
    browser.refresh()
    wait_until(lambda: "/saves/autosave.scree" in started(browser).execute_async_script(STORED))
    assert browser.execute_script("return crossOriginIsolated") == isolates


def test_a_link_opens_its_world_and_the_browser_keeps_off_its_keys(visit):
    browser = started(visit("#" + CODE))
    wait_until(lambda: browser.title == "Lift - Scree")
    ActionChains(browser).key_down(Keys.CONTROL).send_keys("r").key_up(Keys.CONTROL).send_keys(Keys.F5).pause(1).perform()
    assert browser.title == "Lift - Scree"


def test_a_finger_paints_and_two_zoom(visit):
    browser = started(visit("#" + CODE))
    ActionChains(browser).send_keys("p", "l").pause(2).perform()
    sky = pixel(browser, (520, 300))
    touch(browser, "touchStart", (520, 300))
    touch(browser, "touchEnd")
    touch(browser, "touchStart", (300, 440))
    touch(browser, "touchEnd")
    wait_until(lambda: pixel(browser, (520, 300))[0] > sky[0] + 60)
    beside = pixel(browser, (545, 300))
    touch(browser, "touchStart", (500, 300), (540, 300))
    touch(browser, "touchMove", (380, 300), (660, 300))
    touch(browser, "touchEnd")
    wait_until(lambda: pixel(browser, (545, 300))[0] > beside[0] + 60)


def test_trouble_gets_a_message(visit):
    browser = visit(switches=["disable-3d-apis"])
    wait_until(lambda: "WebGL 2" in curtain(browser))

    browser = started(visit())
    origin = browser.execute_script("return location.origin")
    browser.execute_cdp_cmd("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    ActionChains(browser).move_by_offset(600, 200).click().pause(1).perform()
    browser.execute_script("canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
    wait_until(lambda: "graphics card" in curtain(browser))
    wait_until(lambda: "full" in browser.find_element("id", "banner").get_attribute("textContent"))
