"""What cells tell, against the numbers that the program exports as CSV."""

import base64
import csv
import math
import re

from selenium.webdriver import Keys

from browser import PageTest, Point, export

SENTENCE = ("--text", "我喜欢吃洋葱。", "--kind", "encoder")
TOKENS = "我喜欢吃洋葱。"


def number(text: str) -> float:
    return float(text.replace("−", "-"))


class OnDesktop(PageTest):
    def view(self, name: str) -> None:
        self.open(export(f"{name}.html", "--view", name, *SENTENCE))

    def exported(self, view: str, query: str, key: str, *more: str) -> float:
        path = export(f"{view}{''.join(more)}.csv", "--view", view, *SENTENCE, *more)
        rows = list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))
        return float(rows[1 + TOKENS.index(query)][1 + TOKENS.index(key)])

    def cell(self, query: str, key: str) -> Point:
        """Of the last matrix: in line with the leftmost label of the query, and under the key's."""
        column = max(self.places_of(key), key=lambda place: place[0])
        return column[0], min(self.places_of(query))[1]

    def point_at(self, query: str, key: str) -> float:
        (self.tap if self.phone else self.hover)(self.cell(query, key))
        self.until(lambda: self.readout().startswith(f"{query} → {key} = "))
        return number(self.of("#readout .value"))

    def test_a_weight_gives_its_tokens_value_and_arithmetic_in_every_head(self) -> None:
        self.view("heatmap")
        for layer, head, query, key in [(0, 0, "吃", "葱"), (1, 2, "喜", "我")]:
            self.slide_to("Layer", layer)
            self.slide_to("Head", head)
            self.assertIn(f"layer {layer}, head {head}", self.of("h2"))
            wanted = self.exported(
                "heatmap", query, key, "--layer", str(layer), "--head", str(head)
            )
            self.assertAlmostEqual(self.point_at(query, key) / wanted, 1, delta=1e-3)
            quotient = re.search(r"weight = exp\((\S+)\) / (\S+) =", self.readout())
            assert quotient, self.readout()
            score, total = map(number, quotient.groups())
            self.assertAlmostEqual(math.exp(score) / total / wanted, 1, delta=0.02)

    def test_a_mean_or_a_rollout_gives_its_own_number_and_not_a_heads(self) -> None:
        for view in ["mean", "rollout"]:
            self.view(view)
            wanted = self.exported(view, "吃", "葱")
            self.assertAlmostEqual(self.point_at("吃", "葱") / wanted, 1, delta=1e-3)
            self.assertTrue(self.readout().endswith(self.of("#readout .value")), self.readout())
            self.assertGreater(len(self.each("#readout .line")), 0)
            self.assertNotIn("Head", self.each(".slider > span"))

    def test_the_keyboard_reaches_the_cells(self) -> None:
        self.view("heatmap")
        self.of("svg", "e").send_keys(Keys.ENTER, Keys.RIGHT, Keys.DOWN, Keys.DOWN)
        self.assertTrue(self.readout().startswith("欢 → 喜 = "), self.readout())
        self.assertTrue(self.of("#spoken").startswith("欢 → 喜 = "))
        self.press(Keys.ESCAPE)
        self.assertEqual(self.readout(), "")


class OnPhone(OnDesktop):
    size = (390, 844)
    phone = True

    def test_the_readout_leaves_its_cell_in_view_and_closes(self) -> None:
        self.view("heatmap")
        self.point_at("。", "我")
        panel, (_, y) = self.box("#readout"), self.cell("。", "我")
        self.assertFalse(panel["top"] <= y <= panel["bottom"])
        self.click("#readout button")
        self.until(lambda: not self.readout())


class Picture(PageTest):
    def test_linked_cells_and_operands_are_lit(self) -> None:
        self.open(export("stages.html", "--view", "stages", *SENTENCE))
        self.of("svg", "e").send_keys(Keys.ENTER, Keys.DOWN, Keys.DOWN)
        lit = self.each(".lights .cell", "e.getBBox().y")
        self.assertEqual(len(lit), 3)  # In the products, the scores and the weights.
        self.assertEqual(len(set(lit)), 1)
        self.hover(self.middle(".lights .cell:nth-last-child(3)"))
        self.until(lambda: self.each(".lights .operand"))

    def test_it_looks_as_the_png_does(self) -> None:
        for view in [("links",), ("heatmap", "--stage", "input")]:
            arguments = ("--view", *view, *SENTENCE, "--no-title", "--no-caption")
            png = export(f"{view[0]}.png", *arguments, "--width", "1280px").read_bytes()
            self.open(export(f"{view[0]}-alone.html", *arguments))
            height = self.of("svg", "e.viewBox.baseVal.height")
            self.of("svg", f"e.style = 'position:fixed; inset:0; width:1280px; height:{height}px'")
            self.of(".controls", "e.hidden = true")
            share = self.driver.execute_async_script(
                SHARE_OF_INK_THAT_DIFFERS,
                base64.b64encode(png).decode(),
                self.driver.get_screenshot_as_base64(),
            )
            self.assertLess(share, 0.03, view)


# In blocks of 4 × 4 pixels, since two renderers never smooth an edge alike.
SHARE_OF_INK_THAT_DIFFERS = """
const [wanted, got, done] = arguments;
const load = async (png) => {
  const image = new Image();
  image.src = "data:image/png;base64," + png;
  await image.decode();
  return image;
};
Promise.all([load(wanted), load(got)]).then((images) => {
  const { width, height } = images[0];
  const [a, b] = images.map((image) => {
    const context = new OffscreenCanvas(width / 4, height / 4).getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, width, height, 0, 0, width / 4, height / 4);
    return context.getImageData(0, 0, width / 4, height / 4).data;
  });
  const ink = a.filter((value) => value < 240).length;
  done(a.filter((value, i) => Math.abs(value - b[i]) > 32).length / ink);
});
"""
