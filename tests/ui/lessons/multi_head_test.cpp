#include "tests/ui/lessons/lesson_support.h"

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("The multi-head lesson is laid out without faults", "[multi-head][layout]") {
    checkLayoutOfLesson("multi-head");
}

TEST_CASE("One query's rows are the heads' weights and their mean", "[multi-head]") {
    const Slide slide = slideWith("multi-head/query", {{"layer", 1}, {"sentence.token", 2}});
    const Matrix& rows = slide.numbers->values;
    const int heads = slide.traces[0]->heads(Kind::Encoder);
    REQUIRE(rows.rows() == heads + 1);
    for (int head = 0; head < heads; ++head)
        CHECK(rows.row(head).isApprox(slide.traces[0]->row({Kind::Encoder, Stage::Weights, 1, head}, 2),
                                      1e-5F));
    CHECK(rows.row(heads).isApprox(rows.topRows(heads).colwise().mean()));
}

TEST_CASE("A traced cell's contribution is what muting that head takes away", "[multi-head]") {
    Scene scene = sceneAt("multi-head/join");
    const Site site{Kind::Encoder, Stage::AttentionOutput};
    scene.controls["sentence.token"] = 1;
    scene.pin = Pin{0, {site, 1, 17}};
    const Slide slide = buildSlide(scene);
    const Trace& whole = *slide.traces[0];
    for (int head = 0; head < whole.heads(Kind::Encoder); ++head) {
        const TracePtr without = whole.model()->run(
            {.text = scene.text.toStdString(), .intervention = {.mutedHeads = {{Kind::Encoder, 0, head}}}});
        CHECK(textsOf(slide.figure)
                  .contains(formatNumber(whole.matrix(site)(1, 17) - without->matrix(site)(1, 17))));
    }
}

TEST_CASE("Muting starts with just enough heads to change the translation", "[multi-head]") {
    const Slide slide = slideWith("multi-head/mute");
    CHECK(slide.caption.contains("the translation changes"));
    const Slide fewer = slideWith("multi-head/mute", {{"muted", slide.controls[0].value.toInt() - 1}});
    CHECK_FALSE(fewer.caption.contains("the translation changes"));
}

TEST_CASE("A click mutes one head, and Reset brings it back", "[multi-head]") {
    const Slide none = slideWith("multi-head/mute", {{"muted", 0}});
    CHECK_FALSE(textsOf(none.figure).contains("changed, not retrained"));
    Scene scene = none.scene;
    none.figure.hotspots.front().click(scene);
    const Slide one = buildSlide(scene);
    CHECK(one.caption.startsWith("With 1 of"));
    CHECK(textsOf(one.figure).contains("changed, not retrained"));
    one.reset(scene);
    CHECK(scene.controls.isEmpty());
}

TEST_CASE("A long sentence's patterns have a labelled close-up that follows the pin", "[multi-head]") {
    Scene scene =
        sceneAt("multi-head/patterns", "今天下雨了。我把伞忘在学校了。我妈妈非常生气。你能帮我吗？");
    scene.pin = Pin{0, {{Kind::Encoder, Stage::Weights, 0, 2}, 9, 20}};
    const Slide slide = buildSlide(scene);
    const QStringList texts = textsOf(slide.figure);
    CHECK(texts.count("伞") == 1); // The pinned query, beside the first head.
    CHECK(texts.count("生") == 4); // The pinned key, above each.
    CHECK_FALSE(texts.contains("今"));
    const CellGrid& closeUp = slide.figure.grids.back();
    const Cell middle = closeUp.pinAt(closeUp.area.center()).cell;
    CHECK(middle.row == 9);
    CHECK(middle.column == 20);
}
