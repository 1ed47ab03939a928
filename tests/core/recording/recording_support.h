#pragma once

#include "core/model/draft.h"
#include "core/model/model_trace.h"
#include "core/trace/recording/spared.h"
#include "tests/core/model_support.h"

namespace attnlab::test {

struct WithRecordBudget {
    explicit WithRecordBudget(std::size_t bytes) : before(setRecordBudget(bytes)) {}
    ~WithRecordBudget() { setRecordBudget(before); }

    std::size_t before;
};

constexpr std::size_t ampleBudget = std::size_t{1} << 30;

inline std::vector<std::string> causalCheckpointNames() {
    std::vector<std::string> names = tinyCheckpointNames();
    std::erase_if(names, [](const std::string& name) { return modelNamed(name)->info().encoderLayers > 0; });
    REQUIRE(names.size() >= 7);
    return names;
}

inline const Tape& recordedBy(const TracePtr& run) {
    return dynamic_cast<const ModelTrace&>(*run).record().tape;
}

inline TracePtr runAfter(std::vector<TracePtr> earlier, const Model& model, const Request& request,
                         const StopRequested& stop = {}) {
    Draft draft{.earlier = std::move(earlier)};
    return runFrom(draft, model, request, stop);
}

/// A run that shares nothing and keeps everything.
inline TracePtr plainRun(const Model& model, const Request& request) {
    const WithRecordBudget budget(ampleBudget);
    return model.run(request);
}

inline int below(int end, std::mt19937& random) {
    return static_cast<int>(random() % end);
}

inline std::vector<int> randomIds(const Model& model, int count, std::mt19937& random) {
    std::vector<int> ids(count);
    for (int& id : ids)
        id = below(model.sourceTokenizer().size(), random);
    return ids;
}

/// About half of the kinds that leave the causal mask alone, at any rows.
inline Intervention randomWhatIf(const Model& model, std::mt19937& random) {
    const ModelInfo& info = model.info();
    const auto sometimes = [&] { return below(2, random) == 0; };
    const auto row = [&] { return below(info.maxTokens, random); };
    const auto head = [&] {
        return Head{Kind::Decoder, below(info.decoderLayers, random), below(info.heads, random)};
    };
    Intervention whatIf{.withoutScale = sometimes(), .withoutDecoderPositions = sometimes()};
    if (sometimes())
        whatIf.mutedHeads.insert(head());
    if (sometimes())
        whatIf.scores = {{head(), row(), row(), 3}, {head(), 0, 0, -INFINITY}};
    if (sometimes())
        whatIf.weights = {{head(), std::nullopt, std::nullopt}, {head(), std::nullopt, row()}};
    if (sometimes())
        whatIf.cutResiduals.insert({Kind::Decoder, Stage::AttentionResidual, head().layer});
    for (const Stage stage : {Stage::Input, Stage::Key, Stage::Value, Stage::Scores, Stage::Weights,
                              Stage::Joined, Stage::Activation, Stage::FeedForwardResidual}) {
        const Head at = head();
        const Site site{Kind::Decoder, stage, hasLayer(stage) ? at.layer : 0, hasHead(stage) ? at.head : 0};
        if (sometimes())
            whatIf.patches.push_back({site, sometimes() ? std::optional(row()) : std::nullopt, {}, 0.5F});
    }
    return whatIf;
}

/// The largest difference at any site, as a share of that site's largest number, or of 1.
inline double worstGap(const Trace& ours, const Trace& expected) {
    REQUIRE(sitesOf(ours) == sitesOf(expected));
    double worst = 0;
    for (const Site site : sitesOf(expected)) {
        const Matrix values = expected.matrix(site);
        const float size = values.array().isFinite().select(values.cwiseAbs(), 0.0F).maxCoeff();
        worst = std::max(worst, gap(ours.matrix(site), values) / std::max(size, 1.0F));
    }
    return worst;
}

} // namespace attnlab::test
