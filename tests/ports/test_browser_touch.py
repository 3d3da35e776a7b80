"""The site in dist/web, played by touch in Chromium as a phone."""

import time

import pytest
from browsing import labels, layout, let_frames_pass, open_empty_world, place_of, place_of_cell, sand_in, started, wait_until


@pytest.fixture
def phone(visit):
    return started(visit(screen=(360, 650)))


def touch(browser, kind, *points):
    fingers = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(points)]
    browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def tap_at(browser, x, y):
    browser.execute_cdp_cmd("Input.synthesizeTapGesture", {"x": x, "y": y, "gestureSourceType": "touch"})
    let_frames_pass(browser)


def tap(browser, *names):
    for name in names:
        tap_at(browser, *place_of(browser, name))


def swipe(browser, start, end, rest=0.0):
    touch(browser, "touchStart", start)
    time.sleep(rest)
    for step in range(1, 6):
        touch(browser, "touchMove", tuple(a + (b - a) * step / 5 for a, b in zip(start, end)))
    time.sleep(0.3)
    touch(browser, "touchEnd")
    let_frames_pass(browser)


@pytest.mark.parametrize("screen", [(360, 650), (650, 360), (820, 1180), (1280, 720)])
def test_the_bars_and_the_tools_are_on_the_screen_and_large_enough(visit, screen):
    browser = started(visit(screen=screen))
    tap(browser, "Tools")
    boxes = [control["box"] for control in layout(browser)["controls"] if not control["isCaption"]]
    assert len(boxes) >= 25
    for left, top, width, height in boxes:
        assert min(width, height) >= 44
        assert 0 <= left <= screen[0] - width and 0 <= top <= screen[1] - height


def test_a_tap_paints_and_a_late_pinch_only_zooms(phone):
    tap(open_empty_world(phone), "Pause or play")
    tap_at(phone, *place_of_cell(phone, 100, 50))
    assert sand_in(phone) == 97
    zoom = layout(phone)["world"]["zoom"]
    touch(phone, "touchStart", (160, 400))
    time.sleep(0.15)
    touch(phone, "touchStart", (160, 400), (200, 400))
    touch(phone, "touchMove", (120, 400), (240, 400))
    touch(phone, "touchEnd")
    assert sand_in(phone) == 97
    assert layout(phone)["world"]["zoom"] == pytest.approx(3 * zoom, rel=0.05)


def test_a_second_search_replaces_the_first_and_an_input_method_works(phone):
    tap(phone, "Materials", "Search")
    phone.execute_cdp_cmd("Input.insertText", {"text": "wood"})
    wait_until(lambda: "sawdust" in labels(phone) and "sand" not in labels(phone))
    tap(phone, "wood", "Materials", "Search")
    phone.execute_cdp_cmd("Input.imeSetComposition", {"text": "ir", "selectionStart": 2, "selectionEnd": 2})
    phone.execute_cdp_cmd("Input.insertText", {"text": "iron"})
    wait_until(lambda: "cast iron" in labels(phone))
    assert phone.switch_to.active_element.get_property("value") == "iron"


def test_a_finger_that_rests_on_a_card_scrolls_and_the_way_across_is_won(phone):
    tap(phone, "Menu", "Challenges")
    title = phone.title
    for _ in range(2):
        swipe(phone, (180, 600), (180, 150), rest=0.6)
    assert phone.title == title
    tap(phone, "The way across", "Materials", "stone", "Tools", "Rectangle")
    swipe(phone, place_of_cell(phone, 100, 150), place_of_cell(phone, 219, 153))
    touch(phone, "touchStart", place_of(phone, "Right"))
    wait_until(lambda: "skin: 13 of 9" in labels(phone))
    touch(phone, "touchEnd")
    wait_until(lambda: any("You have won" in label for label in labels(phone)))
