// How large a KV cache is.

#include "ui/lessons/cost/controls.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/cost/lesson.h"
#include "ui/lessons/cost/parts.h"
#include "ui/lessons/cost/published.h"

#include <array>

namespace attnlab::lessons::cost {
namespace {

constexpr int mostPairsDrawn = 4;

/// A key under a value for each head and layer. Where there are too many, dots stand for the middle ones.
/// With `cards`, they stand on the first of that many.
Node pairsOf(int heads, int layers, QSizeF pair, int cards = 0) {
    const int columns = std::min(heads, mostPairsDrawn), rows = std::min(layers, mostPairsDrawn);
    const QSizeF size(columns * pair.width(), rows * pair.height());
    constexpr double cardStep = 7;
    const QMarginsF margins = cards > 0 ? QMarginsF(1, cards, cards, 1) * cardStep : QMarginsF();
    return sketchOf(size.grownBy(margins), [=](const Part& part, const QRectF& whole,
                                               const Metrics& metrics) {
        const Theme& theme = part.theme();
        const QRectF box = whole.marginsRemoved(margins * metrics.zoom);
        for (int card = cards - 1; card >= 0; --card) {
            QPainterPath edge;
            edge.addRoundedRect(
                grown(box, metrics(cardStep)).translated(metrics(cardStep * card) * QPointF(1, -1)), 10, 10);
            part.add(PathMark{edge, {theme.tint(theme.muted, 0.05), theme.muted, 1.4}});
        }
        const CellGrid grid{box, {0, rows}, {0, columns}};
        for (int place = 0; place < rows * columns; ++place) {
            const int row = place / columns, column = place % columns;
            QRectF cell = grown(grid.cell(row, column), -metrics(4));
            const bool across = heads > columns && column == columns - 2,
                       down = layers > rows && row == rows - 2;
            if (across || down) {
                for (const double step : {-8, 0, 8})
                    drawCircle(part, cell.center() + metrics(step) * QPointF(across, down), 2,
                               {.fill = theme.muted});
                continue;
            }
            const QRectF key = takeBottom(cell, cell.height() / 2);
            for (const auto& [rect, name, colour] :
                 {std::tuple(key, "k", theme.key), {cell, "v", theme.value}}) {
                drawBox(part, grown(rect, -1), {theme.tint(colour, 0.2), colour, 1.4}, 4);
                drawFormula(part, name, rect.center(), {metrics.text(pair.height() > 90 ? 34 : 18), colour});
            }
        }
    });
}

/// A dot for each head's query, under the key and value that it reads. Together those take `share` of the
/// width.
Node cacheBarOf(const ModelShape& shape, double share, double width) {
    return sketchOf({width, 128}, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const int keyHeads = shape.cache.keyHeads;
        const double slab = std::max(2.0, share * box.width()) / keyHeads, pitch = box.width() / shape.heads;
        const double height = metrics(36);
        const auto middleOf = [&](int pair) { return box.left() + box.width() * (pair + 0.5) / keyHeads; };
        for (int head = 0; head < shape.heads; ++head) {
            const QPointF query(box.left() + pitch * (head + 0.5), box.bottom() - metrics(8));
            drawLine(
                part, {query, {middleOf(head * keyHeads / shape.heads), box.top() + 2 * height}},
                {.stroke = theme.tint(theme.query, 0.6), .width = shape.heads > 8 * keyHeads ? 0.7 : 1.5});
            drawCircle(part, query, std::min(metrics(7), 0.4 * pitch), {.fill = theme.query});
        }
        for (int pair = 0; pair < keyHeads; ++pair) {
            for (const auto& [down, name, colour] :
                 {std::tuple(0.0, "v", theme.value), {height, "k", theme.key}}) {
                const QRectF rect(middleOf(pair) - 0.45 * slab, box.top() + down, 0.9 * slab, height - 2);
                drawBox(part, rect, {theme.tint(colour, 0.25), colour, 1.4}, std::min(3.0, slab / 4));
                if (slab >= 18)
                    drawFormula(part, name, rect.center(), {metrics.text(18), colour});
            }
        }
    });
}

} // namespace

void cache(Page& page) {
    const Theme& theme = page.theme();
    const ModelShape model = openCheckpoint(page) ? shapeOf(shapeShown(page)) : llama2();
    const auto [layers, heads, width] = model.cache;
    const int shown = 1 + revealedParts(page, 3);
    constexpr QSizeF pair(58, 64);
    const Nodes pictures{pairsOf(1, 1, {130, 130}), pairsOf(heads, 1, pair), pairsOf(heads, layers, pair),
                         pairsOf(heads, layers, pair, 6)};
    const QStringList names{i18n("one head"),
                            heads == model.heads ? i18n("%1 heads", heads) : i18n("%1 key heads", heads),
                            i18n("%1 layers", layers), i18n("%1 tokens", groupedDigits(model.longestText))};
    const std::array<std::int64_t, 4> factors{CacheShape{1, 1, width}.bytes(1), heads, layers,
                                              model.longestText};
    std::vector<Growth> stages;
    Table numbers{Matrix(names.size(), 1), names, {"bytes"}};
    std::int64_t bytes = 1;
    for (int i = 0; i < names.size(); ++i) {
        const QString sum = i == 0 ? QString("2 × %1 × 2 B").arg(width)
                                   : groupedDigits(bytes) + " B × " + groupedDigits(factors[i]);
        bytes *= factors[i];
        const Node size = textOf(i == 0   ? i18n("%1 bytes", groupedDigits(bytes))
                                 : i == 3 ? bytesText(bytes)
                                          : groupedDigits(bytes) + " B",
                                 {i == 3 ? 44 : 32, i == 3 ? theme.text : theme.muted, true})
                              .worked(sum + " = " + groupedDigits(bytes) + " B");
        const Node picture = columnOf(
            {textOf(names[i], {wordSize::token, {}, true}),
             atLeast({0, page.isNarrow() ? 0.0 : 305.0},
                     i > 0 ? pictures[i]
                           : columnOf({space(page.isNarrow() ? 0 : 58), pictures[0],
                                       textOf(i18n("2 × %1 numbers", width)), textOf(i18n("2 bytes each"))},
                                      {.gap = 4}))},
            {.gap = 6});
        stages.push_back({picture, {atLeast({170, 0}, size)}, {"× " + groupedDigits(factors[i])}});
        numbers.values(i, 0) = static_cast<float>(bytes);
    }
    page.show(columnOf(
        {textOf(model.name, {wordSize::token, decoderColour(theme), true}), growthOf(page, stages, shown)},
        {.gap = 8, .align = Qt::AlignLeft}));
    if (!page.isNarrow()) {
        const Anchor firstHead = shareOf(pictures[1], {0, 0, 1.0 / std::min(heads, mostPairsDrawn), 1});
        const Anchor firstLayer = shareOf(pictures[2], {0, 0, 1, 1.0 / std::min(layers, mostPairsDrawn)});
        const Anchor targets[] = {firstHead, firstLayer, pictures[3]};
        for (int i = 0; i + 1 < shown; ++i)
            page.add(arrow(pictures[i], targets[i],
                           {.colour = theme.text, .width = 3, .from = Side::Right, .to = Side::Left}));
        page.add(outline(firstHead, theme.text, false, 0));
        page.add(outline(firstLayer, theme.text, false, 0));
    }
    page.setNumbers(numbers);
    if (!openCheckpoint(page))
        page.addFootnote(i18n("the shape as published by Meta"));
    page.setCaption(i18n("While it writes, a model keeps a key and a value for each head, layer and token. "
                         "For its longest text, %1 needs %2 of cache, for one user.",
                         model.name, bytesText(bytes)));
    page.setNotes(
        i18n("The cache grows as n, not as n², but it must stay in the GPU’s memory, and all of it is "
             "read again for each new token. So it limits both the speed of writing and the number "
             "of conversations that one GPU can serve. A kB is 1,000 bytes here."));
}

void models(Page& page) {
    const Theme& theme = page.theme();
    const auto readout = [](double doublings) { return groupedDigits(std::int64_t{1} << qRound(doublings)); };
    const std::int64_t tokens = std::int64_t{1} << page.control(controls::cachedLength, {.readout = readout});
    std::vector<ModelShape> shapes = publishedShapes();
    const bool joined = openCheckpoint(page) != nullptr;
    if (joined)
        shapes.push_back(shapeOf(shapeShown(page)));
    const std::int64_t largest = std::ranges::max(shapes, {}, [](const ModelShape& one) {
                                     return one.cache.bytes(1);
                                 }).cache.bytes(tokens);
    const bool narrow = page.isNarrow();
    const Node heading =
        textOf(i18n("the cache for %1 tokens", groupedDigits(tokens)), {wordSize::label, {}, true})
            .aligned(Qt::AlignRight);
    std::vector<Nodes> rows{narrow ? Nodes{{}, heading} : Nodes{{}, {}, heading}};
    Table numbers{Matrix(shapes.size(), 1), {}, {"bytes"}};
    for (const ModelShape& shape : shapes) {
        const auto [layers, keyHeads, width] = shape.cache;
        const std::int64_t bytes = shape.cache.bytes(tokens);
        const Sharing kind = sharingOf(shape.heads, keyHeads);
        const QColor colour = colourOf(theme, kind);
        const QString working = QString("%1 × %2 × %3 × 2 × %4 × 2 B = %5 B")
                                    .arg(groupedDigits(tokens), asText(layers), asText(keyHeads),
                                         asText(width), groupedDigits(bytes));
        const Node name =
            columnOf({textOf(shape.name, {wordSize::token, {}, true}).worked(working),
                      textOf(titleOf(kind), {wordSize::number, colour}),
                      textOf(i18n("%1 query heads", shape.heads), {wordSize::number, theme.muted})},
                     {.gap = 2, .align = Qt::AlignRight});
        const Node bar =
            cacheBarOf(shape, static_cast<double>(bytes) / static_cast<double>(largest), narrow ? 340 : 720);
        const Node size = columnOf({textOf(bytesText(bytes), {38, colour, true}).worked(working),
                                    textOf(keyHeads == 1 ? i18n("1 key head, %1 wide", width)
                                                         : i18n("%1 key heads, %2 wide", keyHeads, width),
                                           {wordSize::number}),
                                    textOf(i18n("%1 layers", layers), {wordSize::number})},
                                   {.gap = 0, .align = Qt::AlignRight});
        rows.push_back(narrow ? Nodes{columnOf({name, size}, {.gap = 2, .align = Qt::AlignRight}), bar}
                              : Nodes{name, bar, size.aligned(Qt::AlignRight)});
        numbers.values(numbers.rowLabels.size(), 0) = static_cast<float>(bytes);
        numbers.rowLabels << shape.name;
    }
    page.show(gridOf(rows, {.columnGap = 22, .rowGap = joined ? 8.0 : 26.0, .firstColumn = Qt::AlignRight}));
    page.setNumbers(numbers);
    page.addFootnote(i18n("the shapes as published by Meta and TII"));
    page.addFootnote(i18n("16-bit numbers: 2 bytes each"));
    if (std::ranges::any_of(shapes, [&](const ModelShape& shape) { return shape.longestText < tokens; }))
        page.addFootnote(i18n("not all of them can read so much"));
    page.setCaption(
        i18n("%1 has as many layers and heads as %2. But its heads share their keys and values in "
             "fours, so its cache is a quarter of the size.",
             llama3().name, llama2().name));
    page.setNotes(i18n("The size is tokens × layers × key heads × 2 × a head’s width × 2 bytes. The Llamas "
                       "and Falcon have 32 layers each. A head is 128 wide in the Llamas, and 64 in Falcon, "
                       "whose one key and value are therefore drawn half as wide."));
}

} // namespace attnlab::lessons::cost
