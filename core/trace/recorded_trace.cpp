#include "core/trace/recorded_trace.h"

#include "core/error.h"

#include <algorithm>
#include <cmath>

namespace attnlab {

RecordedTrace::RecordedTrace(Record record) : record_(std::move(record)) {
    if (has({Kind::Encoder, Stage::Pooled}))
        firstToken_ = {record_.encoderTokens.front()};
    const Intervention& whatIf = intervention();
    for (const Head head : whatIf.mutedHeads)
        require(siteOf(head, Stage::HeadOutput));
    for (const ForcedScore& forced : whatIf.scores)
        require(siteOf(forced.head, Stage::Scores));
    for (const ForcedWeights& forced : whatIf.weights)
        require(siteOf(forced.head, Stage::Weights));
    for (const Site site : whatIf.cutResiduals)
        require(site);
    for (const Patch& patch : whatIf.patches)
        requireFit(patch);
}

void RecordedTrace::requireFit(const Patch& patch) const {
    const Site site = patch.site;
    require(site);
    const int lastRow = patch.row.value_or(record_.tape.rows(site) - 1);
    if (patch.values.empty() || lastRow < 0 || lastRow >= record_.tape.rows(site))
        return;
    const auto given = std::ssize(patch.values);
    const bool grows = hasKeyColumns(site.stage) && record_.tape.attentionOf(headOf(site)).rule.causal;
    const Eigen::Index columns = record_.tape.row(site, lastRow).size();
    const Eigen::Index needed = grows ? std::min<Eigen::Index>(lastRow + 1, columns) : columns;
    if (grows ? given < needed : given != needed)
        throw Error("A patch of the stage “%1” has %2 numbers, and its row needs %3.", nameOf(site.stage),
                    given, needed);
}

const std::vector<Token>& RecordedTrace::queries(Kind kind) const {
    return kind == Kind::Encoder ? record_.encoderTokens : record_.decoderTokens;
}

const std::vector<Token>& RecordedTrace::keys(Kind kind) const {
    if (kind == Kind::Decoder)
        return record_.decoderTokens;
    return record_.encoderKeys.empty() ? record_.encoderTokens : record_.encoderKeys;
}

const std::vector<Token>& RecordedTrace::rowTokens(Site site) const {
    return hasClassifiedRows(site.stage) && !firstToken_.empty() ? firstToken_ : Trace::rowTokens(site);
}

int RecordedTrace::layers(Kind kind) const {
    const auto ofKind = [&](const auto& rule) { return rule.first.kind == kind; };
    return static_cast<int>(std::ranges::count_if(record_.tape.rules, ofKind));
}

int RecordedTrace::heads(Kind kind) const {
    return record_.tape.rules.contains({kind}) ? record_.tape.heads : 0;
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

void checkNumbers(const Intervention& whatIf) {
    if (!(whatIf.temperature > 0) || !std::isfinite(whatIf.temperature))
        throw Error("The temperature must be a number above 0, not %1.", whatIf.temperature);
    for (const ForcedScore& forced : whatIf.scores)
        if (!(forced.value < INFINITY))
            throw Error("A score must be a number or −∞, not %1.", forced.value);
    for (const Patch& patch : whatIf.patches) {
        const Stage stage = patch.site.stage;
        if (stage == Stage::Probabilities)
            throw Error("Words are chosen by their logits, so patch those and not the probabilities.");
        const auto usable = [&](float x) { return std::isfinite(x) || (stage == Stage::Scores && x < 0); };
        if (!std::isfinite(patch.scale) || !std::ranges::all_of(patch.values, usable))
            throw Error("A patch of the stage “%1” has a number that is not finite.", nameOf(stage));
    }
}

} // namespace attnlab
