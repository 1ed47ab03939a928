#include "tests/ui/lectures/samples.h"
#include "ui/course/control_list.h"
#include "ui/explore/controls.h"
#include "ui/lessons/attention/controls.h"
#include "ui/lessons/multi_head/controls.h"
#include "ui/lessons/positions/controls.h"
#include "ui/library/scene_files.h"

namespace attnlab::test {
namespace {

using Catch::Contains;

Scene sceneWritten(const QByteArray& json) {
    return sceneFromJson(QJsonDocument::fromJson(json).object());
}

Scene sceneWithControls(const QByteArray& step, const QByteArray& controls, const QByteArray& more = {}) {
    return sceneWritten(R"({"step": ")" + step + R"(", "controls": {)" + controls + "}" + more + "}");
}

} // namespace

TEST_CASE("A typed control takes its widget from its declaration", "[controls]") {
    namespace declared = lessons::positions::controls;
    Scene scene = sceneAt("positions/waves");
    declared::position.set(40)(scene);
    declared::base.set("1000")(scene);
    Page page(scene, {}, {}, {});
    CHECK(page.control(declared::position, {.high = 31}) == 31);
    CHECK(page.control(declared::offset) == 3);
    CHECK((page.control(declared::base) == "1000"));
    CHECK((page.control(declared::width) == "64"));
    CHECK_FALSE(page.control(declared::withPositions));
    CHECK(page.value(declared::column) == std::nullopt);
    CHECK_THROWS_AS(declared::base.set("7"), std::logic_error);
    CHECK_THROWS_AS(page.control(lessons::attention::controls::equalWeights), std::logic_error);
    const Slide slide = std::move(page).finish();
    CHECK(slide.controls[1].label == "Offset");
    CHECK(QList{slide.controls[1].low, slide.controls[1].high} == QList{1.0, 15.0});
    CHECK(slide.controls[2].choices == QStringList{"100", "1000", "10000"});
}

TEST_CASE("A control lasts as long as its declaration says", "[controls]") {
    namespace declared = lessons::attention::controls;
    Scene scene = sceneAt("attention/softmax");
    for (const Edit& edit : {declared::draggedScore.at(2, 0).set(5.5), declared::equalWeights.set(true),
                             declared::startsWalk.set(true)})
        edit(scene);
    scene.setStep("attention/context");
    CHECK(scene.controls == QJsonObject{{"sentence.score.2.0", 5.5}, {"equal", true}});
    scene.setText("你好");
    CHECK(scene.controls == QJsonObject{{"equal", true}});
    scene.setStep("positions/order");
    CHECK(scene.controls.isEmpty());
}

TEST_CASE("A pin's source is found by name, in whichever order the step names its runs", "[controls]") {
    const Scene scene = sceneWritten(
        R"({"step": "positions/order", "pin": {"source": "shuffled", "kind": "encoder", "stage": "input"}})");
    Page page(scene, {}, {}, {});
    const TracePtr shuffled = page.run(Architecture::Attention), usual = page.run(Architecture::Seq2seq);
    page.sourceOf(shuffled, "shuffled");
    page.sourceOf(usual);
    CHECK(page.traceAt(scene.pin->source) == shuffled);
    CHECK(page.table(shuffled, {Kind::Encoder, Stage::State}).origin->source == scene.pin->source);
    CHECK_THROWS_AS(page.sourceOf(page.run(Architecture::Transformer)), std::logic_error);
}

TEST_CASE("Format 1's indices become names", "[controls][scene]") {
    const auto saved = [](const QByteArray& step, const QByteArray& controls, const QByteArray& more = {}) {
        const Scene scene = sceneWithControls(step, controls, more);
        CHECK(sceneFromJson(toJson(scene)) == scene);
        return toJson(scene);
    };
    const QByteArray version = GENERATE("", R"(, "version": 1)");
    CHECK(saved("explore/compare", R"("counterpart": 2, "sort": 99)", version).value("controls") ==
          QJsonObject{{"counterpart", "model"}, {"sort", "muting"}});
    CHECK(saved("multi-head/mute", R"("sentence.mute.2.1.3": true)", version).value("controls") ==
          QJsonObject{{"sentence.mute.cross.1.3", true}, {"first defaults", true}});
    const QByteArray pin = version + R"(, "pin": {"kind": "cross", "stage": "weights", "source": 1})";
    CHECK(saved("attention/softmax", "", pin).value("pin")["source"] == "changed");
    CHECK_FALSE(saved("encoder/norm", "", pin).contains("pin"));
    Scene muted = sceneWithControls("multi-head/mute", R"("sentence.mute.decoder.0.1": true)");
    CHECK(lessons::multi_head::controls::muted.at(static_cast<int>(Kind::Decoder), 0, 1).in(muted) == true);
}

TEST_CASE("A name that a scene can't hold is refused, with the near one", "[controls][scene]") {
    const auto refuses = [](const QByteArray& controls, const QByteArray& more, const char* message) {
        for (const char* version : {"", R"(, "version": 1)", R"(, "version": 2)"})
            CHECK_THROWS_WITH(sceneWithControls("explore/heatmap", controls, more + version),
                              Contains(message));
    };
    refuses("", R"(, "whatif": {})", "“whatif” in “scene”. Did you mean “whatIf”?");
    refuses("", R"(, "sentence": "Hi.")",
            "“sentence” in “scene”. Choose one of: version, step, pair, model, text");
    refuses("", R"(, "whatIf": {"withoutScaling": true})", "Did you mean “withoutScale”?");
    refuses("", R"(, "whatIf": {"mutedHeads": [{"kind": "cross", "haed": 1}]})", "“haed” in “mutedHeads”");
    refuses("", R"(, "pin": {"kind": "cross", "stage": "weights", "colum": 1})", "Did you mean “column”?");
    refuses("", R"(, "pin": {"kind": "cross", "stage": "weights", "source": "others"})", "mean “other”?");
    refuses(R"("layers": 1)", "", "“layers” in “controls”. Did you mean “layer”?");
    refuses(R"("target": "a")", "", "Did you mean “sentence.target”?");
    refuses(R"("stage": "score")", "", "Did you mean “scores”?");
    refuses(R"("layer": "1")", "", "“layer” must be a whole number");
    refuses(R"("head": 1.5)", "", "“head” must be a whole number");
    refuses(R"("hideSpecial": 1)", "", "“hideSpecial” must be true or false");
    refuses(R"("second": 7)", "", "“second” must be a text");
    CHECK_THROWS_WITH(sceneWithControls("explore/heads", R"("sort": 1)", R"(, "version": 2)"),
                      Contains("entropy"));
    CHECK_THROWS_WITH(sceneWithControls("self-attention/blend", R"("V": {"0;1": 2})"), Contains("“V” must"));
    CHECK_THROWS_WITH(sceneWithControls("explore/heads", R"("equal": true)"), Contains("“equal”"));
}

TEST_CASE("What the release left behind among the controls opens", "[controls][scene]") {
    const QByteArray released = R"(, "version": 1, "model": "owner/checkpoint")";
    const QJsonObject none{{"first defaults", true}};
    CHECK(sceneWithControls("attention/word", R"("sentence.forced.1": null, "zero": true, "search.en": "a")",
                            released)
              .controls == none);
    CHECK(sceneWithControls("multi-head/mute", R"("layer": 11, "head": 11)", released).controls == none);
    CHECK(sceneWithControls("explore/heads", R"("array": 1, "batch": 1)", released).controls.isEmpty());
    CHECK_NOTHROW(buildSlide(sceneWithControls("decoder/generate", R"("any head": 143)", released)));
}

TEST_CASE("A layer or head that the model lacks is refused, and never carried to such a model",
          "[controls]") {
    for (const char* step : {"multi-head/query", "encoder/norm", "decoder/cross", "decoder/mask",
                             "decoder/padding", "explore/heatmap"})
        CHECK_THROWS_WITH(buildSlide(sceneWithControls(step, R"("layer": 99)")), Contains("99"));
    CHECK_THROWS_WITH(buildSlide(sceneWithControls("multi-head/split", R"("head": 4)")), Contains("0 to 3"));

    Scene large = sceneWithControls("decoder/mask", R"("layer": 11, "head": 11, "any head": 143)",
                                    R"(, "version": 2, "model": "owner/checkpoint")");
    Scene moved = large;
    moved.setStep("decoder/wrong-masks");
    CHECK(moved.controls == large.controls);
    moved.setStep("decoder/pocket-cross");
    CHECK(moved.controls.isEmpty());
    CHECK_NOTHROW(buildSlide(moved));
    large.setModel("en-fr-transformer");
    CHECK(large.controls.isEmpty());
}

TEST_CASE("enteredByNext starts a slider at its beginning only when it is true", "[controls]") {
    const auto start = [](const QByteArray& controls) {
        return buildSlide(sceneWithControls("attention/repeat", controls)).walkedSlider()->value.toInt();
    };
    CHECK(start(R"("enteredByNext": true)") == 0);
    CHECK(start("") > 0);
    CHECK(start(R"("enteredByNext": false)") == start(""));
}

TEST_CASE("The list of controls gives names, values and scopes", "[controls]") {
    const std::string list = controlList("positions/waves").simplified().toStdString();
    CHECK_THAT(list, Contains("offset Offset: a whole number from 1 to 15; lasts for the lesson") &&
                         Contains(R"("interleaved" | "sines-first")") && !Contains("beams"));
    CHECK_THAT(controlList().toStdString(), Contains("sentence.score.{word}.{key}") && Contains("beams"));
    CHECK_THROWS_WITH(controlList("no/such"), Contains("no/such"));
}

TEST_CASE("A pin is read back on the stage that it names", "[controls][scene]") {
    for (const StageInfo& info : allStages()) {
        const QByteArray name = asText(std::string(info.name)).toUtf8();
        const Scene scene = sceneWithControls("explore/heatmap", "",
                                              R"(, "pin": {"kind": "decoder", "stage": ")" + name + "\"}");
        CHECK(nameOf(scene.pin->cell.site.stage) == info.name);
    }
}

TEST_CASE("The manual lists every stage", "[controls]") {
    const QString manual = bytesOfFile("docs/lecture-files.md");
    for (const Option& stage : explore::controls::stage.options)
        CHECK_THAT(manual.toStdString(), Contains(('`' + stage.name + '`').toStdString()));
}

} // namespace attnlab::test
