#include "tests/ui/explore/explore_support.h"
#include "ui/figures/faults.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

Matrix importedHead(const Slide& slide, int layer, int head) {
    return slide.traces.at(0)->matrix({Kind::Encoder, Stage::Weights, layer, head});
}

QColor colourOfCell(const Slide& slide, int row, int column) {
    const auto cells = std::ranges::find(slide.figure.marks, "stage/2/cells#0", &Mark::key);
    return std::get<CellsMark>(cells->shape).colours.pixelColor(column, row);
}

} // namespace

TEST_CASE("Rollout leaves out a head of NaN, and says so", "[explore][odd numbers]") {
    const Slide slide = buildSlide(fixtureAt("rollout", "nan-layers.npz"));
    Matrix expected = Matrix::Identity(5, 5);
    for (int layer = 0; layer < slide.traces[0]->layers(Kind::Encoder); ++layer) {
        Matrix sum = Matrix::Zero(5, 5);
        float sound = 0;
        for (int head = 0; head < 3; ++head) {
            if (const Matrix weights = importedHead(slide, layer, head); !weights.hasNaN()) {
                sum += weights;
                ++sound;
            }
        }
        CHECK(sound == (layer == 0 ? 2 : 3));
        expected = (sum / sound + Matrix::Identity(5, 5)) / 2 * expected;
    }
    CHECK(slide.numbers->values.isApprox(expected, 1e-5F));
    CHECK(says(slide.figure, "The rollout leaves out"));
    CHECK(says(buildSlide(fixtureAt("mean", "nan-layers.npz")).figure, "The mean is missing wherever"));
}

TEST_CASE("A head of NaN has no measures, and is sorted last", "[explore][odd numbers]") {
    const Slide slide = buildSlide(fixtureAt("heads", "nan-head.npz", {{"sort", GENERATE(1, 2, 3, 4)}}));
    CHECK(slide.numbers->values.row(1).array().isNaN().all());
    CHECK(slide.numbers->values(2, 0) == Approx(1.317).margin(5e-4));
    CHECK(slide.figure.hotspots.back().tip.contains("layer 0, head 1"));
    CHECK(says(slide.figure, "no value"));
    CHECK(says(slide.figure, "layer 0, head 1; layer 0, head 2"));
}

TEST_CASE("Two heads aren't called the same because one is missing", "[explore][odd numbers]") {
    CHECK(
        buildSlide(fixtureAt("compare", "nan-head.npz")).caption.startsWith("No cell has a number in both"));
}

TEST_CASE("Signed values get the signed scale and no percentage", "[explore][odd numbers]") {
    for (const char* view : {"stages", "heatmap", "links", "sentence", "heads", "mean", "rollout"}) {
        INFO(view);
        CHECK_FALSE(says(buildSlide(fixtureAt(view, "signed.json", {{"sort", 3}})).figure, "%"));
    }
    const Slide slide = buildSlide(fixtureAt("heatmap", "signed.json"));
    CHECK(slide.caption == "The value for the query “dusk” and the key “owls” is 8.92.");
    CHECK(colourOfCell(slide, 4, 3).rgb() == lightTheme().negative.rgb());
    CHECK(colourOfCell(slide, 2, 4) != colourOfCell(slide, 4, 0));

    const Slide links = buildSlide(fixtureAt("links", "signed.json"));
    const auto negative = std::ranges::find(links.figure.marks, "links/negative#0", &Mark::key);
    REQUIRE(negative != links.figure.marks.end());
    CHECK(std::ssize(std::get<RibbonsMark>(negative->shape).ribbons) ==
          (links.numbers->values.array() < 0).count());
}

TEST_CASE("A row that doesn't sum to 1 is given as a number", "[explore][odd numbers]") {
    for (const char* view : {"heatmap", "links", "sentence", "mean"}) {
        const Slide slide = buildSlide(fixtureAt(view, "dropout.npz"));
        CHECK(slide.caption.endsWith("is 0.15, in a row that sums to 0.25."));
        CHECK_FALSE(says(slide.figure, "%"));
    }
}

TEST_CASE("Weights above 1 keep colours of their own, unless a range is chosen", "[explore][odd numbers]") {
    const Slide slide = buildSlide(fixtureAt("heatmap", "counts.json"));
    CHECK(colourOfCell(slide, 0, 1) != colourOfCell(slide, 1, 0));
    CHECK(says(buildSlide(fixtureAt("heatmap", "counts.json", {{"range", 1}})).figure, "≥1"));
}

TEST_CASE("Odd numbers and long labels are laid out without faults", "[explore][odd numbers][layout]") {
    const QString file = GENERATE("nan-head.npz", "signed.json", "long-labels.json");
    const InLanguage scope(GENERATE(Language::English, Language::Chinese));
    for (const char* view :
         {"stages", "heatmap", "links", "sentence", "compare", "heads", "mean", "rollout"}) {
        for (const PageSetup& setup :
             {PageSetup{}, PageSetup{.onScreen = true}, PageSetup{.size = {560, 720}}}) {
            INFO(file.toStdString() << ' ' << view << ' ' << setup.size.width() << ' ' << setup.onScreen);
            const Slide slide = buildSlide(fixtureAt(view, file), setup);
            CHECK((layoutFaults(slide.figure) + layoutFaults(slide.navigator)).join('\n') == "");
        }
    }
}

TEST_CASE("An export grows for a long word above the inspector", "[explore][labels]") {
    Scene scene =
        sceneAt("explore/stages", "Internationalization misunderstandings happen everywhere.", "en-fr");
    scene.controls["kind"] = "encoder";
    CHECK(textsOf(buildSlide(scene).figure).count("misunderstand") == 4);
}

TEST_CASE("An export shows long labels whole", "[explore][labels]") {
    for (const char* view : {"stages", "heatmap", "links", "sentence", "compare", "mean", "rollout"}) {
        INFO(view);
        const Slide slide = buildSlide(fixtureAt(view, "long-labels.json"));
        CHECK_FALSE(says(slide.figure, "…"));
        CHECK(textsOf(slide.figure).count("customer_shipping_address_line_2") >= 2);
    }
}
