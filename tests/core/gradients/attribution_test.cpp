// The expected numbers come from training/attribution_fixtures.py.

#include "core/model/attribution/attribution.h"
#include "core/model/attribution/integrated.h"
#include "core/trace/gradients/gradients.h"
#include "tests/core/picture_support.h"

using namespace attnlab;
using Catch::Contains;

namespace {

struct RecordedCase {
    std::shared_ptr<const ModelTrace> trace;
    Cell cell;
};

const nlohmann::json& recordedFacts() {
    static const nlohmann::json facts = test::readJson("tests/fixtures/gradients/expected.json");
    return facts;
}

const auto& recordedTensors() {
    static const auto tensors = readSafetensors("tests/fixtures/gradients/expected.safetensors");
    return tensors;
}

RecordedCase recordedCase(const std::string& folder) {
    const nlohmann::json& facts = recordedFacts().at(folder);
    Request request{.text = facts.value("text", "")};
    if (facts.contains("picture"))
        request.picture = test::pictureNamed(facts["picture"]);
    if (facts.value("second", nlohmann::json()).is_string())
        request.secondText = facts["second"];
    if (facts.value("target", nlohmann::json()).is_array())
        request.targetIds = facts["target"].get<std::vector<int>>();
    const TracePtr trace = loadModel(folder)->run(request);
    const Kind last = trace->queries(Kind::Decoder).empty() ? Kind::Encoder : Kind::Decoder;
    return {std::dynamic_pointer_cast<const ModelTrace>(trace),
            {{last, stageNamed(facts["stage"].get<std::string>()).value()}, facts["row"], facts["column"]}};
}

PathIntegral finishedPath(const IntegratedGradients& method) {
    PathIntegral path;
    while (!IntegratedGradients::isFinished(path))
        path.add(method.measure(path.nextAlpha()));
    return path;
}

} // namespace

TEST_CASE("Every model's gradients agree with autograd", "[gradients][families]") {
    for (const std::string& name : test::tinyCheckpointNames())
        CHECK(recordedFacts().contains("tests/fixtures/families/" + name));
    for (const auto& item : recordedFacts().items()) {
        INFO(item.key());
        const auto [trace, cell] = recordedCase(item.key());
        CHECK(trace->row(cell.site, cell.row)(cell.column) ==
              Approx(item.value()["logit"].get<double>()).margin(1e-4));
        const InputGradients found = inputGradients(*trace, cell);
        const Matrix gradients = test::matrixOf(recordedTensors().at(item.key() + " gradients"));
        const Eigen::Index tokens = gradients.rows(); // Without a picture's class token.
        REQUIRE(found.gradients.rows() == tokens + (trace->request().picture ? 1 : 0));
        CHECK(test::gap(found.gradients.bottomRows(tokens), gradients) <=
              1e-4 * gradients.cwiseAbs().maxCoeff());
        CHECK(test::gap(found.shares().tail(tokens),
                        test::matrixOf(recordedTensors().at(item.key() + " shares"))) <= 1e-3);
    }
}

TEST_CASE("Integrated gradients agree with autograd's, by another rule of integration", "[gradients]") {
    int compared = 0;
    for (const auto& [name, stored] : recordedTensors()) {
        const std::size_t end = name.find(" from ");
        if (end == std::string::npos)
            continue;
        INFO(name);
        const auto [trace, cell] = recordedCase(name.substr(0, end));
        const PathIntegral path =
            finishedPath({trace, cell, name.ends_with("zero") ? Baseline::Zero : Baseline::Mean});
        CAPTURE(path.points().size());
        CHECK(test::gap(path.integrals(), test::matrixOf(stored)) <= 1e-3);
        CHECK(path.points().back().value ==
              Approx(trace->row(cell.site, cell.row)(cell.column)).margin(1e-4));
        CHECK(path.integrals().sum() == Approx(path.rise()).margin(1e-3));
        ++compared;
    }
    CHECK(compared == 10);
}

TEST_CASE("A path's integral finds a leap that even steps would miss", "[gradients]") {
    constexpr double steepness = 5000;
    PathIntegral path;
    while (!IntegratedGradients::isFinished(path)) {
        const double alpha = path.nextAlpha();
        const double leap = std::tanh(steepness * (alpha - 0.3));
        Vector slopes(2);
        slopes << static_cast<float>(steepness * (1 - leap * leap)), static_cast<float>(-2 * alpha);
        path.add({alpha, leap - alpha * alpha, slopes});
        if (path.points().size() == 3)
            CHECK(path.relativeError() > 1);
    }
    CHECK(path.points().size() < 100);
    CHECK(path.integrals()(0) == Approx(2).margin(1e-3));
    CHECK(path.integrals()(1) == Approx(-1).margin(1e-6));
}

TEST_CASE("Attention and rollout are those of the predicting row", "[gradients]") {
    const auto meanOf = [](const Trace& trace, Kind kind, int layer) -> Matrix {
        return (trace.matrix({kind, Stage::Weights, layer, 0}) +
                trace.matrix({kind, Stage::Weights, layer, 1})) /
               2;
    };
    const auto reachOf = [&](const Trace& trace, Kind kind) -> Matrix {
        const Matrix same =
            Matrix::Identity(std::ssize(trace.queries(kind)), std::ssize(trace.queries(kind)));
        return (meanOf(trace, kind, 1) + same) * (meanOf(trace, kind, 0) + same) / 4;
    };
    const TracePtr alone = test::modelNamed("gpt2")->run({.text = "abcde"});
    const Cell third = predictionAt(*alone, 2);
    CHECK(test::gap(attentionShares(*alone, third), meanOf(*alone, Kind::Decoder, 1).block(2, 0, 1, 3)) <
          1e-6);
    CHECK(test::gap(rolloutShares(*alone, third), reachOf(*alone, Kind::Decoder).block(2, 0, 1, 3)) < 1e-6);

    const TracePtr both = test::modelNamed("t5")->run({.text = "abcde", .target = "xyz"});
    const Cell second = predictionAt(*both, 1);
    const Matrix cross = meanOf(*both, Kind::Cross, 1).row(1);
    CHECK(test::gap(attentionShares(*both, second), cross) < 1e-6);
    CHECK(test::gap(rolloutShares(*both, second), cross * reachOf(*both, Kind::Encoder)) < 1e-6);

    const TracePtr plain = test::modelNamed("en-fr-seq2seq")->run({.text = "Go."});
    CHECK_THROWS_WITH(attentionShares(*plain, predictionAt(*plain, 0)), Contains("no attention"));
    CHECK_THROWS_WITH(rolloutShares(*plain, predictionAt(*plain, 0)),
                      Contains("no layers of self-attention"));
}

TEST_CASE("A prediction is what the model wrote, or what the user names", "[gradients]") {
    const TracePtr forced = test::modelNamed("gpt2")->run({.text = "abc", .target = "xy"});
    CHECK(usualRow(*forced) == 2);
    CHECK(predictionAt(*forced, 3).column == forced->written()[3].id);
    CHECK(predictionAt(*forced, 0).column == forced->candidates(0, 1)[0].token.id);
    CHECK(predictionNamed(*forced, 2, "a").column == 5);
    CHECK(predictionNamed(*forced, 2, "</s>").column == 1);
    CHECK_THROWS_WITH(predictionNamed(*forced, 2, "cat"), Contains("is 3 tokens"));

    CHECK(usualRow(*test::modelNamed("bert")->run({.text = "ab<mask>c"})) == 3);
    CHECK(usualRow(*test::modelNamed("bert")->run({.text = "abc"})) == 1);
    const TracePtr labelled = loadModel("tests/fixtures/classifiers/distilbert")->run({.text = "abc"});
    CHECK(usualRow(*labelled) == 0);
    CHECK(predictionNamed(*labelled, 0, "bird").column == 2);
    CHECK_THROWS_WITH(predictionNamed(*labelled, 0, "fish"), Contains("cat, dog, bird"));
    CHECK_THROWS_WITH(logitsOf(*test::modelNamed("t5-encoder")->run({.text = "a"})),
                      Contains("predicts neither"));
}
