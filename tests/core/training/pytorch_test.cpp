// Whole models against what training/gradient_fixtures.py recorded.

#include "tests/core/training/training_support.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

struct RecordedRun {
    explicit RecordedRun(const std::string& name)
        : facts(readJson("tests/fixtures/training/" + name + ".json")),
          tensors(readSafetensors("tests/fixtures/training/" + name + ".safetensors")) {}

    Trainer trainer() const {
        Trainer trainer(
            std::make_shared<Dataset>(datasetOf(facts["vocabulary"], facts["max_tokens"], facts["pairs"])),
            {.layers = facts["layers"],
             .heads = facts["heads"],
             .width = facts["width"],
             .feedForward = facts["feed_forward"],
             .positions = facts["positions"],
             .mask = facts["mask"],
             .learningRate = facts["rate"],
             .weightDecay = facts["decay"],
             .steps = static_cast<int>(facts["losses"].size())});
        std::vector<Parameter> start;
        for (const auto& [name, stored] : tensors)
            if (name.starts_with("start/"))
                start.push_back({name.substr(name.find('/') + 1), matrixOf(stored)});
        REQUIRE(start.size() == trainer.parameters().size());
        trainer.setParameters(start);
        return trainer;
    }

    std::vector<Example> batchAt(int step) const {
        std::vector<Example> batch;
        for (const nlohmann::json& example : facts["batches"][step % facts["batches"].size()])
            batch.push_back({example["source"], example["tokens"], example["given"]});
        return batch;
    }

    const nlohmann::json facts;
    const StoredTensors tensors;
};

} // namespace

TEST_CASE("training: every gradient is PyTorch's", "[training]") {
    const RecordedRun run(GENERATE(as<std::string>(), "decoder", "bare-decoder", "translator"));
    Trainer trainer = run.trainer();
    const StepReport report = trainer.stepOn(run.batchAt(0));
    for (std::size_t i = 0; i < trainer.parameters().size(); ++i) {
        const std::string& name = trainer.parameters()[i].name;
        CAPTURE(name);
        // A key's bias adds the same to all of a query's scores, so its gradient is only rounding.
        if (name.ends_with("key.bias"))
            CHECK(trainer.gradients()[i].norm() < 1e-6 * report.gradientNorm);
        else
            CHECK(relativeGap(trainer.gradients()[i], matrixOf(run.tensors.at("gradient/" + name))) < 1e-4);
    }
}

TEST_CASE("training: 50 steps have the losses of PyTorch's AdamW", "[training]") {
    const std::string name = GENERATE("decoder", "bare-decoder", "translator");
    const RecordedRun run(name);
    Trainer trainer = run.trainer();
    for (int step = 0; step < 50; ++step) {
        CAPTURE(name, step);
        const StepReport report = trainer.stepOn(run.batchAt(step));
        CHECK(report.batch.loss == Approx(run.facts["losses"][step].get<double>()).epsilon(1e-5));
        CHECK(report.gradientNorm == Approx(run.facts["norms"][step].get<double>()).epsilon(1e-4));
    }
    CHECK(trainer.finished());
}
