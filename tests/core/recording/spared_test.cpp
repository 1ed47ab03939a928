#include "core/model/effects.h"
#include "core/model/language/logit_lens.h"
#include "core/trace/analysis.h"
#include "core/trace/gradients/gradients.h"
#include "tests/core/recording/recording_support.h"

#include <future>

using namespace attnlab;
using namespace attnlab::test;

TEST_CASE("A long run keeps little, and gives the very numbers of one that keeps all", "[recording]") {
    const std::string name = GENERATE(from_range(causalCheckpointNames()));
    const Masking masking = GENERATE(Masking::Causal, Masking::None, Masking::ZeroScore);
    const int seed = GENERATE(0, 1, 2);
    CAPTURE(name, masking, seed);
    const ModelPtr model = modelNamed(name);
    std::mt19937 random(seed);
    Request request{.sourceIds = randomIds(*model, 20, random),
                    .intervention = seed == 0 ? Intervention() : randomWhatIf(*model, random)};
    request.intervention.masking = masking;
    const TracePtr full = plainRun(*model, request);
    const WithRecordBudget budget(0);
    const TracePtr lean = model->run(request);
    CHECK(2 * bytesKeptBy(recordedBy(lean)) < bytesKeptBy(recordedBy(full)));
    CHECK(worstGap(*lean, *full) == 0);

    CHECK(std::ssize(recordedBy(lean).spared->held()) == 3 * model->info().decoderLayers);
    model->run(request);
    CHECK(recordedBy(lean).spared->held().empty());
    CHECK(worstGap(*lean, *full) == 0);
}

TEST_CASE("Gradients, muting and the logit lens read a long run as any other", "[recording]") {
    const ModelPtr model = modelNamed(GENERATE("gpt2", "gpt-neox", "gemma3", "qwen3"));
    std::mt19937 random(1);
    const Request request{.sourceIds = randomIds(*model, 15, random), .generate = 2};
    const TracePtr full = plainRun(*model, request);
    const WithRecordBudget budget(0);
    const TracePtr lean = model->run(request);
    model->run(request);

    const Site input{Kind::Decoder, Stage::Embedding};
    const Site logits{Kind::Decoder, Stage::Logits};
    CHECK(gradientsOf(recordedBy(lean), {logits, 14, 3}, {input}).at(input) ==
          gradientsOf(recordedBy(full), {logits, 14, 3}, {input}).at(input));
    const std::vector<Head> heads = headsOf(*full, Kind::Decoder);
    CHECK(mutingEffects(*lean, heads) == mutingEffects(*full, heads));
    CHECK(worstGap(*lensAt(*lean, 1), *lensAt(*full, 1)) == 0);
}

TEST_CASE("Older long runs keep their queries, keys and values while there is room", "[recording]") {
    const ModelPtr model = modelNamed("gpt2");
    const Request request{.sourceIds = std::vector(20, 5)};
    const ModelInfo& info = model->info();
    const WithRecordBudget budget(2 * sizeof(float) * 20 * 3 * info.width * info.decoderLayers);
    const std::vector<TracePtr> runs{model->run(request), model->run(request), model->run(request)};
    CHECK(recordedBy(runs[0]).spared->held().empty());
    CHECK(!recordedBy(runs[1]).spared->held().empty());
    CHECK(!recordedBy(runs[2]).spared->held().empty());
}

TEST_CASE("A long run can be read from several threads while others are made", "[recording]") {
    const ModelPtr model = loadModel("resources/models/tiny-gpt");
    const Request request{.sourceIds = std::vector{5, 6, 7, 8, 9, 10}};
    const TracePtr full = plainRun(*model, request);
    const WithRecordBudget budget(0);
    const TracePtr lean = model->run(request);
    const auto agrees = [&, all = sitesOf(*full)](int seed) {
        std::vector<Site> sites = all;
        std::shuffle(sites.begin(), sites.end(), std::mt19937(seed));
        return std::ranges::all_of(sites,
                                   [&](Site site) { return lean->matrix(site) == full->matrix(site); });
    };
    auto one = std::async(std::launch::async, agrees, 1);
    auto other = std::async(std::launch::async, agrees, 2);
    for (int run = 0; run < 10; ++run)
        runAfter({lean}, *model, request);
    CHECK(one.get());
    CHECK(other.get());
}
