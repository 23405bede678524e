"""Drives a page, opened from its file, as a person would. PLML_BROWSER=firefox needs geckodriver."""

import json
import os
import shutil
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import WebDriverWait


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("headless", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update",
                 "disable-sync", "disable-dev-shm-usage", "enable-unsafe-swiftshader", "disable-accelerated-2d-canvas",
                 "disable-gpu-compositing"):
        options.add_argument("--" + flag)
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads),
                                              "profile.default_content_setting_values.automatic_downloads": 1})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(service=webdriver.chrome.service.Service(shutil.which("chromedriver")), options=options)


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("--headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    service = webdriver.firefox.service.Service(shutil.which("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


class Browser:
    def __init__(self, downloads):
        self.downloads = Path(downloads)
        self.is_chromium = os.environ.get("PLML_BROWSER") != "firefox"
        self.driver = (chromium if self.is_chromium else firefox)(downloads)
        self.screen()

    def screen(self, width=1366, height=768, dark=False):
        if not self.is_chromium:
            self.driver.set_window_size(width, height + 90)
            return
        phone = width < 600
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                                    {"width": width, "height": height, "deviceScaleFactor": 1 + phone, "mobile": phone})
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia",
                                    {"features": [{"name": "prefers-color-scheme", "value": "dark" if dark else "light"}]})

    def open(self, path, place=""):
        self.driver.get("about:blank")
        self.driver.get(Path(path).as_uri() + place)
        self.settle()

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, holds):
        return WebDriverWait(self.driver, 120, 0.02).until(lambda _: holds())

    def settle(self):
        """A change of layout may start more work, so the page must be idle for several frames."""
        self.driver.set_script_timeout(120)
        self.driver.execute_async_script("""
            let quiet = 0;
            const look = () => {
                quiet = document.body.dataset.idle === "true" ? quiet + 1 : 0;
                quiet > 2 ? arguments[0]() : requestAnimationFrame(look);
            };
            look();""")

    def __getitem__(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def control(self, name):
        return self[f'[data-id="{name}"]']

    def click(self, name):
        self.control(name).click()
        self.settle()

    def press(self, name, *keys):
        self.control(name).send_keys(*keys)
        self.settle()

    def start_typed(self, name, value):
        field = self.control(f"{name} value")
        self.run("arguments[0].focus(); arguments[0].select()", field)
        field.send_keys(str(value), Keys.ENTER)

    def type(self, name, value):
        self.start_typed(name, value)
        self.settle()

    def menu(self, title, item):
        self[f'[popovertarget="menu-{title}"]'].click()
        next(button for button in self.all(f"#menu-{title} button") if item in button.text).click()
        self.settle()

    def drag(self, *pixels):
        """From the picture's top left. With one pixel, it is a click."""
        box = self.run("return document.querySelector('canvas').getBoundingClientRect().toJSON()")
        actions = ActionChains(self.driver, duration=0).w3c_actions
        for number, (x, y) in enumerate(pixels):
            actions.pointer_action.move_to_location(int(box["x"] + x), int(box["y"] + y))
            if number == 0:
                actions.pointer_action.pointer_down()
        actions.pointer_action.pointer_up()
        actions.perform()

    def open_file(self, path):
        self['input[type="file"]'].send_keys(str(path))
        # The browser reads the file before the engine hears of it.
        self.wait(lambda: self.run("return document.querySelector('input[type=file]').files.length == 0"))
        self.settle()

    def download(self, name):
        path = self.downloads / name
        self.wait(lambda: path.exists() and path.stat().st_size > 0)
        return path.rename(path.with_name(f"{time.monotonic_ns()} {name}"))

    def serious_barriers(self):
        """What axe finds in the way of someone with a disability."""
        self.run((Path(__file__).parents[2] / "app/web/node_modules/axe-core/axe.min.js").read_text())
        found = self.driver.execute_async_script("axe.run({preload: false}).then(({violations}) => arguments[0](violations))")
        return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]

    def complaints(self):
        """Errors on the console, and requests for anything but the page's own file, since the last call."""
        if not self.is_chromium:
            return []
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        return [url for url in urls if not url.startswith(("data:", "blob:")) and not (url.startswith("file:") and ".html" in url)] + [
            entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]
