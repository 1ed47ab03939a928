#include "core/trace/analysis.h"
#include "tests/ui/explore/explore_support.h"
#include "ui/figures/parts/text.h"
#include "ui/library/imports.h"

#include <QJsonArray>

using namespace attnlab;
using namespace attnlab::test;

namespace {

Matrix weightsIn(const Slide& slide, Head head, int source = 0) {
    return slide.traces.at(source)->matrix(siteOf(head, Stage::Weights));
}

Scene checkpointAt(const QString& view, const QString& family, const QJsonObject& controls = {}) {
    Scene scene = viewAt(view, controls);
    scene.model = "tests/fixtures/families/" + family;
    scene.text = "the cat";
    return scene;
}

} // namespace

TEST_CASE("A heatmap shows the chosen head's weights, cell by cell", "[explore]") {
    const Slide slide = buildSlide(viewAt("heatmap", {{"kind", "encoder"}, {"layer", 1}, {"head", 1}}));
    const Matrix weights = weightsIn(slide, {Kind::Encoder, 1, 1});
    QStringList expected;
    for (const float weight : weights.reshaped<Eigen::RowMajor>())
        expected << formatNumber(weight, 2);
    CHECK(says(slide.figure, expected.join(' ')));
    CHECK(slide.numbers->values == weights);
    CHECK(says(slide.figure, asText(slide.traces[0]->output())));
    CHECK_THROWS_WITH(buildSlide(viewAt("heatmap", {{"layer", 9}})), Catch::Contains("no layer 9"));
}

TEST_CASE("An exported heatmap has every cell, however narrow it is", "[explore]") {
    const Slide slide = buildSlide(viewAt("heatmap", {{"stage", "activation"}}), {.size = {300, 720}});
    const auto cells = std::ranges::find(slide.figure.marks, "stage/2/cells#0", &Mark::key);
    REQUIRE(slide.numbers->columns() > std::get<CellsMark>(cells->shape).rect.width());
    CHECK(std::get<CellsMark>(cells->shape).colours.size() ==
          QSize(slide.numbers->columns(), slide.numbers->rows()));
}

TEST_CASE("Hiding special tokens states their share and keeps each cell's address", "[explore]") {
    const Slide slide = buildSlide(viewAt("heatmap", {{"kind", "decoder"}, {"hideSpecial", true}}));
    const Matrix weights = weightsIn(slide, {Kind::Decoder});
    const auto rest = weights.rows() - 1;
    CHECK(slide.numbers->values == weights.bottomRightCorner(rest, rest));
    CHECK(says(slide.figure, "hold " + formatPercent(weights.col(0).tail(rest).mean())));
    const CellGrid& grid = slide.figure.grids.at(0);
    CHECK(grid.pinAt(grid.cell(2, 0).center()).cell == Cell{{Kind::Decoder, Stage::Weights}, 3, 1});
}

TEST_CASE("The colour map and range apply to the weights", "[explore]") {
    const auto strongestColour = [](const QJsonObject& controls) {
        const Slide slide = buildSlide(viewAt("heatmap", controls));
        Eigen::Index row = 0;
        Eigen::Index column = 0;
        slide.numbers->values.maxCoeff(&row, &column);
        const auto cells = std::ranges::find(slide.figure.marks, "stage/2/cells#0", &Mark::key);
        return std::get<CellsMark>(cells->shape)
            .colours.pixelColor(static_cast<int>(column), static_cast<int>(row))
            .name();
    };
    CHECK(strongestColour({{"colours", "viridis"}, {"range", "largest"}}) == "#fde725");
    CHECK(strongestColour({{"colours", "cividis"}, {"range", 0.05}}) == "#fee838");
    CHECK(says(buildSlide(viewAt("heatmap", {{"range", 0.05}})).figure, "≥0.05"));
}

TEST_CASE("The mean is over the chosen heads, and a thumbnail adds one", "[explore]") {
    const Slide slide =
        onScreen(viewAt("mean", {{"meanHeads", QJsonArray{QJsonArray{0, 1}, QJsonArray{1, 3}}}}));
    const Matrix sum = weightsIn(slide, {Kind::Cross, 0, 1}) + weightsIn(slide, {Kind::Cross, 1, 3});
    CHECK(slide.numbers->values.isApprox(sum / 2));
    const Slide more = onScreen(edited(slide.scene, hotspotTipped(slide.navigator, "layer 1, head 0").click));
    CHECK(more.numbers->values.isApprox((sum + weightsIn(slide, {Kind::Cross, 1, 0})) / 3));
}

TEST_CASE("Rollout takes the encoder up to its last layer", "[explore]") {
    const Slide slide = buildSlide(viewAt("rollout"));
    CHECK(slide.numbers->values ==
          rollout(*slide.traces[0], Kind::Encoder, slide.traces[0]->layers(Kind::Encoder) - 1));
}

TEST_CASE("Sorted heads keep their numbers, and come in the order of their measure", "[explore]") {
    const int order = GENERATE(1, 2, 3, 4, 5);
    const Slide slide = buildSlide(viewAt("heads", {{"kind", "encoder"}, {"sort", order}}));
    std::vector<float> shown;
    for (const Hotspot& hotspot : slide.figure.hotspots)
        if (hotspot.tip.startsWith("layer"))
            shown.push_back(slide.numbers->values(slide.numbers->rowLabels.indexOf(hotspot.tip), order - 1));
    REQUIRE(shown.size() == headsOf(*slide.traces[0], Kind::Encoder).size());
    CHECK((order == 1 || order == 5 ? std::ranges::is_sorted(shown)
                                    : std::ranges::is_sorted(shown, std::greater())));
    CHECK(slide.numbers->values(1, 2) == Approx(weightsIn(slide, {Kind::Encoder, 0, 1}).diagonal().mean()));
}

TEST_CASE("The q × k strips add up to the dot products", "[explore]") {
    Scene scene = viewAt("vectors");
    scene.pin = Pin{0, {{Kind::Cross, Stage::Weights}, 2, 1}};
    const Slide slide = buildSlide(scene);
    const Vector sums = slide.numbers->values.rowwise().sum();
    CHECK(sums.isApprox(slide.traces[0]->row({Kind::Cross, Stage::Products}, 2), 1e-4F));
}

TEST_CASE("Side by side shows the difference where the tokens pair up", "[explore]") {
    const Slide heads = buildSlide(viewAt("compare", {{"otherLayer", 1}, {"otherHead", 3}}));
    CHECK(heads.numbers->values == weightsIn(heads, {Kind::Cross}) - weightsIn(heads, {Kind::Cross, 1, 3}));
    const Slide sentences =
        buildSlide(viewAt("compare", {{"kind", "encoder"}, {"counterpart", 1}, {"otherText", "好"}}));
    CHECK(sentences.numbers->columnLabels == QStringList{"⟨/s⟩"});
    CHECK(buildSlide(viewAt("compare", {{"counterpart", 2}})).traces.at(1)->model()->info().name ==
          "zh-en-attention");
}

TEST_CASE("A view that can't be drawn says why on screen, and fails as an export", "[explore]") {
    Scene scene = viewAt("links");
    scene.model = "zh-en-seq2seq";
    CHECK(says(onScreen(scene).figure, "has no attention"));
    CHECK_THROWS_WITH(buildSlide(scene), Catch::Contains("has no attention"));
    const Slide misspelt =
        onScreen(viewAt("compare", {{"counterpart", 2}, {"otherModel", "/no/such/folder"}}));
    CHECK(controlNamed(misspelt, "otherModel").value == "/no/such/folder");
}

TEST_CASE("Each what-if reaches the run, is shown beside the original, and can be taken back", "[explore]") {
    const QString item = GENERATE("Mute layer", "Mute every", "Change the score", "Make", "Give this head",
                                  "Switch off the scale", "Switch off the mask", "Switch off the encoder",
                                  "Switch off the decoder", "0.5");
    const Slide before = onScreen(viewAt("stages"));
    const Slide after = onScreen(edited(before.scene, menuEdit(before.whatIfMenu, item)));
    CHECK_FALSE(after.traces[0]->intervention().empty());
    CHECK(says(after.figure, "original " + asText(before.traces[0]->output())));
    CHECK(says(after.figure, "changed, not retrained"));
    CHECK(edited(after.scene, hotspotTipped(after.figure, "Take this back").click).whatIf !=
          after.scene.whatIf);
}

TEST_CASE("The score slider sets the pinned score", "[explore]") {
    Scene scene = viewAt("stages");
    scene.pin = Pin{0, {{Kind::Cross, Stage::Scores}, 0, 2}};
    menuEdit(onScreen(scene).whatIfMenu, "Change the score")(scene);
    controlNamed(onScreen(scene), "score").set(7.5)(scene);
    CHECK(onScreen(scene).traces[0]->matrix({Kind::Cross, Stage::Scores})(0, 2) == 7.5F);
    CHECK(scene.whatIf.scores.size() == 1);
}

TEST_CASE("Decoding shows the run's candidates, and a click forces one", "[explore]") {
    const Slide slide = onScreen(viewAt("decoding", {{"sentence.time", 1}}));
    const std::vector<Candidate> candidates = slide.traces[0]->candidates(1, 2);
    CHECK(says(slide.figure, labelOf(candidates[0].token) + ' ' + formatPercent(candidates[0].probability)));
    const Edit force = hotspotTipped(slide.figure, "Write " + inQuotes(labelOf(candidates[1].token))).click;
    CHECK(onScreen(edited(slide.scene, force)).traces[0]->written()[1].id == candidates[1].token.id);
}

TEST_CASE("A beam of one finds the greedy output", "[explore]") {
    const Slide slide = buildSlide(viewAt("beam", {{"beams", 1}}));
    CHECK(slide.numbers->rowLabels == QStringList{asText(slide.traces[0]->output())});
}

TEST_CASE("Checkpoints get their own controls and arithmetic", "[explore][checkpoints]") {
    const Slide pair = onScreen(checkpointAt("heatmap", "bert", {{"second", "it sat"}}));
    CHECK(pair.traces[0]->keys(Kind::Encoder).back().segment == 1);
    const Slide tooLong =
        onScreen(checkpointAt("heatmap", "bert", {{"second", QString("it sat ").repeated(20)}}));
    CHECK(says(tooLong.figure, "too long"));
    CHECK(controlNamed(tooLong, "second").value.toString().startsWith("it sat"));
    const Slide prompt = onScreen(checkpointAt("heatmap", "gpt2"));
    CHECK(says(prompt.figure, "next token"));
    CHECK_FALSE(
        onScreen(edited(prompt.scene, controlNamed(prompt, "generate").set(2))).traces[0]->written().empty());
    const Slide t5 = onScreen(checkpointAt("stages", "t5", {{"kind", "encoder"}}));
    CHECK(says(t5.figure, "+ position bias"));
    CHECK(says(t5.figure, "with no scale"));
    CHECK(says(onScreen(checkpointAt("stages", "llama")).figure, "share their keys and values"));
}

TEST_CASE("Imported weights get every view that needs no model, and a reason for the rest", "[explore]") {
    const Scene imported = edited(viewAt("heatmap"), importAttention("tests/fixtures/arrays/f32-little.npy"));
    const auto shownAs = [&](const QString& view) {
        return onScreen(edited(imported, [&](Scene& scene) { scene.setStep("explore/" + view); }));
    };
    for (const QString view : {"stages", "heatmap", "links", "sentence", "compare", "heads", "mean"}) {
        const Slide slide = shownAs(view);
        CHECK(slide.numbers);
        CHECK(slide.whatIfMenu.isEmpty());
    }
    CHECK(says(shownAs("vectors").figure, "without their queries"));
    CHECK(says(shownAs("decoding").figure, "no word probabilities"));
    CHECK(says(shownAs("beam").figure, "takes a model"));
}
