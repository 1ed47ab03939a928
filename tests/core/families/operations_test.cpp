// What only some families do. checkpoint_test.cpp compares their numbers, and explain_test.cpp their
// arithmetic.

#include "core/trace/explain.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using test::modelNamed;

namespace {

std::string summaryAt(const Trace& trace, Cell cell) {
    return explain(trace, cell).summary.english();
}

} // namespace

TEST_CASE("A key before the window is masked, and what-ifs keep to the window", "[families]") {
    const ModelPtr model = modelNamed("gemma3");
    const Site scores{Kind::Decoder, Stage::Scores, 0, 1};
    const Site weights = siteOf(headOf(scores), Stage::Weights);
    Request request{.text = "abcdefgh"};
    const TracePtr trace = model->run(request);
    for (int row = 0; row < 8; ++row)
        for (int key = 0; key < 8; ++key) {
            CHECK(std::isinf(trace->row(scores, row)(key)) == (key > row || key < row - 2));
            CHECK(std::isinf(trace->row({Kind::Decoder, Stage::Scores, 1}, row)(key)) == (key > row));
        }
    CHECK_THAT(summaryAt(*trace, {scores, 5, 2}), Contains("last 3 tokens"));
    CHECK_THAT(summaryAt(*trace, {scores, 5, 3}), Contains("1/√3"));
    CHECK_THAT(explain(*trace, {weights, 5, 3}).working.front().arithmetic,
               Contains("exp(") && !Contains("∞"));

    request.intervention.weights = {{headOf(scores)}};
    CHECK(test::gap(model->run(request)->row(weights, 5), Vector{{0, 0, 0, 1, 1, 1, 0, 0}} / 3) < 1e-7);
    request.intervention = {.masking = Masking::None};
    CHECK(model->run(request)->matrix(scores).allFinite());
}

TEST_CASE("The inspector says what is special about a family", "[families]") {
    const TracePtr neoX = modelNamed("gpt-neox")->run({.text = "abc"});
    CHECK(explain(*neoX, {{Kind::Decoder, Stage::Key, 0, 1}, 2, 3}).operation == Operation::Rotation);
    CHECK_THAT(summaryAt(*neoX, {{Kind::Decoder, Stage::Key, 0, 1}, 2, 4}), Contains("first 4 columns"));
    // The second head's keys follow the first head's Q, K and V, and its own Q.
    CHECK(explain(*neoX, {{Kind::Decoder, Stage::UnrotatedKey, 0, 1}, 0, 5}).operand("w")->column ==
          4 * 8 + 5);
    const Cell residual{{Kind::Decoder, Stage::FeedForwardResidual, 1}};
    CHECK_THAT(summaryAt(*neoX, residual), Contains("side by side"));
    for (const char* name : {"gemma3", "marian"})
        CHECK_THAT(summaryAt(*modelNamed(name)->run({.text = "a", .target = "b"}), residual),
                   !Contains("side by side"));

    const TracePtr gemma = modelNamed("gemma3")->run({.text = "abc"});
    CHECK_THAT(explain(*gemma, {{Kind::Decoder, Stage::UnrotatedKey, 1, 3}}).formula,
               Catch::StartsWith("(1 + γ)"));
    CHECK_THAT(summaryAt(*modelNamed("mpnet")->run({.text = "a"}), {{Kind::Encoder, Stage::Scores}}),
               Contains("1/√4, plus a learned bias"));
    CHECK(modelNamed("marian")->info().positions == PositionScheme::Sinusoidal);
}

TEST_CASE("A target that is given to BART opens as those it was trained on", "[families]") {
    const TracePtr trace = modelNamed("bart")->run({.text = "a", .target = "bc"});
    CHECK(test::tokenIds(trace->queries(Kind::Decoder)) == std::vector{1, 3, 6, 7});
    CHECK(trace->output() == "bc");
}
