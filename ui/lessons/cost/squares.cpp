// The scores grow as n².

#include "ui/lessons/cost/controls.h"
#include "ui/lessons/cost/example.h"
#include "ui/lessons/cost/lesson.h"
#include "ui/lessons/cost/parts.h"

namespace attnlab::lessons::cost {
namespace {

/// Ten by ten, of which the top left cell is the square before.
Sketch hundredfold(bool divided) {
    return [divided](const Part& part, const QRectF& box, const Metrics&) {
        const Theme& theme = part.theme();
        if (!divided)
            return drawBox(part, box, {.fill = theme.weight}, 4);
        const CellGrid grid{box, {0, 10}, {0, 10}};
        for (int cell = 0; cell < 100; ++cell)
            drawBox(part, grown(grid.cell(cell / 10, cell % 10), -1),
                    {.fill = cell == 0 ? theme.weight : theme.tint(theme.weight, 0.3)}, 2);
    };
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const Example example = runExample(page);
    const int shown = 1 + revealedParts(page, 2);
    std::vector<Growth> stages;
    Table numbers{Matrix(3, 2), {}, {"tokens", "scores"}};
    Node before;
    for (int i = 0, count = 2; count <= exampleLength; ++i, count *= 2) {
        const int old = i == 0 ? count : count / 2;
        // The square before, and three more of its size.
        const auto colourAt = [old, &theme](int query, int key) {
            const int newSides = (query >= old ? 1 : 0) + (key >= old ? 1 : 0);
            return theme.tint(theme.weight, newSides == 0 ? 0.85 : newSides == 1 ? 0.25 : 0.42);
        };
        const WordSquare table =
            wordSquareOf(labelsOf(example.words).mid(0, count), 45, pairCells(count, colourAt));
        stages.push_back(
            {atLeast({page.isNarrow() ? 0.0 : 170.0 + 36 * count, 0}, table.whole).aligned(Qt::AlignBottom),
             {textOf(i18n("%1 tokens", count), {wordSize::token}),
              textOf(i18n("%1 scores", count * count), {32, theme.weight, true})},
             {"× 2", "× 4"}});
        if (before && !page.isNarrow())
            page.add(funnel(before, shareOf(table.square, {0, 0, 0.5, 0.5}), theme.weight));
        before = table.square;
        numbers.values.row(i) << static_cast<float>(count), static_cast<float>(count * count);
    }
    page.show(growthOf(page, stages, shown));
    page.setNumbers(numbers);
    page.addFootnote(i18n("a schematic, before the mask: only the tokens are the model’s"));
    page.setCaption(
        i18n("Each cell is one score: a query (row) meets a key (column). Double the text, and the "
             "old table fills only a quarter of the new one."));
    page.setNotes(
        i18n("This is one head of one layer; every other head has such a table too. A decoder’s mask "
             "hides nearly half of the cells, and good programs skip those, but the rest still grow "
             "as n². The rest of a Transformer treats each token alone, so its cost only doubles."));
}

void million(Page& page) {
    const Theme& theme = page.theme();
    constexpr int fewestNoughts = 3;
    const auto readout = [](double noughts) { return groupedDigits(powerOfTen(qRound(noughts))); };
    const int last =
        page.control(controls::textLength, {.walked = true, .resettable = false, .readout = readout}) -
        fewestNoughts;
    const QStringList texts{i18n("an article"), i18n("a chapter"), i18n("a novel"), i18n("ten novels")};
    const QStringList counts{i18n("1 million scores"), i18n("100 million scores"), i18n("10 billion scores"),
                             i18n("1 trillion scores")};
    std::vector<Growth> stages;
    Table numbers{Matrix(texts.size(), 3), {}, {"tokens", "scores", "bytes"}};
    Node before;
    for (int i = 0; i < texts.size(); ++i) {
        const std::int64_t tokens = powerOfTen(fewestNoughts + i), bytes = tokens * tokens * bytesPerNumber;
        const Node square = sketchOf({220, 220}, hundredfold(i > 0));
        const Node size =
            textOf(bytesText(bytes), {44, i == last ? theme.text : theme.muted, true})
                .worked(QString("%1 × %1 × 2 B = %2").arg(groupedDigits(tokens), bytesText(bytes)));
        stages.push_back({columnOf({textOf(texts[i], {wordSize::token, {}, true}), square}, {.gap = 10}),
                          {textOf(i18n("%1 tokens", groupedDigits(tokens))),
                           textOf(counts[i], {wordSize::label, theme.weight, true}), size},
                          {"× 10", "× 100"}});
        if (before && !page.isNarrow())
            page.add(funnel(before, shareOf(square, {0, 0, 0.1, 0.1}), theme.weight));
        before = square;
        numbers.values.row(i) << static_cast<float>(tokens), static_cast<float>(tokens * tokens),
            static_cast<float>(bytes);
    }
    page.show(growthOf(page, stages, last + 1));
    page.setNumbers(numbers);
    page.addFootnote(i18n("16-bit numbers: 2 bytes each"));
    const std::int64_t tokens = powerOfTen(fewestNoughts + last);
    const QString size = bytesText(tokens * tokens * bytesPerNumber);
    page.setCaption(last == 0
                        ? i18n("The square is the table of scores for an article. Stored whole, it takes "
                               "%1, for one head of one layer.",
                               size)
                        : i18n("With ten times the tokens, the whole table before is just one cell in a "
                               "hundred. Stored whole, the last takes %1, for one head of one layer.",
                               size));
    page.setNotes(
        i18n("A large GPU has about 100 GB, and a large model has a thousand heads or more. So no one "
             "stores these tables. The rest of the lesson shows three ways to pay less. The lengths "
             "of the texts are rough."));
}

} // namespace attnlab::lessons::cost
