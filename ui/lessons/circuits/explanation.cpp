// A head with a large weight that the prediction doesn't need, beside one with smaller weights that it does.

#include "core/trace/analysis.h"
#include "ui/lessons/circuits/heads.h"
#include "ui/lessons/circuits/lesson.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/training/parts.h"
#include "ui/library/library.h"

namespace attnlab::lessons::circuits {
namespace {

struct Muting {
    Head head;
    float peak = 0;   ///< Its largest weight.
    float change = 0; ///< In the probability of the prediction.
};

/// Of the first few, the one where the model is surest of the next token.
int surestRow(const Trace& trace) {
    const int last = std::min(7, static_cast<int>(trace.queries(Kind::Decoder).size()) - 1);
    int best = last;
    for (int row = 3; row < last; ++row)
        if (trace.candidates(row, 1).at(0).probability > trace.candidates(best, 1).at(0).probability)
            best = row;
    return best;
}

Request readingWithout(const Trace& trace, int row, Head head) {
    return {.sourceIds = idsOf(trace.queries(Kind::Decoder), row + 1),
            .intervention = {.mutedHeads = {head}}};
}

/// A sharp head that matters little, and the vaguer one that matters most.
std::vector<Muting> contrastIn(const Page& page, const TracePtr& trace, int row) {
    return remembered(keyOf(trace, row), [&] {
        std::vector<Muting> heads;
        for (const Head head : headsOf(*trace, Kind::Decoder))
            heads.push_back({head, trace->row(siteOf(head, Stage::Weights), row).maxCoeff()});
        std::ranges::stable_sort(heads, std::greater(), &Muting::peak);
        // Each takes a run, so a large model's middling heads are left out.
        constexpr std::ptrdiff_t sharpest = 4, vaguest = 20;
        if (std::ssize(heads) > sharpest + vaguest)
            heads.erase(heads.begin() + sharpest, heads.end() - vaguest);
        const Candidate predicted = trace->candidates(row, 1).at(0);
        for (Muting& one : heads) {
            const TracePtr muted = trace->model()->run(readingWithout(*trace, row, one.head), page.stop());
            one.change = std::abs(muted->row({Kind::Decoder, Stage::Probabilities}, row)(predicted.token.id) -
                                  predicted.probability);
        }
        const auto split = heads.begin() + std::clamp<std::ptrdiff_t>(std::ssize(heads) / 4, 1, sharpest);
        return std::vector{
            *std::ranges::min_element(heads.begin(), split, {}, &Muting::change),
            *std::ranges::max_element(std::min(split, heads.end() - 1), heads.end(), {}, &Muting::change)};
    });
}

} // namespace

void explanation(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = sentenceRun(page);
    page.sourceOf(trace);
    const int row = surestRow(*trace);
    const std::vector<Muting> pair = contrastIn(page, trace, row);
    const std::vector<Token>& tokens = trace->queries(Kind::Decoder);
    const Token predicted = trace->candidates(row, 1).at(0).token;
    const QString quoted = inQuotes(labelOf(predicted), 12);
    const Table before = training::probabilityOf(page, trace, row, predicted.id);
    const bool goesOn = row + 1 < std::ssize(tokens);

    Nodes lines;
    Table numbers{Matrix(2, 3), {}, {i18n("largest weight"), i18n("all heads on"), i18n("muted")}};
    for (int i = 0; i < 2; ++i) {
        const Head head = pair[i].head;
        const QColor colour = i == 0 ? theme.weight : accent(theme, 4);
        const Table weights = page.table(trace, siteOf(head, Stage::Weights));
        const Table after = training::probabilityOf(
            page, page.run(trace->model(), readingWithout(*trace, row, head)), row, predicted.id);
        TokenAxis axis(row + (goesOn ? 2 : 1), row, 4);
        axis.addRow({}, [&](int j) {
            return j <= row ? barOf(weights, row, j, {.colour = colour, .tallest = 90}) : Node();
        });
        axis.addRow({}, [&](int j) {
            return j > row ? textOf("…")
                           : chipOf(tokens[j],
                                    {j == row ? theme.query : QColor(), j == row, false, wordSize::label});
        });
        const auto barFor = [](const Table& probability, const QString& name, const QColor& ink) {
            const float value = probability.values(0, 0);
            return RankedBar{name, value, formatNumber(value, 2), ink, true, pinOf(probability, 0, 0)};
        };
        const Node outcome =
            columnOf({training::headingOf(i18n("probability of %1", quoted)),
                      rankedBarsOf({barFor(before, i18n("all heads on"), theme.muted),
                                    barFor(after, i18n("muted"), theme.changed)},
                                   std::min(1.0F, before.values(0, 0) + pair[1].change), 170)},
                     {.gap = 10});
        const Node reads = training::headed(i18n("Where %1 looks", nameOfHead(head)), axis, colour);
        lines.push_back(rowOf({reads, stepArrow(i18n("mute it"), false, theme.changed), outcome}));
        numbers.rowLabels << nameOfHead(head);
        numbers.values.row(i) << pair[i].peak, before.values(0, 0), after.values(0, 0);
    }
    page.show(columnOf(lines, {.gap = 30, .align = Qt::AlignLeft}));

    page.setNumbers(numbers);
    page.addFootnote(i18n("the two heads are chosen for contrast"));
    page.setCaption(
        pair[1].change > 2 * pair[0].change + 0.02F
            ? i18n("The upper head has the larger weight, yet muting the lower one changes the prediction "
                   "%1 far more. A weight shows where a head reads, not why the model answered.",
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
