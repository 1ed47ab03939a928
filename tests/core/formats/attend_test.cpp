#include "core/formats/attend_file.h"
#include "core/formats/trace_file.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using Catch::Contains;
using nlohmann::json;
using test::gap;

namespace {

/// null is a masked score.
Matrix matrixInJson(const json& rows) {
    Matrix matrix(rows.size(), rows.at(0).size());
    for (int r = 0; r < matrix.rows(); ++r)
        for (int c = 0; c < matrix.cols(); ++c)
            matrix(r, c) = rows[r].at(c).is_null() ? -INFINITY : rows[r][c].get<float>();
    return matrix;
}

const char* const twoHeads =
    R"({"tokens": ["a", "\"猫\""], "X": [[1, 0.1], [0.3, -2]], "heads": 2, "causal": true,
    "Wq": [[1, 2, 0, 1], [0, 1, 1, 0]], "Wk": [[0.5, 0, 1, 1], [1, 1, 0, -1]], "Wv": [[1, 0], [2, 1]],
    "Wo": [[1, 2, 3], [0, 1, 0.30000000000000004]], "bo": [1, 0, -1]})";

} // namespace

TEST_CASE("attend computes in double precision", "[attend]") {
    const json result = json::parse(attendResultJson(parseAttendInput(twoHeads)));
    // By hand: head 0's second query is (0.3, −1.4), its keys (0.6, 0.1) and (−1.85, −2), its values 1.2 and
    // −3.7.
    const double weight = 1 / (1 + std::exp((2.245 - 0.04) / std::sqrt(2)));
    const json& head = result["heads"][0];
    CHECK(head["scores"][0][1].is_null());
    CHECK(head["weights"][0] == json{1, 0});
    CHECK(std::abs(head["weights"][1][0].get<double>() - weight) < 1e-14);
    CHECK(std::abs(result["output"][1][0].get<double>() - (1.2 * weight - 3.7 * (1 - weight) + 1)) < 1e-14);
}

TEST_CASE("The trace of an attend file shows the same numbers", "[attend]") {
    const AttendInput input = parseAttendInput(
        GENERATE(as<const char*>(), twoHeads,
                 R"({"Q": [[1, 2]], "K": [[1, 0], [0, 1], [2, 2]], "V": [[1], [2], [3]], "bo": [4]})"));
    const json result = json::parse(attendResultJson(input));
    const TracePtr trace = traceOf(input);
    REQUIRE(trace->heads(Kind::Encoder) == input.heads);
    for (int h = 0; h < input.heads; ++h) {
        const auto stage = [&](Stage which) { return trace->matrix({Kind::Encoder, which, 0, h}); };
        CHECK(gap(stage(Stage::Scores), matrixInJson(result["heads"][h]["scores"])) < 1e-6);
        CHECK(gap(stage(Stage::HeadOutput), matrixInJson(result["heads"][h]["output"])) < 1e-6);
        CHECK(stage(Stage::Weights).cols() == std::ssize(trace->keys(Kind::Encoder)));
    }
    CHECK(gap(trace->matrix({Kind::Encoder, Stage::AttentionOutput}), matrixInJson(result["output"])) < 1e-5);
    CHECK(trace->has({Kind::Encoder, Stage::Input}) == input.projects());
    CHECK(parseAttendInput(toJson(input)) == input);
    CHECK(input != AttendInput{});
}

TEST_CASE("A bad attend file gets a message that names the matrix and the sizes", "[attend]") {
    const auto [change, message] = GENERATE(table<std::string, std::string>({
        {R"({"K": [[1, 2], [3]]})", "K is ragged: row 0 has 2 numbers, but row 1 has 1"},
        {R"({"K": [[1, 2, 3]]})", "Q has 2 columns and K has 3"},
        {R"({"V": [[1], [2]]})", "K has 1 rows and V has 2"},
        {R"({"Q": []})", "Q is empty"},
        {R"({"Q": [[]]})", "Q is empty"},
        {R"({"Q": [1, 2]})", "Q must be a list of rows"},
        {R"({"V": [[1, "2"]]})", "In V, row 0, column 1 is not a number"},
        {R"({"V": null})", "V is missing"},
        {R"({"X": [[1]]})", "not both Q and X"},
        {R"({"Wk": [[1]]})", "not both K and Wk"},
        {R"({"Q": null, "K": null, "V": null, "X": [[1, 2]], "Wq": [[1]]})",
         "X is 1 × 2, so Wq needs 2 rows"},
        {R"({"Wo": [[1]]})", "Wo needs 2 rows"},
        {R"({"bo": [1]})", "bo must be one row of 2"},
        {R"({"heads": 3})", "The 2 columns of Q can't be split evenly among 3 heads"},
        {R"({"heads": 1.5})", "whole number"},
        {R"({"heads": 0})", "whole number"},
        {R"({"causal": "yes"})", "true or false"},
        {R"({"casual": true})", "“casual” is not a known key"},
        {R"({"tokens": ["a", "b"]})", "2 tokens, but 1 queries"},
        {R"({"Q": [[-1e200, 0]], "K": [[1e200, 0]]})", "Q·Kᵀ has numbers that are too large"},
    }));
    json file = json::parse(R"({"Q": [[1, 2]], "K": [[3, 4]], "V": [[5, 6]]})");
    file.merge_patch(json::parse(change));
    CHECK_THROWS_WITH(attendResultJson(parseAttendInput(file.dump())), Contains(message));
}

TEST_CASE("Text that is no attend file is refused", "[attend]") {
    CHECK_THROWS_WITH(parseAttendInput(""), Contains("not valid JSON"));
    CHECK_THROWS_WITH(parseAttendInput("[1]"), Contains("object"));
    CHECK_THROWS_WITH(parseAttendInput("{\n\"K\": [[NaN]]}"), Contains("line 2, in K"));
    CHECK_THROWS_WITH(parseAttendInput(R"({"V": [[1e999]]})"), Contains("V has a number that is too large"));
    CHECK_THROWS_WITH(parseAttendInput(std::string(1'000'000, '[')), Contains("nested"));

    const PreciseMatrix one = PreciseMatrix::Ones(1, 1);
    const PreciseMatrix tall = PreciseMatrix::Ones(5000, 1);
    CHECK_THROWS_WITH(traceOf({one * 1e39, one, one}), Contains("Q has numbers that are too large"));
    CHECK_THROWS_WITH(traceOf({tall, tall, tall}), Contains("5000 × 5000"));
}

TEST_CASE("A trace file holds every head", "[attend]") {
    const TracePtr trace = test::modelNamed("zh-en-transformer")->run({.text = "你好", .target = "\"hi\""});
    const json file = json::parse(traceJson(*trace));
    CHECK(file["model"] == "zh-en-transformer");
    CHECK(file["tokens"] == json{"你", "好", "⟨/s⟩"});
    CHECK(file["ids"] == json(test::tokenIds(trace->keys(Kind::Cross))));
    CHECK(file["output"] == "\"hi\"");
    REQUIRE(file["attention"].size() == 24);
    for (const json& entry : file["attention"]) {
        const Head head{kindNamed(entry["kind"].get<std::string>()).value(), entry["layer"], entry["head"]};
        CHECK(gap(matrixInJson(entry["scores"]), trace->matrix(siteOf(head, Stage::Scores))) == 0);
        CHECK(gap(matrixInJson(entry["weights"]), trace->matrix(siteOf(head, Stage::Weights))) == 0);
        CHECK(entry["queries"][0] == (head.kind == Kind::Encoder ? "你" : "⟨s⟩"));
        CHECK(entry["keys"].size() == entry["weights"][0].size());
    }
}
