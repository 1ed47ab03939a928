#include "core/trace/recorded_trace.h"

#include "core/error.h"
#include "core/model/network.h"

#include <algorithm>
#include <cmath>

namespace attnlab {

RecordedTrace::RecordedTrace(Record record) : record_(std::move(record)) {
    const Intervention& whatIf = intervention();
    for (const Head head : whatIf.mutedHeads)
        require(siteOf(head, Stage::HeadOutput));
    for (const ForcedScore& forced : whatIf.scores)
        require(siteOf(forced.head, Stage::Scores));
    for (const ForcedWeights& forced : whatIf.weights)
        require(siteOf(forced.head, Stage::Weights));
    for (const Site site : whatIf.cutResiduals)
        require(site);
}

std::shared_ptr<const Model> RecordedTrace::model() const {
    return record_.network;
}

const std::vector<Token>& RecordedTrace::queries(Kind kind) const {
    return kind == Kind::Encoder ? record_.encoderTokens : record_.decoderTokens;
}

const std::vector<Token>& RecordedTrace::keys(Kind kind) const {
    if (kind == Kind::Decoder)
        return record_.decoderTokens;
    return record_.encoderKeys.empty() ? record_.encoderTokens : record_.encoderKeys;
}

int RecordedTrace::layers(Kind kind) const {
    const auto ofKind = [&](const auto& rule) { return rule.first.kind == kind; };
    return static_cast<int>(std::ranges::count_if(record_.tape.rules, ofKind));
}

int RecordedTrace::heads(Kind kind) const {
    const auto rule = record_.tape.rules.find({kind});
    return rule == record_.tape.rules.end() ? 0 : rule->second.heads;
}

Matrix RecordedTrace::matrix(Site site) const {
    require(site);
    return record_.tape.read(site, 0, record_.tape.rows(site));
}

Vector RecordedTrace::row(Site site, int row) const {
    require(site);
    requireRow(row, record_.tape.rows(site));
    return record_.tape.row(site, row);
}

float RecordedTrace::scale(Kind kind) const {
    return heads(kind) == 0 ? 1 : record_.tape.attentionOf({kind}).scale();
}

std::vector<Candidate> RecordedTrace::candidates(int row, int count) const {
    if (!record_.tape.output)
        return {};
    // Ranked by logit: at a low temperature most probabilities are the same 0.
    const Vector logits = this->row({record_.tape.output->input.kind, Stage::Logits}, row);
    const Vector probabilities = probabilitiesOf(logits, intervention().temperature);
    std::vector<Candidate> best;
    for (const int id : record_.network->likeliest(logits, count))
        best.push_back({record_.network->targetTokenizer().token(id), probabilities(id)});
    return best;
}

void checkNumbers(const Intervention& whatIf) {
    if (!(whatIf.temperature > 0) || !std::isfinite(whatIf.temperature))
        throw Error("The temperature must be a number above 0, not %1.", whatIf.temperature);
    for (const ForcedScore& forced : whatIf.scores)
        if (!(forced.value < INFINITY))
            throw Error("A score must be a number or −∞, not %1.", forced.value);
}

} // namespace attnlab
