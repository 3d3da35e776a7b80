"""The site in dist/web, played in Chromium."""

import io
import time

from browsing import CODE, curtain, started, wait_until
from PIL import Image
from selenium.webdriver import ActionChains, Keys


def touch(browser, kind, *points):
    fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
    browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    time.sleep(0.3)


def pixel(browser, place):
    return Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB").getpixel(place)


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


def test_a_browser_without_webgl_gets_a_message(visit):
    browser = visit(switches=["disable-3d-apis"])
    wait_until(lambda: "WebGL 2" in curtain(browser))
