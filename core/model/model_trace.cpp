#include "core/model/model_trace.h"

#include "core/model/network.h"

namespace attnlab {

ModelTrace::ModelTrace(RunRecord run)
    : RecordedTrace(std::move(static_cast<Record&>(run))), network_(std::move(run.network)),
      request_(std::move(run.request)) {}

std::shared_ptr<const Model> ModelTrace::model() const {
    return network_;
}

std::vector<Candidate> ModelTrace::candidates(int row, int count) const {
    const auto& output = record().tape.output;
    if (!output)
        return {};
    // Ranked by logit: at a low temperature most probabilities are the same 0.
    const Vector logits = this->row({output->input.kind, Stage::Logits}, row);
    const Vector probabilities = probabilitiesOf(logits, intervention().temperature);
    std::vector<Candidate> best;
    for (const int id : network_->likeliest(logits, count))
        best.push_back({network_->targetTokenizer().token(id), probabilities(id)});
    return best;
}

} // namespace attnlab
