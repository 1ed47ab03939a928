// One row of the worked example, from its scores to its weights.

#include "ui/figures/layout/container.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/lesson.h"
#include "ui/lessons/self_attention/tiny.h"

namespace attnlab::lessons::self_attention {
namespace {

/// A piece of a bar whose whole length is 1, with its key's name if there is room.
Node pieceOf(const QString& word, double weight, double whole, bool lit) {
    return leafOf(
        [=](const Metrics& metrics, QSizeF) { return Extent(metrics(whole) * weight, metrics(38)); },
        [=](const Part& part, const QRectF& box, const Metrics& metrics) {
            const Theme& theme = part.theme();
            const QColor fill = mix(ColourScale{}.colour(theme, weight), theme.background, lit ? 0 : 0.65);
            drawBox(part, box, {fill, lit ? theme.weight : theme.tint(theme.weight, 0.45), 1.3}, 2);
            const TextStyle style{metrics.text(wordSize::number), inkOn(fill), lit};
            if (textWidth(word, style) + 6 < box.width())
                drawLabel(part, word, box.center(), style);
        });
}

/// Each query's weights, end to end.
Node sharesOf(const Tiny& tiny, const Table& weights, int query) {
    const Theme& theme = tiny.page.theme();
    const bool narrow = tiny.page.isNarrow();
    std::vector<Nodes> rows;
    for (int row = 0; row < Tiny::length; ++row) {
        Nodes pieces;
        for (int key = 0; key < Tiny::length; ++key)
            pieces.push_back(
                explains(pieceOf(tiny.words[key], weights.values(row, key), narrow ? 420 : 680, row == query),
                         pinOf(weights, row, key)));
        rows.push_back(
            {textOf(i18n("query of %1", tiny.quoted(row)), {wordSize::label, theme.query, row == query}),
             rowOf(pieces, {.gap = 0, .wraps = false}),
             textOf("= 1", {wordSize::label, theme.weight, row == query})});
    }
    return gridOf(rows, {.columnGap = 12, .rowGap = 6, .firstColumn = Qt::AlignRight});
}

} // namespace

void weighing(Page& page) {
    const Theme& theme = page.theme();
    const Tiny tiny(page, Tiny::Typed::Roles);
    const Table dots = tiny.table(Stage::Products), scores = tiny.table(Stage::Scores),
                weights = tiny.table(Stage::Weights);
    const int query = pinnedIn(page, weights, {0, 0}).y();
    const int best = largestAt(weights.values.row(query));
    // Typed numbers can be too large for exp. Taking the largest score from all of them changes no weight.
    const float top = scores.values(query, best);
    const float shift = top > 10 || top < -2 ? top : 0;
    const Table powers{(scores.values.row(query).array() - shift).exp().matrix()};
    const QString total = formatNumber(powers.values.sum(), 2);

    const auto barsOf = [&](const QString& heading, const std::function<Node(int key)>& barFor,
                            const QString& note = " ") {
        Nodes bars;
        Nodes names;
        for (int key = 0; key < Tiny::length; ++key) {
            bars.push_back(barFor(key));
            names.push_back(textOf(tiny.words[key], {wordSize::note, theme.key, key == best}));
        }
        return titled(heading, gridOf({bars, names}, {.columnGap = 8, .rowGap = 4}), {}, note);
    };
    const auto bar = [&](const Table& table, int row, int key, BarStyle style) {
        style.quiet = key != best;
        style.tallest = 150;
        return atLeast({0, page.isNarrow() ? 130.0 : 0}, barOf(table, row, key, style));
    };
    const BarStyle ofScores = barsFor(dots, query, {.colour = theme.muted});
    const Node steps = rowOf(
        {barsOf(i18n("scores of %1", tiny.quoted(query)),
                [&](int key) { return bar(dots, query, key, ofScores); }),
         stepArrow(R"($÷\sqrt{2}$)"),
         barsOf(i18n("scaled down"), [&](int key) { return bar(scores, query, key, ofScores); }),
         stepArrow(shift == 0 ? "exp" : "$\\text{exp}(x −" + factorText(shift) + ")$"),
         barsOf(
             i18n("all positive"),
             [&](int key) {
                 return explains(bar(powers, 0, key, barsFor(powers, 0, {.colour = theme.muted})),
                                 pinOf(weights, query, key));
             },
             i18n("in all %1", total)),
         stepArrow("÷ " + total),
         barsOf(
             i18n("weights"), [&](int key) { return bar(weights, query, key, barsFor(weights, query)); },
             i18n("in all %1", 1))},
        {.gap = 10});
    page.show(columnOf({steps, sharesOf(tiny, weights, query)}, {.gap = 18, .align = Qt::AlignHCenter}));

    page.setNumbers(weights);
    page.addFootnote(i18n("√2, because a key has dₖ = 2 numbers"));
    page.setHint(i18n("Click a bar to work out its row"));
    page.setCaption(
        i18n("Every query has one whole to share out, and the keys compete for it. %1 gives the largest "
             "share, %3, to %2, whose score is highest.",
             tiny.quoted(query), tiny.quoted(best), formatNumber(weights.values(query, best), 2)));
    page.setNotes(i18n("Softmax raises e to the power of each score and divides by the row’s total. Negative "
                       "scores become small positive weights, never negative ones. The keys compete within a "
                       "row, but the queries don’t compete with each other: all of them may choose the same "
                       "key, and a key may be chosen by none. If a heatmap’s columns sum to 1 instead, "
                       "softmax ran along the wrong axis or the picture is transposed."));
}

} // namespace attnlab::lessons::self_attention
