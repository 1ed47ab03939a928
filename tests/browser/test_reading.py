"""Going through a lecture, at a desktop's size and at a phone's."""

import json
from pathlib import Path

from selenium.webdriver import Keys

from browser import FOLDER, PageTest, export

HOSTILE = "</script><img src=x onerror=\"document.title='x'\"><!-- '\" &amp; {{title}} %1"
TOKENS = ["</script>", "<img src=x onerror=alert(1)>", "\"'&lt;", "</text></svg>"]


def lecture(language: str = "en") -> Path:
    scene = {"version": 2, "pair": "zh-en", "model": "zh-en-transformer", "text": "我喜欢吃洋葱。"}
    slides = [
        {"scene": scene | {"step": "seq2seq/decoder"}},
        {"scene": scene | {"step": "decoder/question"}},
        {"scene": scene | {"step": "decoder/shift"}, "title": HOSTILE, "notes": HOSTILE},
    ]
    path = FOLDER / "talk.attnlab"
    path.write_text(
        json.dumps({"format": "attnlab-lecture", "version": 2, "title": HOSTILE, "slides": slides})
    )
    return export(f"talk-{language}.html", "--lecture", str(path), "--lang", language)


class OnDesktop(PageTest):
    def test_keys_buttons_and_the_address_step(self) -> None:
        self.open(lecture())
        self.assertEqual(self.shown(), 1)
        steps = [(Keys.PAGE_DOWN, 2), (Keys.RIGHT, 3), (Keys.PAGE_DOWN, 3), (Keys.PAGE_UP, 2)]
        for key, number in [*steps, (Keys.HOME, 1), (Keys.LEFT, 1), (Keys.END, 3)]:
            self.press(key)
            self.assertEqual(self.shown(), number)
            self.assertTrue(self.driver.current_url.endswith(f"#{number}"))
        self.click("#back")
        self.until(lambda: self.shown() == 2)
        self.click("#next")
        self.until(lambda: self.shown() == 3)
        self.driver.execute_script("location.hash = '#1'")
        self.until(lambda: self.shown() == 1)
        for address, number in [(2, 2), (99, 3), (0, 1)]:
            self.open(lecture(), address)
            self.assertEqual(self.shown(), number)

    def test_the_main_control_changes_the_figure_and_the_caption(self) -> None:
        self.open(lecture())
        seen = set()
        for stop in range(3):
            self.slide_to(self.of(".slider > span"), stop)
            seen |= {self.of(".caption"), "".join(self.each("text"))}
        self.assertEqual(len(seen), 6)
        self.assertEqual(self.shown(), 1)
        self.press(Keys.PAGE_DOWN)
        self.assertEqual(self.shown(), 2)

    def test_a_tap_chooses_what_a_click_does_in_the_window(self) -> None:
        self.open(lecture(), 3)
        before = self.of(".marks", "e.innerHTML")
        self.tap(self.places_of("onions")[0])
        self.until(lambda: self.of(".marks", "e.innerHTML") != before)

    def test_answers_and_notes_unfold(self) -> None:
        self.open(lecture(), 2)
        question = self.of(".caption")
        self.assertIn("?", self.each("text"))
        for part in [".answer", ".notes"]:
            words = self.of(f"{part} p")
            self.assertNotIn(words, self.of(part, "e.innerText"))
            self.click(f"{part} summary")
            self.until_text(part, words)
        self.until(lambda: "?" not in self.each("text"))
        self.assertEqual(self.of(".caption"), question)

    def test_the_lecturers_words_stay_text(self) -> None:
        self.open(lecture(), 3)
        self.assertEqual(self.driver.title, HOSTILE)
        self.assertEqual(self.of("h2"), HOSTILE)
        self.assertTrue(self.of(".notes p").startswith(HOSTILE))
        self.assertIn(HOSTILE, self.of("svg", "e.ariaLabel"))
        self.assertEqual(self.each("#place option")[2], "3. " + HOSTILE)
        self.assertEqual(self.driver.execute_script("return document.images.length"), 0)

    def test_tokens_stay_text(self) -> None:
        heads = [[[0.1, 0.2, 0.3, 0.4]] * 4, [[0.4, 0.3, 0.2, 0.1]] * 4]
        path = FOLDER / "tokens.json"
        path.write_text(json.dumps({"tokens": TOKENS, "attention": [heads]}))
        self.open(export("tokens.html", "--from", str(path), "--view", "heatmap"))
        self.slide_to("Head", 1)
        self.assertIn(TOKENS[0], self.each("text"))
        self.assertIn(TOKENS[2], self.each("text"))
        self.tap(sorted(self.places_of("0.30"))[0])
        self.until(self.readout)
        self.assertIn(f"{TOKENS[0]} → {TOKENS[1]} = 0.3", self.readout())
        self.assertEqual(self.driver.execute_script("return document.images.length"), 0)

    def test_everything_fits_and_can_be_read_in_both_languages(self) -> None:
        for language, name in [("en", "Next"), ("zh", "下一步")]:
            self.open(lecture(language))
            self.assertEqual(self.of("#next", "e.ariaLabel"), name)
            for _ in range(3):
                self.shown()
                width = self.driver.execute_script("return document.documentElement.scrollWidth")
                self.assertLessEqual(width, self.size[0])
                sizes = self.each("text", "e.getAttribute('font-size') * e.getScreenCTM().a")
                self.assertGreater(min(sizes), 10)
                self.assertGreater(len(self.of("svg", "e.ariaLabel")), len(self.of("h2")) + 40)
                self.press(Keys.PAGE_DOWN)
            for button in ["#back", "#next", "#larger", "#smaller"]:
                self.assertGreaterEqual(min(self.box(button)[s] for s in ["width", "height"]), 44)

    def test_text_keeps_its_width_in_another_font(self) -> None:
        self.open(lecture())
        before = self.each("text", "e.getBBox().width")
        self.each("text", "e.style.fontFamily = 'monospace'")
        for got, wanted in zip(self.each("text", "e.getBBox().width"), before, strict=True):
            self.assertAlmostEqual(got, wanted, delta=3)

    def test_the_figure_can_be_magnified(self) -> None:
        self.open(lecture())
        before = self.box("text")["width"]
        self.click("#larger")
        self.until(lambda: abs(self.box("text")["width"] / before - 1.5) < 0.1)
        self.assertTrue(self.of("figure", "e.scrollWidth > e.clientWidth"))

    def test_without_scripts_all_slides_can_be_read(self) -> None:
        self.devtools("Emulation.setScriptExecutionDisabled", value=True)
        self.addCleanup(self.devtools, "Emulation.setScriptExecutionDisabled", value=False)
        self.driver.get("about:blank")
        self.driver.get(lecture().as_uri())
        titles = self.driver.find_elements("css selector", "h2")
        self.assertEqual([title.is_displayed() for title in titles], [True] * 3)
        self.assertEqual(titles[2].text, HOSTILE)
        self.assertTrue(self.driver.find_elements("css selector", "section:last-of-type text"))


class OnPhone(OnDesktop):
    size = (390, 844)
    phone = True

    def swipe(self, selector: str, right: float, down: float = 0) -> None:
        x, y = self.middle(selector)
        self.drag_finger(*[(x + right * i / 4, y + down * i / 4) for i in range(-2, 3)])

    def test_swipes_step(self) -> None:
        self.open(lecture())
        self.swipe("figure", -200)
        self.until(lambda: self.shown() == 2)
        self.swipe("figure", 200)
        self.until(lambda: self.shown() == 1)

    def test_scrolling_sliding_and_panning_are_no_swipes(self) -> None:
        self.open(lecture())
        self.swipe(".slider input", -100)
        self.swipe("figure", -70, -200)
        self.click("#larger")
        self.until(lambda: not self.of("#smaller", "e.disabled"))
        self.swipe("figure", -200)
        self.assertEqual(self.shown(), 1)
