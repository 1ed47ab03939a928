// A one-hot vector picks a row of the embedding table: the pocket model's, and then the full model's.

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
                 rowOf(cells, {.gap = 0, .wraps = false})});
        }
    }

    std::vector<Nodes> results;
    for (int j = 0; j < embedded.rows(); ++j) {
        const bool lit = j == picked;
        const Node word =
            atLeast({56, 0}, wordOf(read[j], {wordSize::token, lit ? theme.weight : QColor(), lit}));
        results.push_back(
            {word.onClick(controls::pickedToken.set(j)),
             embeddingTiles(theme, embedded, j, scale, {{62, 50}}, info.width, info.width / 2)});
        if (!page.isNarrow())
            page.add(arrow(rows[used[j]][1], word,
                           {.colour = lit ? theme.weight : QColor(),
                            .width = lit ? 3.5 : 1.5,
                            .from = Side::Right,
                            .to = Side::Left}));
    }
    page.show(rowOf({titled(i18n("embedding table, %1", formatShape(whole.values)),
                            gridOf(rows, {.columnGap = 8, .rowGap = 0, .firstColumn = Qt::AlignRight})),
                     space(0, 50),
                     titled(i18n("the sentence’s embeddings"),
                            gridOf(results, {.columnGap = 10, .rowGap = 8, .firstColumn = Qt::AlignRight}))},
                    {.gap = 40}));
    page.add(outline(rows[used[picked]][1], theme.weight, false, 0));
    page.add(outline(results[picked][1], theme.weight, false, 2));

    page.setNumbers(whole);
    page.setLegend(scale);
    page.addFootnote(i18n("a fixed example"));
    page.setHint(i18n("Click a token"));
    page.setCaption(
        i18n("A tiny “pocket” translator keeps %2 learned numbers for each token it can read. %1 fetches "
             "its own row: that row is its embedding.",
             inQuotes(labelOf(read[picked])), info.width));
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
    constexpr int shown = 8;
    constexpr int fewer = 5;
    const Theme& theme = page.theme();
    const Sentence sentence(page);
    const int size = sentence.vocabulary.size();
    const Integer moved = controls::movedOne.at(sentence.chosen);
    const int id = page.control(moved, {.high = size - 1, .initial = sentence.token().id});
    const ModelPtr model = sentence.trace->model();
    const Table picked = tracedRows(page, model, {id});
    const std::vector<int> ids = sentence.idsAround(id, 5);
    const Table table = tracedRows(page, model, ids);
    const ColourScale scale = ColourScale::signedFor(table.values);

    const TileShape shape{{72, 44}, wordSize::label};
    std::vector<Nodes> rows{{{},
                             {},
                             mathOf(i18n("one-hot $x$"), {wordSize::label, theme.weight}),
                             {},
                             mathOf(i18n("embedding table $E$, %1 × %2", size, table.columns()))}};
    const auto addGap = [&] { rows.push_back({{}, {}, dotsOf(Qt::Vertical), {}, dotsOf(Qt::Vertical)}); };
    Node pickedRow;
    int next = 0;
    for (int row = 0; row < table.rows(); ++row) {
        const bool hot = ids[row] == id;
        const TextStyle quiet{wordSize::label, hot ? theme.weight : theme.muted};
        if (ids[row] > next)
            addGap();
        next = ids[row] + 1;
        const Node tiles = embeddingTiles(theme, table, row, scale, shape, shown, fewer, !hot);
        rows.push_back({byWidth(textOf(asText(ids[row]), quiet), {}),
                        wordOf(sentence.vocabulary.token(ids[row]),
                               {wordSize::token, hot ? theme.weight : QColor(), hot})
                            .aligned(Qt::AlignRight)
                            .onClick(moved.set(ids[row])),
                        oneHotTile(theme, hot, {{52, 44}, wordSize::token}).onClick(moved.set(ids[row])),
                        textOf("×", quiet), tiles, hot ? Node() : byWidth(textOf("= 0", quiet), {})});
        if (hot)
            pickedRow = tiles;
    }
    if (next < size)
        addGap();
    const Node result = embeddingTiles(theme, picked, 0, scale, {{72, 52}, wordSize::label}, shown, fewer);
    rows.push_back({atLeast({0, 18}, {})});
    rows.push_back({{},
                    textOf(i18n("their sum"), {wordSize::label, theme.muted}).aligned(Qt::AlignRight),
                    formulaOf(R"(\w{x}\,E)"),
                    textOf("="),
                    result,
                    byWidth(atLeast({90, 0}, {}), {})});
    page.show(gridOf(rows, {.columnGap = 12, .rowGap = 1, .firstColumn = Qt::AlignRight}));
    page.add(outline(pickedRow, theme.weight, false, 1));
    page.add(outline(result, theme.weight, false, 1));
    if (!page.isNarrow())
        page.add(arrow(pickedRow, result,
                       {.colour = theme.weight,
                        .width = 4,
                        .route = LinkStyle::Route::Elbow,
                        .from = Side::Right,
                        .to = Side::Right,
                        .reach = 100}));

    page.setNumbers(picked);
    page.setLegend(scale);
    page.addFootnote(i18n("each row goes on to %1 numbers", table.columns()));
    page.addFootnote(i18n("the row x is drawn on end"));
    page.setHint(i18n("Click a word to move the 1"));
    page.setCaption(
        i18n("In the full model’s table, the zeros wipe out all other rows. Only row %1 survives, so a "
             "program skips the multiplying and just looks up the embedding of %2.",
             id, inQuotes(picked.rowLabels[0], 14)));
    page.setNotes(
        i18n("An embedding layer is an ordinary linear layer applied to a one-hot row. Since all but one of "
             "the products are zero, no program does the multiplication: it just looks the row up by its id. "
             "The table starts out random and is trained with the rest of the model, and each sentence only "
             "moves the rows of its own tokens. No single column has a meaning of its own."));
}

} // namespace attnlab::lessons::embeddings
