#include "ui/explore/ranking/ranking_derivations.h"

#include "core/model/effects.h"
#include "core/trace/analysis.h"
#include "ui/explore/derivations.h"
#include "ui/inspector/names.h"

namespace attnlab::explore {
namespace {

Derivation emptyMeasure(const Trace& trace, Head head, const QString& name, const QString& summary) {
    const Site site = siteOf(head, Stage::Weights);
    return {
        .anchor = {site, -1, -1}, .name = name, .place = placeTitle(trace, site), .sheet = {name, summary}};
}

Derivation deriveInduction(const Trace& trace, Head head) {
    Derivation measure =
        emptyMeasure(trace, head, i18n("induction score"),
                     i18n("Each repeated token’s weight on the tokens after its earlier copies, "
                          "averaged over the repeated tokens."));
    const Site site = siteOf(head, Stage::Weights);
    const InductionKeys keys = inductionKeys(trace, head.kind);
    const Vector totals = inductionByRow(trace.matrix(site), keys);
    std::vector<float> values;
    std::vector<Cell> cells;
    QStringList queries;
    for (int row = 0; row < totals.size(); ++row) {
        if (!std::isfinite(totals(row)))
            continue;
        values.push_back(totals(row));
        queries << labelOf(trace.queries(head.kind)[row]);
        if (keys[row].size() == 1)
            cells.push_back({site, row, keys[row].front()});
    }
    // A sum of several weights is no cell to follow.
    measure.addStrip(i18n("each row"), values, queries,
                     cells.size() == values.size() ? cells : std::vector<Cell>());
    measure.addMean(i18n("mean"), values);
    return measure;
}

} // namespace

Derivation deriveRank(const Page& page, const Subject& subject, Head head, const HeadMeasure& measure,
                      double shown) {
    using Type = WeightMeasure::Type;
    if (const auto* ofWeights = std::get_if<WeightMeasure>(&measure)) {
        const Type type = ofWeights->type;
        if (type == Type::Induction)
            return deriveInduction(*subject.trace, head);
        return deriveMeasure(page, subject, head,
                             type == Type::Entropy    ? HeadOrder::Entropy
                             : type == Type::Previous ? HeadOrder::PreviousToken
                             : type == Type::Self     ? HeadOrder::Self
                                                      : HeadOrder::FirstToken,
                             shown);
    }
    if (effectMeasure(*subject.trace) != EffectMeasure::LogProbability)
        return deriveMeasure(page, subject, head, HeadOrder::Muting, shown);
    Derivation change = deriveMeasure(page, subject, head, HeadOrder::Muting, -shown);
    change.addLine(i18n("log-probability lost"), {}, shown);
    return change;
}

Derivation deriveMeanOverTexts(const Subject& subject, int index, const QString& measureName,
                               const RankedTexts& texts, const ValuesByText& values) {
    Derivation mean =
        emptyMeasure(*subject.trace, headsOf(*subject.trace, subject.head.kind).at(index), measureName,
                     i18n("The head’s number on each text that has one, and their mean."));
    std::vector<float> known;
    QStringList names;
    for (int text = 0; text < std::ssize(values); ++text) {
        if (!std::isnan(values[text][index])) {
            known.push_back(static_cast<float>(values[text][index]));
            names << i18n("line %1", texts.numbers[text]);
        }
    }
    mean.addStrip(i18n("each text"), known, names);
    mean.addMean(i18n("mean"), known);
    return mean;
}

} // namespace attnlab::explore
