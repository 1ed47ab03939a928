// The cure: a position's vector is added to each embedding.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

/// √d · embedding + position = input.
struct InputSum {
    InputSum(Page& page, const TracePtr& trace)
        : embeddings(page.table(trace, {Kind::Encoder, Stage::Embedding})),
          places(page.table(trace, {Kind::Encoder, Stage::Position})),
          inputs(page.table(trace, {Kind::Encoder, Stage::Input})),
          // No trace holds these. The input's arithmetic shows them.
          scaled{.values = embeddings.values * std::sqrt(static_cast<float>(embeddings.columns())),
                 .origin = inputs.origin} {}

    Table embeddings;
    Table places;
    Table inputs;
    Table scaled;
};

/// The closest two places that hold the same token, punctuation aside.
std::optional<std::pair<int, int>> repeatedToken(const std::vector<Token>& tokens) {
    const auto count = static_cast<int>(tokens.size());
    for (int gap = 1; gap < count; ++gap)
        for (int i = 0; i + gap < count; ++i)
            if (tokens[i].id == tokens[i + gap].id && !tokens[i].unknown &&
                !asText(tokens[i].text)[0].isPunct())
                return std::pair(i, i + gap);
    return std::nullopt;
}

Node placeNumber(const Theme& theme, int place, bool lit) {
    return textOf(asText(place), {wordSize::label, lit ? positionColour(theme) : theme.muted, lit});
}

Node sentenceChip(const Theme& theme, const Token& token, int place, bool lit) {
    return chipOf(token, {lit ? encoderColour(theme) : QColor(), lit}).named("source" + asText(place));
}

} // namespace

void pocket(Page& page) {
    const Theme& theme = page.theme();
    const Pocket run = runPocket(page);
    const Stack stack{run.model, run.trace};
    const int t = clickedToken(page, stack, stack.length() - 2);
    const InputSum sum(page, run.trace);
    const QColor word = encoderColour(theme), place = positionColour(theme);

    // One scale gives the rows cells of one width.
    const auto cells = [&](const Table& table, const QColor& colour, bool quiet = false) {
        return vectorOf(table, t, {colour, ColourScale::signedFor(sum.inputs.values), 2, quiet});
    };
    const Node embedding = cells(sum.embeddings, word, true), added = cells(sum.places, place);
    const auto line = [&](const Node& name, const Node& part) {
        return page.isNarrow() ? Nodes{columnOf({name, part}, {.gap = 2})} : Nodes{name, part};
    };
    const Node arithmetic = gridOf(
        {line(textOf(i18n("input"), {wordSize::label, {}, true}), cells(sum.inputs, accent(theme, 6))),
         line({}, signOf("=")), line(textOf(i18n("position %1", t), {wordSize::label, place, true}), added),
         line({}, signOf("+")),
         line(textOf(i18n("scaled"), {wordSize::label, word, true}), cells(sum.scaled, word)),
         line({}, stepArrow(R"($×\,\sqrt{8}\;(2.83)$)", true, word)),
         line(textOf(i18n("embedding"), {wordSize::label, word}), embedding)},
        {.columnGap = 12, .rowGap = 11, .firstColumn = page.isNarrow() ? Qt::AlignHCenter : Qt::AlignRight});

    std::vector<Nodes> sentence(2);
    for (int j = 0; j < stack.length(); ++j) {
        sentence[0].push_back(sentenceChip(theme, stack.tokens()[j], j, j == t).onClick(showToken(j)));
        sentence[1].push_back(placeNumber(theme, j, j == t));
    }
    const CellsNode table = matrixOf(
        numbered(sum.places), {.cells = {.colour = place, .decimals = 2}, .columnNames = false, .litRow = t});
    page.show(rowOf({columnOf({arithmetic, space(26, 46),
                               gridOf(sentence, {.columnGap = 10, .rowGap = 2}).aligned(Qt::AlignRight)},
                              {.gap = 0}),
                     titled(i18n("a vector for each position"), table, place)},
                    {.gap = 34}));
    page.add(arrow(sentence[0][t], embedding, {word, 2.5}));

    if (!page.isNarrow())
        page.add(arrow(Anchor([table, t] {
                           const QRectF row = table.row(t).box();
                           return QRectF(table->box().left() - 2, row.top(), 4, row.height());
                       }),
                       added, {.colour = place, .width = 2.5, .from = Side::Left, .to = Side::Right}));

    page.setNumbers(sum.inputs);
    page.setHint(i18n("Click a word to follow it"));
    page.setCaption(
        i18n("%1 stands at position %2, so that position’s vector is added to its embedding, number "
             "by number. The sum says both what the token is and where it is.",
             stack.quoted(t), t));
    page.setNotes(i18n(
        "Check a column by hand. The position’s vector is as wide as the embedding, and is added once, "
        "before "
        "the first layer. It depends on the place alone, whatever word stands there. The embedding is first "
        "multiplied by √d, which brings it to about the size of the position’s numbers, so that neither "
        "drowns the other. The rest of the lesson asks where those numbers come from."));
}

void input(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = page.model(Architecture::Transformer);
    const bool ownRepeats =
        repeatedToken(model->sourceTokenizer().encode(page.scene().text.toStdString())).has_value();
    const Stack stack{model, page.run(model, {.text = chooseSentence(page, "我看你，你看我。",
                                                                     "The cat sees the dog.", ownRepeats)})};
    const auto repeated = repeatedToken(stack.tokens());
    const std::pair<int, int> places = repeated.value_or(std::pair(0, 1));
    const InputSum sum(page, stack.trace);
    const QColor word = encoderColour(theme), place = positionColour(theme);

    const auto isLit = [&](int j) { return j == places.first || j == places.second; };
    TokenAxis axis(stack.length(), places.first, 2);
    axis.addRow({}, [&](int j) { return sentenceChip(theme, stack.tokens()[j], j, isLit(j)); });
    axis.addRow({}, [&](int j) { return placeNumber(theme, j, isLit(j)); });

    const auto bothRows = [&](const QString& heading, const Table& table, const QColor& colour) {
        const CellsStyle style{colour, ColourScale::signedFor(sum.inputs.values), 1, false, false, 4};
        const bool same = table.values.row(places.first) == table.values.row(places.second);
        return titled(heading,
                      columnOf({vectorOf(table, places.first, style),
                                textOf(same ? i18n("the same") : i18n("different"),
                                       {wordSize::token, same ? theme.muted : colour, true}),
                                vectorOf(table, places.second, style)}),
                      colour);
    };
    const auto between = [&](const Node& upper, const Node& lower) {
        return columnOf({atLeast({0, 40}, upper), space(32), atLeast({0, 40}, lower)});
    };
    const auto nameOf = [&](int j) {
        return rowOf({textOf(shortLabel(labelOf(stack.tokens()[j])), {wordSize::token, word, true}),
                      placeNumber(theme, j, true)},
                     {.gap = 8, .wraps = false});
    };
    const auto sign = [&](const char* tex) {
        return byWidth(between(signOf(tex), signOf(tex)), signOf(tex));
    };
    page.show(columnOf({axis, space(4, 50),
                        rowOf({byWidth(between(nameOf(places.first), nameOf(places.second)), {}),
                               bothRows(i18n("what: $\\sqrt{d}$ × embedding"), sum.scaled, word), sign("+"),
                               bothRows(i18n("where: position"), sum.places, place), sign("="),
                               bothRows(i18n("encoder input"), sum.inputs, accent(theme, 6))},
                              {.gap = 16})},
                       {.gap = 8}));

    page.setNumbers(sum.inputs);
    page.addFootnote(i18n("each vector has d = %1 numbers; they are rounded", sum.inputs.columns()));
    page.setCaption(repeated
                        ? i18n("%1 comes twice, with one and the same embedding. Its two positions add "
                               "different vectors, so attention can tell the first from the second.",
                               stack.quoted(places.first))
                        : i18n("Each input is a token’s embedding plus its position’s vector. No word comes "
                               "twice in this sentence, so the first two tokens are shown."));
    page.setNotes(
        i18n("This is the full model, and the same sum. Different inputs give different queries, keys "
             "and values. Adding loses less than it seems: with so many dimensions, training can keep "
             "what and where in nearly separate directions."));
}

} // namespace attnlab::lessons::positions
