#include "core/model/network.h"
#include "core/trace/explain.h"
#include "tests/core/recording/recording_support.h"

using namespace attnlab;
using namespace attnlab::test;

namespace {

/// A product of a few rows adds its terms in another order than one of many.
constexpr double rounding = 1e-4;

/// Keeps some of the first ids, and adds others.
std::vector<int> editedAtTheEnd(std::vector<int> ids, const Model& model, std::mt19937& random) {
    const int most = model.info().maxTokens - 3;
    ids.resize(std::max<int>(1, static_cast<int>(ids.size()) - below(2, random) * below(4, random)));
    for (const int id : randomIds(model, std::min<int>(below(5, random), most - ids.size()), random))
        ids.push_back(id);
    return ids;
}

/// A copy whose first row of values is wrong in every layer, as only a run that takes it over can be.
TracePtr withSpoiledValues(const TracePtr& run) {
    const auto& own = dynamic_cast<const ModelTrace&>(*run);
    RunRecord record{own.record(), std::static_pointer_cast<const Network>(run->model()), own.request()};
    for (auto& [site, entry] : record.tape.entries) {
        if (site.stage == Stage::Value) {
            Matrix values = *entry.values;
            values.row(0).setConstant(1000);
            entry.values = std::make_shared<const Matrix>(values);
        }
    }
    return std::make_shared<ModelTrace>(std::move(record));
}

} // namespace

TEST_CASE("A run that goes on from another equals a fresh one at every stage", "[recording]") {
    const std::string name = GENERATE(from_range(causalCheckpointNames()));
    const std::size_t bytes = GENERATE(as<std::size_t>(), ampleBudget, 0);
    const int seed = GENERATE(0, 1, 2, 3);
    CAPTURE(name, bytes, seed);
    const WithRecordBudget budget(bytes);
    const ModelPtr model = modelNamed(name);
    std::mt19937 random(seed);
    Request request{.sourceIds = randomIds(*model, 12, random),
                    .intervention = seed == 0 ? Intervention() : randomWhatIf(*model, random)};
    TracePtr run = model->run(request);
    for (int edit = 0; edit < 6; ++edit) {
        const std::vector<int> before = tokenIds(run->queries(Kind::Decoder));
        request.sourceIds = editedAtTheEnd(*request.sourceIds, *model, random);
        request.generate = model->info().predictsWords ? below(2, random) * 3 : 0;
        run = runAfter({run}, *model, request);
        const TracePtr fresh = plainRun(*model, request);
        const std::vector<int> ids = tokenIds(fresh->queries(Kind::Decoder));
        CAPTURE(before, ids);
        REQUIRE(tokenIds(run->written()) == tokenIds(fresh->written()));
        CHECK(worstGap(*run, *fresh) < rounding);
        const auto common = std::ranges::mismatch(ids, before).in1 - ids.begin();
        CHECK(recordedBy(run).reusedRows == std::min(common, std::ssize(ids) - 1));
        CHECK((recordedBy(run).spared != nullptr) == (bytes == 0));
        for (int row = 0; row < std::ssize(ids); ++row)
            CHECK(explain(*run, {{Kind::Decoder, Stage::Embedding}, row, 0}).operands.at(0).row == ids[row]);
    }
}

TEST_CASE("Shared rows are not computed again, for the trace or for writing", "[recording]") {
    const ModelPtr model = modelNamed(GENERATE("gpt2", "llama"));
    const TracePtr spoiled = withSpoiledValues(model->run({.sourceIds = std::vector{5, 6, 7, 8}}));
    Request longer{.sourceIds = std::vector{5, 6, 7, 8, 9}};
    const TracePtr run = runAfter({spoiled}, *model, longer);
    CHECK(run->row({Kind::Decoder, Stage::Value}, 0)(0) == 1000);
    const Site output{Kind::Decoder, Stage::HeadOutput};
    CHECK(run->matrix(output).topRows(4) == spoiled->matrix(output));
    CHECK(gap(run->row(output, 4), model->run(longer)->row(output, 4)) > 0.1);

    longer.generate = 6;
    CHECK(tokenIds(runAfter({spoiled}, *model, longer)->written()) !=
          tokenIds(model->run(longer)->written()));
}

TEST_CASE("A last word that is split anew is computed anew", "[recording]") {
    const ModelPtr model = loadModel("resources/models/tiny-gpt");
    const std::string text = "The little girl was playing with her grandmother.";
    TracePtr run = model->run({.text = "The l"});
    int splitAnew = 0;
    for (std::size_t length = 6; length <= text.size(); ++length) {
        const Request request{.text = text.substr(0, length)};
        const TracePtr before = std::exchange(run, runAfter({run}, *model, request));
        CHECK(worstGap(*run, *model->run(request)) < rounding);
        CHECK(recordedBy(run).reusedRows > 0);
        splitAnew += recordedBy(run).reusedRows < std::ssize(before->queries(Kind::Decoder)) ? 1 : 0;
    }
    CHECK(splitAnew > 10);
}

TEST_CASE("Nothing is taken from a run whose rows may differ", "[recording]") {
    const std::vector<int> start{5, 6, 7, 8};
    const std::vector<int> longer{5, 6, 7, 8, 9};
    ModelPtr model = modelNamed("llama");
    ModelPtr earlierModel = model;
    Request earlier{.sourceIds = start};
    Request request{.sourceIds = longer};
    SECTION("a wrong mask") {
        earlier.intervention.masking = request.intervention.masking =
            GENERATE(Masking::None, Masking::ZeroScore, Masking::ZeroAfterSoftmax);
        request.generate = 2;
    }
    SECTION("another what-if") {
        (GENERATE(false, true) ? earlier : request).intervention.mutedHeads = {{Kind::Decoder, 0, 1}};
    }
    SECTION("another model") {
        earlierModel = loadModel(folderOf("llama"));
    }
    SECTION("an encoder") {
        earlierModel = model = modelNamed(GENERATE("bert", "t5", "bart", "en-fr-attention"));
        if (model->info().decoderLayers > 0)
            earlier.targetIds = request.targetIds = start;
    }
    SECTION("another first token") {
        request.sourceIds->front() = 4;
    }
    const TracePtr run = runAfter({earlierModel->run(earlier)}, *model, request);
    CHECK(recordedBy(run).reusedRows == 0);
    CHECK(worstGap(*run, *model->run(request)) == 0);
}

TEST_CASE("A run goes on from the one that shares most, at any temperature", "[recording]") {
    const ModelPtr model = modelNamed("gpt2");
    std::vector<TracePtr> earlier;
    for (const std::vector<int>& ids : {std::vector{5, 6}, {5, 6, 7, 8, 3}, {5, 6, 7, 2, 9, 4}})
        earlier.push_back(model->run({.sourceIds = ids}));
    const Request request{.sourceIds = std::vector{5, 6, 7, 8, 9, 4}, .intervention = {.temperature = 2}};
    const TracePtr run = runAfter(earlier, *model, request);
    CHECK(recordedBy(run).reusedRows == 4);
    CHECK(worstGap(*run, *model->run(request)) < rounding);
}

TEST_CASE("A run that is stopped anywhere leaves the earlier one whole", "[recording]") {
    const WithRecordBudget budget(GENERATE(as<std::size_t>(), ampleBudget, 0));
    const ModelPtr model = modelNamed("gemma3");
    const Request first{.sourceIds = std::vector{5, 6, 7, 8, 9}};
    const Request second{.sourceIds = std::vector{5, 6, 7, 8, 9, 10}, .generate = 2};
    const TracePtr earlier = model->run(first);
    TracePtr run;
    int stops = 0;
    while (!run) {
        try {
            run = runAfter({earlier}, *model, second, [&, calls = 0]() mutable { return calls++ == stops; });
        } catch (const Cancelled&) {
            ++stops;
        }
    }
    CHECK(stops > 20);
    CHECK(recordedBy(run).reusedRows == 5);
    CHECK(worstGap(*run, *plainRun(*model, second)) < rounding);
    CHECK(worstGap(*earlier, *plainRun(*model, first)) == 0);
}
