#include "tests/ui/lessons/lesson_support.h"
#include "ui/library/models.h"

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("The encoder lesson is laid out without faults", "[encoder][layout]") {
    checkLayoutOfLesson("encoder");
}

TEST_CASE("The diagram's shapes follow the sentence, and its boxes lead to lessons", "[encoder]") {
    const Slide slide = slideWith("encoder/diagram");
    const ModelInfo info = openModel("zh-en-transformer")->info();
    CHECK(textsOf(slide.figure).contains(QString("8 × %1").arg(info.width)));
    QStringList reached;
    for (const Hotspot& box : slide.figure.hotspots) {
        Scene scene = slide.scene;
        box.click(scene);
        CHECK(courseStepIds().contains(scene.step));
        reached << scene.chapter();
    }
    for (const char* lesson : {"self-attention", "multi-head", "encoder", "decoder"})
        CHECK(reached.contains(lesson));
}

TEST_CASE("The residual adds the attention's output, unless it is cut", "[encoder]") {
    const Slide kept = slideWith("encoder/residual");
    const Matrix update = kept.traces[0]->matrix({Kind::Encoder, Stage::AttentionOutput});
    CHECK(kept.numbers->values.isApprox(kept.traces[0]->matrix({Kind::Encoder, Stage::Input}) + update));
    CHECK(slideWith("encoder/residual", {{"cut", true}}).numbers->values.isApprox(update));
}

TEST_CASE("Normalising brings every token to mean 0 and spread 1", "[encoder]") {
    CHECK(textsOf(slideWith("encoder/norm").figure).count("0.00 ± 1.00") >= 8);
}

TEST_CASE("The units said to fire are those with a positive input", "[encoder]") {
    const Slide slide = slideWith("encoder/feed-forward", {{"sentence.token", 4}});
    const auto positive = (slide.traces[0]->row({Kind::Encoder, Stage::Widened}, 4).array() > 0).count();
    CHECK(textsOf(slide.figure).contains(QString("%1 of them fire").arg(positive)));
    CHECK(slide.traces[0]->row({Kind::Encoder, Stage::FeedForwardOutput}, 4).minCoeff() < 0);
}

TEST_CASE("A changed row going into the feed-forward layer changes only itself", "[encoder]") {
    const Matrix change = slideWith("encoder/question", {{"sentence.token", 2}}).numbers->values;
    for (int row = 0; row < change.rows(); ++row)
        CHECK(change.row(row).isZero(1e-5F) == (row != 2));
}
