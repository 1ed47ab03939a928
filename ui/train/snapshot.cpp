#include "ui/train/snapshot.h"

#include "ui/library/runs.h"

namespace attnlab::train {
namespace {

TracePtr showcaseAt(const Page& page, const TrainingRun& run, int step) {
    return rememberedRun(run.modelAt(step, page.stop()), readingRequest(run.data().showcase), page.stop());
}

double weightOnAnswer(const Matrix& weights, const Example& example, const Excerpt& excerpt) {
    double sum = 0;
    for (int row = excerpt.firstRow; row < excerpt.firstRow + excerpt.rows; ++row)
        for (int key = 0; key < weights.cols() && example.source.empty(); ++key)
            sum += example.tokens[key] == example.tokens[row + 1] ? weights(row, key) : 0;
    return sum / excerpt.rows;
}

/// A head whose rows all pick one key says little, so each key counts once.
double decidedness(const Matrix& weights) {
    return weights.colwise().maxCoeff().sum();
}

} // namespace

Excerpt::Excerpt(const Plan& plan, const Dataset& data, bool unmasked)
    : kind(data.pairs ? Kind::Cross : Kind::Decoder), firstRow(data.showcase.given - 1), words(plan.isOwn()) {
    constexpr int mostRows = 8;
    constexpr int mostSourceKeys = 10;
    const Example& example = data.showcase;
    const int outputs = static_cast<int>(example.tokens.size()) - example.given;
    const bool digits = !words && plan.task != "induction";
    rows = std::min(outputs, mostRows);
    isCut = rows < outputs && !digits;
    const int all = static_cast<int>(data.pairs ? example.source.size() : example.tokens.size() - 1);
    keys = std::min(all, data.pairs            ? mostSourceKeys
                         : digits && !unmasked ? firstRow
                                               : firstRow + rows + (unmasked ? 1 : 0));
    hasRest = keys < all && (data.pairs || digits || unmasked);
}

Site clearestHead(const Page& page, const TrainingRun& run, int step, const Excerpt& excerpt) {
    const TracePtr trace = showcaseAt(page, run, step);
    Site best;
    double most = -1;
    for (int layer = 0; layer < run.settings().layers; ++layer) {
        for (int head = 0; head < run.settings().heads; ++head) {
            const Site site{excerpt.kind, Stage::Weights, layer, head};
            const Matrix weights = trace->matrix(site);
            const double clarity = excerpt.words ? decidedness(weights.topRows(excerpt.rows))
                                                 : weightOnAnswer(weights, run.data().showcase, excerpt);
            if (clarity > most) {
                most = clarity;
                best = site;
            }
        }
    }
    return best;
}

Snapshot snapshotOf(Page& page, const TrainingRun& run, int step, const Excerpt& excerpt, Site head,
                    const char* source) {
    const TracePtr trace = showcaseAt(page, run, step);
    const int index = page.sourceOf(trace, source);
    const Table whole = page.table(trace, head);
    const Example& example = run.data().showcase;

    Snapshot snapshot{.step = step,
                      .score = run.historyTo(step, page.stop()).latest(),
                      .onAnswer = weightOnAnswer(whole.values, example, excerpt)};
    Table& shown = snapshot.weights;
    shown.values = whole.values.block(excerpt.firstRow, 0, excerpt.rows, excerpt.keys);
    if (whole.masked.size() > 0)
        shown.masked = whole.masked.block(excerpt.firstRow, 0, excerpt.rows, excerpt.keys);
    shown.rowLabels = whole.rowLabels.mid(excerpt.firstRow, excerpt.rows);
    shown.columnLabels = whole.columnLabels.first(excerpt.keys);
    shown.origin = Origin{index, head};
    for (int key = 0; key < excerpt.keys; ++key)
        shown.origin->columns << key;
    for (int row = excerpt.firstRow; row < excerpt.firstRow + excerpt.rows; ++row) {
        shown.origin->rows << row;
        const Token likeliest = trace->candidates(row, 1).at(0).token;
        snapshot.outputs << labelOf(likeliest);
        snapshot.right << (likeliest.id == example.tokens[row + 1]);
    }
    if (excerpt.hasRest) {
        const Matrix rest =
            whole.values.block(excerpt.firstRow, excerpt.keys, excerpt.rows, whole.columns() - excerpt.keys)
                .rowwise()
                .sum();
        snapshot.rest = {.values = rest, .working = [rest](int row, int) {
                             return i18n("The keys that are not shown get %1 together.",
                                         formatNumber(rest(row, 0), 2));
                         }};
    }
    return snapshot;
}

} // namespace attnlab::train
