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

Node pocketCard(const Theme& theme, const Pocket& pocket) {
    const ModelInfo& info = pocket.model->info();
    std::vector<int> written;
    for (const Token& token : pocket.trace->written())
        written.push_back(token.id);
    return panelOf(
        columnOf({textOf(i18n("The pocket model"), {wordSize::token, {}, true}),
                  noteOf(i18n("a real, trained translator with only %1 parameters", info.parameters), 460),
                  rowOf({textOf(pocket.sentence, {wordSize::label, encoderColour(theme)}), stepArrow(),
                         textOf(asText(pocket.model->targetTokenizer().decode(written)),
                                {wordSize::label, decoderColour(theme)})},
                        {.gap = 8})},
                 {.gap = 6}),
        {.padding = 12});
}

} // namespace

void pocketTable(Page& page) {
    const Theme& theme = page.theme();
    const Pocket pocket = runPocket(page);
    const Table embedded = page.table(pocket.trace, embeddingSite);
    const int picked = page.index(controls::pickedToken, embedded.rows(), embedded.rows() - 2);
    const Token& token = pocket.trace->queries(Kind::Encoder)[picked];
    const ModelInfo& info = pocket.model->info();
    const int size = pocket.model->sourceTokenizer().size();
    Table whole{pocket.model->parameter(embeddingSite)};
    const ColourScale scale = ColourScale::signedFor(whole.values);

    const TileShape flat{{54, 23}, wordSize::note};
    std::vector<Nodes> rows{
        {{},
         textOf(i18n("one-hot"), {wordSize::number, theme.weight, true}),
         {},
         textOf(i18n("embedding table, %1", formatShape(whole.values)), {wordSize::number, {}, true})}};
    Node pickedRow;
    for (int first = 0; first < size; first += info.maxTokens) {
        std::vector<int> ids(std::min(info.maxTokens, size - first));
        std::iota(ids.begin(), ids.end(), first);
        const Table part = tracedRows(page, pocket.model, ids);
        for (int row = 0; row < part.rows(); ++row) {
            const bool hot = ids[row] == token.id;
            whole.rowLabels << asText(pocket.model->sourceTokenizer().token(ids[row]).text);
            const Node tiles = embeddingTiles(theme, part, row, scale, flat, info.width, info.width, !hot);
            const TextStyle style{wordSize::note, hot ? theme.weight : theme.muted, hot};
            rows.push_back(
                {textOf(whole.rowLabels.last(), {wordSize::note, hot ? theme.weight : theme.text, hot}),
                 oneHotTile(theme, hot, {{40, 23}, wordSize::note}), textOf("×", style), tiles});
            if (hot)
                pickedRow = tiles;
        }
    }

    std::vector<Nodes> results;
    for (int j = 0; j < embedded.rows(); ++j)
        results.push_back({wordOf(pocket.trace->queries(Kind::Encoder)[j],
                                  {wordSize::label, j == picked ? theme.weight : QColor(), j == picked})
                               .onClick(controls::pickedToken.set(j)),
                           embeddingTiles(theme, embedded, j, scale, {{54, 42}, wordSize::note}, info.width,
                                          info.width, j != picked)});
    page.show(
        rowOf({gridOf(rows, {.columnGap = 4, .rowGap = 0, .firstColumn = Qt::AlignRight}),
               columnOf({pocketCard(theme, pocket), space(0, 30),
                         textOf(i18n("the sentence’s embeddings"), {wordSize::number, {}, true}),
                         gridOf(results, {.columnGap = 10, .rowGap = 3, .firstColumn = Qt::AlignRight})},
                        {.gap = 10})},
              {.gap = 50}));
    page.add(outline(pickedRow, theme.weight, false, 0));
    page.add(outline(results[picked][1], theme.weight, false, 1));
    if (!page.isNarrow())
        page.add(arrow(pickedRow, results[picked][0],
                       {.colour = theme.weight, .width = 3, .from = Side::Right, .to = Side::Left}));

    page.setNumbers(whole);
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("⟨ ⟩ marks special tokens: padding, start, end, unknown"));
    page.setHint(i18n("Click a token"));
    page.setCaption(i18n("This is a tiny model’s whole vocabulary. The zeros wipe out every row but that of "
                         "%1. Those %2 numbers are its embedding, and training chose them.",
                         inQuotes(labelOf(token)), info.width));
    page.setNotes(i18n(
        "The pocket model is a real Transformer, trained on a few very simple sentences, and so small that "
        "all its numbers can be read. It returns in later lessons, to show each mechanism before the full "
        "model does. Its vocabulary is its own, so its ids are not those of the last two steps. The one-hot "
        "vector is stood on end here, so that each of its numbers is beside the row that it multiplies."));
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
    page.setHint(i18n("Click a word to move the 1"));
    page.setCaption(i18n("The full model does the same with a larger table. Only row %1 survives, so a "
                         "program skips the multiplying and just looks up the embedding of %2.",
                         id, inQuotes(picked.rowLabels[0], 14)));
    page.setNotes(
        i18n("An embedding layer is an ordinary linear layer applied to a one-hot row. Since all but one of "
             "the products are zero, no program does the multiplication: it just looks the row up by its id. "
             "The table starts out random and is trained with the rest of the model, and each sentence only "
             "moves the rows of its own tokens. No single column has a meaning of its own."));
}

} // namespace attnlab::lessons::embeddings
