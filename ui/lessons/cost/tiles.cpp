// FlashAttention's tiles, and the lesson on one page.

#include "ui/lessons/common/enlarged.h"
#include "ui/lessons/cost/controls.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/cost/lesson.h"
#include "ui/lessons/cost/parts.h"

namespace attnlab::lessons::cost {
namespace {

/// The column and row of each tile that the mask leaves something of, in the order of work.
constexpr QPoint tileOrder[] = {{0, 0}, {0, 1}, {1, 1}};

Sketch fourTiles(int current) {
    return [current](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const CellGrid grid{box, {0, 2}, {0, 2}};
        const auto say = [&](const QString& words, const QRectF& tile, const QColor& colour) {
            drawParagraph(part, words, grown(tile, -6), {metrics.text(wordSize::label), colour},
                          Qt::AlignCenter);
        };
        const QRectF hidden = grown(grid.cell(0, 1), -3);
        drawBox(part, hidden, {.fill = theme.panel});
        part.add(PathMark{hatching(hidden), {.stroke = theme.rule, .width = 1}});
        say(i18n("masked: skipped"), hidden, theme.muted);
        for (int i = 0; const QPoint place : tileOrder) {
            const QRectF tile = grown(grid.cell(place.y(), place.x()), -3);
            if (i == current) {
                pairCells(tileSize, [&](int query, int key) {
                    return place.x() == place.y() && key > query ? QColor() : theme.tint(theme.weight, 0.75);
                })(part, tile, metrics);
            } else {
                drawBox(part, tile, {.fill = theme.background, .stroke = theme.muted, .dashed = true});
                say(i < current ? i18n("used, then thrown away") : i18n("not yet computed"), tile,
                    theme.muted);
            }
            ++i;
        }
    };
}

Table tileOf(const Table& scores, QPoint place) {
    Table tile{scores.values.block(Eigen::Index{place.y()} * tileSize, Eigen::Index{place.x()} * tileSize,
                                   tileSize, tileSize)};
    tile.origin = scores.origin;
    for (int i = 0; i < tileSize; ++i) {
        tile.origin->rows << place.y() * tileSize + i;
        tile.origin->columns << place.x() * tileSize + i;
    }
    return tile;
}

} // namespace

void tiles(Page& page) {
    const Theme& theme = page.theme();
    const Example example = runExample(page);
    const int current = page.control(controls::tile, {.walked = true, .resettable = false, .counted = true});
    const TiledRow row = tiledRow(page, example);
    const QPoint place = tileOrder[current];
    const QColor fast = accent(theme, 0);
    const auto heading = [&](const QString& name, const QString& note, const QColor& colour) {
        return columnOf(
            {textOf(name, {wordSize::token, colour, true}), textOf(note, {wordSize::number, theme.muted})},
            {.gap = 0});
    };

    const WordSquare table = wordSquareOf(labelsOf(example.words), 48, fourTiles(current));
    const CellsNode tile = matrixOf(tileOf(row.scores, place), {{theme.weight, {}, 2}, false, false});
    const Node kept = columnOf({blockOf(i18n("maximum"), theme.muted, {.size = {190, 60}}),
                                blockOf(i18n("sum"), theme.weight, {.size = {190, 60}}),
                                blockOf(i18n("blend of values"), theme.value, {.size = {190, 60}})},
                               {.gap = 6});
    const Node chip = panelOf(rowOf({titled(i18n("this tile’s scores"), enlarged(1.25, tile)), stepArrow(),
                                     titled(i18n("kept for each query"), kept)},
                                    {.gap = 10}),
                              {fast, 22});
    const Node whole =
        columnOf({heading(i18n("The table of scores"), i18n("never stored whole"), theme.text), table.whole},
                 {.gap = 6});
    page.show(rowOf(
        {whole, columnOf({heading(i18n("On the GPU’s chip"), i18n("fast memory, but very little"), fast),
                          chip, stepArrow(i18n("after the row’s last tile")),
                          blockOf(i18n("output"), theme.value, {.size = {200, 48}, .solid = true})},
                         {.gap = 8})},
        {.gap = 60}));
    if (!page.isNarrow())
        page.add(funnel(shareOf(table.square, {place.x() / 2.0, place.y() / 2.0, 0.5, 0.5}), tile.cells(),
                        theme.weight));
    page.setNumbers(tileOf(row.scores, place));
    page.setCaption(
        i18n("Each tile is computed on the chip, used and thrown away. The multiplications are the same, "
             "but the table never travels to the GPU’s slow main memory and back."));
    page.setNotes(
        i18n("A GPU multiplies far faster than it moves numbers, so plain attention spends most of its time "
             "writing and reading the table. FlashAttention (Dao and others, 2022) uses tiles of about 128 "
             "× 128. Time still grows as n², but memory only as n. The catch: softmax needs a whole row, "
             "and a tile has only part of it."));
}

void recap(Page& page) {
    const Theme& theme = page.theme();
    constexpr QSizeF size(296, 296);
    const Mask band = slidingWindowMask(exampleLength, qRound(controls::window.range.initial));
    const auto way = [&](const QString& name, const Node& picture, const QString& saving, bool same) {
        return panelOf(atLeast({330, 0}, columnOf({textOf(name, {wordSize::token, {}, true}), picture,
                                                   textOf(saving, {wordSize::token, theme.weight, true}),
                                                   textOf(same ? i18n("the same model and answer")
                                                               : i18n("the model is trained for it"),
                                                          {wordSize::label, theme.muted})},
                                                  {.gap = 12})));
    };
    const auto inBand = [band, &theme](int query, int key) {
        return band(query, key) ? theme.tint(theme.weight, 0.75) : QColor();
    };
    page.show(rowOf(
        {way(i18n("Shared keys"), sharedHeadsOf(4, 2, size), i18n("a smaller cache"), false),
         way(i18n("Sliding windows"), sketchOf(size, pairCells(exampleLength, inBand)), i18n("fewer scores"),
             false),
         way(i18n("FlashAttention"), sketchOf(size, fourTiles(2)), i18n("less memory traffic"), true)}));
    page.addFootnote(i18n("a schematic"));
    page.setCaption(i18n("Each saves something else, so large models combine them and can afford a thousand "
                         "heads. But what does any one head do?"));
    page.setNotes(
        i18n("Ask which of the three can be applied to a finished model without changing its output. Only "
             "FlashAttention can. Then ask which makes the number of scores grow more slowly than n². Only "
             "the window does."));
}

} // namespace attnlab::lessons::cost
