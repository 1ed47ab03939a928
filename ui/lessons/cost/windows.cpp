// Sliding windows, and how far a stack of them sees.

#include "ui/lessons/cost/controls.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/cost/lesson.h"
#include "ui/lessons/cost/parts.h"

namespace attnlab::lessons::cost {
namespace {

/// The cells that the mask lets through, and beside each row how many those are.
Node countedMask(const Page& page, const QStringList& words, const Mask& mask, const QString& heading) {
    const Theme& theme = page.theme();
    constexpr double cell = 45;
    Nodes counts;
    for (int row = 0; row < mask.rows(); ++row)
        counts.push_back(atLeast({116, cell}, textOf(asText(mask.row(row).count()),
                                                     {wordSize::token, theme.weight, row == lastRow})));
    const auto colourAt = [mask, &theme](int query, int key) {
        return mask(query, key) ? theme.tint(theme.weight, query == lastRow ? 0.9 : 0.45) : QColor();
    };
    const WordSquare table =
        wordSquareOf(words, cell, pairCells(exampleLength, colourAt), columnOf(counts, {.gap = 0}),
                     textOf(i18n("keys read"), {wordSize::note, theme.weight}));
    return columnOf({textOf(heading, {wordSize::token, {}, true}), table.whole}, {.gap = 8});
}

} // namespace

void window(Page& page) {
    const Example example = runExample(page);
    const int size = page.control(controls::window);
    const QStringList words = labelsOf(example.words);
    const Mask band = slidingWindowMask(exampleLength, size);
    page.show(
        rowOf({countedMask(page, words, causalMask(exampleLength, exampleLength), i18n("All earlier tokens")),
               countedMask(page, words, band, i18n("A window of %1", size))},
              {.gap = 40}));
    page.setNumbers({band.cast<float>(), words, words});
    page.addFootnote(
        i18n("a schematic on the model’s tokens: rows are queries, and hatched cells are masked"));
    page.setCaption(i18n("With a window, no query reads more than %1 keys, however long the text. Twice the "
                         "tokens then make about twice the scores, and older keys can leave the cache.",
                         size));
    page.setNotes(
        i18n("A window is just another mask, but the model must be trained with it. The first Mistral "
             "7B has a window of 4,096 tokens in every layer. Gemma 3 has one in five layers out of "
             "six, and the sixth reads everything."));
}

void reach(Page& page) {
    const Theme& theme = page.theme();
    const Example example = runExample(page);
    const int size = page.control(controls::window);
    const int layers = page.control(controls::layers, {.walked = true, .resettable = false});
    const int mostLayers = qRound(controls::layers.range.high);
    const auto seenAt = [&](int level) { return std::min(exampleLength, windowReach(size, layers - level)); };
    const auto isSeen = [&](int level, int j) {
        return level <= layers && j >= exampleLength - seenAt(level);
    };

    TokenAxis axis(exampleLength, lastRow, 4);
    std::vector<Nodes> vectors(mostLayers + 1);
    for (int level = mostLayers; level >= 0; --level) {
        const Node name =
            textOf(level == layers ? i18n("output") : i18n("%1 tokens", seenAt(std::min(level, layers))),
                   {wordSize::token, theme.weight, level == 0});
        vectors[level] = axis.addRow(name.hidden(level > layers), [&](int j) {
            const bool seen = isSeen(level, j);
            const QColor colour = seen ? theme.weight : mix(theme.rule, theme.muted, 0.3);
            return (level == 0 ? chipOf(example.words[j], {seen ? theme.weight : QColor(), seen, !seen})
                               : blockOf({}, colour,
                                         {.size = {page.isNarrow() ? 40.0 : 100.0, 38},
                                          .solid = seen && level == layers,
                                          .dashed = !seen}))
                .hidden(level > layers);
        });
        if (level > 0)
            axis.addRow(atLeast({0, 86}, textOf(i18n("layer %1", level - 1), {wordSize::label, theme.muted}))
                            .hidden(level > layers),
                        [](int) { return Node(); });
    }
    page.show(axis);
    const Mask band = slidingWindowMask(exampleLength, size);
    for (int level = 1; level <= layers; ++level) {
        for (int query = exampleLength - seenAt(level); query < exampleLength; ++query) {
            for (int key = 0; key < exampleLength; ++key) {
                const bool furthest =
                    query == exampleLength - seenAt(level) && key == exampleLength - seenAt(level - 1);
                if (band(query, key))
                    page.add(arrow(vectors[level - 1][key], vectors[level][query],
                                   {.colour = furthest ? theme.weight : theme.tint(theme.weight, 0.4),
                                    .width = furthest ? 5.0 : 2.0,
                                    .head = furthest,
                                    .route = LinkStyle::Route::Straight,
                                    .from = Side::Top,
                                    .to = Side::Bottom}));
            }
        }
    }
    Table numbers{Matrix(layers, 1), {}, {"tokens"}};
    for (int layer = 0; layer < layers; ++layer)
        numbers.values(layer, 0) = static_cast<float>(windowReach(size, layer + 1));
    page.setNumbers(numbers);
    page.addFootnote(i18n("a schematic on the model’s tokens, with a window of %1", size));
    const QString furthest = example.quoted(exampleLength - seenAt(0));
    page.setCaption(layers == 1
                        ? i18n("After one layer, %1 knows only its window, which goes back to %2.",
                               example.quoted(lastRow), furthest)
                        : i18n("Each layer reads vectors that have read their own windows. So %1 can reach "
                               "%2 by a relay, and the output draws on %3 tokens.",
                               furthest, example.quoted(lastRow), seenAt(0)));
    page.setNotes(
        i18n("With a window of w, L layers reach 1 + L × (w − 1) tokens. Mistral 7B’s 32 layers and window "
             "of 4,096 give about 131,000. That is only a limit: what is passed on through many layers "
             "grows faint."));
}

} // namespace attnlab::lessons::cost
