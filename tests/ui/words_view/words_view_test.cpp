#include "core/model/attribution/attribution.h"
#include "tests/ui/explore/explore_support.h"
#include "tests/ui/support/program.h"
#include "tests/ui/support/window.h"
#include "ui/explore/tokens/controls.h"
#include "ui/explore/words/controls.h"
#include "ui/explore/words/set_text.h"
#include "ui/figures/faults.h"
#include "ui/figures/parts/text.h"
#include "ui/inspector/sheet.h"
#include "ui/library/scene_files.h"
#include "ui/scene/picture_file.h"

using namespace attnlab;
using namespace attnlab::test;
using Catch::Contains;
namespace controls = explore::controls;

namespace {

Scene wordsOf(const QString& fixture, const QString& text = "a red car.") {
    Scene scene = sceneAt("explore/words", text);
    scene.model = "tests/fixtures/" + fixture;
    if (fixture.startsWith("pictures"))
        scene.picture = readPicture("tests/fixtures/pictures/colour.png");
    return scene;
}

Vector gradientSharesOf(const Slide& slide, Cell cell) {
    return inputGradients(dynamic_cast<const ModelTrace&>(*slide.traces[0]), cell).shares();
}

std::string faultsOf(const Slide& slide) {
    return layoutFaults(slide.figure).mid(0, 3).join('\n').toStdString();
}

} // namespace

TEST_CASE("Each number of the Words view opens its arithmetic, on every kind of model", "[words]") {
    const QString fixture = GENERATE("families/gpt2", "families/bert", "families/t5-gated",
                                     "classifiers/regression", "classifiers/tokens", "pictures/vit");
    const InLanguage scope(fixture.contains("er") ? Language::Chinese : Language::English);
    CAPTURE(fixture);
    const Slide slide = onScreen(wordsOf(fixture));
    const Table& numbers = *slide.numbers;
    REQUIRE(numbers.rowLabels == QStringList{"attention", "rollout", "gradient", "integrated"});
    CHECK(numbers.values.row(0).sum() == Approx(1).margin(1e-5));
    CHECK(numbers.values.row(1).sum() == Approx(1).margin(1e-5));
    CHECK(faultsOf(slide) == "");
    for (int method = 0; method < 4; ++method) {
        const QString result = formatOperand(numbers.values(method, 2));
        const QString tip = i18n("%1 by %2: %3", inQuotes(numbers.columnLabels[2]),
                                 i18n(controls::attributionMethod.options[1 + method].label), result);
        const Scene scene =
            sceneFromJson(toJson(edited(slide.scene, hotspotTipped(slide.figure, tip).click)));
        const Slide inspected = onScreen(scene);
        CHECK(inspected.figure.inspected.section('\n', 0, 0).endsWith(result));
        CHECK(faultsOf(inspected) == "");
        CHECK(faultsOf(buildSlide(scene, {.size = {560, 720}})) == "");
        CHECK(onScreen(edited(scene, hotspotTipped(inspected.figure, tip).click)).figure.inspected.isEmpty());
    }
    const Slide gap =
        onScreen(edited(slide.scene, hotspotTipped(slide.figure, i18n("The completeness gap")).click));
    CHECK(gap.figure.inspected.contains(formatOperand(numbers.values.row(3).sum())));
}

TEST_CASE("The user picks what the Words view explains", "[words]") {
    const Scene scene =
        edited(wordsOf("families/gpt2", "abcde"), controls::attributionMethod.set("gradient"));
    const Slide own = onScreen(scene);
    const Site logits{Kind::Decoder, Stage::Logits};
    const std::vector<Candidate> best = own.traces[0]->candidates(4, 2);
    CHECK(own.numbers->values == gradientSharesOf(own, {logits, 4, best[0].token.id}));

    const Scene second =
        edited(scene, hotspotTipped(own.figure, "Explain " + inQuotes(labelOf(best[1].token))).click);
    CHECK(onScreen(second).numbers->values == gradientSharesOf(own, {logits, 4, best[1].token.id}));
    const Scene typed = edited(second, controls::explainedName.set("b"));
    CHECK(onScreen(typed).numbers->values == gradientSharesOf(own, {logits, 4, 6}));
    CHECK(onScreen(typed).title == "Which words mattered for “b”");

    const Slide earlier = onScreen(edited(typed, controlNamed(own, "sentence.query").set(2)));
    CHECK(earlier.numbers->values == gradientSharesOf(own, predictionAt(*own.traces[0], 2)));
    CHECK(earlier.numbers->columnLabels == QStringList{"a", "b", "c"});

    const Slide wrong = onScreen(edited(scene, controls::explainedName.set("cat")));
    CHECK(says(wrong.figure, "is 3 tokens"));
    CHECK(controlNamed(wrong, "sentence.explain").value == "cat");
}

TEST_CASE("The quick methods are drawn before integrated gradients are finished", "[words]") {
    const Scene scene = wordsOf("families/gpt2", "step by step");
    const auto after = [&](int steps) {
        return buildSlide(
            scene, {.onScreen = true, .onProgress = [=](const Progress& p) { return p.done < steps; }});
    };
    const Slide none = after(0);
    CHECK(none.numbers->rows() == 3);
    CHECK(says(none.figure, "not worked out yet"));
    const Slide some = after(5);
    CHECK(says(some.figure, "in 5 steps"));
    CHECK(some.noticeText().contains("unfinished"));
    const Slide all = onScreen(scene);
    CHECK(all.notices.isEmpty());
    CHECK(all.numbers->values.topRows(3) == none.numbers->values);
}

TEST_CASE("Integrated gradients start where a model's norms can follow, and say when they can't", "[words]") {
    const Scene scene = edited(wordsOf("families/llama"), controls::attributionMethod.set("integrated"));
    const Slide usual = onScreen(scene);
    CHECK(says(usual.figure, "from the mean embedding"));
    CHECK(usual.notices.isEmpty());
    CHECK(says(onScreen(edited(scene, controls::attributionBaseline.set("zero"))).figure,
               "from zero embeddings"));

    Scene leaping = scene;
    for (int head = 0; head < 4; ++head)
        leaping.whatIf.patches.push_back({{Kind::Decoder, Stage::Products, 0, head}, {}, {}, 1e8F});
    CHECK(onScreen(leaping).noticeText().contains("only rough here: after 257 steps"));
}

TEST_CASE("A model without attention has its gradients, and one that predicts nothing says so", "[words]") {
    Scene scene = sceneAt("explore/words");
    scene.model = "zh-en-seq2seq";
    CHECK(buildSlide(scene).numbers->rowLabels == QStringList{"gradient", "integrated"});
    CHECK_THROWS_WITH(buildSlide(edited(scene, controls::attributionMethod.set("attention"))),
                      Contains("no attention"));
    CHECK_THROWS_WITH(buildSlide(wordsOf("families/t5-encoder")), Contains("predicts neither"));
}

TEST_CASE("Hidden tokens' shares are stated", "[words]") {
    Scene scene = edited(wordsOf("classifiers/distilbert"), controls::attributionMethod.set("gradient"));
    const Table all = *buildSlide(scene).numbers;
    const Slide slide = buildSlide(edited(scene, controls::hideSpecial.set(true)));
    CHECK(slide.numbers->values == all.values.middleCols(1, all.columns() - 2));
    CHECK(slide.noticeText().contains(formatNumber(all.values(0, 0) + all.values(0, all.columns() - 1)) +
                                      " by gradient"));
    CHECK(slide.caption.contains("of those shown"));

    Scene early = edited(wordsOf("families/llama"), controls::query.set(1));
    controls::tokenSpan.at(static_cast<int>(Kind::Decoder)).set({2, 3})(early);
    CHECK_THROWS_WITH(buildSlide(early), Catch::Contains("is hidden"));
}

TEST_CASE("A long text is whole in an export, and a slider reaches its lines on screen", "[words]") {
    Scene scene =
        sceneAt("explore/words", QString("My brother bought a new house last year. ").repeated(6), "en-fr");
    scene.model = "en-fr-seq2seq";
    scene.controls["sentence.target"] = "Oui.";
    const Slide exported = buildSlide(scene, {.size = {560, 720}});
    CHECK(textsOf(exported.figure).count("brother") == 4 * 6);
    CHECK(faultsOf(exported) == "");
    const Slide slide = onScreen(edited(scene, hotspotTipped(exported.figure, "The completeness gap").click));
    const Control lines = controlNamed(slide, "sentence.wordsLine");
    CHECK(says(onScreen(edited(slide.scene, lines.set(0))).figure, "tokens 0 to"));
    CHECK(says(onScreen(edited(slide.scene, lines.set(lines.high))).figure, "to 54 of 55"));
    CHECK(faultsOf(slide) == "");
}

TEST_CASE("Right-to-left text starts at the right, and Latin words in it keep their order", "[words]") {
    const explore::SetText set({"[CLS]", "אני", "גר", "New", "York", "כבר", "שנה", "."}, 900, 20, 0);
    CHECK(set.boxes[0].right() == Approx(900));
    const QList<int> fromRight{0, 1, 2, 4, 3, 5, 6, 7};
    for (int i = 1; i < fromRight.size(); ++i)
        CHECK(set.boxes[fromRight[i]].right() < set.boxes[fromRight[i - 1]].left());
    CHECK(explore::SetText({"[CLS]", "我", "喜", "欢"}, 900, 20, 0).boxes[0].left() == 0);
}

TEST_CASE("export --view words writes one row under the tokens", "[words][cli]") {
    const Scratch folder;
    const QStringList command{"export", "--model", "tests/fixtures/families/gpt2", "--text",
                              "abcd",   "-o",      folder.filePath("a.csv"),       "--view"};
    REQUIRE(
        runAttnlab(command + QStringList{"words", "--method", "gradient", "--explain", "b", "--query", "2"})
            .status == 0);
    const QStringList lines = QString::fromUtf8(folder.read("a.csv")).trimmed().split("\r\n");
    REQUIRE(lines.size() == 2);
    CHECK(lines[0].endsWith(",a,b,c"));
    const Vector expected =
        gradientSharesOf(onScreen(wordsOf("families/gpt2", "abcd")), {{Kind::Decoder, Stage::Logits}, 2, 6});
    for (int token = 0; token < 3; ++token)
        CHECK(lines[1].section(',', 1 + token, 1 + token).toDouble() == Approx(expected(token)).margin(1e-5));

    const auto refusal = [&](const QStringList& more) { return runAttnlab(command + more).err; };
    CHECK(refusal({"words", "--query", "4"}).contains("no row 4"));
    CHECK(refusal({"words", "--head", "1"}).contains("--head has no effect"));
    CHECK(refusal({"words", "--method", "gradient", "--baseline", "mean"})
              .contains("--baseline has no effect"));
    CHECK(refusal({"links", "--method", "gradient"}).contains("--method has no effect"));
}

TEST_CASE("In the window, a click explains another label, and Delete closes the inspector",
          "[words][window]") {
    const Window window(wordsOf("classifiers/distilbert"));
    for (const QString label : {"bird", "dog"}) {
        window.clickAt(hotspotTipped(window.slide().figure, "Explain " + inQuotes(label)).area.center());
        CHECK(window.slide().title.contains(label));
        CHECK(window.slide().numbers->rows() == 4);
    }
    window.clickAt(hotspotTipped(window.slide().figure, "“c” by integrated").area.center());
    CHECK(window.slide().figure.inspected.contains("Simpson"));
    window.press(Qt::Key_Delete);
    CHECK(window.slide().figure.inspected.isEmpty());
}
