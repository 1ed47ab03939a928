// A head with a large weight that the prediction doesn't need, beside one with smaller weights that it does.

#include "ui/lessons/circuits/heads.h"
#include "ui/lessons/circuits/lesson.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/training/parts.h"
#include "ui/library/library.h"

#include <array>

namespace attnlab::lessons::circuits {
namespace {

struct Muting {
    Head head;
    float peak = 0;   ///< Its largest weight.
    float change = 0; ///< The probability that the prediction loses without it.
};

/// A prediction, with a sharp head that matters little to it, and a vaguer one that matters more.
struct Contrast {
    int row = 0;
    std::array<Muting, 2> heads;
    float clarity = -INFINITY;
};

/// Only the first few predictions are tried, so that their tokens fit on the page.
int rowsTried(const Trace& trace) {
    return std::min(8, static_cast<int>(trace.queries(Kind::Decoder).size()));
}

Request readingWithout(const Trace& trace, Head head) {
    return {.sourceIds = idsOf(trace.queries(Kind::Decoder), rowsTried(trace)),
            .intervention = {.mutedHeads = {head}}};
}

/// Each takes a run, so of a large model's only the sharpest and the vaguest.
std::vector<Head> headsTried(const Page& page, const TracePtr& trace) {
    constexpr std::ptrdiff_t vaguest = 16, sharpest = 4;
    std::vector<Head> heads;
    for (const ScoredHead& one : headsBy(page, trace, WeightMeasure::Type::Entropy))
        heads.push_back(one.head);
    if (std::ssize(heads) > vaguest + sharpest)
        heads.erase(heads.begin() + vaguest, heads.end() - sharpest);
    return heads;
}

Contrast clearestContrast(const Page& page, const TracePtr& trace) {
    const int rows = rowsTried(*trace);
    std::vector<Candidate> predicted;
    for (int row = 0; row < rows; ++row)
        predicted.push_back(trace->candidates(row, 1).at(0));
    std::vector<std::vector<Muting>> byRow(rows);
    for (const Head head : headsTried(page, trace)) {
        const TracePtr muted = trace->model()->run(readingWithout(*trace, head), page.stop());
        const Matrix after = muted->matrix({Kind::Decoder, Stage::Probabilities});
        for (int row = 0; row < rows; ++row)
            byRow[row].push_back({head, trace->row(siteOf(head, Stage::Weights), row).maxCoeff(),
                                  predicted[row].probability - after(row, predicted[row].token.id)});
    }
    Contrast best;
    for (int row = std::min(3, rows - 1); row < rows; ++row) {
        // Punctuation, or part of a character, which reads ⟨A1⟩, makes a poor example.
        const float legible = labelOf(predicted[row].token).endsWith(u'⟩') ||
                                      !std::ranges::any_of(labelOf(predicted[row].token),
                                                           [](QChar c) { return c.isLetterOrNumber(); })
                                  ? 0.01F
                                  : 1;
        for (const Muting& sharp : byRow[row]) {
            for (const Muting& vague : byRow[row]) {
                const float clarity =
                    legible * (sharp.peak - vague.peak) * (vague.change - 3 * std::abs(sharp.change));
                if (sharp.peak >= vague.peak && clarity > best.clarity &&
                    (&sharp != &vague || byRow[row].size() == 1))
                    best = {row, {sharp, vague}, clarity};
            }
        }
    }
    return best;
}

} // namespace

void explanation(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = sentenceRun(page);
    page.sourceOf(trace);
    const Contrast contrast = remembered(keyOf(trace), [&] { return clearestContrast(page, trace); });
    const int row = contrast.row;
    const std::array<Muting, 2>& pair = contrast.heads;
    const std::vector<Token>& tokens = trace->queries(Kind::Decoder);
    const Token predicted = trace->candidates(row, 1).at(0).token;
    const QString quoted = inQuotes(labelOf(predicted), 12);
    const Table before = training::probabilityOf(page, trace, row, predicted.id);

    const bool goesOn = row + 1 < std::ssize(tokens);
    const std::array colours{theme.weight, accent(theme, 4)};
    const auto barFor = [](const Table& probability, const QString& name, const QColor& ink) {
        const float value = probability.values(0, 0);
        return RankedBar{name, value, formatNumber(100 * value, 0) + '%',
                         ink,  true,  pinOf(probability, 0, 0)};
    };
    constexpr double arcRoom = 90;
    const float highest = before.values(0, 0) - std::min({0.0F, pair[0].change, pair[1].change});
    Nodes cards;
    Table numbers{Matrix(2, 3), {}, {i18n("largest weight"), i18n("all heads on"), i18n("muted")}};
    for (int i = 0; i < 2; ++i) {
        const Head head = pair[i].head;
        const Table weights = page.table(trace, siteOf(head, Stage::Weights));
        const Table after = training::probabilityOf(
            page, page.run(trace->model(), readingWithout(*trace, head)), row, predicted.id);
        int key = 0;
        weights.values.row(row).maxCoeff(&key);
        const Node name =
            rowOf({textOf(nameOfHead(head), {wordSize::note, colours[i]}),
                   training::headingOf(key == 0 ? i18n("sink weight") : i18n("largest weight"), colours[i]),
                   numberOf(weights, row, key, 2, {30, colours[i], true})},
                  {.gap = 12});
        TokenAxis axis(row + (goesOn ? 2 : 1), row, 0);
        axis.addSpace(arcRoom + 6);
        const Nodes chips = axis.addRow({}, [&](int j) {
            return j > row ? textOf("…") : chipOf(tokens[j], {j == row ? theme.query : QColor(), j == row});
        });
        addArcs(page, weights.values.row(row), chips, row, colours[i], arcRoom);
        const Node outcome = columnOf({training::headingOf(i18n("probability that %1 comes next", quoted)),
                                       rankedBarsOf({barFor(before, i18n("head on"), theme.muted),
                                                     barFor(after, i18n("head muted"), colours[i])},
                                                    highest, 220)},
                                      {.gap = 14, .align = Qt::AlignHCenter});
        cards.push_back(panelOf(
            rowOf({columnOf({name, axis}, {.gap = 0, .align = Qt::AlignHCenter}), stepArrow(), outcome},
                  {.gap = 12}),
            {.padding = 12}));
        numbers.rowLabels << nameOfHead(head);
        numbers.values.row(i) << pair[i].peak, before.values(0, 0), after.values(0, 0);
    }
    page.show(columnOf(cards, {.gap = 14, .align = Qt::AlignHCenter}));

    page.setNumbers(numbers);
    page.addFootnote(i18n("the two heads are chosen for contrast"));
    page.setCaption(
        pair[1].change > 2 * std::abs(pair[0].change) + 0.02F
            ? i18n("Muting a head sets its output to zero. Here the head with the lower peak matters "
                   "far more to the prediction %1: a weight only shows where a head reads.",
                   quoted)
            : i18n("A weight shows where a head reads, not why the model answered. To learn whether the "
                   "prediction %1 needs a head, mute it and measure.",
                   quoted));
    page.setNotes(
        i18n("What a head adds is its weights times its values, and the later layers may or may not use "
             "that. A large weight on a small value does nothing. Muting sets the head’s output to zero, "
             "at every position. It has limits too: other heads may cover for the one that is muted."));
}

} // namespace attnlab::lessons::circuits
