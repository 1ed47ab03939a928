#include "tests/ui/lessons/lesson_support.h"
#include "ui/lessons/common/numbers.h"
#include "ui/library/languages.h"

namespace attnlab::test::encoder {
namespace {

int tokenOf(const Slide& slide) {
    return std::ranges::find(slide.controls, QString("sentence.token"), &Control::name)->value.toInt();
}

Slide answered(const QString& step, const QString& text, const QString& pair) {
    Scene scene = sceneAt("encoder/" + step, text, pair);
    scene.answerRevealed = true;
    return buildSlide(scene);
}

} // namespace

TEST_CASE("The encoder lesson is laid out without faults", "[encoder][layout]") {
    checkLayoutOfLesson("encoder");
}

TEST_CASE("The encoder's captions hold for any sentence", "[encoder][claims]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const Slide network = answered("feed-forward", text, pair);
        const Trace& trace = *network.traces[0];
        // In the order of the page: at first, without the residual, and with it.
        std::vector<double> spreads;
        const Slide residual = answered("residual", text, pair);
        for (const Hotspot& hotspot : residual.figure.hotspots)
            if (hotspot.working && hotspot.working().contains("mean distance"))
                spreads.push_back(hotspot.working().section(' ', 0, 0).toDouble());
        REQUIRE(spreads.size() == 3);
        const Matrix X = trace.matrix({Kind::Encoder, Stage::Input});
        CHECK(spreads[0] == Approx((X.rowwise() - X.colwise().mean()).rowwise().norm().mean()).margin(0.051));
        CHECK(spreads[1] < 0.1 * spreads[0]);
        CHECK(spreads[2] > 0.8 * spreads[0]);

        const auto positive =
            (trace.row({Kind::Encoder, Stage::Widened}, tokenOf(network)).array() > 0).count();
        CHECK(network.caption.contains(QString("only %1 units fire").arg(positive)));
        CHECK(textsOf(network.figure).contains(QString("%1 of 512 fire").arg(positive)));

        Scene scene = sceneAt("encoder/layers", text, pair);
        scene.controls = {{"sentence.senses", 1}};
        const Slide layers = buildSlide(scene);
        const auto both = [&](Site site) {
            return std::pair(layers.traces[0]->row(site, tokenOf(layers)),
                             layers.traces[1]->row(site, tokenOf(layers)));
        };
        const auto [input, otherInput] = both({Kind::Encoder, Stage::Input});
        CHECK(input == otherInput);
        const auto [output, otherOutput] = both({Kind::Encoder, Stage::FeedForwardNorm, 1});
        CHECK((output - otherOutput).norm() > 0.02F * output.norm());
    }
}

TEST_CASE("Attention stays among its values, and the network within its token", "[encoder]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    for (const QString& text : seededSentences(pair, 150)) {
        CAPTURE(text);
        const Slide problem = answered("problem", text, pair);
        const Trace& trace = *problem.traces[0];
        const Matrix values = trace.matrix(siteOf(headOf(problem.numbers->origin->site), Stage::Value));
        CHECK((problem.numbers->values.colwise().maxCoeff() - values.colwise().maxCoeff()).maxCoeff() <
              1e-5F);
        CHECK((values.colwise().minCoeff() - problem.numbers->values.colwise().minCoeff()).maxCoeff() <
              1e-5F);

        const Slide question = answered("question", text, pair);
        for (int row = 0; row < question.numbers->rows(); ++row)
            CHECK(question.numbers->values.row(row).isZero(1e-5F) == (row != tokenOf(question)));
    }
}

TEST_CASE("Every arrow of the block has the same shape, and its boxes lead to steps", "[encoder]") {
    const Slide slide = slideWith("encoder/diagram");
    CHECK(textsOf(slide.figure).count("8 × 128") == 5);
    QStringList reached;
    for (const Hotspot& box : slide.figure.hotspots) {
        Scene scene = slide.scene;
        box.click(scene);
        CHECK(courseStepIds().contains(scene.step));
        reached << scene.chapter();
    }
    for (const char* lesson : {"embeddings", "positions", "multi-head", "encoder"})
        CHECK(reached.contains(lesson));
}

TEST_CASE("The pocket token's rows follow from each other as printed", "[encoder]") {
    const Slide slide = slideWith("encoder/pocket", {{"sentence.token", 1}});
    const QStringList texts = textsOf(slide.figure);
    const auto printed = [](float value) { return std::round(100 * value) / 100; };
    const auto rowOf = [&](Stage stage) -> Vector {
        return slide.traces[0]->row({Kind::Encoder, stage}, 1).unaryExpr(printed);
    };
    const Vector sum = rowOf(Stage::Input) + rowOf(Stage::AttentionOutput);
    CHECK((sum - rowOf(Stage::AttentionResidual)).cwiseAbs().maxCoeff() < 0.011F);
    const float mean = sum.mean(), spread = std::sqrt(sum.squaredNorm() / 8 - mean * mean);
    CHECK(texts.contains("minus the mean μ = " + formatNumber(printed(mean), 2)));
    for (const float value : sum) {
        CHECK(texts.contains(formatNumber(value, 2)));
        CHECK(texts.contains(formatNumber((value - printed(mean)) / printed(spread), 2)));
    }
    CHECK(slide.figure.grids.size() == 2 * 8);
    CHECK(textsOf(slideWith("encoder/pocket", {{"revealed", 0}}).figure).filter("the mean μ").isEmpty());
}

TEST_CASE("The residual adds the attention's output, unless it is cut", "[encoder]") {
    const Slide kept = slideWith("encoder/residual");
    const Matrix update = kept.traces[0]->matrix({Kind::Encoder, Stage::AttentionOutput});
    CHECK(kept.numbers->values.isApprox(kept.traces[0]->matrix({Kind::Encoder, Stage::Input}) + update));
    CHECK(slideWith("encoder/residual", {{"cut", true}}).numbers->values.isApprox(update));
}

TEST_CASE("Normalising brings a large and a small vector to mean 0 and spread 1", "[encoder]") {
    const Figure figure = slideWith("encoder/norm").figure;
    CHECK(std::ranges::count_if(figure.marks, [](const Mark& mark) {
              const auto* path = std::get_if<PathMark>(&mark.shape);
              return path && path->formula == "μ = 0\\quad σ = 1";
          }) == 2);
}

TEST_CASE("A word's two meanings enter as one vector and leave as two groups", "[encoder]") {
    const QString pair = GENERATE("en-fr", "zh-en");
    const Slide slide = answered("layers", exampleSentences(pair).first(), pair);
    CHECK(slide.caption.contains("two meanings move apart"));
    struct Use {
        QString meaning;
        Vector input, output;
    };
    std::vector<Use> uses;
    for (const QStringList& row : languagePack(pair).exampleRows("encoder/senses", 2, 4)) {
        // A meaning is named once only if its sentences' lines end side by side.
        CHECK(textsOf(slide.figure).count("meaning: " + row[1]) == 1);
        for (const QString& text : row.mid(3)) {
            const TracePtr trace = slide.traces[0]->model()->run({.text = text.toStdString()});
            const auto token = static_cast<int>(labelsOf(trace->queries(Kind::Encoder)).indexOf(row[0]));
            uses.push_back({row[1], trace->row({Kind::Encoder, Stage::Input}, token),
                            trace->row({Kind::Encoder, Stage::FeedForwardNorm, 1}, token)});
        }
    }
    float within = 0, between = INFINITY;
    for (const Use& a : uses) {
        CHECK(a.input == uses[0].input);
        for (const Use& b : uses) {
            const float distance = (a.output - b.output).norm();
            if (a.meaning == b.meaning)
                within = std::max(within, distance);
            else
                between = std::min(between, distance);
        }
    }
    CHECK(within < between);
}

TEST_CASE("The feed-forward network's output can be negative", "[encoder]") {
    const Slide slide = slideWith("encoder/feed-forward");
    CHECK(slide.numbers->values.minCoeff() == 0);
    CHECK(slide.traces[0]->row({Kind::Encoder, Stage::FeedForwardOutput}, tokenOf(slide)).minCoeff() < 0);
}

TEST_CASE("A flipped token changes every output of attention, and only its own of the network", "[encoder]") {
    const Slide slide = slideWith("encoder/question", {{"sentence.token", 2}});
    const Trace& trace = *slide.traces[0];
    // The whole of attention again, from the flipped input.
    const Matrix X = trace.matrix({Kind::Encoder, Stage::Input});
    Matrix flipped = X, joined(X.rows(), X.cols());
    flipped.row(2) *= -1;
    for (int head = 0; head < 4; ++head) {
        const auto projected = [&](Stage stage) -> Matrix {
            const Site site{Kind::Encoder, stage, 0, head};
            return trace.matrix(site) + (flipped - X) * trace.model()->parameter(site);
        };
        Matrix weights =
            (projected(Stage::Query) * projected(Stage::Key).transpose() / std::sqrt(32.0F)).array().exp();
        for (auto row : weights.rowwise())
            row /= row.sum();
        joined.middleCols(32 * head, 32) = weights * projected(Stage::Value);
    }
    const Matrix change = (joined - trace.matrix({Kind::Encoder, Stage::Joined})) *
                          trace.model()->parameter({Kind::Encoder, Stage::AttentionOutput});
    for (int row = 0; row < change.rows(); ++row) {
        CHECK(change.row(row).norm() > 0.05F);
        CHECK(textsOf(slide.figure).contains(formatNumber(change.row(row).norm(), 1)));
    }
}

} // namespace attnlab::test::encoder
