#include "core/formats/text_lines.h"
#include "core/model/effects.h"
#include "core/model/resumed/patching.h"
#include "core/model/resumed/ranking.h"
#include "core/trace/analysis.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using namespace attnlab::test;
using Catch::Contains;

namespace {

void checkAgainstTorch(const std::vector<double>& ours, const nlohmann::json& theirs) {
    REQUIRE(ours.size() == theirs.size());
    for (std::size_t i = 0; i < ours.size(); ++i)
        CHECK(ours[i] == Approx(theirs[i].get<double>()).margin(1e-3));
}

std::vector<double> sharesOf(const Patching& patching, const std::vector<Swap>& swaps) {
    std::vector<double> shares;
    for (const LogitPair& patched : patching.patched(swaps))
        shares.push_back(patching.shareRestored(patched));
    return shares;
}

TracePtr forcedRun(const Model& model, const std::string& text, const nlohmann::json& written) {
    Request request{.text = text};
    if (!written.empty())
        request.targetIds = written.get<std::vector<int>>();
    return model.run(request);
}

} // namespace

TEST_CASE("Patching and ranking agree with transformers in every family", "[patching][ranking]") {
    const nlohmann::json recorded = readJson("tests/fixtures/heads.json");
    REQUIRE(recorded.size() > 10);
    for (const auto& item : recorded.items()) {
        INFO(item.key());
        const nlohmann::json& facts = item.value();
        const ModelPtr model = loadModel("tests/fixtures/" + item.key());
        const nlohmann::json& read = facts["readout"];
        const Patching patching(
            forcedRun(*model, facts["texts"][0], facts["before"]),
            forcedRun(*model, facts["texts"][1], facts["before"]),
            {read[0], read[1], read[2].is_null() ? std::nullopt : std::optional(read[2].get<int>())});
        for (const auto& kind : facts["heads"].items())
            checkAgainstTorch(sharesOf(patching, patching.headSwaps(*kindNamed(kind.key()))), kind.value());
        for (const auto& kind : facts["stream"].items())
            checkAgainstTorch(sharesOf(patching, patching.residualSwaps(*kindNamed(kind.key()))),
                              kind.value());
        const TracePtr writing = forcedRun(*model, facts["texts"][0], facts["written"]);
        for (const auto& kind : facts["muting"].items())
            checkAgainstTorch(headValues(*writing, *kindNamed(kind.key()), MutingHarm{}), kind.value());
        const nlohmann::json measures = facts.value("measures", nlohmann::json::object());
        const Kind own = model->info().decoderLayers > 0 ? Kind::Decoder : Kind::Encoder;
        for (const auto& measure : measures.items())
            checkAgainstTorch(headValues(patching.donor(), own, headMeasureNamed(measure.key(), 6, 2)),
                              measure.value());
    }
}

TEST_CASE("A resumed run keeps the what-ifs of the run that it resumes", "[patching]") {
    const std::string name = GENERATE("llama", "gemma3", "t5", "en-fr-transformer", "en-fr-attention");
    const Masking masking = GENERATE(Masking::Causal, Masking::None, Masking::ZeroScore);
    CAPTURE(name, masking);
    const ModelPtr model = modelNamed(name);
    const bool translates = model->info().encoderLayers > 0;
    Request request{.text = "a red car.", .intervention = {.masking = masking}};
    if (translates)
        request.targetIds = {7, 12, 9};
    if (model->info().architecture == Architecture::Transformer) {
        request.intervention.mutedHeads = {{Kind::Decoder, 1, 0}};
        request.intervention.scores = {{{Kind::Decoder, 1, 1}, 3, 1, 2.5F}};
        request.intervention.patches = {{.site = {Kind::Decoder, Stage::Activation, 0}, .row = 2, .scale = 2},
                                        {.site = {Kind::Decoder, Stage::Value, 1, 1}, .row = 1, .scale = -1}};
    }
    const TracePtr a = model->run(request);
    request.text = "a big car.";
    const Site logits{Kind::Decoder, Stage::Logits};
    const int last = static_cast<int>(a->queries(Kind::Decoder).size()) - 1;
    const Patching patching(a, model->run(request), {last, 5, 6});
    for (const Kind kind : {Kind::Encoder, Kind::Decoder, Kind::Cross}) {
        const std::vector<Swap> swaps = patching.headSwaps(kind);
        const std::vector<LogitPair> patched = patching.patched(swaps);
        for (std::size_t i = 0; i < swaps.size(); ++i) {
            Request whole = request;
            const Matrix output = a->matrix(swaps[i].site);
            for (int row = 0; row < output.rows(); ++row)
                whole.intervention.patches.push_back(
                    {swaps[i].site, row, {output.row(row).begin(), output.row(row).end()}});
            const Vector expected = model->run(whole)->row(logits, last);
            CHECK(patched[i].answer == Approx(expected(5)).margin(1e-4));
            CHECK(patched[i].against == Approx(expected(6)).margin(1e-4));
        }
    }
}

TEST_CASE("Patching refuses runs that can't be compared, and stops when asked", "[patching]") {
    const ModelPtr model = modelNamed("gpt2");
    const auto run = [&](const char* text) { return model->run({.text = text}); };
    CHECK_THROWS_WITH(Patching(run("a red car"), run("a blue car"), {8, 5, 6}),
                      Contains("has 9 tokens and text B has 10") && Contains("b | l | u | e"));
    CHECK_THROWS_WITH(Patching(run("a car"), run("a car"), {4, 5, 6}), Contains("same tokens"));
    // What comes after the row that is read can't reach it.
    CHECK_THROWS_WITH(Patching(run("a car"), run("a cat"), {3, 5, 6}), Contains("nothing to restore"));
    CHECK_THROWS_WITH(Patching(run("a car"), run("a cat"), {4, 5, 99}), Contains("no token 99"));
    const Patching patching(run("a car"), run("a cat"), {4, 5, 6});
    CHECK_THROWS_AS(patching.patched(patching.headSwaps(Kind::Decoder), [] { return true; }), Cancelled);
}

TEST_CASE("The induction score is the weight on the tokens after earlier copies", "[ranking]") {
    const InductionKeys keys = inductionKeys(std::vector{7, 8, 7, 9, 7, 7});
    CHECK(keys == InductionKeys{{}, {}, {1}, {}, {1, 3}, {1, 3, 5}});
    Matrix weights = Matrix::Zero(6, 6);
    weights.col(1).setConstant(0.5F);
    weights(4, 3) = 0.25F;
    weights(5, 4) = 0.5F;
    CHECK(inductionScore(weights, keys) == Approx((0.5 + 0.75 + 0.5) / 3));
    CHECK(std::isnan(inductionScore(weights, inductionKeys(std::vector{1, 2, 3, 4, 5, 6}))));
}

TEST_CASE("A mean over texts leaves out those that lack the number, and a rank puts none last", "[ranking]") {
    const std::vector<std::vector<double>> texts{{1, NAN, NAN}, {2, 5, NAN}};
    const std::vector<double> means = meanOverTexts(texts, 3);
    CHECK(means[0] == 1.5);
    CHECK(means[1] == 5);
    CHECK(rankOrder(means) == std::vector{1, 0, 2});
    CHECK(rankOrder(means, true) == std::vector{0, 1, 2});
}

TEST_CASE("A file of texts is read as people save it", "[ranking]") {
    using Lines = std::vector<std::string>;
    using namespace std::string_view_literals;
    CHECK(textLines("\xEF\xBB\xBFone\r\n\r\ntwo\rthree\n", "", "f") == Lines{"one", "", "two", "three"});
    CHECK(textLines("\xFF\xFEx\0\n\0y\0"sv, "", "f") == Lines{"x", "y"});
    CHECK(textLines("caf\xE9", "cp1252", "f") == Lines{"café"});
    CHECK_THROWS_WITH(textLines("ok\ncaf\xE9", "", "f"), Contains("Line 2") && Contains("--encoding"));
    CHECK_THROWS_WITH(textLines(" \n\u3000\n", "", "f"), Contains("has no text"));
}
