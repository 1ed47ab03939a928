// FlashAttention's tiles, and the lesson on one page.

#include "ui/lessons/cost/controls.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/cost/lesson.h"
#include "ui/lessons/cost/parts.h"

namespace attnlab::lessons::cost {
namespace {

Node scoreCellsOf(const Theme& theme, int tokens, double side) {
    return sketchOf({side, side},
                    pairCells(tokens, [&theme](int, int) { return theme.tint(theme.weight, 0.6); }));
}

Node labelled(const Node& part, const QString& name) {
    return columnOf({part, textOf(name, {wordSize::label})}, {.gap = 2, .centreOn = 0});
}

Node inputsOf(const Theme& theme, double height) {
    const BlockStyle style{.size = {30, height}, .textSize = wordSize::number};
    return rowOf({blockOf("$Q$", theme.query, style), blockOf("$K$", theme.key, style),
                  blockOf("$V$", theme.value, style)},
                 {.gap = 2, .wraps = false});
}

LinkStyle tripStyle(const Theme& theme) {
    return {.colour = accent(theme, 2), .width = 5, .route = LinkStyle::Route::Straight};
}

/// FlashAttention's chip and memory in miniature.
Node smallFlashOf(Page& page, QSizeF size) {
    const Theme& theme = page.theme();
    const Node inputs = inputsOf(theme, 64), tile = scoreCellsOf(theme, tileSize, 76);
    const Node output = blockOf(i18n("output"), theme.value, {.size = {0, 64}, .solid = true});
    const Node chip = panelOf(
        atLeast({size.width() - 16, 0},
                columnOf({textOf(i18n("one tile on the chip"), {wordSize::label, accent(theme, 0)}), tile},
                         {.gap = 4})),
        {accent(theme, 0), 8});
    const Node memory =
        panelOf(atLeast({size.width() - 16, 0},
                        columnOf({rowOf({inputs, output}, {.gap = 40, .wraps = false}),
                                  textOf(i18n("no table is stored"), {wordSize::label, theme.muted})},
                                 {.gap = 4})),
                {theme.muted, 8});
    page.add(arrow(Anchor(inputs).at(0.5, 0), Anchor(tile).at(0.1, 1), tripStyle(theme)));
    page.add(arrow(Anchor(tile).at(0.9, 1), Anchor(output).at(0.5, 0), tripStyle(theme)));
    return atLeast(size, columnOf({chip, memory}, {.gap = 40}));
}

/// One way of working: its three operations on the chip, over what it keeps in the main memory.
Node wayThroughMemory(Page& page, bool tiled) {
    const Theme& theme = page.theme();
    const QColor fast = accent(theme, 0);
    constexpr double side = 138, width = 560;
    const auto operation = [&](const char* name) {
        return blockOf(name, fast, {.size = {96, 52}, .solid = true});
    };
    const Nodes work{operation("$Q K^T$"), operation("softmax"), operation("$× V$")};
    constexpr int across = 9, tileAcross = 3;
    const Node tile = scoreCellsOf(theme, tileAcross, side * tileAcross / across);
    const Node scores = scoreCellsOf(theme, across, side), weights = scoreCellsOf(theme, across, side);
    const BlockStyle input{.size = {30, side}, .textSize = wordSize::number};
    const Node Q = blockOf("$Q$", theme.query, input), K = blockOf("$K$", theme.key, input),
               V = blockOf("$V$", theme.value, input);
    const Node output = blockOf({}, theme.value, {.size = {40, side}, .solid = true});

    const Node onChip = tiled ? rowOf({work[0], labelled(tile, i18n("one tile")), work[1], work[2]},
                                      {.gap = 44, .wraps = false})
                              : rowOf(work, {.gap = 90, .wraps = false});
    const Node tables = tiled ? atLeast({2 * side + 20, 0},
                                        textOf(i18n("no table is stored"), {wordSize::token, theme.muted}))
                              : rowOf({labelled(scores, i18n("scores")), labelled(weights, i18n("weights"))},
                                      {.gap = 20, .wraps = false});
    const Node chip = panelOf(
        atLeast({width, 184},
                columnOf({textOf(i18n("the GPU’s chip (SRAM): fast, but small"), {wordSize::label, fast}),
                          textOf(i18n("next tile"), {wordSize::label, fast, true}).hidden(!tiled), space(22),
                          onChip},
                         {.gap = 4})),
        {fast, 8});
    const Node memory = panelOf(
        atLeast(
            {width, 0},
            columnOf({rowOf({Q, K, tables, V, labelled(output, i18n("output"))}, {.gap = 12, .wraps = false}),
                      textOf(i18n("its main memory (HBM): large, but slow"), {wordSize::label, theme.muted})},
                     {.gap = 2})),
        {.padding = 8});

    const LinkStyle trip = tripStyle(theme);
    page.add(arrow(Anchor(Q).at(0.5, 0), Anchor(work[0]).at(0.1, 1), trip));
    page.add(arrow(Anchor(K).at(0.5, 0), Anchor(work[0]).at(0.4, 1), trip));
    page.add(arrow(Anchor(V).at(0.5, 0), Anchor(work[2]).at(0.45, 1), trip));
    if (tiled) {
        const Nodes path{work[0], tile, work[1], work[2]};
        for (std::size_t i = 1; i < path.size(); ++i)
            page.add(arrow(path[i - 1], path[i],
                           {.colour = fast, .width = 3, .from = Side::Right, .to = Side::Left}));
        page.add(arrow(work[2], work[0],
                       {.colour = fast,
                        .width = 3,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Top,
                        .to = Side::Top,
                        .reach = 24}));
    } else {
        for (int i = 0; const Node& table : {scores, weights}) {
            page.add(arrow(Anchor(work[i]).at(0.8, 1), Anchor(table).at(0.3, 0), trip));
            page.add(arrow(Anchor(table).at(0.7, 0), Anchor(work[++i]).at(0.15, 1), trip));
        }
    }
    page.add(arrow(Anchor(work[2]).at(0.85, 1), Anchor(output).at(0.5, 0), trip));
    return columnOf(
        {textOf(tiled ? i18n("FlashAttention") : i18n("Plain attention"), {wordSize::token, {}, true}), chip,
         space(24), memory},
        {.gap = 6});
}

} // namespace

void tiles(Page& page) {
    const bool tiled = revealedParts(page, 1) == 1;
    page.show(
        rowOf({wayThroughMemory(page, false), wayThroughMemory(page, true).hidden(!tiled)}, {.gap = 40}));
    page.addFootnote(i18n("a schematic, before the mask"));
    page.setCaption(tiled ? i18n("Plain attention sends the whole table to slow memory and back, twice. "
                                 "FlashAttention reads the pieces of Q, K and V for one tile, uses it up on "
                                 "the chip, and moves on.")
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
    page.show(rowOf(
        {way(i18n("GQA: shared keys, values"), sharedHeadsOf(4, 2, size), i18n("a smaller cache"), false),
         way(i18n("Sliding windows"), sketchOf(size, pairCells(exampleLength, inBand)), i18n("fewer scores"),
             false),
         way(i18n("FlashAttention"), smallFlashOf(page, size), i18n("less memory traffic"), true)}));
    page.addFootnote(i18n("a schematic"));
    page.setCaption(i18n("Each saves in its own way, so large models often combine them. Such a model has "
                         "hundreds of heads or more. But what does any one head do?"));
    page.setNotes(
        i18n("Ask which of the three can be applied to a finished model without changing its output. Only "
             "FlashAttention can. Then ask which makes the number of scores grow more slowly than n². Only "
             "the window does."));
}

} // namespace attnlab::lessons::cost
