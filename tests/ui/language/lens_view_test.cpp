#include "core/model/language/logit_lens.h"
#include "tests/ui/explore/explore_support.h"
#include "ui/figures/faults.h"
#include "ui/inspector/sheet.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

namespace attnlab::test::lens_view {
namespace {

Scene lensOn(const QString& model, const QString& text, const QJsonObject& controls = {}) {
    Scene scene = sceneAt("explore/lens", text, "en-fr");
    scene.model = model;
    scene.controls = controls;
    return scene;
}

} // namespace

TEST_CASE("The lens view exports transformers' numbers", "[lens]") {
    QFile file("tests/fixtures/language/gpt2.json");
    REQUIRE(file.open(QIODevice::ReadOnly));
    const QJsonDocument expected = QJsonDocument::fromJson(file.readAll());
    const auto numbersWith = [](const QString& token) {
        return *buildSlide(lensOn("tests/fixtures/families/gpt2", "a red car.", {{"lensToken", token}}))
                    .numbers;
    };
    const Table likeliest = numbersWith(""), followed = numbersWith(GENERATE("c", "#7"));
    REQUIRE((likeliest.rows() == 6 && likeliest.columns() == 10));
    CHECK(followed.rowLabels.last() == "layer 1: rank");
    for (int depth = 0; depth < 3; ++depth) {
        for (int row = 0; row < 10; ++row) {
            CHECK(likeliest.values(depth, row) ==
                  Approx(expected["probabilities"][depth][row].toDouble()).margin(1e-4));
            CHECK(likeliest.values(3 + depth, row) == expected["likeliest"][depth][row].toDouble());
            CHECK(followed.values(3 + depth, row) == expected["ranks"][depth][row].toDouble());
        }
    }
}

TEST_CASE("Each cell of the lens opens the inspector on its own number", "[lens]") {
    const Scene scene = lensOn(GENERATE("tiny-gpt", "tiny-bert", "en-fr-transformer"), "She has a car.");
    const Slide slide = onScreen(scene);
    const int depths = slide.numbers->rows() / 2;
    int cell = 0;
    for (const Hotspot& spot : slide.figure.hotspots) {
        if (!spot.tip.contains("and rank"))
            continue;
        const Slide opened = onScreen(edited(scene, spot.click));
        const Cell pinned = opened.scene.pin->cell;
        const float shown =
            slide.numbers->values(cell / slide.numbers->columns(), cell % slide.numbers->columns());
        const float explained = opened.traces.at(1)->row(pinned.site, pinned.row)(pinned.column);
        CHECK(explained == Approx(shown).epsilon(1e-3));
        CHECK(opened.figure.inspected.contains(formatOperand(explained)));
        CHECK(layoutFaults(opened.figure).join('\n').toStdString() == "");
        ++cell;
    }
    CHECK(cell == depths * slide.numbers->columns());
}

TEST_CASE("On screen the lens reads only what is in view, and an export reads all", "[lens]") {
    const Scene scene =
        lensOn("tiny-gpt", QString("I like it. ").repeated(20), {{"sentence.lensPosition", 40}});
    const Slide shown = onScreen(scene), exported = buildSlide(scene);
    const auto total = std::ssize(shown.traces[0]->queries(Kind::Decoder));
    CHECK(shown.numbers->columns() < total / 2);
    CHECK(says(shown.figure, "of " + asText(total)));
    CHECK(exported.numbers->columns() == total);
    CHECK(exported.caption == shown.caption);
    const Slide end = onScreen(lensOn(scene.model, scene.text));
    const Slide clicked = onScreen(edited(end.scene, hotspotTipped(end.figure, "embeddings").click));
    CHECK(clicked.numbers->columnLabels == end.numbers->columnLabels.first(clicked.numbers->columns()));
    CHECK(says(clicked.figure, "positions " + asText(total - end.numbers->columns())));
    CHECK((layoutFaults(shown.figure) + layoutFaults(exported.figure)).join('\n').toStdString() == "");
}

TEST_CASE("The lens says what it can't show", "[lens]") {
    const auto [model, token, reason] = GENERATE(table<const char*, const char*, const char*>(
        {{"en-fr-attention", "", "needs a Transformer"},
         {"tests/fixtures/families/llama-headless", "", "predicts words"},
         {"tests/fixtures/families/gpt2", "red", "several tokens"},
         {"tests/fixtures/families/gpt2", "#99", "no token 99"}}));
    const Scene scene = lensOn(model, "a car", {{"lensToken", token}});
    CHECK_THROWS_WITH(buildSlide(scene), Catch::Contains(reason));
    CHECK(says(onScreen(scene).figure, reason));
}

} // namespace attnlab::test::lens_view
