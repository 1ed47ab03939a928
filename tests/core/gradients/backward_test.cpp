#include "core/model/attribution/prediction.h"
#include "core/model/network.h"
#include "core/trace/gradients/gradients.h"
#include "tests/core/picture_support.h"

using namespace attnlab;
using Catch::Contains;

namespace {

const Tape& tapeOf(const Trace& trace) {
    return dynamic_cast<const ModelTrace&>(trace).record().tape;
}

Request shortRequestFor(const Model& model) {
    if (model.info().picture)
        return {.picture = test::pictureNamed("colour.png")};
    if (model.info().encoderLayers > 0 && model.info().decoderLayers > 0)
        return {.text = model.info().family.empty() ? "She has a car." : "a car",
                .targetIds = std::vector{7, 12, 9}};
    return {.text = "a car"};
}

/// Nudges a row of each site both ways by a patch, and compares the cell's change with what its gradient
/// says.
void checkByFiniteDifferences(const Model& model, const Request& request, Cell cell) {
    const TracePtr trace = model.run(request);
    std::set<Site> sites;
    for (const Site site : test::sitesOf(*trace))
        if (site.stage != Stage::Probabilities && site.head <= 2)
            sites.insert(site);
    std::mt19937 random(1);
    std::set<Stage> moving;
    for (const auto& [site, gradient] : gradientsOf(tapeOf(*trace), cell, sites)) {
        INFO(test::describe(site));
        const Matrix values = trace->matrix(site);
        REQUIRE(std::pair(gradient.rows(), gradient.cols()) == std::pair(values.rows(), values.cols()));
        const bool masks =
            hasKeyColumns(site.stage) && tapeOf(*trace).attentionOf(headOf(site)).hidesKeys(site.stage);
        // Rows 1 and 2 are where the what-ifs are.
        for (const int row :
             std::set{std::min<int>(1, values.rows() - 1), std::min<int>(2, values.rows() - 1),
                      static_cast<int>(values.rows()) - 1}) {
            Vector direction = test::gaussian(1, static_cast<int>(values.cols()), random).normalized();
            for (int column = 0; masks && column < direction.size(); ++column)
                if (tapeOf(*trace).attentionOf(headOf(site)).isOutOfSight(row, column))
                    direction(column) = 0;
            const auto cellAfter = [&, site = site](float step) {
                const Vector nudged = values.row(row) + step * direction;
                Request patched = request;
                patched.intervention.patches.push_back({site, row, {nudged.begin(), nudged.end()}});
                return model.run(patched)->row(cell.site, cell.row)(cell.column);
            };
            const float slope = gradient.row(row).dot(direction);
            // A long step may cross a ReLU's corner, and a short one may drown in rounding.
            const auto agrees = [&](float step) {
                return std::abs((cellAfter(step) - cellAfter(-step)) / (2 * step) - slope) <=
                       2e-4 + 0.01 * std::abs(slope);
            };
            CAPTURE(row, slope);
            CHECK((agrees(0.01F) || agrees(0.04F) || agrees(0.002F)));
            if (std::abs(slope) > 2e-3)
                moving.insert(site.stage);
        }
    }
    CHECK(moving.size() >= 6);
}

Cell lastCellOf(const Model& model, const Request& request) {
    const TracePtr trace = model.run(request);
    const Site probabilities{Kind::Encoder, Stage::ClassProbabilities};
    const Site site = trace->has(probabilities) ? probabilities : logitsOf(*trace);
    return {site, tapeOf(*trace).rows(site) - 1, 1};
}

} // namespace

TEST_CASE("The gradient at every site agrees with finite differences", "[gradients]") {
    const std::string folder = GENERATE(
        "families/gpt2", "families/bert", "families/t5-gated", "families/gemma3", "families/gpt-neox",
        "families/marian", "classifiers/distilbert", "classifiers/multi-label", "pictures/dinov2");
    INFO(folder);
    const ModelPtr model = loadModel("tests/fixtures/" + folder);
    const Request request = shortRequestFor(*model);
    checkByFiniteDifferences(*model, request, lastCellOf(*model, request));
}

TEST_CASE("Gradients go back through a GRU's time, its what-ifs included", "[gradients]") {
    const ModelPtr model = test::modelNamed("en-fr-attention");
    Request request = shortRequestFor(*model);
    if (GENERATE(false, true))
        request.intervention = {.zeroHandover = true,
                                .patches = {{{Kind::Encoder, Stage::ResetGate}, 2, {}, 0.5F},
                                            {{Kind::Encoder, Stage::UpdateGate}, 1, {}, 0},
                                            {{Kind::Decoder, Stage::CandidateState}, {}, {}, -1},
                                            {{Kind::Decoder, Stage::State}, 2, {}, 2}}};
    checkByFiniteDifferences(*model, request, lastCellOf(*model, request));
}

TEST_CASE("A gradient may start inside a run", "[gradients]") {
    const ModelPtr recurrent = test::modelNamed("en-fr-seq2seq");
    checkByFiniteDifferences(*recurrent, shortRequestFor(*recurrent),
                             {{Kind::Decoder, Stage::UpdateGate}, 1, 3});
    checkByFiniteDifferences(*test::modelNamed("llama"), {.text = "a car"},
                             {{Kind::Decoder, Stage::Key, 1, 3}, 4, 2});
}

TEST_CASE("Gradients follow every what-if", "[gradients]") {
    const Head head{Kind::Decoder, 1, 1};
    const auto scaled = [&](Stage stage) { return Patch{siteOf(head, stage), {}, {}, 0.5F}; };
    const std::vector<Intervention> whatIfs{
        {.mutedHeads = {head}, .withoutScale = true, .withoutDecoderPositions = true, .temperature = 2},
        {.scores = {{head, 2, 1, 1}, {head, 4, 2, -INFINITY}}, .weights = {{{Kind::Decoder, 0, 0}, 2, {}}}},
        {.cutResiduals = {{Kind::Decoder, Stage::AttentionResidual, 1}}, .masking = Masking::None},
        {.masking = Masking::ZeroScore},
        {.masking = Masking::ZeroAfterSoftmax},
        {.patches = {scaled(Stage::Products),
                     scaled(Stage::Scores),
                     scaled(Stage::Weights),
                     scaled(Stage::Value),
                     {{Kind::Decoder, Stage::Activation}, 1, {}, 3},
                     {{Kind::Decoder, Stage::Joined}, 2, std::vector(24, 0.3F)},
                     {{Kind::Decoder, Stage::Logits}, {}, {}, -2}}}};
    const int index = GENERATE_COPY(range(0, static_cast<int>(whatIfs.size())));
    CAPTURE(index);
    checkByFiniteDifferences(*test::modelNamed("llama"), {.text = "a car", .intervention = whatIfs[index]},
                             {{Kind::Decoder, Stage::Logits}, 4, 1});
}

TEST_CASE("A gradient that the run doesn't have is refused by name", "[gradients]") {
    const TracePtr trace = test::modelNamed("gpt2")->run({.text = "abc"});
    const Tape& tape = tapeOf(*trace);
    const Site logits{Kind::Decoder, Stage::Logits};
    CHECK_THROWS_WITH(gradientsOf(tape, {logits, 3, 0}, {}), Contains("3 × 33 numbers"));
    CHECK_THROWS_WITH(gradientsOf(tape, {logits, 0, 33}, {}), Contains("column 33"));
    CHECK_THROWS_WITH(gradientsOf(tape, {logits}, {{Kind::Decoder, Stage::Gate}}), Contains("“gate”"));
    CHECK_THROWS_WITH(gradientsOf(tape, {{Kind::Decoder, Stage::Weights}}, {}), Contains("“weights”"));
    CHECK_THROWS_AS(gradientsOf(tape, {logits}, {}, [] { return true; }), Cancelled);
}
