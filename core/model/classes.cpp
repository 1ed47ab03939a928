#include "core/model/classes.h"

#include <algorithm>

namespace attnlab {

const Classes* classesOf(const Trace& trace) {
    const ModelPtr model = trace.model();
    if (!model)
        return nullptr;
    const std::optional<Classes>& classes = model->info().classes;
    return classes ? &*classes : nullptr;
}

std::vector<ClassScore> classScores(const Trace& trace, int row) {
    const Vector logits = trace.row({Kind::Encoder, Stage::ClassLogits}, row);
    const Site site{Kind::Encoder, Stage::ClassProbabilities};
    const Vector probabilities = trace.has(site) ? trace.row(site, row) : Vector();
    std::vector<ClassScore> scores;
    for (int index = 0; const std::string& label : classesOf(trace)->labels) {
        scores.push_back({index, label, logits(index),
                          probabilities.size() > 0 ? std::optional(probabilities(index)) : std::nullopt});
        ++index;
    }
    return scores;
}

ClassScore bestClass(const Trace& trace, int row) {
    return std::ranges::max(classScores(trace, row), {}, &ClassScore::logit);
}

} // namespace attnlab
