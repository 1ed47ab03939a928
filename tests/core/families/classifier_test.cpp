// The checkpoints and their expected numbers come from training/make_tiny_classifiers.py.

#include "core/formats/trace_file.h"
#include "core/model/classes.h"
#include "tests/core/model_support.h"

using namespace attnlab;

namespace {

const std::filesystem::path tinyClassifiers = "tests/fixtures/classifiers";

ModelPtr classifierWith(const test::ScratchFolder& folder, const char* change) {
    std::filesystem::copy(tinyClassifiers / "distilbert", folder.path());
    nlohmann::json config = test::readJson(folder / "config.json");
    config.merge_patch(nlohmann::json::parse(change));
    writeFile(folder / "config.json", config.dump());
    return loadModel(folder.path());
}

} // namespace

TEST_CASE("A classifier's logits and scores are those of transformers and its pipeline", "[classifiers]") {
    const std::string name = GENERATE("distilbert", "one-label", "multi-label", "regression", "tokens");
    INFO(name);
    const nlohmann::json facts = test::readJson(tinyClassifiers / name / "expected.json");
    Request request{.text = facts.at("text")};
    if (facts.at("second").is_string())
        request.secondText = facts.at("second");
    const TracePtr trace = loadModel(tinyClassifiers / name)->run(request);
    CHECK(test::checkAgainstFixture(*trace, tinyClassifiers / name / "expected.safetensors")
              .contains({Kind::Encoder, Stage::ClassLogits}));
    CHECK(trace->remarks().empty());

    const auto json = nlohmann::json::parse(traceJson(*trace));
    if (name == "tokens") {
        CHECK(json.at("token_classes") == facts.at("labels"));
        CHECK(!json.contains("classes"));
        return;
    }
    REQUIRE(json.at("classes").size() == facts.at("scores").size());
    for (const nlohmann::json& entry : json.at("classes")) {
        CHECK(entry.at("probability").is_null() == (name == "regression"));
        CHECK(entry.at(name == "regression" ? "logit" : "probability").get<double>() ==
              Approx(facts.at("scores").at(entry.at("label").get<std::string>()).get<double>()).margin(1e-5));
    }
}

TEST_CASE("A what-if reaches the label", "[classifiers]") {
    const ModelPtr model = loadModel(tinyClassifiers / "distilbert");
    const Site pooled{Kind::Encoder, Stage::Pooled};
    const TracePtr trace = model->run({.text = "a car"});
    CHECK(trace->rowTokens(pooled).size() == 1);
    const TracePtr muted = model->run({.text = "a car", .intervention = {{{Kind::Encoder, 1, 0}}}});
    CHECK(classScores(*muted)[0].logit != classScores(*trace)[0].logit);
    CHECK(model->parameter({Kind::Encoder, Stage::ClassLogits}).cols() == 3);
}

TEST_CASE("Labels are read as people write them, and a head that doesn't fit is refused", "[classifiers]") {
    using Catch::Contains;
    const test::ScratchFolder folder;
    SECTION("numbers") {
        CHECK(classifierWith(folder, R"({"id2label": {"1": 5}})")->info().classes.value().labels ==
              std::vector<std::string>{"cat", "5", "bird"});
    }
    SECTION("too few") {
        CHECK_THROWS_WITH(classifierWith(folder, R"({"id2label": {"2": null}})"),
                          Contains("classifier.weight"));
    }
    SECTION("an unknown problem") {
        CHECK_THROWS_WITH(classifierWith(folder, R"({"problem_type": "ranking"})"), Contains("ranking"));
    }
    SECTION("another task") {
        const ModelPtr model =
            classifierWith(folder, R"({"architectures": ["DistilBertForMultipleChoice"]})");
        CHECK(!model->info().classes);
        CHECK(model->run({.text = "a"})->remarks().size() == 1);
    }
}
