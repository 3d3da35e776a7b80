"""The fixtures: the commands that run each package, and the site in Chromium, served on the loopback address."""

import functools
import http.server
import os
import shutil
import threading
from pathlib import Path

import pytest
from browsing import ROOT
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

DIST = ROOT / "dist"
NODE = [ROOT / "build/package/toolchains/web/bin/node", Path(__file__).with_name("scree_in_node.js")]


@pytest.fixture(scope="session")
def commands(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unpacked")
    for archive in [*DIST.glob("*.tar.gz"), *DIST.glob("*.zip")]:
        shutil.unpack_archive(archive, folder)
    os.environ.update(WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=", WINEPREFIX=str(ROOT / "build/package/wine"))
    return {
        "linux": [next(folder.glob("*/scree"))],
        "windows": ["wine", next(folder.glob("*/scree.exe"))],
        "web": [*NODE, DIST / "web/scree.js"],
        "web-threads": [*NODE, DIST / "web/scree-threads.js"],
    }


class Host(http.server.SimpleHTTPRequestHandler):
    def end_headers(self):
        if self.server.isolates:
            self.send_header("Cross-Origin-Opener-Policy", "same-origin")
            self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()


@pytest.fixture
def visit(tmp_path):
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Host, directory=DIST / "web"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    browsers = []

    def open_site(fragment="", isolates=False, switches=(), preferences=None, script="", screen=None, link=None):
        """`script` runs in the page before the page's own. `screen` is the size of a touch screen to imitate."""
        server.isolates = isolates
        options = webdriver.ChromeOptions()
        for switch in ["headless", "no-sandbox", "window-size=1000,700", "enable-unsafe-swiftshader", *switches]:
            options.add_argument(switch)
        if screen:
            metrics = {"width": screen[0], "height": screen[1], "pixelRatio": 1.5, "touch": True}
            options.add_experimental_option("mobileEmulation", {"deviceMetrics": metrics})
        options.add_argument("host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        options.add_experimental_option("prefs", {"download.default_directory": str(tmp_path), **(preferences or {})})
        browsers.append(webdriver.Chrome(service=Service("chromedriver"), options=options))
        browsers[-1].execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})
        browsers[-1].get(link or f"http://127.0.0.1:{server.server_port}/{fragment}")
        return browsers[-1]

    yield open_site
    for browser in browsers:
        browser.quit()
    server.shutdown()
