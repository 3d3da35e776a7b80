"""What the browser keeps, with several tabs and with storage that fails. Each test runs in both web builds."""

import base64
import functools
import zipfile

import pytest
from browsing import CODE, ROOT, click, curtain, drop, let_frames_pass, place_of, started, wait_until
from selenium.webdriver import ActionChains, Keys

STORED = """const done = arguments[0];
const request = indexedDB.open("scree");
request.onupgradeneeded = () => request.transaction.abort();
request.onerror = () => done({});
request.onsuccess = ({ target: { result: database } }) => {
    database.transaction("files").objectStore("files").getAll().onsuccess = ({ target: { result: files } }) => {
        database.close();
        done(Object.fromEntries(files.map(({ path, bytes }) => [path, String.fromCharCode(...bytes.slice(0, 2000))])));
    };
};"""
NOTE_DATABASES = """const transaction = IDBDatabase.prototype.transaction;
IDBDatabase.prototype.transaction = function (...values) { window.database ??= this; return transaction.apply(this, values); };"""


@pytest.fixture(params=[False, True], ids=["one thread", "threads"])
def site(request, visit):
    return functools.partial(visit, isolates=request.param)


def stored(browser):
    """The start of each file in the database, by its path."""
    return browser.execute_async_script(STORED)


def worlds(browser, shelf="/saves/worlds/"):
    return {path.rsplit("/", 1)[0] for path in stored(browser) if path.startswith(shelf) and path.endswith(".scree")}


def trouble(browser):
    return browser.find_element("id", "trouble").text


def press(browser, key, *held):
    keys = ActionChains(browser)
    for each in held:
        keys.key_down(each)
    keys.send_keys(key)
    for each in held:
        keys.key_up(each)
    keys.perform()
    let_frames_pass(browser, 12)


def paint(browser):
    press(browser, "p")
    click(browser, 600, 200)


def save_as(browser, name):
    press(browser, "s", Keys.CONTROL)
    press(browser, name)
    press(browser, Keys.ENTER)


def new_tab(browser):
    address = browser.current_url
    browser.switch_to.new_window("tab")
    browser.get(address)
    return started(browser)


def set_quota(browser, **size):
    origin = browser.execute_script("return location.origin")
    browser.execute_cdp_cmd("Storage.overrideQuotaForOrigin", {"origin": origin, **size})


def test_each_visit_keeps_its_own_world_though_the_page_closes_at_once(site):
    browser = started(site())
    assert browser.execute_script("return crossOriginIsolated") == site.keywords["isolates"]
    for visits in 1, 2, 3:
        paint(browser)
        browser.refresh()
        wait_until(lambda: len(worlds(started(browser))) == visits)


def test_a_link_that_is_painted_on_is_kept_beside_the_other_worlds(site):
    browser = started(site())
    paint(browser)
    browser.execute_script("location.hash = arguments[0]", CODE)
    wait_until(lambda: browser.title == "Lift - Scree")
    click(browser, 600, 200)
    wait_until(lambda: len(worlds(browser)) == 2)


def test_two_tabs_keep_both_worlds_both_settings_and_the_first_save(site):
    browser = started(site())
    first = browser.current_window_handle
    new_tab(browser)
    second = browser.current_window_handle
    browser.switch_to.window(first)
    paint(browser)
    press(browser, "m", Keys.SHIFT)
    save_as(browser, "castle")
    wait_until(lambda: "muted = true" in stored(browser).get("/saves/.settings/settings.toml", ""))
    castle = stored(browser)["/saves/castle.scree"]

    browser.switch_to.window(second)
    paint(browser)
    press(browser, Keys.F5)
    save_as(browser, "castle")
    wait_until(lambda: len(worlds(browser)) == 2 and "night" in stored(browser)["/saves/.settings/settings.toml"])
    assert "muted = true" in stored(browser)["/saves/.settings/settings.toml"]
    assert [text for path, text in stored(browser).items() if "castle" in path] == [castle]


def test_play_goes_on_and_is_kept_after_the_database_closes(site):
    browser = started(site(script=NOTE_DATABASES))
    browser.execute_script("database.close()")
    paint(browser)
    wait_until(lambda: len(worlds(browser)) == 1)
    assert not curtain(browser)


def test_what_a_tab_has_is_stored_again_after_the_site_s_data_is_cleared(site):
    browser = started(site())
    paint(browser)
    wait_until(lambda: len(worlds(browser)) == 1)
    origin = browser.execute_script("return location.origin")
    browser.execute_cdp_cmd("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    wait_until(lambda: len(worlds(browser)) == 1)


def test_with_site_data_blocked_the_game_plays_and_its_download_restores_all(site, tmp_path):
    browser = started(site(preferences={"profile.default_content_setting_values.cookies": 2}))
    assert "not keeping your work" in trouble(browser)
    paint(browser)
    browser.find_element("css selector", "#trouble .download").click()
    wait_until(lambda: list(tmp_path.glob("*.zip")))
    backup = next(tmp_path.glob("*.zip"))
    assert sum(name.endswith(".scree") for name in zipfile.ZipFile(backup).namelist()) == 1

    other = started(site())
    drop(other, "backup.zip", backup.read_bytes())
    wait_until(lambda: len(worlds(other)) == 1)


def test_a_backup_s_mod_is_kept_beside_another_of_its_name(site, tmp_path):
    backup = tmp_path / "backup.zip"
    with zipfile.ZipFile(backup, "w") as archive:
        archive.writestr("mods/slime.toml", "[material.old]")
        archive.writestr(".times.json", '{"mods/slime.toml": 1e12}')
    browser = started(site())
    drop(browser, "slime.toml", b"[material.new]")
    drop(browser, "backup.zip", backup.read_bytes())
    wait_until(lambda: {"[material.old]", "[material.new]"} <= set(stored(browser).values()))
    assert stored(browser)["/saves/mods/slime.toml"] == "[material.new]"


def test_a_file_over_the_quota_blocks_no_other_and_is_stored_once_there_is_room(site):
    browser = started(site())
    set_quota(browser, quotaSize=600_000)
    noise = "".join(f"# {hash(str(line))}\n" for line in range(100_000))
    drop(browser, "huge.toml", ("[material.goo]\n" + noise).encode())
    wait_until(lambda: "full" in trouble(browser))
    paint(browser)
    wait_until(lambda: len(worlds(browser)) == 1)
    assert "/saves/mods/huge.toml" not in stored(browser)
    set_quota(browser)
    wait_until(lambda: "/saves/mods/huge.toml" in stored(browser) and not trouble(browser))


def test_a_screenshot_is_downloaded_and_not_stored(site, tmp_path):
    browser = started(site())
    press(browser, Keys.F12)
    wait_until(lambda: list(tmp_path.glob("*.png")))
    browser.refresh()
    assert not [path for path in stored(started(browser)) if path.endswith(".png")]


def test_a_world_is_deleted_and_erased_from_the_open_dialog(site):
    browser = started(site())
    paint(browser)
    press(browser, "o", Keys.CONTROL)
    wait_until(lambda: len(worlds(browser)) == 1)
    for label in "Manage ", "Delete":
        click(browser, *place_of(browser, label))
    wait_until(lambda: not worlds(browser) and len(worlds(browser, "/saves/deleted/")) == 1)
    for label in "Deleted", "Manage ", "Erase for good":
        click(browser, *place_of(browser, label))
    wait_until(lambda: not worlds(browser, "/saves/deleted/"))


def test_a_mod_outlasts_a_reload(site):
    browser = started(site())
    drop(browser, "slime.toml", b"[material.goo]")
    browser.refresh()
    drop(started(browser), "scene.toml", b"title = 'Goo'\nsize = [32, 32]\n[[draw]]\nmaterial = 'goo'\nrect = [0, 0, 4, 4]")
    wait_until(lambda: browser.title == "Goo - Scree")


def test_the_autosave_of_format_2_becomes_a_kept_world(site):
    browser = started(site())
    sample = base64.b64encode((ROOT / "tests/samples/version-2/diving_bell.scree").read_bytes()).decode()
    browser.execute_script("""localStorage.setItem("scree:/saves/autosave.scree",
        JSON.stringify({ path: "/saves/autosave.scree", time: 1e12, bytes: atob(arguments[0]) }))""", sample)
    for _ in range(2):
        browser.refresh()
        wait_until(lambda: worlds(started(browser)) and "/saves/autosave.scree" not in stored(browser))
    assert len(worlds(browser)) == 1


def test_a_missing_full_screen_stops_nothing_and_storage_is_asked_to_last(site):
    browser = started(site(script="""delete Element.prototype.requestFullscreen;
        StorageManager.prototype.persist = async () => (window.isAsked = true);"""))
    press(browser, Keys.F11)
    wait_until(lambda: "fill the screen" in browser.find_element("id", "banner").text)
    paint(browser)
    assert not curtain(browser)
    assert browser.execute_script("return window.isAsked")


def test_work_is_kept_when_the_graphics_card_is_taken_away(site):
    browser = started(site())
    paint(browser)
    browser.execute_script("canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()")
    wait_until(lambda: "graphics card" in curtain(browser) and len(worlds(browser)) == 1)
