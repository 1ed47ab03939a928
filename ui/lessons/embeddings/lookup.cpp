// A one-hot vector picks a row of the embedding table: the pocket model's, and then the full model's.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/embeddings/controls.h"
#include "ui/lessons/embeddings/lesson.h"
#include "ui/lessons/embeddings/parts.h"
#include "ui/lessons/embeddings/sentence.h"

#include <numeric>

namespace attnlab::lessons::embeddings {
namespace {

constexpr Site embeddingSite{Kind::Encoder, Stage::Embedding};

/// Rows of the model's table, as a run on their ids, so that their numbers can be pinned.
Table tracedRows(Page& page, const ModelPtr& model, const std::vector<int>& ids) {
    return page.table(page.run(model, {.sourceIds = ids, .generate = 1}), embeddingSite);
}

Node oneHotTile(const Theme& theme, bool hot, const TileShape& shape) {
    return tileOf(hot ? "1" : "0", hot ? theme.weight : mix(theme.panel, theme.rule, 0.25), shape,
                  hot ? QColor() : theme.muted, hot);
}

/// The rows drawn: this one and its neighbours. Format 1 took the sentence's, and its pins count on that.
std::vector<int> rowsAround(const Page& page, const Sentence& sentence, int id) {
    constexpr int count = 5;
    if (keepsFirstDefaults(page))
        return sentence.idsAround(id, count);
    std::vector<int> ids(count);
    std::iota(ids.begin(), ids.end(), std::clamp(id - count / 2, 0, sentence.vocabulary.size() - count));
    return ids;
}

} // namespace

void pocketTable(Page& page) {
    const Theme& theme = page.theme();
    const Pocket pocket = runPocket(page);
    const Table embedded = page.table(pocket.trace, embeddingSite);
    const std::vector<Token>& read = pocket.trace->queries(Kind::Encoder);
    const int picked = page.index(controls::pickedToken, embedded.rows(), embedded.rows() - 2);
    const ModelInfo& info = pocket.model->info();
    const int size = pocket.model->sourceTokenizer().size();
    Table whole{pocket.model->parameter(embeddingSite)};
    const ColourScale scale = ColourScale::signedFor(whole.values);

    const std::vector<int> used = idsOf(read);
    std::vector<Nodes> rows;
    for (int first = 0; first < size; first += info.maxTokens) {
        std::vector<int> ids(std::min(info.maxTokens, size - first));
        std::iota(ids.begin(), ids.end(), first);
        const Table part = tracedRows(page, pocket.model, ids);
        for (int row = 0; row < part.rows(); ++row) {
            const bool inSentence = std::ranges::count(used, ids[row]) > 0;
            whole.rowLabels << asText(pocket.model->sourceTokenizer().token(ids[row]).text);
            Nodes cells;
            for (int column = 0; column < info.width; ++column)
                cells.push_back(
                    explains(tileOf({}, scale.colour(theme, part.values(row, column)), {{30, 21}, 16}),
                             pinOf(part, row, column)));
            rows.push_back(
                {textOf(whole.rowLabels.last(), {16, inSentence ? theme.text : theme.muted, inSentence}),
                 textOf(asText(ids[row]), {16, inSentence ? theme.text : theme.muted, inSentence}),
                 rowOf(cells, {.gap = 0, .wraps = false})});
        }
    }

    std::vector<Nodes> results;
    for (int j = 0; j < embedded.rows(); ++j) {
        const bool lit = j == picked;
        const Node word =
            atLeast({56, 0}, wordOf(read[j], {wordSize::token, lit ? theme.weight : QColor(), lit}));
        results.push_back(
            {textOf(i18n("id %1", used[j]), {wordSize::note, lit ? theme.weight : theme.muted, lit}),
             word.onClick(controls::pickedToken.set(j)),
             embeddingTiles(theme, embedded, j, scale, {{62, 50}}, info.width, info.width / 2)});
    }
    if (!page.isNarrow())
        page.add(arrow(rows[used[picked]][2], results[picked][0],
                       {.colour = theme.weight, .width = 3.5, .from = Side::Right, .to = Side::Left}));
    page.show(rowOf({titled(i18n("embedding table, %1", formatShape(whole.values)),
                            gridOf(rows, {.columnGap = 8, .rowGap = 0, .firstColumn = Qt::AlignRight})),
                     space(0, 20),
                     titled(i18n("the sentence’s embeddings"),
                            gridOf(results, {.columnGap = 10, .rowGap = 8, .firstColumn = Qt::AlignRight}))},
                    {.gap = 40}));
    page.add(outline(rows[used[picked]][2], theme.weight, false, 0));
    page.add(outline(results[picked][2], theme.weight, false, 2));

    page.setNumbers(whole);
    page.setLegend(scale);
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("⟨ ⟩ marks special tokens"));
    page.setHint(i18n("Click a token"));
    page.setCaption(i18n("This tiny “pocket” translator has its own short vocabulary, without punctuation. "
                         "Here %1 has id %2, so it copies row %2 of the table: its embedding.",
                         inQuotes(labelOf(read[picked])), used[picked]));
    page.setNotes(i18n(
        "The pocket model is a real, trained Transformer with only %1 parameters, so that all its numbers "
        "can be "
        "read. It returns in later lessons, to show each mechanism before the full model does. Its "
        "vocabulary "
        "is its own, so its ids are not those of the last two steps. The first four rows are special tokens: "
        "padding, start, end and unknown.",
        info.parameters));
}

void lookup(Page& page) {
    constexpr int shown = 3;
    const Theme& theme = page.theme();
    const Sentence sentence(page);
    const int size = sentence.vocabulary.size();
    const Integer moved = controls::movedOne.at(sentence.chosen);
    const int id = page.control(moved, {.high = size - 1, .initial = sentence.token().id});
    const ModelPtr model = sentence.trace->model();
    const Table picked = tracedRows(page, model, {id});
    const std::vector<int> ids = rowsAround(page, sentence, id);
    const Table table = tracedRows(page, model, ids);
    const ColourScale scale = ColourScale::signedFor(table.values);

    const TileShape shape{{66, 56}, wordSize::label};
    std::vector<Nodes> rows;
    std::vector<Nodes> oneHot(2);
    const auto addGap = [&] {
        rows.push_back({{}, dotsOf(Qt::Vertical), {}});
        oneHot[0].emplace_back();
        oneHot[1].push_back(dotsOf(Qt::Horizontal));
    };
    int next = 0;
    for (int row = 0; row < table.rows(); ++row) {
        const bool hot = ids[row] == id;
        const Edit move = moved.set(ids[row]);
        const auto number = [&] {
            return textOf(asText(ids[row]), {wordSize::note, hot ? theme.weight : theme.muted, hot});
        };
        if (ids[row] > next)
            addGap();
        next = ids[row] + 1;
        oneHot[0].push_back(number());
        oneHot[1].push_back(oneHotTile(theme, hot, {{46, 56}, wordSize::token}).onClick(move));
        const QColor ink = hot ? theme.weight : theme.muted;
        rows.push_back({textOf(i18n("row %1", ids[row]), {wordSize::note, ink, hot}).onClick(move),
                        embeddingTiles(theme, table, row, scale, shape, shown, shown).faded(hot ? 1 : 0.45),
                        textOf(hot ? "× 1" : "× 0", {wordSize::label, ink, hot})});
        if (hot)
            page.add(outline(rows.back()[1], theme.weight, false, 1));
    }
    if (next < size)
        addGap();
    oneHot.push_back({atLeast({0, 24}, {})}); // Balances the ids, so that the cells are in the middle.
    const Node result = embeddingTiles(theme, picked, 0, scale, shape, shown, shown);
    const QString word = inQuotes(picked.rowLabels[0], 14);
    const auto factor = [&](const QString& name, const Node& cells, int height, int width) {
        return columnOf({paragraphOf(name, {wordSize::label, {}, true}, 300), cells,
                         textOf(QString("%1 × %2").arg(height).arg(width), {wordSize::label, theme.muted})},
                        {.gap = 10, .centreOn = 1});
    };
    page.show(
        rowOf({factor(i18n("one-hot for %1", word), gridOf(oneHot, {.columnGap = 2, .rowGap = 2}), 1, size),
               textOf("×", {36}),
               factor(i18n("the full model’s table"),
                      panelOf(gridOf(rows, {.columnGap = 8, .rowGap = 0, .firstColumn = Qt::AlignRight}),
                              {.padding = 10}),
                      size, table.columns()),
               textOf("=", {36}),
               factor(i18n("embedding of %1", word), atLeast({0, 108}, result), 1, table.columns())},
              {.gap = 12}));
    page.add(outline(result, theme.weight, false, 1));

    page.setNumbers(picked);
    page.setLegend(scale);
    page.setHint(i18n("Click a 0 to move the 1"));
    page.setCaption(
        i18n("The zeros wipe out all the other rows, and only row %1 survives. So a program skips the "
             "multiplying, and just looks up the embedding of %2.",
             id, word));
    page.setNotes(
        i18n("An embedding layer is an ordinary linear layer applied to a one-hot row. Since all but one of "
             "the products are zero, no program does the multiplication: it just looks the row up by its id. "
             "The table starts out random and is trained with the rest of the model, and each sentence only "
             "moves the rows of its own tokens. No single column has a meaning of its own."));
}

} // namespace attnlab::lessons::embeddings
