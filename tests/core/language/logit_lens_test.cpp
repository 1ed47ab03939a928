// The expected numbers come from training/lens_fixtures.py.

#include "core/model/language/logit_lens.h"
#include "core/trace/explain.h"
#include "tests/core/model_support.h"

#include <numeric>

using namespace attnlab;
using Catch::Contains;
using nlohmann::json;

namespace {

TracePtr fixtureRun(const std::string& family, const Intervention& whatIf = {}) {
    const json facts = test::readJson(test::folderOf(family) / "expected.json");
    Request request{
        .text = facts.at("text"), .generate = facts.at("generate").get<int>(), .intervention = whatIf};
    if (facts.at("second").is_string())
        request.secondText = facts.at("second");
    return test::modelNamed(family)->run(request);
}

std::vector<int> allRowsOf(const Trace& trace) {
    std::vector<int> rows(trace.queries(*lensStack(trace)).size());
    std::iota(rows.begin(), rows.end(), 0);
    return rows;
}

} // namespace

TEST_CASE("The logit lens agrees with transformers on every family that predicts words", "[lens]") {
    const std::string family = GENERATE(from_range(test::tinyCheckpointNames()));
    INFO(family);
    const TracePtr trace = fixtureRun(family);
    if (!test::modelNamed(family)->info().predictsWords) {
        CHECK_THROWS_WITH(lensAt(*trace, 0), Contains("predicts words"));
        return;
    }
    const std::string stem = "tests/fixtures/language/" + family;
    const auto logitsAt = [&](Site site) {
        return lensAt(*trace, site.layer)->matrix({site.kind, site.stage});
    };
    CHECK(test::checkAgainstFixture(logitsAt, stem + ".safetensors").size() == 3);

    const json expected = test::readJson(stem + ".json");
    const std::vector<int> rows = allRowsOf(*trace);
    const LensReadings likeliest = readLens(*trace, rows),
                       followed = readLens(*trace, rows, expected["followed"].get<int>());
    REQUIRE(likeliest.size() == 3);
    for (int depth = 0; depth < 3; ++depth) {
        for (const int row : rows) {
            CHECK(likeliest[depth][row].id == expected["likeliest"][depth][row]);
            CHECK(likeliest[depth][row].probability ==
                  Approx(expected["probabilities"][depth][row].get<double>()).margin(1e-4));
            CHECK(followed[depth][row].rank == expected["ranks"][depth][row]);
        }
    }
}

TEST_CASE("The last depth of the lens is the model's own answer, what-ifs included", "[lens]") {
    const Site logits{Kind::Decoder, Stage::Logits};
    const TracePtr trace = fixtureRun(
        "gpt2", {.mutedHeads = {{Kind::Decoder, 1, 0}}, .temperature = 2, .patches = {{logits, 3, {}, -1}}});
    const std::vector rows{5, 3};
    const LensReadings readings = readLens(*trace, rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const Candidate own = trace->candidates(rows[i], 1).at(0);
        CHECK(readings.back()[i].id == own.token.id);
        CHECK(readings.back()[i].probability == Approx(own.probability));
    }
}

TEST_CASE("A long text is read in bands that join up", "[lens]") {
    std::vector<int> ids(70);
    std::iota(ids.begin(), ids.end(), 300);
    const TracePtr trace = loadModel("resources/models/tiny-gpt")->run({.sourceIds = ids});
    const std::vector<int> rows = allRowsOf(*trace);
    const LensReadings readings = readLens(*trace, rows, 310);
    for (int depth = 0; depth < std::ssize(readings); ++depth) {
        const Matrix all = lensAt(*trace, depth)->matrix({Kind::Decoder, Stage::Probabilities});
        for (const int row : rows)
            CHECK(readings[depth][row].probability == Approx(all(row, 310)).epsilon(1e-3));
    }
}

TEST_CASE("A number under the lens is explained from that layer's stream", "[lens]") {
    const TracePtr trace = fixtureRun("llama");
    const Explanation norm = explain(*lensAt(*trace, 1), {{Kind::Decoder, Stage::Final}, 2, 0});
    CHECK(norm.operand("x")->cells.at(0).site == Site{Kind::Decoder, Stage::FeedForwardResidual, 0});
    CHECK(explain(*trace, {{Kind::Decoder, Stage::Final}, 2, 0}).operand("x")->cells.at(0).site.layer == 1);
}

TEST_CASE("The lens refuses what doesn't exist, and can be stopped", "[lens]") {
    const TracePtr trace = fixtureRun("gpt2");
    CHECK_THROWS_WITH(lensAt(*trace, 3), Contains("0 to 2"));
    CHECK_THROWS_WITH(readLens(*trace, std::vector{99}), Contains("no row 99"));
    CHECK_THROWS_WITH(readLens(*trace, std::vector{0}, 33), Contains("no token 33"));
    CHECK_THROWS_AS(readLens(*trace, std::vector{0}, {}, [] { return true; }), Cancelled);
    CHECK_FALSE(lensStack(*test::modelNamed("zh-en-attention")->run({.text = "我"})));
}
