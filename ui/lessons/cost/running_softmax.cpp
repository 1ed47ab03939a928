// One query's two tiles, in numbers.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/cost/controls.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/cost/lesson.h"
#include "ui/lessons/cost/parts.h"

namespace attnlab::lessons::cost {
namespace {

constexpr QSizeF ledgerCell(88, 50);

/// A line across both tiles.
struct LedgerLine {
    QString name;
    double height = 0;
    Node first;
    Node between;
    Node second;
};

/// A part for each key of a tile.
Node acrossTile(int tile, const std::function<Node(int key)>& partOf) {
    Nodes parts;
    for (int key = tile * tileSize; key < (tile + 1) * tileSize; ++key)
        parts.push_back(partOf(key));
    return rowOf(parts, {.gap = 4, .wraps = false});
}

Node boxed(const Node& number, const QColor& colour) {
    return panelOf(atLeast(ledgerCell, number), {colour, 0});
}

QString hundredths(double value) {
    return formatNumber(value, 2);
}

Node figured(double value, const QString& working, const QColor& colour = {}, bool bold = false) {
    return textOf(hundredths(value), {wordSize::token, colour, bold})
        .worked(working + " = " + hundredths(value));
}

Node tileHeading(const Example& example, int tile) {
    const Node words = acrossTile(tile, [&](int key) {
        return sketchOf(
            {ledgerCell.width(), 30}, [word = labelOf(example.words[key])](
                                          const Part& part, const QRectF& box, const Metrics& metrics) {
                drawLabel(part, word, box.center(),
                          fitted({word}, {metrics.text(wordSize::label), part.theme().key}, box.width()),
                          Qt::AlignHCenter, box.width());
            });
    });
    return columnOf(
        {textOf(tile == 0 ? i18n("First tile") : i18n("Second tile"), {wordSize::token, {}, true}), words},
        {.gap = 4});
}

/// The tiles side by side, or in a paper's column one under the other.
Node ledgerOf(const Page& page, const Example& example, const std::vector<LedgerLine>& lines,
              bool bothTiles) {
    const auto nameOf = [](const LedgerLine& line) { return atLeast({0, line.height}, mathOf(line.name)); };
    const Node query =
        textOf(i18n("query %1", example.quoted(lastRow)), {wordSize::label, page.theme().query, true});
    std::vector<Nodes> rows{{query.aligned(Qt::AlignRight | Qt::AlignBottom), tileHeading(example, 0)}},
        below;
    const Nodes heading{{}, tileHeading(example, 1).hidden(!bothTiles)};
    if (!page.isNarrow())
        rows[0].insert(rows[0].end(), heading.begin(), heading.end());
    for (const LedgerLine& line : lines) {
        line.between.hidden(!bothTiles);
        line.second.hidden(!bothTiles);
        rows.push_back(page.isNarrow() ? Nodes{nameOf(line), line.first}
                                       : Nodes{nameOf(line), line.first, line.between, line.second});
        below.push_back({nameOf(line).hidden(!bothTiles), line.second});
    }
    if (page.isNarrow()) {
        rows.insert(rows.end(), {{{}, lines.back().between}, heading});
        rows.insert(rows.end(), below.begin(), below.end());
    }
    return gridOf(rows,
                  {.columnGap = 14, .rowGap = page.isNarrow() ? 4.0 : 26.0, .firstColumn = Qt::AlignRight});
}

Node powersOf(const Theme& theme, const TiledRow& row, int tile) {
    const FoldedTile& folded = row.tiles[tile];
    return acrossTile(tile, [&](int key) {
        return boxed(
            figured(folded.powers(key % tileSize),
                    QString("exp(%1 − %2)")
                        .arg(hundredths(row.scores.values(lastRow, key)), factorText(folded.largest))),
            theme.weight);
    });
}

QString summed(const PreciseMatrix& terms) {
    QStringList written;
    for (const double term : terms.reshaped())
        written << factorText(term);
    return written.join(" + ");
}

Node shrinkOf(const Theme& theme, const TiledRow& row) {
    return figured(
        row.tiles[1].shrink,
        QString("exp(%1 − %2)").arg(hundredths(row.tiles[0].largest), factorText(row.tiles[1].largest)),
        accent(theme, 2), true);
}

/// What the first tile leaves, shrunk, plus what the second adds.
struct Carried {
    Node first;
    Node shrinking;
    Node added;
    Node total;
    Node second;
};

Carried carriedOver(const Theme& theme, const TiledRow& row, const PreciseMatrix& firstTerms,
                    const PreciseMatrix& secondTerms, const QColor& colour) {
    const double shrink = row.tiles[1].shrink, before = firstTerms.sum(), added = secondTerms.sum();
    const auto sign = [](const char* text) { return textOf(text, {wordSize::token}); };
    const Node factor = shrinkOf(theme, row);
    Carried carried{.first = boxed(figured(before, summed(firstTerms), colour, true), colour),
                    .shrinking = rowOf({space(2), sign("×"), factor, space(2)}, {.gap = 6, .wraps = false}),
                    .added = figured(added, summed(secondTerms), colour),
                    .total =
                        boxed(figured(shrink * before + added,
                                      hundredths(shrink * before) + " + " + factorText(added), colour, true),
                              colour)};
    carried.second =
        rowOf({space(0), figured(shrink * before, hundredths(before) + " × " + hundredths(shrink), colour),
               sign("+"), carried.added, sign("="), carried.total},
              {.gap = 10, .wraps = false});
    return carried;
}

/// From the terms down to their sums, and from the first sum through its factor to the second.
void linkCarried(Page& page, const Carried& carried, const Node& firstTerms, const Node& secondTerms,
                 const QColor& colour) {
    if (page.isNarrow())
        return;
    page.add(funnel(firstTerms, carried.first, colour));
    page.add(funnel(secondTerms, carried.added, colour));
    const LinkStyle onwards{.colour = colour, .width = 3, .from = Side::Right, .to = Side::Left};
    page.add(arrow(carried.first, carried.shrinking, onwards));
    page.add(arrow(carried.shrinking, carried.second, onwards));
}

} // namespace

void running(Page& page) {
    const Theme& theme = page.theme();
    const Example example = runExample(page);
    const bool both = revealedParts(page, 1) == 1;
    const TiledRow row = tiledRow(page, example);
    const FoldedTile &first = row.tiles[0], &second = row.tiles[1];
    const bool rises = hundredths(second.largest) != hundredths(first.largest);
    const Vector scores = row.scores.values.row(lastRow);
    const int tops[] = {largestAt(scores.head(tileSize)), largestAt(scores)};

    Nodes scoreCells(exampleLength), maxima;
    const auto scoresOf = [&](int tile) {
        return acrossTile(tile, [&](int key) {
            return scoreCells[key] =
                       boxed(numberOf(row.scores, lastRow, key, 2, {wordSize::token, {}, key == tops[tile]}),
                             theme.muted);
        });
    };
    for (const int top : tops)
        maxima.push_back(
            boxed(numberOf(row.scores, lastRow, top, 2, {wordSize::token, {}, true}), theme.text));
    const Nodes powers{powersOf(theme, row, 0), powersOf(theme, row, 1)};
    const Carried sum = carriedOver(theme, row, first.powers, second.powers, theme.weight);
    const Node why =
        mathOf(QString("$e^{%1 − %2}$").arg(hundredths(first.largest), factorText(second.largest)),
               {wordSize::token, accent(theme, 2)});
    page.show(ledgerOf(page, example,
                       {{i18n("score $s$"), 62, scoresOf(0), {}, scoresOf(1)},
                        {i18n("maximum so far $m$"), 62, maxima[0], {}, maxima[1]},
                        {"$e^{s − m}$", 62, powers[0], why, powers[1]},
                        {i18n("sum so far"), 110, sum.first, sum.shrinking, sum.second}},
                       both));
    linkCarried(page, sum, powers[0], powers[1], theme.weight);
    if (!page.isNarrow()) {
        const LinkStyle down{.colour = theme.text, .from = Side::Bottom, .to = Side::Top};
        page.add(arrow(scoreCells[tops[0]], maxima[0], down));
        if (tops[1] >= tileSize)
            page.add(arrow(scoreCells[tops[1]], maxima[1], down));
        page.add(arrow(maxima[0], maxima[1], {.colour = theme.text, .from = Side::Right, .to = Side::Left}));
        page.add(arrow(why, sum.shrinking, {.colour = accent(theme, 2)}));
    }
    page.setNumbers({Matrix{{static_cast<float>(first.largest), static_cast<float>(first.sum)},
                            {static_cast<float>(second.largest), static_cast<float>(second.sum)}},
                     {i18n("First tile"), i18n("Second tile")},
                     {"maximum", "sum"}});
    page.setCaption(!both ? i18n("Softmax divides by a sum over the whole row. The first tile starts that "
                                 "sum, with its maximum "
                                 "taken off each score, so that no power overflows.")
                    : rises
                        ? i18n("Softmax divides by a sum over the whole row. The second tile brings a new "
                               "maximum, so the old sum is multiplied by %1. The old scores aren’t needed.",
                               hundredths(second.shrink))
                        : i18n("Softmax divides by a sum over the whole row. The maximum stays, so the "
                               "second tile just adds "
                               "to the old sum. The old scores aren’t needed."));
    page.setNotes(
        i18n("Taking one number off every score doesn’t change softmax, and taking off the maximum keeps "
             "each power at 1 or less. When the maximum rises, all earlier powers are too large by one and "
             "the same factor, so one multiplication corrects their sum. The head is chosen to show this."));
}

void exact(Page& page) {
    const Theme& theme = page.theme();
    const Example example = runExample(page);
    const bool compared = revealedParts(page, 1) == 1;
    const TiledRow row = tiledRow(page, example);
    const int column = row.column;
    const FoldedTile& last = row.tiles.back();
    const double output = last.output()(column);

    const auto valuesOf = [&](int tile) {
        return acrossTile(tile, [&](int key) {
            return boxed(numberOf(row.values, key, column, 2, {wordSize::token}), theme.value);
        });
    };
    const auto times = [&](int tile) {
        return acrossTile(tile, [&](int) {
            return atLeast({ledgerCell.width(), 0}, textOf("×", {wordSize::label, theme.muted}));
        });
    };
    const auto products = [&](int tile, const Node& values) {
        return columnOf({powersOf(theme, row, tile), times(tile), values}, {.gap = 0});
    };
    const Nodes values{valuesOf(0), valuesOf(1)};
    const Carried blend = carriedOver(theme, row, row.terms(0), row.terms(1), theme.value);
    const Node ledger =
        ledgerOf(page, example,
                 {{i18n("$e^{s − m}$ × value $v$"), 0, products(0, values[0]), {}, products(1, values[1])},
                  {i18n("blend so far"), 80, blend.first, blend.shrinking, blend.second}},
                 true);
    linkCarried(page, blend, values[0], values[1], theme.value);

    const TextStyle large{40, theme.value, true};
    const auto method = [&](const QString& name, const Nodes& working) {
        return panelOf(atLeast({480, 0}, columnOf({textOf(name, {wordSize::token, {}, true}),
                                                   rowOf(working, {.gap = 10, .wraps = false})},
                                                  {.gap = 2})),
                       {.padding = 10});
    };
    const QString quotient = hundredths(last.blend(column)) + " ÷ " + hundredths(last.sum);
    const Node tiled =
        method(i18n("FlashAttention"),
               {textOf(i18n("blend %1 ÷ sum %2 =", hundredths(last.blend(column)), hundredths(last.sum)),
                       {wordSize::token})
                    .worked(quotient + " = " + hundredths(output)),
                textOf(hundredths(output), large).worked(quotient + " = " + hundredths(output))});
    const Node plain =
        method(i18n("Plain attention"), {textOf(i18n("softmax, then blend:"), {wordSize::token}),
                                         numberOf(row.outputs, lastRow, column, 2, large)})
            .hidden(!compared);
    page.show(columnOf({ledger, rowOf({plain, tiled}, {.gap = 60})},
                       {.gap = 30, .align = page.isNarrow() ? Qt::AlignHCenter : Qt::AlignRight}));
    if (!page.isNarrow())
        page.add(arrow(blend.total, tiled,
                       {.colour = theme.value, .width = 3, .from = Side::Bottom, .to = Side::Top}));
    page.setNumbers({last.output().cast<float>()});
    page.addFootnote(i18n("column %1 of the values", column));
    page.setCaption(i18n("The blend of values is carried from tile to tile like the last page’s sum, and "
                         "divided by it once, at the "
                         "end. That gives %1, just as softmax over the whole row does.",
                         hundredths(output)));
    page.setNotes(
        i18n("Plain attention divides each power by the sum and then blends; FlashAttention blends and then "
             "divides. Nothing is left out or estimated, so the two differ only in the computer’s rounding. "
             "The weights are never formed, which is why libraries can’t return them from FlashAttention."));
}

} // namespace attnlab::lessons::cost
