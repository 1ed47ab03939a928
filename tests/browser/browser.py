"""Exports pages with the program that ATTNLAB names, and uses them in Chromium as a reader does."""

import atexit
import functools
import os
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

Point = tuple[float, float]

_scratch = tempfile.TemporaryDirectory()
atexit.register(_scratch.cleanup)
FOLDER = Path(_scratch.name)


@functools.cache
def export(name: str, *arguments: str) -> Path:
    homes = {"XDG_CONFIG_HOME": str(FOLDER), "XDG_DATA_HOME": str(FOLDER)}
    language = [] if "--lang" in arguments else ["--lang", "en"]
    done = subprocess.run(
        [os.environ["ATTNLAB"], "export", *arguments, *language, "-o", FOLDER / name],
        env=os.environ | homes,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return FOLDER / name


@functools.cache
def chromium() -> Any:
    options = webdriver.ChromeOptions()
    options.binary_location = "/usr/bin/chromium"
    for argument in [
        "--headless=new",
        "--no-sandbox",  # CI runs as root.
        "--disable-dev-shm-usage",
        "--disable-gpu",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND",
    ]:
        options.add_argument(argument)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
    atexit.register(driver.quit)
    return driver


class PageTest(unittest.TestCase):
    """A selector is looked up in the slide that is shown, unless it starts with an id."""

    size = (1280, 800)
    phone = False

    def setUp(self) -> None:
        self.driver = chromium()
        self.resize(*self.size)
        self.devtools("Emulation.setTouchEmulationEnabled", enabled=self.phone)

    def tearDown(self) -> None:
        # A script's failure ends up here, and so does any attempt to fetch something.
        self.assertEqual(self.driver.get_log("browser"), [])

    def devtools(self, command: str, **parameters: Any) -> Any:
        return self.driver.execute_cdp_cmd(command, parameters)

    def resize(self, width: int, height: int) -> None:
        self.devtools(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=self.phone,
        )

    def until(self, condition: Callable[[], Any]) -> None:
        WebDriverWait(self.driver, 20, poll_frequency=0.02).until(lambda _: condition())

    def until_text(self, selector: str, words: str) -> None:
        self.until(lambda: words in self.of(selector, "e.innerText"))

    def open(self, path: Path, slide: int | None = None) -> None:
        self.driver.get("about:blank")
        self.driver.get(path.as_uri() + (f"#{slide}" if slide is not None else ""))
        self.shown()

    def shown(self) -> int:
        """The number of the slide that is shown, once it answers."""
        # On a busy machine, the driver may return before any slide is the current one.
        self.until(lambda: self.each("fieldset", "e.disabled") == [False])
        visible = self.driver.execute_script(
            "return [...document.querySelectorAll('section')].map(s => s.offsetHeight > 0)"
        )
        self.assertEqual(visible.count(True), 1)
        return visible.index(True) + 1

    def each(self, selector: str, expression: str = "e.textContent") -> list[Any]:
        return self.driver.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})",
            selector if selector.startswith("#") else ".current " + selector,
        )

    def of(self, selector: str, expression: str = "e.textContent") -> Any:
        return self.each(selector, expression)[0]

    def box(self, selector: str) -> dict[str, float]:
        return self.of(selector, "e.getBoundingClientRect().toJSON()")

    def middle(self, selector: str) -> Point:
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def places_of(self, label: str) -> list[Point]:
        """The middle of each text in the figure that reads so."""
        texts = self.each("text", "[e.textContent, e.getBoundingClientRect().toJSON()]")
        boxes = [box for text, box in texts if text == label]
        return [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]

    def readout(self) -> str:
        return self.of("#readout", "e.offsetHeight ? e.firstElementChild.innerText : ''")

    def press(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()

    def hover(self, point: Point) -> None:
        self.devtools("Input.dispatchMouseEvent", type="mouseMoved", x=point[0], y=point[1])

    def drag_finger(self, *points: Point) -> None:
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            self.devtools("Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}])
        self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def tap(self, point: Point) -> None:
        x, y = point
        if self.phone:
            self.drag_finger(point)
            return
        for kind in ["mouseMoved", "mousePressed", "mouseReleased"]:
            self.devtools(
                "Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1
            )

    def click(self, selector: str) -> None:
        self.of(selector, "e.scrollIntoView({block: 'center'})")
        self.tap(self.middle(selector))

    def slide_to(self, label: str, stop: int) -> None:
        """Moves a slider with the keyboard."""
        index = self.each(".slider > span").index(label)
        self.each(".slider input", "e")[index].send_keys(
            webdriver.Keys.HOME + webdriver.Keys.RIGHT * stop
        )
