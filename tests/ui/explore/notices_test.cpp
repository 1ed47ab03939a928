#include "tests/ui/explore/explore_support.h"
#include "ui/course/lecture_slide.h"
#include "ui/explore/subject.h"
#include "ui/figures/faults.h"
#include "ui/inspector/names.h"
#include "ui/inspector/trail.h"

#include <QRegularExpression>

using namespace attnlab;
using namespace attnlab::test;

namespace {

/// Another trace's numbers, of a kind that is only assumed.
class AssumedKind final : public Trace {
public:
    explicit AssumedKind(TracePtr trace) : trace_(std::move(trace)) {}

    bool knowsKind(Kind) const override { return false; }
    std::shared_ptr<const Model> model() const override { return nullptr; }
    const Intervention& intervention() const override { return trace_->intervention(); }
    const std::vector<Token>& queries(Kind kind) const override { return trace_->queries(kind); }
    const std::vector<Token>& keys(Kind kind) const override { return trace_->keys(kind); }
    const std::vector<Token>& written() const override { return trace_->written(); }
    const std::string& output() const override { return trace_->output(); }
    int layers(Kind kind) const override { return trace_->layers(kind); }
    int heads(Kind kind) const override { return trace_->heads(kind); }
    bool has(Site site) const override { return trace_->has(site); }
    Matrix matrix(Site site) const override { return trace_->matrix(site); }
    float scale(Kind) const override { return 1; }
    std::vector<Candidate> candidates(int, int) const override { return {}; }

private:
    TracePtr trace_;
};

bool hasPart(const Figure& figure, const QString& start) {
    return std::ranges::any_of(figure.marks, [&](const Mark& mark) { return mark.key.startsWith(start); });
}

} // namespace

TEST_CASE("Titles name no stack that is only assumed", "[explore]") {
    const AssumedKind trace(buildSlide(viewAt("heatmap")).traces[0]);
    CHECK(explore::kindTitle(trace, Kind::Encoder) == "Attention");
    CHECK(placeTitle(trace, {Kind::Encoder, Stage::Scores, 1, 2}) == "layer 1, head 2");
}

TEST_CASE("A view of one query gives that query's hidden share", "[explore][notices]") {
    Scene scene = viewAt(GENERATE("sentence", "vectors"), {{"kind", "decoder"}, {"hideSpecial", true}});
    scene.pin = Pin{0, {{Kind::Decoder, Stage::Weights}, 1, 1}};
    const Slide slide = buildSlide(scene);
    const float hidden = slide.traces[0]->matrix({Kind::Decoder, Stage::Weights})(1, 0);
    CHECK(slide.noticeText().contains("hold " + formatPercent(hidden) + " of the weight of the query"));
    CHECK_FALSE(says(buildSlide(scene, {.notices = false}).figure, "Hidden"));
}

TEST_CASE("On screen, notices leave a view's frame as it was", "[explore][notices]") {
    for (const char* view :
         {"stages", "heatmap", "links", "sentence", "vectors", "compare", "heads", "mean"}) {
        INFO(view);
        const Slide noted = onScreen(viewAt(view, {{"hideSpecial", true}}));
        CHECK(hasPart(noted.figure, "notices"));
        CHECK(noted.figure.frame == onScreen(viewAt(view)).figure.frame);
    }
}

TEST_CASE("Without its inspector, a figure keeps the frame on the pinned cell", "[explore]") {
    Scene scene = viewAt(GENERATE("heatmap", "stages", "compare"));
    scene.pin = Pin{0, {{Kind::Cross, Stage::Weights}, 2, 1}};
    CHECK(hasPart(buildSlide(scene).figure, "inspector"));
    const Figure bare = buildSlide(scene, {.inspector = false}).figure;
    CHECK_FALSE(hasPart(bare, "inspector"));
    CHECK(std::ranges::any_of(bare.marks, [](const Mark& mark) { return mark.key.contains("/pin#"); }));
}

TEST_CASE("A view says when it doesn't show the kind or stage that the scene names", "[explore][notices]") {
    CHECK(says(buildSlide(viewAt("rollout", {{"kind", "cross"}})).figure,
               "so it shows “Encoder self-attention”"));
    CHECK(says(buildSlide(viewAt("decoding", {{"kind", "encoder"}})).figure,
               "can’t show “Encoder self-attention”"));
    CHECK(buildSlide(viewAt("links", {{"stage", "scores"}})).noticeText().contains("only to the Heatmap"));
    CHECK(buildSlide(viewAt("heatmap", {{"stage", "scores"}})).notices.isEmpty());
    CHECK(buildSlide(viewAt("rollout")).notices.isEmpty());
}

TEST_CASE("An output that keeps its words but not its probability isn't called unchanged", "[explore]") {
    Scene scene = viewAt("heatmap");
    scene.whatIf.temperature = 2;
    const Figure figure = buildSlide(scene).figure;
    CHECK(says(figure, "same output"));
    CHECK(textsOf(figure).filter(QRegularExpression(R"(^p = \d+% → )")).size() == 1);
    CHECK_FALSE(says(figure, "unchanged"));
}

TEST_CASE("Under a lecturer's title, the footer names the layer and head", "[explore][lectures]") {
    const Scene scene = viewAt(GENERATE("heatmap", "sentence"), {{"layer", 1}, {"head", 3}});
    Lecture lecture{.slides = {LectureSlide(scene)}};
    lecture.slides[0].setTitle("Where the verb looks");
    const Slide slide = buildSlideAt({scene, 0}, lecture);
    CHECK(slide.title == "Where the verb looks");
    CHECK(says(slide.figure, "layer 1, head 3  ·  Trained model: zh-en-transformer"));
    CHECK(layoutFaults(slide.figure).join('\n') == "");
}

TEST_CASE("A click on a factor in the arithmetic follows it", "[explore][inspector]") {
    Scene scene = viewAt("stages");
    const Cell start{{Kind::Cross, Stage::Weights}, 2, 1};
    scene.pin = Pin{0, start};
    const Slide slide = onScreen(scene);
    const auto line = std::ranges::find(slide.figure.marks, "inspector/working#0", &Mark::key);
    const auto& text = std::get<TextMark>(line->shape);
    const auto followedAfter = [&](const QString& sign) {
        const double x = textWidth(text.text.left(text.text.indexOf(sign) + sign.size() + 2), text.style);
        const Hotspot* hotspot = slide.figure.hotspotAt(text.origin + QPointF(x, -5));
        return trailFrom(edited(scene, hotspot->click), slide.traces[0], start).back();
    };
    CHECK(followedAfter(" = ") == Cell{{Kind::Cross, Stage::Query}, 2, 0});
    CHECK(followedAfter(" × ") == Cell{{Kind::Cross, Stage::Key}, 1, 0});
}

TEST_CASE("The navigator numbers the heads above their thumbnails", "[explore]") {
    const Figure navigator = onScreen(viewAt("heatmap")).navigator;
    const auto label = std::ranges::find_if(navigator.marks, [](const Mark& mark) {
        const auto* text = std::get_if<TextMark>(&mark.shape);
        return text && text->text == "head 3";
    });
    REQUIRE(label != navigator.marks.end());
    const QRectF thumbnail = hotspotTipped(navigator, "layer 0, head 3").area;
    CHECK(boundsOf(label->shape).center().x() == Approx(thumbnail.center().x()));
    CHECK(boundsOf(label->shape).bottom() < thumbnail.top());
}
