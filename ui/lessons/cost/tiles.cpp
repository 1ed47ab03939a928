// FlashAttention's tiles, and the lesson on one page.

#include "ui/lessons/cost/controls.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/cost/lesson.h"
#include "ui/lessons/cost/parts.h"

namespace attnlab::lessons::cost {
namespace {

/// A square of scores, with its last tile marked.
Sketch cellsEndingInTile(const Theme& theme, int tokens) {
    return pairCells(tokens, [&theme, tokens](int query, int key) {
        return theme.tint(theme.weight, std::min(query, key) >= tokens - tileSize ? 0.8 : 0.35);
    });
}

/// The table while its last tile is worked on.
void fourTiles(const Part& part, const QRectF& box, const Metrics& metrics) {
    const Theme& theme = part.theme();
    const CellGrid grid{box, {0, 2}, {0, 2}};
    const auto say = [&](const QString& words, const QRectF& tile) {
        drawParagraph(part, words, grown(tile, -6), {metrics.text(wordSize::label), theme.muted},
                      Qt::AlignCenter);
    };
    const QRectF hidden = grown(grid.cell(0, 1), -3);
    drawBox(part, hidden, {.fill = theme.panel});
    part.add(PathMark{hatching(hidden), {.stroke = theme.rule, .width = 1}});
    say(i18n("masked: skipped"), hidden);
    for (const int row : {0, 1}) {
        const QRectF tile = grown(grid.cell(row, 0), -3);
        drawBox(part, tile, {.fill = theme.background, .stroke = theme.muted, .dashed = true});
        say(i18n("used, then thrown away"), tile);
    }
    pairCells(tileSize, [&](int query, int key) {
        return key > query ? QColor() : theme.tint(theme.weight, 0.75);
    })(part, grown(grid.cell(1, 1), -3), metrics);
}

/// One way of working: its three operations on the chip, over what it keeps in the main memory.
Node wayThroughMemory(Page& page, bool tiled) {
    const Theme& theme = page.theme();
    const QColor fast = accent(theme, 0);
    constexpr double side = 160, width = 550;
    const auto named = [&](const Node& part, const QString& name) {
        return columnOf({part, textOf(name, {wordSize::label})}, {.gap = 2, .centreOn = 0});
    };
    const auto operation = [&](const char* name) {
        return blockOf(name, fast, {.size = {96, 56}, .solid = true});
    };
    const Nodes work{operation("$Q K^T$"), operation("softmax"), operation("$× V$")};
    const Node tile = sketchOf({side / 2, side / 2}, cellsEndingInTile(theme, tileSize));
    const Node scores = sketchOf({side, side}, cellsEndingInTile(theme, exampleLength)),
               weights = sketchOf({side, side}, cellsEndingInTile(theme, exampleLength));
    const Node output = blockOf({}, theme.value, {.size = {44, side}, .solid = true});

    const Node onChip =
        tiled ? rowOf({work[0], named(tile, i18n("one tile")), work[1], work[2]}, {.gap = 46, .wraps = false})
              : rowOf(work, {.gap = 110, .wraps = false});
    const Node tables = tiled ? atLeast({2 * side + 46, side},
                                        textOf(i18n("no table is stored"), {wordSize::token, theme.muted}))
                              : rowOf({named(scores, i18n("scores")), named(weights, i18n("weights"))},
                                      {.gap = 46, .wraps = false});
    const Node chip = panelOf(
        atLeast({width, 150},
                columnOf({textOf(i18n("the GPU’s chip: fast, but small"), {wordSize::label, fast}),
                          atLeast({0, 116}, tiled ? onChip : columnOf({onChip, space(28)}, {.gap = 0}))},
                         {.gap = 4})),
        {fast, 8});
    const Node memory = panelOf(
        atLeast(
            {width, 236},
            columnOf({rowOf({space(44), tables, named(output, i18n("output"))}, {.gap = 16, .wraps = false}),
                      textOf(i18n("its main memory: large, but slow"), {wordSize::label, theme.muted})},
                     {.gap = 2})),
        {.padding = 8});

    const LinkStyle trip{.colour = accent(theme, 2), .width = 5, .route = LinkStyle::Route::Straight};
    if (tiled) {
        const Nodes path{work[0], tile, work[1], work[2]};
        for (std::size_t i = 1; i < path.size(); ++i)
            page.add(arrow(path[i - 1], path[i],
                           {.colour = fast, .width = 3, .from = Side::Right, .to = Side::Left}));
    } else {
        for (int i = 0; const Node& table : {scores, weights}) {
            page.add(arrow(Anchor(work[i]).at(0.7, 1), Anchor(table).at(0.3, 0), trip));
            page.add(arrow(Anchor(table).at(0.7, 0), Anchor(work[++i]).at(0.3, 1), trip));
        }
    }
    page.add(arrow(Anchor(work[2]).at(0.7, 1), Anchor(output).at(0.5, 0), trip));
    return columnOf(
        {textOf(tiled ? i18n("FlashAttention") : i18n("Plain attention"), {wordSize::token, {}, true}), chip,
         space(8), memory},
        {.gap = 6});
}

} // namespace

void tiles(Page& page) {
    const bool tiled = revealedParts(page, 1) == 1;
    page.show(
        rowOf({wayThroughMemory(page, false), wayThroughMemory(page, true).hidden(!tiled)}, {.gap = 40}));
    page.addFootnote(i18n("a schematic"));
    page.setCaption(tiled ? i18n("Plain attention sends the whole table to slow memory and back, twice. "
                                 "FlashAttention finishes with each tile on the chip, and throws it away.")
                          : i18n("The table is too large for the chip, so plain attention sends it to slow "
                                 "memory and back, twice."));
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
    page.show(
        rowOf({way(i18n("Shared keys"), sharedHeadsOf(4, 2, size), i18n("a smaller cache"), false),
               way(i18n("Sliding windows"), sketchOf(size, pairCells(exampleLength, inBand)),
                   i18n("fewer scores"), false),
               way(i18n("FlashAttention"), sketchOf(size, fourTiles), i18n("less memory traffic"), true)}));
    page.addFootnote(i18n("a schematic"));
    page.setCaption(i18n("Each saves a different cost, so large models often combine them. Such a model has "
                         "hundreds of heads or more. But what does any one head do?"));
    page.setNotes(
        i18n("Ask which of the three can be applied to a finished model without changing its output. Only "
             "FlashAttention can. Then ask which makes the number of scores grow more slowly than n². Only "
             "the window does."));
}

} // namespace attnlab::lessons::cost
