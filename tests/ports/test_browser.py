"""The site in dist/web, played in Chromium with a mouse and keys."""

from browsing import CODE, click, curtain, labels, let_frames_pass, open_empty_world, place_of, place_of_cell, sand_in
from browsing import drop, started, wait_until
from selenium.webdriver import ActionChains, Keys

CONTROL, COMMAND = 2, 4


def key_down(browser, key, key_code, modifiers, **more):
    event = {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": key_code, "modifiers": modifiers, **more}
    browser.execute_cdp_cmd("Input.dispatchKeyEvent", event)
    let_frames_pass(browser)


def paused_empty_world(visit):
    browser = open_empty_world(started(visit()))
    ActionChains(browser).send_keys("p").perform()
    return browser


def test_a_link_opens_its_world_and_the_browser_keeps_off_its_keys(visit):
    browser = started(visit("#" + CODE))
    wait_until(lambda: browser.title == "Lift - Scree")
    ActionChains(browser).key_down(Keys.CONTROL).send_keys("r").key_up(Keys.CONTROL).send_keys(Keys.F5).pause(1).perform()
    assert browser.title == "Lift - Scree"


def test_a_trackpad_s_small_steps_add_up_to_one_notch(visit):
    browser = paused_empty_world(visit)
    x, y = place_of_cell(browser, 100, 100)
    for steps, area in (3, 97), (9, 137):
        for _ in range(steps):
            step = {"type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": -10}
            browser.execute_cdp_cmd("Input.dispatchMouseEvent", step)
        click(browser, x, y)
        assert sand_in(browser) == area


def test_the_back_button_neither_erases_nor_leaves(visit):
    browser = paused_empty_world(visit)
    click(browser, *place_of_cell(browser, 100, 100))
    click(browser, *place_of_cell(browser, 100, 100), button="back")
    assert sand_in(browser) == 97


def test_each_cmd_z_undoes_though_a_mac_reports_no_release(visit):
    browser = paused_empty_world(visit)
    for x in 50, 100, 150:
        click(browser, *place_of_cell(browser, x, 100))
    for _ in range(2):
        key_down(browser, "z", ord("Z"), COMMAND)
    assert sand_in(browser) == 97


def test_ctrl_v_pastes_with_caps_lock_and_on_a_cyrillic_layout(visit):
    browser = started(visit())
    browser.execute_cdp_cmd("Browser.grantPermissions", {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]})
    for key in "V", "м":
        open_empty_world(browser)
        browser.execute_async_script("navigator.clipboard.writeText(arguments[0]).then(arguments[1])", CODE)
        key_down(browser, key, ord("V"), CONTROL, code="KeyV")
        wait_until(lambda: browser.title == "Lift - Scree")


def test_a_text_field_takes_the_browser_s_own_editing(visit):
    browser = started(visit())
    click(browser, *place_of(browser, "Search"))
    ActionChains(browser).send_keys("wood").key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).send_keys("dirt").perform()
    wait_until(lambda: "soil" in labels(browser))
    assert browser.switch_to.active_element.get_property("value") == "dirt"


def test_a_script_is_typed_in_a_text_area(visit):
    browser = started(visit())
    ActionChains(browser).send_keys("m").perform()
    wait_until(lambda: "Script" in labels(browser))
    click(browser, *place_of(browser, "Script"))
    wait_until(lambda: "Start from an example" in labels(browser))
    x, y = place_of(browser, "Start from an example")
    click(browser, x + 60, y - 100)
    wait_until(lambda: browser.switch_to.active_element.tag_name == "textarea")
    ActionChains(browser).send_keys("function update(atom)", Keys.ENTER, Keys.TAB, "atom:sleep()", Keys.ENTER, "end").perform()
    assert browser.switch_to.active_element.get_property("value") == "function update(atom)\n  atom:sleep()\nend"
    ActionChains(browser).send_keys(Keys.ESCAPE).perform()
    wait_until(lambda: browser.switch_to.active_element.tag_name != "textarea")
    click(browser, x + 60, y - 100)
    wait_until(lambda: browser.switch_to.active_element.tag_name == "textarea")
    assert browser.switch_to.active_element.get_property("value") == "function update(atom)\n  atom:sleep()\nend"


def test_the_canvas_follows_the_pixel_ratio(visit):
    browser = paused_empty_world(visit)
    metrics = {"width": 800, "height": 500, "deviceScaleFactor": 2, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    wait_until(lambda: browser.execute_script("return [canvas.width, canvas.clientWidth]") == [1600, 800])
    click(browser, *place_of_cell(browser, 0, 100))
    assert 40 < sand_in(browser) < 70


def test_every_pass_of_the_full_quality_runs_in_webgl(visit):
    browser = started(visit())
    for label in "Settings", "Full":
        click(browser, *place_of(browser, label))
    drop(browser, "blast.toml", b"""size = [128, 64]
        draw = [{ material = "tnt", rect = [20, 50, 8, 8] }, { material = "fire", rect = [23, 53, 2, 2] },
                { material = "water", rect = [90, 0, 20, 20] }]""")
    let_frames_pass(browser, 20)
    assert not curtain(browser)
    assert not [entry for entry in browser.get_log("browser") if "INVALID_" in entry["message"]]


def test_a_browser_without_webgl_gets_a_message(visit):
    browser = visit(switches=["disable-3d-apis"])
    wait_until(lambda: "WebGL 2" in curtain(browser))
