#include "ui/explore/words/share_derivations.h"

#include "core/trace/analysis.h"
#include "ui/explore/derivations.h"
#include "ui/figures/labels.h"
#include "ui/inspector/trail.h"
#include "ui/library/library.h"

namespace attnlab::explore {
namespace {

Cell anchorOfShare(const Shares& shares, int token) {
    return {{Kind::Encoder, Stage::Embedding, -1, static_cast<int>(shares.method)}, -1, token};
}

struct ShareFactor {
    QString symbol;
    Vector values;
    std::vector<Cell> cells;
};

/// Both factors and their products as strips, and the line that adds those up.
void addSumOfProducts(Derivation& derivation, const ShareFactor& a, const ShareFactor& b,
                      const QStringList& entries, double result) {
    const ShareFactor terms{i18n("products"), a.values.cwiseProduct(b.values)};
    for (const ShareFactor* strip : {&a, &b, &terms})
        derivation.addStrip(strip->symbol, {strip->values.begin(), strip->values.end()}, entries,
                            strip->cells);
    const auto term = [&](int i) { return formatTerm(a.values(i)) + " × " + formatTerm(b.values(i)); };
    derivation.addLine(derivation.name, formatSeries(static_cast<int>(terms.values.size()), term, "+", 2),
                       result);
}

Derivation startShare(const Explained& explained, const Shares& shares, int token, const QString& summary) {
    return {.name = shares.name(),
            .place = shares.name(),
            .sheet = {i18n("The share of %1 in %2", quotedAmong(explained.labels, token, 12),
                           inQuotes(explained.name, 12)),
                      summary}};
}

Derivation deriveRolledShare(const Page& page, const Explained& explained, const Shares& shares, int token) {
    const Trace& trace = *explained.trace;
    const Kind stack = explained.inputs.stack;
    const auto upTo = [&](int layer) {
        return remembered(keyOf(explained.trace, stack, layer),
                          [&] { return rollout(trace, stack, layer, page.stop()); });
    };
    const int last = trace.layers(stack) - 1;
    if (stack == explained.cell.site.kind)
        return deriveRollout(trace, stack, last, last > 0 ? upTo(last - 1) : Matrix(),
                             {token, explained.cell.row});
    Derivation share =
        startShare(explained, shares, token,
                   i18n("The attention on each source token, times how much of that token comes "
                        "from this one by the encoder’s rollout."));
    addSumOfProducts(share, {i18n("attention"), attentionShares(trace, explained.cell, page.stop())},
                     {i18n("rollout"), upTo(last).col(token).transpose()}, explained.labels,
                     shares.values(token));
    return share;
}

Derivation deriveGradientShare(const Page& page, const Explained& explained, const Shares& shares,
                               int token) {
    const auto found = gradientsFor(page, explained);
    ShareFactor embedding{i18n("embedding"), found->embeddings.row(token)};
    for (int column = 0; column < embedding.values.size(); ++column)
        embedding.cells.push_back({explained.inputs.embeddings(), token, column});
    Derivation share = startShare(explained, shares, token,
                                  i18n("The gradient says how fast the logit changes with each number of the "
                                       "token’s embedding."));
    addSumOfProducts(share, {i18n("gradient"), found->gradients.row(token)}, embedding, {},
                     shares.values(token));
    share.entries.clear(); // They are numbered, and signed.
    return share;
}

Derivation deriveIntegratedShare(const Explained& explained, const Shares& shares, int token) {
    const std::vector<PathPoint>& points = shares.path->points();
    const std::vector<double> weights = shares.path->weights();
    ShareFactor slopes{i18n("slope"), Vector(points.size())};
    ShareFactor lengths{i18n("step’s weight"), Vector(points.size())};
    QStringList places;
    for (int step = 0; step < std::ssize(points); ++step) {
        slopes.values(step) = points[step].slopes(token);
        lengths.values(step) = static_cast<float>(weights[step]);
        places << "α = " + formatOperand(points[step].alpha);
    }
    Derivation share = startShare(explained, shares, token,
                                  i18n("At each step from the baseline to the input, the slope is gradient · "
                                       "(embedding − baseline). Simpson’s rule weighs the steps."));
    addSumOfProducts(share, slopes, lengths, places, shares.values(token));
    return share;
}

Derivation deriveCompleteness(const Explained& explained, const Shares& shares) {
    const PathIntegral& path = *shares.path;
    const Vector& values = shares.values;
    Derivation gap{
        .name = i18n("gap"),
        .place = shares.name(),
        .sheet = {i18n("The completeness gap"),
                  i18n("With enough steps, the shares add up to the logit on the input less the logit "
                       "on the baseline.")}};
    gap.addStrip(i18n("each token"), {values.begin(), values.end()}, explained.labels);
    const auto term = [&](int token) { return formatTerm(values(token)); };
    gap.addLine(i18n("sum"), formatSeries(static_cast<int>(values.size()), term, "+"), values.sum());
    gap.addLine(i18n("change in the logit"),
                formatTerm(path.points().back().value) + " − " + formatTerm(path.points().front().value),
                path.rise());
    gap.addLine(gap.name, formatTerm(values.sum()) + " − " + formatTerm(path.rise()),
                values.sum() - path.rise());
    return gap;
}

} // namespace

std::optional<InspectedShare> inspectedShare(const Scene& scene, const std::vector<Shares>& rows) {
    for (const Shares& shares : rows)
        for (int token = shares.path ? wholePath : 0; token < shares.values.size(); ++token)
            if (isShareInspected(scene, shares, token))
                return InspectedShare{&shares, token};
    return std::nullopt;
}

Derivation deriveShare(const Page& page, const Explained& explained, InspectedShare inspected) {
    using enum ShareMethod;
    const Shares& shares = *inspected.shares;
    const int token = inspected.token;
    const Trace& trace = *explained.trace;
    Derivation derivation = shares.method == Attention
                                ? deriveMean(trace, lastReadingHeads(trace), {token, explained.cell.row})
                            : shares.method == Rollout  ? deriveRolledShare(page, explained, shares, token)
                            : shares.method == Gradient ? deriveGradientShare(page, explained, shares, token)
                            : token == wholePath        ? deriveCompleteness(explained, shares)
                                                        : deriveIntegratedShare(explained, shares, token);
    derivation.anchor = anchorOfShare(shares, token);
    return derivation;
}

bool isShareInspected(const Scene& scene, const Shares& shares, int token) {
    return isDerivationOpen(scene, anchorOfShare(shares, token));
}

Hotspot shareHotspot(const Page& page, const QRectF& area, const Explained& explained, const Shares& shares,
                     int token) {
    const QString number = token == wholePath ? i18n("The completeness gap")
                                              : i18n("%1 by %2: %3", inQuotes(explained.labels[token]),
                                                     shares.name(), formatOperand(shares.values(token)));
    return {area, number + '\n' + i18n("Click to see where it comes from."),
            isShareInspected(page.scene(), shares, token) ? pinCell(std::nullopt)
                                                          : openDerivation(anchorOfShare(shares, token))};
}

} // namespace attnlab::explore
