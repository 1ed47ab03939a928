#include "tests/ui/lessons/lesson_support.h"
#include "ui/lessons/common/numbers.h"
#include "ui/library/models.h"

namespace attnlab::test::self_attention {
namespace {

using lessons::largestAt;

QString quotedLabel(const Token& token) {
    return inQuotes(labelOf(token), 12);
}

bool shows(const Slide& slide, const QString& text) {
    return textsOf(slide.figure).contains(text);
}

} // namespace

TEST_CASE("The self-attention lesson is laid out without faults", "[self-attention][layout]") {
    checkLayoutOfLesson("self-attention");
}

TEST_CASE("The chain's steps and path are those of the sentence", "[self-attention][claims]") {
    CHECK(buildSlide(sceneAt("self-attention/chain", "She has a red car.", "en-fr")).numbers->values ==
          Matrix{{7, 5}, {1, 1}});
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const Slide problem = buildSlide(sceneAt("self-attention/problem", text, pair));
        const std::vector<Token>& tokens = problem.traces.at(0)->queries(Kind::Encoder);
        const Slide chain = buildSlide(sceneAt("self-attention/chain", text, pair));
        CHECK(chain.numbers->values(0, 0) == tokens.size());
        const int last = qRound(chain.numbers->values(0, 1)) - 1;
        CHECK(problem.caption.contains("At " + quotedLabel(tokens.at(last)) + ", the effect of " +
                                       quotedLabel(tokens[0]) + " on the state is down to " +
                                       formatNumber(problem.numbers->values(0, last), 2)));
    }
}

TEST_CASE("What is left of the first word is measured against the sentence without it", "[self-attention]") {
    const Slide slide = buildSlide(sceneAt("self-attention/problem", "She has a red car.", "en-fr"));
    const Site site{Kind::Encoder, Stage::State};
    const Matrix with = slide.traces[0]->matrix(site);
    const Matrix without =
        buildSlide(sceneAt("self-attention/problem", "has a red car.", "en-fr")).traces[0]->matrix(site);
    CHECK(slide.numbers->values(0, 4) == Approx((with.row(4) - without.row(3)).norm() / with.row(0).norm()));
}

TEST_CASE("One vector goes in, reads two words, and is translated in two ways", "[self-attention][claims]") {
    const auto [pair, word, caption, first, second] =
        GENERATE(table<QString, int, QString, std::string, std::string>(
            {{"en-fr", 2, "goes to “are” in one sentence and to “turn”", "vous avez raison.",
              "veuillez tourner à droite."},
             {"zh-en", 2, "goes to “车” in one sentence and to “门”", "i want to drive a car.",
              "i want to open the door."}}));
    const Slide slide = buildSlide(sceneAt("self-attention/context", "a", pair));
    const Trace &a = *slide.traces.at(0), &b = *slide.traces.at(1);
    CHECK(a.output() == first);
    CHECK(b.output() == second);
    CHECK(slide.caption.contains(caption));
    CHECK(a.row({Kind::Encoder, Stage::Input}, word) == b.row({Kind::Encoder, Stage::Input}, word));
    CHECK((slide.numbers->values.row(0) - slide.numbers->values.row(1)).norm() > 1);
}

TEST_CASE("Matchmaking's weights are the softmax of the scores that it shows", "[self-attention]") {
    const auto softmaxOf = [](const Eigen::Array3f& scores) -> Vector {
        return (scores.exp() / scores.exp().sum()).transpose();
    };
    const Slide words = slideWith("self-attention/matchmaking");
    CHECK(words.numbers->values.row(1).isApprox(softmaxOf({2, 1, 0})));
    CHECK(shows(words, "0.67"));
    const Slide people = slideWith("self-attention/matchmaking", {{"first defaults", true}});
    CHECK(people.numbers->values.row(0).isApprox(softmaxOf({1, 4, 3})));
    CHECK(shows(people, "Ann"));
}

TEST_CASE("Changing what a word passes on changes no weight, and changing its key does", "[self-attention]") {
    const Matrix usual = slideWith("self-attention/matchmaking").numbers->values;
    const QJsonObject edit{{"1,0", -9}};
    CHECK(slideWith("self-attention/matchmaking", {{"brings", edit}}).numbers->values == usual);
    CHECK(slideWith("self-attention/matchmaking", {{"shows", edit}}).numbers->values(0, 1) < 0.01);
}

TEST_CASE("The worked example matches a calculation by hand", "[self-attention]") {
    CHECK(slideWith("self-attention/projections").numbers->values == Matrix{{1, 2}, {2, 0}, {-1, 2}});
    for (const char* step : {"self-attention/products", "self-attention/all-scores"})
        CHECK(slideWith(step).numbers->values == Matrix{{-1, 4, 3}, {2, 0, 2}, {-3, 4, 1}});
    // The middle row's scores are √2, 0, √2, and the values (−2, −1), (0, 3), (3, −1).
    const float high = std::exp(std::sqrt(2.0F)) / (2 * std::exp(std::sqrt(2.0F)) + 1);
    const Slide weights = slideWith("self-attention/softmax");
    CHECK(weights.numbers->values.row(1).isApprox(Vector{{high, 1 - 2 * high, high}}));
    // exp(4 / √2), and its share of the first row's total.
    for (const char* number : {"2.83", "16.9", "25.7", "0.66"})
        CHECK(shows(weights, number));
    for (const char* step : {"self-attention/blend", "self-attention/formula"})
        CHECK(slideWith(step).numbers->values.row(1).isApprox(Vector{{high, 3 - 8 * high}}, 1e-5F));
}

TEST_CASE("A number typed into X reaches the later steps", "[self-attention]") {
    Scene scene = sceneAt("self-attention/projections");
    const Slide slide = buildSlide(scene);
    std::vector<Hotspot> typeable;
    std::ranges::copy_if(slide.figure.hotspots, std::back_inserter(typeable),
                         [](const Hotspot& spot) { return bool(spot.type); });
    // X's twelve cells come before those of the three matrices.
    REQUIRE(typeable.size() == 3 * 8 + 12);
    typeable[0].type(scene, "3");
    scene.setStep("self-attention/products");
    // q₀ = (3, 2), and the keys are (3, 1), (0, 2) and (1, 1).
    CHECK(buildSlide(scene).numbers->values.row(0) == Vector{{11, 4, 5}});
}

TEST_CASE("A score too large for exp still has its softmax worked out", "[self-attention]") {
    const Slide slide = slideWith("self-attention/softmax", {{"Q", QJsonObject{{"0,1", 500}}}});
    CHECK(shows(slide, "1.00"));
    CHECK_FALSE(textsOf(slide.figure).join(' ').contains("∞"));
}

TEST_CASE("The question's new V moves the output and no weight", "[self-attention]") {
    const Slide slide = slideWith("self-attention/question");
    REQUIRE(slide.traces.size() == 2);
    const auto both = [&](Stage stage) {
        return slide.traces[0]
            ->matrix({Kind::Encoder, stage})
            .isApprox(slide.traces[1]->matrix({Kind::Encoder, stage}));
    };
    CHECK(both(Stage::Weights));
    CHECK_FALSE(both(Stage::HeadOutput));
    CHECK(textsOf(slide.figure).count("0.66") == 2);
    CHECK(textsOf(slideWith("self-attention/question", {}, false).figure).count("0.66") == 1);
}

TEST_CASE("Unscaled scores saturate as a large simulation says they do", "[self-attention]") {
    const Slide slide = slideWith("self-attention/scale");
    const auto means = QRegularExpression(R"(averages (\S+) unscaled and (\S+) scaled)").match(slide.notes);
    CHECK(means.captured(1).toDouble() == Approx(0.87).margin(0.03));
    CHECK(means.captured(2).toDouble() == Approx(0.32).margin(0.02));
    CHECK(slideWith("self-attention/scale", {{"scaled", false}}).numbers->values.maxCoeff() >
          slide.numbers->values.maxCoeff());
}

TEST_CASE("The pocket's caption names the key with the largest dot product", "[self-attention][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const int head = GENERATE(0, 1);
    const int query = GENERATE(range(0, 6));
    Scene scene = sceneAt("self-attention/pocket", "a", pair);
    scene.controls = {{"pocket head", head}, {"pocket token", query}};
    const Slide slide = buildSlide(scene);
    const Trace& trace = *slide.traces.at(0);
    const Vector powers = (trace.row({Kind::Encoder, Stage::Query, 0, head}, query) *
                           trace.matrix({Kind::Encoder, Stage::Key, 0, head}).transpose() / 2)
                              .array()
                              .exp();
    const std::vector<Token>& tokens = trace.keys(Kind::Encoder);
    CHECK(slide.caption.contains(quotedLabel(tokens[query]) + " fits the key of " +
                                 quotedLabel(tokens[largestAt(powers)])));
    const QString weight = formatNumber(powers.maxCoeff() / powers.sum(), 2);
    CHECK(slide.caption.contains(weight));
    CHECK(shows(slide, weight));
}

TEST_CASE("A trained head has the habit and the link that the caption gives it", "[self-attention][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 150)) {
        const Slide slide = buildSlide(sceneAt("self-attention/trained", text, pair));
        CAPTURE(text, slide.caption);
        const Matrix weights = slide.traces[0]->matrix(slide.numbers->origin->site);
        const std::vector<Token>& tokens = slide.traces[0]->keys(Kind::Encoder);
        int back = 0, ahead = 0, own = 0, previous = 0, adjacent = 0, next = 0, named = 0;
        bool linked = false;
        for (int row = 0; row < weights.rows(); ++row) {
            const int key = largestAt(weights.row(row));
            back += key < row;
            ahead += key > row;
            own += key == row;
            previous += key == row - 1 || key == row - 2;
            adjacent += key == row - 1;
            next += key == row + 1;
            named += slide.caption.contains("hardest to " + quotedLabel(tokens[key]));
            linked = linked || slide.caption.contains(quotedLabel(tokens[row]) + " gives a weight of " +
                                                      formatNumber(weights(row, key), 2) + " to " +
                                                      quotedLabel(tokens[key]));
        }
        CHECK(linked);
        for (const auto& [words, rows] : {std::pair("an earlier", back),
                                          {"a later", ahead},
                                          {"two places back", previous},
                                          {"just before", adjacent},
                                          {"just after", next},
                                          {"themselves", own},
                                          {"hardest to “", named}})
            CHECK((!slide.caption.contains(words) || 2 * rows > weights.rows()));
        if (slide.caption.contains("different places"))
            CHECK(2 * std::max({back, ahead, own}) <= weights.rows());
    }
}

TEST_CASE("The trained step shows the chosen head, beside random matrices on the same input",
          "[self-attention]") {
    const Slide slide = slideWith("self-attention/trained", {{"layer", 1}, {"head", 2}});
    const Trace &trained = *slide.traces.at(0), &untrained = *slide.traces.at(1);
    CHECK(slide.numbers->values == trained.matrix({Kind::Encoder, Stage::Weights, 1, 2}));
    CHECK(untrained.matrix({Kind::Encoder, Stage::Input}) ==
          trained.matrix({Kind::Encoder, Stage::FeedForwardNorm, 0}));
    const Matrix weights = untrained.matrix({Kind::Encoder, Stage::Weights});
    CHECK(weights.maxCoeff() > weights.minCoeff());
    CHECK(weights.maxCoeff() < slide.numbers->values.maxCoeff() / 2);
}

TEST_CASE("The running example gives way to a sentence on which a head is plain", "[self-attention]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const Slide slide = buildSlide(sceneAt("self-attention/trained", exampleSentences(pair).first(), pair));
    const Matrix& weights = slide.numbers->values;
    CHECK(slide.caption.contains("the one just before"));
    for (int row = 1; row < weights.rows(); ++row)
        CHECK(largestAt(weights.row(row)) == row - 1);
    CHECK(shows(buildSlide(sceneAt("self-attention/trained", "Tom is here.", "en-fr")), "tom"));
}

TEST_CASE("A trained slide of format 1 still opens on the first layer's heatmap", "[self-attention]") {
    const Slide slide = slideWith("self-attention/trained", {{"first defaults", true}});
    CHECK(slide.numbers->origin->site == Site{Kind::Encoder, Stage::Weights, 0, 2});
    CHECK(std::ranges::any_of(slide.figure.grids, [](const CellGrid& grid) { return grid.rows.count == 8; }));
}

} // namespace attnlab::test::self_attention
