"""The self-checking sheet of exercises, in Chromium. ATTNLAB names the program."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

TYPED_NUMBERS = Path(__file__).parents[1] / "ui/exercises/typed_numbers.json"


def cells_of(answer: Any) -> list[float]:
    return (
        [cell for part in answer for cell in cells_of(part)]
        if isinstance(answer, list)
        else [answer]
    )


class ExercisesTest(unittest.TestCase):
    browser: Any
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        options = webdriver.ChromeOptions()
        for flag in (
            "--headless=new",
            "--no-sandbox",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
        ):
            options.add_argument(flag)
        options.add_experimental_option(
            "mobileEmulation", {"deviceMetrics": {"width": 360, "height": 740}}
        )
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self) -> None:
        self.assertEqual(
            [entry for entry in self.browser.get_log("browser") if entry["level"] == "SEVERE"], []
        )

    def open_sheet(self, *options: str) -> list[tuple[Any, Any]]:
        """Each exercise's form, with its JSON."""
        for name in ("sheet.html", "sheet.json"):
            subprocess.run(
                [os.environ["ATTNLAB"], "exercises", "-o", self.folder / name, *options],
                check=True,
            )
        self.browser.get((self.folder / "sheet.html").as_uri())
        exercises = json.loads((self.folder / "sheet.json").read_text(encoding="utf-8"))
        return list(zip(self.browser.find_elements(By.TAG_NAME, "form"), exercises, strict=True))

    def check(self, form: Any, steps: list[Any]) -> str:
        """Fills in each step's cells, or picks its choice by index, and returns the verdict."""
        script = """const [form, steps] = arguments;
            form.querySelectorAll("fieldset").forEach((step, i) => {
                step.querySelectorAll("input").forEach((field, j) => {
                    if (field.type === "radio") field.checked = j === steps[i];
                    else field.value = steps[i]?.[j] ?? "";
                });
            });
            form.querySelector("button").click();
            return form.querySelector("output").textContent;"""
        return str(self.browser.execute_script(script, form, steps))

    def test_every_kind_takes_its_answers_and_finds_the_step_that_is_off(self) -> None:
        for form, exercise in self.open_sheet("--lang", "en", "--seed", "5"):
            with self.subTest(exercise["kind"]):
                right = [
                    step["choices"].index(step["answer"])
                    if "choices" in step
                    else [f"{cell:.3f}" for cell in cells_of(step["answer"])]
                    for step in exercise["steps"]
                ]
                self.assertEqual(self.check(form, right), "Every step is right.")
                self.assertIn("step (a) is not filled in", self.check(form, []))
                for i, step in enumerate(right):
                    off = (
                        int(step == 0)
                        if isinstance(step, int)
                        else [*step[:-1], str(float(step[-1]) + 0.012)]
                    )
                    verdict = self.check(form, [*right[:i], off, *right[i + 1 :]])
                    self.assertIn(f"Step ({'abcd'[i]}) is the first that went wrong", verdict)

    def test_a_student_who_forgets_to_scale_is_told_so(self) -> None:
        [(form, exercise)] = self.open_sheet("--lang", "en", "--kinds", "context")
        fields = form.find_elements(By.TAG_NAME, "input")
        query, states = exercise["given"]["q"], exercise["given"]["states"]
        products = [sum(q * h for q, h in zip(query, state, strict=True)) for state in states]
        for field, product in zip(fields, products, strict=False):
            field.send_keys(str(product))
        fields[0].send_keys(Keys.ENTER)
        verdict = form.find_element(By.TAG_NAME, "output")
        self.assertIn("square root", verdict.text)
        blamed = [field.get_attribute("aria-invalid") == "true" for field in fields[:3]]
        self.assertEqual(blamed, [product != 0 for product in products])
        fields[0].send_keys(Keys.BACKSPACE)
        self.assertEqual(verdict.text, "")
        self.assertNotIn("≈", form.text)
        form.find_element(By.TAG_NAME, "summary").click()
        self.assertIn("≈", form.text)

    def test_numbers_are_read_as_in_the_window(self) -> None:
        [(form, _)] = self.open_sheet("--lang", "en", "--kinds", "cache")
        set_key = """const step = arguments[0].querySelector("fieldset");
            const key = JSON.parse(step.dataset.key);
            step.dataset.key = JSON.stringify({...key, ...arguments[1]});"""
        for case in json.loads(TYPED_NUMBERS.read_text(encoding="utf-8")):
            with self.subTest(case["typed"]):
                key = {"values": [case.get("value", 0)], "counts": case.get("count", False)}
                self.browser.execute_script(set_key, form, key)
                verdict = self.check(form, [[case["typed"]]])
                self.assertIn(
                    "step (b) is not filled in" if "value" in case else "isn’t a number", verdict
                )

    def test_the_page_fits_a_phone_and_asks_for_nothing_else(self) -> None:
        for language, tag in (("en", "en"), ("zh", "zh-CN")):
            self.open_sheet("--lang", language)
            facts = self.browser.execute_script("""
                document.querySelectorAll("details").forEach((fold) => (fold.open = true));
                const all = (selector) => Array.from(document.querySelectorAll(selector));
                return {
                    language: document.documentElement.lang,
                    width: document.documentElement.scrollWidth,
                    cut: all("fieldset").filter((e) => e.scrollWidth > e.clientWidth).length,
                    unnamed: all("input").filter((e) => !e.ariaLabel && !e.labels.length).length,
                    fetched: performance.getEntriesByType("resource").length,
                };""")
            self.assertEqual(
                facts, {"language": tag, "width": 360, "cut": 0, "unnamed": 0, "fetched": 0}
            )


if __name__ == "__main__":
    unittest.main()
