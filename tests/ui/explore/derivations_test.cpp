#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "tests/ui/explore/explore_support.h"
#include "tests/ui/support/window.h"
#include "ui/explore/controls.h"
#include "ui/explore/derivations.h"
#include "ui/explore/views.h"
#include "ui/figures/faults.h"
#include "ui/library/scene_files.h"

#include <numeric>

using namespace attnlab;
using namespace attnlab::test;

namespace {

QStringList inspectorTexts(const Slide& slide, const QString& part = {}) {
    QStringList texts;
    for (const Mark& mark : slide.figure.marks)
        if (const auto* text = std::get_if<TextMark>(&mark.shape);
            text && mark.key.startsWith("inspector/" + part))
            texts << text->text;
    return texts;
}

double numberIn(QString text) {
    return text.remove('(').remove(')').replace("−", "-").toDouble();
}

/// The bold number that ends the working.
double resultOn(const Slide& slide) {
    const QStringList working = inspectorTexts(slide, "working");
    REQUIRE_FALSE(working.isEmpty());
    return numberIn(working.last());
}

/// The inspector writes four significant digits.
Approx asWritten(double value) {
    return Approx(value).epsilon(6e-4).margin(1e-7);
}

double sumOfStrip(const Derivation& derivation, std::size_t strip) {
    const std::vector<float>& values = derivation.sheet.strips.at(strip).values;
    return std::accumulate(values.begin(), values.end(), 0.0);
}

Slide afterClicking(const Slide& slide, const QString& tip) {
    return onScreen(edited(slide.scene, hotspotTipped(slide.figure, tip).click));
}

/// The view with its inspector opened by a click, as a user would.
Scene inspectedIn(const QString& view) {
    const Slide slide = onScreen(viewAt(view, {{"sort", 1}}));
    if (view == "heads")
        return afterClicking(slide, "Click to see the measure").scene;
    if (view == "beam")
        return afterClicking(slide, "“").scene;
    Scene scene = slide.scene;
    scene.pin = slide.figure.grids.at(0).origin.pin(2, 1);
    return scene;
}

} // namespace

TEST_CASE("An inspector is saved with its scene, and exported unless it is left out",
          "[explore][inspector]") {
    const QString view = GENERATE("links", "sentence", "mean", "rollout", "heads", "beam", "vectors");
    CAPTURE(view);
    CHECK(inspectorTexts(onScreen(viewAt(view, {{"sort", 1}}))).isEmpty());
    const Scene scene = sceneFromJson(toJson(inspectedIn(view)));
    const Slide exported = buildSlide(scene);
    CHECK(resultOn(exported) == resultOn(onScreen(scene)));
    const Slide bare = buildSlide(scene, {.inspector = false});
    CHECK(inspectorTexts(bare).isEmpty());
    CHECK(bare.numbers->values == exported.numbers->values);
    CHECK(says(exported.figure, exported.caption.left(12)));
}

TEST_CASE("Links, sentence, mean and rollout work out the number that they show", "[explore][inspector]") {
    const QString view = GENERATE("links", "sentence", "mean", "rollout");
    const int layer = GENERATE(0, 1);
    for (const auto& [row, column] : {std::pair(2, 1), {3, 3}}) {
        Scene scene = viewAt(view, {{"kind", "encoder"}, {"layer", layer}, {"head", 1}});
        // A pin that was set on a score in another view still leads to the weight that this one shows.
        scene.pin = Pin{0, {{Kind::Encoder, Stage::Scores, layer, 1}, row, column}};
        const Slide slide = onScreen(scene);
        CAPTURE(view, layer, row);
        CHECK(resultOn(slide) == asWritten(slide.numbers->values(view == "sentence" ? 0 : row, column)));
    }
}

TEST_CASE("A mean's written terms come to it, and each head can be followed", "[explore][inspector]") {
    const Slide mean = onScreen(inspectedIn("mean"));
    const QString line = inspectorTexts(mean, "working").join(' ');
    const QStringList terms = line.section('(', 1).section(')', 0, 0).split(" + ");
    REQUIRE(terms.size() == 4);
    double sum = 0;
    for (int head = 0; head < terms.size(); ++head) {
        const float weight = mean.traces[0]->matrix({Kind::Cross, Stage::Weights, 0, head})(2, 1);
        const Slide followed = onScreen(
            sceneFromJson(toJson(afterClicking(mean, QString("layer 0, head %1: ").arg(head)).scene)));
        CHECK(resultOn(followed) == asWritten(weight));
        CHECK(resultOn(afterClicking(followed, "Back to mean")) == resultOn(mean));
        sum += numberIn(terms[head]);
    }
    CHECK(line.contains(") / 4"));
    CHECK(sum / 4 == asWritten(mean.numbers->values(2, 1)));

    Scene without = afterClicking(mean, "layer 0, head 3: ").scene;
    explore::controls::meanHeads.set({QJsonArray{0, 0}, QJsonArray{0, 1}})(without);
    CHECK(resultOn(onScreen(without)) == asWritten(onScreen(without).numbers->values(2, 1)));
}

TEST_CASE("Every rollout cell is its sum of products, also where rows are missing", "[explore][inspector]") {
    const TracePtr trace = onScreen(GENERATE(viewAt("rollout"), fixtureAt("rollout", "nan-layers.npz"),
                                             fixtureAt("rollout", "nan-head.npz")))
                               .traces.at(0);
    const Kind kind = trace->layers(Kind::Encoder) > 0 ? Kind::Encoder : Kind::Decoder;
    Matrix before;
    for (int layer = 0; layer < trace->layers(kind); ++layer) {
        const Matrix shown = rollout(*trace, kind, layer);
        for (int index = 0; index < shown.size(); ++index) {
            const QPoint cell(index % static_cast<int>(shown.cols()), index / static_cast<int>(shown.cols()));
            const Derivation reach = explore::deriveRollout(*trace, kind, layer, before, cell);
            const float number = shown(cell.y(), cell.x());
            const double result = reach.sheet.working.back().value;
            CHECK((std::isnan(number) ? std::isnan(result) : result == Approx(number).margin(1e-6)));
            if (layer > 0 && !std::isnan(number)) {
                const Operand& mixed = reach.sheet.strips[0];
                CHECK(sumOfStrip(reach, 2) == Approx(number).margin(1e-6));
                CHECK(reach.sheet.working[1].value == Approx(mixed.values[mixed.focus]).margin(1e-6));
            }
        }
        before = shown;
    }
}

TEST_CASE("A head's measure is worked out, for every order", "[explore][inspector]") {
    const int order = GENERATE(1, 2, 3, 4, 5);
    const QString model =
        GENERATE("zh-en-transformer", "tests/fixtures/families/bert", "tests/fixtures/families/gpt2");
    Scene scene = viewAt("heads", {{"sort", order}});
    scene.model = model;
    if (model.contains('/'))
        scene.text = "the cat sat";
    const Slide slide = afterClicking(onScreen(scene), "Click to see the measure of layer 1, head 1");
    CAPTURE(order, model);
    CHECK(resultOn(slide) ==
          asWritten(slide.numbers->values(slide.numbers->rowLabels.indexOf("layer 1, head 1"), order - 1)));
    CHECK(layoutFaults(slide.figure).join('\n') == "");
    CHECK(inspectorTexts(afterClicking(slide, "Click to see the measure of layer 1, head 1")).isEmpty());
}

TEST_CASE("A beam's percentage is the product along its path, and its score that per token",
          "[explore][inspector]") {
    const Slide beam = onScreen(viewAt("beam", {{"beams", 1}}));
    const Trace& greedy = *beam.traces[0];
    const Matrix probabilities = greedy.matrix({Kind::Decoder, Stage::Probabilities});
    double product = 1;
    for (int step = 0; const Token& token : greedy.written()) {
        product *= probabilities(step++, token.id);
        CHECK(resultOn(afterClicking(beam, inQuotes(labelOf(token)) + " has")) == asWritten(product));
    }
    const Slide wide = onScreen(viewAt("beam"));
    for (int path = 0; path < wide.numbers->rows(); ++path)
        CHECK(resultOn(afterClicking(wide, wide.numbers->rowLabels[path] + '\n')) ==
              asWritten(wide.numbers->values(path, 0)));
}

TEST_CASE("The output's probability is the product of its tokens', in every view", "[explore][inspector]") {
    const Step view = GENERATE(from_range(viewsOfText()));
    CAPTURE(view.name);
    const QString tip = "The probability of the output";
    const Slide before = onScreen(viewAt(view.name));
    const Slide slide = onScreen(sceneFromJson(toJson(afterClicking(before, tip).scene)));
    const Trace& trace = *slide.traces[0];
    CHECK(resultOn(slide) == asWritten(std::exp(outputLogProbability(trace))));
    CHECK(layoutFaults(slide.figure).join('\n') == "");
    const Slide first = afterClicking(slide, labelOf(trace.written()[0]) + ": ");
    CHECK(resultOn(first) == asWritten(trace.candidates(0, 1)[0].probability));
    CHECK(resultOn(afterClicking(first, "Back to output")) == resultOn(slide));
    CHECK_FALSE(says(afterClicking(slide, tip).figure, tip));
}

TEST_CASE("A click on the difference explains it, and one on A explains A", "[explore][inspector][window]") {
    const Window window(viewAt("compare"));
    window.clickAt(window.slide().figure.grids.at(2).cell(2, 1).center());
    CHECK(resultOn(window.slide()) == asWritten(window.slide().numbers->values(2, 1)));
    window.clickAt(window.slide().figure.grids.at(0).cell(2, 1).center());
    CHECK(resultOn(window.slide()) == asWritten(window.slide().traces[0]->matrix({Kind::Cross})(2, 1)));
}

TEST_CASE("The keyboard opens and closes the inspector in every view", "[explore][inspector][window]") {
    const QString view = GENERATE("links", "sentence", "mean", "rollout", "heads", "beam");
    CAPTURE(view);
    const Window window(viewAt(view, {{"sort", 1}}));
    if (view == "heads" || view == "beam") {
        QWidget* spot = window.find<FigureView>("figure")->findChild<QWidget*>("spot");
        spot->setFocus(Qt::TabFocusReason);
        for (int presses = 0; presses < 12 && !spot->accessibleName().contains("Click to see"); ++presses)
            QTest::keyClick(spot, Qt::Key_Right);
        QTest::keyClick(spot, Qt::Key_Return);
        window.settle();
    } else {
        window.press(Qt::Key_Down);
    }
    CHECK_FALSE(inspectorTexts(window.slide()).isEmpty());
    window.press(Qt::Key_Delete);
    CHECK(inspectorTexts(window.slide()).isEmpty());
}
