#include "tests/ui/support/layout_check.h"
#include "ui/figures/faults.h"
#include "ui/inspector/inspector.h"
#include "ui/library/models.h"
#include "ui/page/drawing.h"

#include <random>

namespace attnlab::test::laying_out {

Slide slideOf(const Node& picture, const PageSetup& setup = {}, const TracePtr& trace = {}) {
    Page page(sceneAt("overview/translation"), setup, "Title", {});
    if (trace)
        page.sourceOf(trace);
    page.show(picture);
    return std::move(page).finish();
}

TEST_CASE("Room is shared out within each claim, and none is lost", "[layout]") {
    std::mt19937 random(3);
    std::uniform_real_distribution<double> length(0, 100);
    for (int round = 0; round < 200; ++round) {
        std::vector<Claim> claims(1 + round % 6);
        double least = 0;
        double most = 0;
        for (Claim& claim : claims) {
            least += claim.least = length(random);
            most += claim.most = claim.least + length(random);
            claim.growth = 1 + length(random);
        }
        const double room = 6 * length(random);
        const std::vector<double> shares = shareOut(claims, room);
        CHECK(std::accumulate(shares.begin(), shares.end(), 0.0) == Approx(std::clamp(room, least, most)));
        for (std::size_t i = 0; i < claims.size(); ++i)
            CHECK(shares[i] == Approx(std::clamp(shares[i], claims[i].least, claims[i].most)));
    }
}

TEST_CASE("A cropped sentence keeps both ends and its focus", "[layout]") {
    for (int total = 1; total <= 64; ++total) {
        for (int focus = 0; focus < total; ++focus) {
            const std::vector<Span> spans = keptSpans(total, fewestCropped, focus);
            const bool focused = std::ranges::any_of(spans, [&](Span span) { return span.contains(focus); });
            REQUIRE((spans.front().first == 0 && spans.back().end() == total && focused));
        }
    }
}

TEST_CASE("A token axis gives up detail before tokens, and marks those that it crops", "[layout]") {
    const int count = GENERATE(5, 17, 60);
    const PageSetup setup{.size = GENERATE(slideSize, squarerSlideSize, QSizeF(560, 720))};
    const Table vectors{Matrix::Constant(count, 4, -1.5F)};
    TokenAxis axis(count, 2);
    axis.addRow(textOf("vectors"), [&](int token) { return vectorOf(vectors, token); });
    axis.addRow({}, [](int token) { return chipOf("word" + asText(token)); });
    const Slide slide = slideOf(axis, setup);
    const QStringList texts = textsOf(slide.figure);
    CAPTURE(count, setup.size.width());
    CHECK(attnlab::layoutFaults(slide.figure).join('\n') == "");
    CHECK(texts.contains("word" + asText(count - 1)));
    const auto shown = static_cast<int>(texts.filter("word").size());
    CHECK((count <= fewestCropped ? shown == count : texts.contains(gapText(count - shown))));
    if (count == 5 && setup.size == slideSize)
        CHECK(texts.count("−1.5") == 20);
}

TEST_CASE("A row becomes a column on a narrow page, and an arrow follows its ends", "[layout]") {
    const auto offsetAt = [](QSizeF size) {
        const Node first = blockOf("a", {}, {.size = {400, 40}});
        const Node second = blockOf("b", {}, {.size = {400, 40}});
        Page page(sceneAt("overview/translation"), {.size = size}, "Title", {});
        page.show(rowOf({first, second}, {.gap = 60}));
        page.add(arrow(first, second).named("link"));
        const Slide slide = std::move(page).finish();
        const QRectF head = boundsOf(std::ranges::find(slide.figure.marks, "link#1", &Mark::key)->shape);
        CHECK(grown(head, 3).intersects(second->box()));
        return second->box().topLeft() - first->box().topLeft();
    };
    CHECK(offsetAt(slideSize).y() == 0);
    CHECK(offsetAt({560, 720}).x() == 0);
}

TEST_CASE("The layout check finds an illegible page, a dropped token and an order to click", "[layout]") {
    CHECK(layoutFaults(slideOf(textOf("fine")), {}).isEmpty());
    CHECK(layoutFaults(slideOf(blockOf("", {}, {.size = {3000, 40}})), {}).value(0).startsWith("illegible"));
    CHECK(layoutFaults(slideOf(textOf("Click a word")), {}).value(0).startsWith("paper can't obey"));

    const TracePtr trace =
        openModel("en-fr-transformer")->run({.text = sixteenTokens("en-fr").toStdString()});
    const auto faultsWith = [&](const Node& last) {
        Nodes words;
        for (int i = 0; i < 12; ++i)
            words.push_back(wordOf(trace->queries(Kind::Encoder)[i]));
        words.push_back(last);
        return layoutFaults(slideOf(flowOf(words), {}, trace), {}).join('\n');
    };
    CHECK(faultsWith({}) == "dropped without a mark: lives with us .");
    CHECK(faultsWith(gapMark(4)) == "");
}

} // namespace attnlab::test::laying_out

TEST_CASE("A click on a worked number has the inspector show its arithmetic, and another closes it",
          "[layout]") {
    using namespace attnlab;
    Scene scene = test::sceneAt("overview/translation");
    const auto drawn = [&] {
        Page page(scene, {.onScreen = true}, "Title", {});
        page.show(rowOf({textOf("0.50").worked("0.50 = 1 ÷ 2"), textOf("0.25").worked("0.25 = 1 ÷ 4")}));
        return std::move(page).finish();
    };
    CHECK(inspectorFor(drawn()).frame.isEmpty());
    drawn().figure.hotspots.at(1).click(scene);
    CHECK(test::textsOf(inspectorFor(drawn())).contains("0.25 = 1 ÷ 4"));
    drawn().figure.hotspots.at(1).click(scene);
    CHECK(inspectorFor(drawn()).frame.isEmpty());
}
