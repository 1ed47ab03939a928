#include "core/formats/attend_file.h"
#include "core/formats/imported/imported.h"
#include "core/formats/imported/trace.h"
#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using test::modelNamed;

TEST_CASE("Head statistics are means over the rows", "[analysis]") {
    const HeadStatistics statistics = headStatistics(Matrix{{1, 0, 0}, {0.5, 0.5, NAN}, {0.25, 0.25, 0.5}});
    CHECK(statistics.entropy == Approx((0 + 1 + 1.5) / 3));
    CHECK(statistics.previousToken == Approx((0.5 + 0.25) / 2));
    CHECK(statistics.self == Approx(2.0 / 3));
    CHECK(statistics.firstToken == Approx(1.75 / 3));
    CHECK(headStatistics(Matrix::Constant(1, 8, 0.125)).entropy == Approx(3));
    CHECK(headStatistics(Matrix::Ones(4, 1)).previousToken == 1);
}

TEST_CASE("Head statistics leave out what is missing", "[analysis]") {
    const HeadStatistics some = headStatistics(Matrix{{0.5, 0.5, 0}, {NAN, NAN, NAN}, {0.25, 0.25, NAN}});
    CHECK(some.entropy == Approx(1));
    CHECK(some.previousToken == 0.25);
    CHECK(some.self == 0.5);
    CHECK(some.firstToken == 0.375);
    const HeadStatistics none = headStatistics(Matrix::Constant(2, 2, NAN));
    for (const double measure : {none.entropy, none.previousToken, none.self, none.firstToken})
        CHECK(std::isnan(measure));
    CHECK(std::isnan(headStatistics(Matrix{{2, -1}, {0, 0}}).entropy));
    CHECK(headStatistics(Matrix{{3, 3, 3, 3}}).entropy == Approx(2));
}

TEST_CASE("In a rollout, a missing row spoils only the rows that draw on it", "[analysis]") {
    // Two layers of one head. Row 2 of the first is missing, and only row 1 of the second reads token 2.
    const NamedArray weights{
        "a", {2, 1, 3, 3}, {1, NAN, NAN, 1, 0, 0, NAN, NAN, NAN, 0, 1, 0, 0, 0, 1, 1, 0, 0}};
    const ImportedTrace trace(ImportedAttention(FileArrays{{weights}}).run({}), {Kind::Encoder});
    std::vector<Head> incomplete;
    const Matrix reach = rollout(trace, Kind::Encoder, 1, {}, &incomplete);
    CHECK(reach.row(0) == Matrix{{0.75, 0.25, 0}});
    CHECK(reach.bottomRows(2).array().isNaN().all());
    CHECK(incomplete == std::vector{Head{}});
}

TEST_CASE("Rollout multiplies the layers, the last on the left", "[analysis]") {
    // Every head of layer 0 reads token 1, and every head of layer 1 reads token 2.
    Intervention whatIf;
    for (int head = 0; head < 4; ++head)
        whatIf.weights.insert(whatIf.weights.end(),
                              {{{Kind::Encoder, 0, head}, {}, 1}, {{Kind::Encoder, 1, head}, {}, 2}});
    const TracePtr trace = modelNamed("zh-en-transformer")->run({.text = "你好", .intervention = whatIf});
    CHECK(meanWeights(*trace, headsOf(*trace, Kind::Encoder)).row(0) == Matrix{{0, 0.5, 0.5}});
    CHECK(rollout(*trace, Kind::Encoder, 0).row(0) == Matrix{{0.5, 0.5, 0}});
    CHECK(rollout(*trace, Kind::Encoder, 1).row(0) == Matrix{{0.25, 0.5, 0.25}});

    CHECK_THROWS_WITH(rollout(*trace, Kind::Cross, 0), Contains("self-attention"));
    CHECK_THROWS_WITH(rollout(*trace, Kind::Encoder, 2), Contains("no layer 2"));
    CHECK_THROWS_WITH(meanWeights(*trace, {}), Contains("at least one"));
}

TEST_CASE("The effect of muting is the change in the output's log-probability", "[analysis]") {
    const auto [name, text, generate] =
        GENERATE(table<std::string, std::string, int>({{"zh-en-transformer", "我喜欢吃洋葱。", 30},
                                                       {"zh-en-attention", "我喜欢吃洋葱。", 3},
                                                       {"gpt2", "a red", 3}}));
    const ModelPtr model = modelNamed(name);
    const TracePtr trace = model->run({.text = text, .generate = generate});
    const Head head = headsOf(*trace, name == "gpt2" ? Kind::Decoder : Kind::Cross).back();
    const int first = trace->promptLength() - 1;

    Intervention muted{.mutedHeads = {head}};
    for (int row = first; row < std::ssize(trace->written()); ++row)
        muted.words[row - first] = trace->written()[row].id;
    const TracePtr after = model->run({.text = text, .generate = generate, .intervention = muted});
    double expected = 0;
    for (const auto& [step, id] : muted.words)
        expected += std::log(after->row({Kind::Decoder, Stage::Probabilities}, first + step)(id) /
                             trace->row({Kind::Decoder, Stage::Probabilities}, first + step)(id));

    CHECK(effectMeasure(*trace) == EffectMeasure::LogProbability);
    CHECK(std::abs(expected) > 1e-3);
    CHECK(mutingEffects(*trace, std::vector{head}).at(0) == Approx(expected).margin(1e-4));
    CHECK(mutingEffects(*after, std::vector{head}).at(0) == Approx(expected).margin(1e-4));
}

TEST_CASE("Where nothing is written, muting is measured on the last layer", "[analysis]") {
    const ModelPtr model = modelNamed("bert");
    const Head head{Kind::Encoder, 0, 1};
    const Site last{Kind::Encoder, Stage::FeedForwardNorm, 1};
    const TracePtr trace = model->run({.text = "a", .secondText = "car"});
    const Matrix muted =
        model->run({.text = "a", .secondText = "car", .intervention = {{head}}})->matrix(last);
    CHECK(effectMeasure(*trace) == EffectMeasure::LastLayerChange);
    CHECK(mutingEffects(*trace, std::vector{head}).at(0) ==
          Approx((muted - trace->matrix(last)).norm() / trace->matrix(last).norm()));

    const PreciseMatrix one = PreciseMatrix::Ones(1, 1);
    CHECK_THROWS_WITH(mutingEffects(*traceOf({one, one, one}), std::vector{Head{}}), Contains("model"));
}
