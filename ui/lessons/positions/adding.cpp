// The cure: a position's vector is added to each embedding.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/pocket.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

namespace attnlab::lessons::positions {
namespace {

/// √d · embedding + position = input.
struct InputSum {
    InputSum(Page& page, const SelfAttentionRun& run, double largest)
        : style{.scale = ColourScale::signedUpTo(largest), .decimals = 2},
          places(page.table(run.trace, {run.kind, Stage::Position})),
          inputs(page.table(run.trace,
                            {run.kind, run.trace->has({run.kind, Stage::EmbeddingSum}) ? Stage::EmbeddingSum
                                                                                       : Stage::Input})),
          written(inputs) {
        const Matrix rows = run.trace->matrix({run.kind, Stage::Embedding});
        const Site segment{run.kind, Stage::Segment};
        const Matrix segments = run.trace->has(segment) ? run.trace->matrix(segment) : Matrix(0 * rows);
        // A family multiplies its embeddings by √d, or leaves them.
        isScaled = (inputs.values - places.values - segments).norm() > 1.5F * rows.norm();
        scaled.values = rows * (isScaled ? std::sqrt(static_cast<float>(rows.cols())) : 1) + segments;
        const QString factor = isScaled ? QString("√%1 × ").arg(rows.cols()) : QString();
        scaled.working = [=, sums = scaled.values](int row, int column) {
            const QString rest =
                segments(row, column) == 0 ? QString() : " + " + formatNumber(segments(row, column), 4);
            return formatNumber(sums(row, column), 4) + " = " + factor + formatNumber(rows(row, column), 4) +
                   rest;
        };
        if (run.trace->has(segment))
            page.addFootnote(i18n("the embedding includes the first text’s segment vector"));
        const auto hundredths = [](const Table& table) {
            return (table.values.array() * 100).round().eval();
        };
        written.values = (hundredths(scaled) + hundredths(places)) / 100;
        page.setNumbers(inputs);
        page.addFootnote(i18n("numbers are rounded"));
        page.setLegend(style.scale.value());
    }

    CellsStyle style;
    Table places;
    Table inputs;
    Table scaled;
    bool isScaled = true;
    Table written; ///< The inputs, as a student adds them up from the page.
};

/// The closest two places that hold the same token, punctuation aside.
std::optional<std::pair<int, int>> repeatedToken(const std::vector<Token>& tokens) {
    const auto count = static_cast<int>(tokens.size());
    for (int gap = 1; gap < count; ++gap)
        for (int i = 0; i + gap < count; ++i)
            if (tokens[i].id == tokens[i + gap].id && !tokens[i].unknown && !isNoWord(tokens[i]))
                return std::pair(i, i + gap);
    return std::nullopt;
}

Node placeNumber(const Theme& theme, int place, bool lit) {
    return textOf(asText(place), {wordSize::label, lit ? positionColour(theme) : theme.muted, lit});
}

Node sentenceChip(const Theme& theme, const Token& token, int place, bool lit) {
    return chipOf(token, {lit ? accent(theme, 6) : QColor(), lit}).named("source" + asText(place));
}

} // namespace

void pocket(Page& page) {
    const Theme& theme = page.theme();
    const Pocket run = runPocket(page);
    const SelfAttentionRun stack{run.model, run.trace};
    const int t = clickedToken(page, stack, stack.length() - 2);
    const InputSum sum(page, stack, 3);
    const QColor place = positionColour(theme);

    const Node embedding = vectorOf(sum.scaled, t, sum.style), added = vectorOf(sum.places, t, sum.style);
    const auto line = [&](const QString& name, const QString& meaning, const QColor& colour,
                          const Node& part) {
        const Node words = columnOf(
            {mathOf(name, {wordSize::label, colour, true}), textOf(meaning, {wordSize::note, theme.muted})},
            {.gap = 0, .align = page.isNarrow() ? Qt::AlignHCenter : Qt::AlignRight});
        return page.isNarrow() ? Nodes{columnOf({words, part}, {.gap = 2})} : Nodes{words, part};
    };
    const auto alone = [&](const Node& part) { return page.isNarrow() ? Nodes{part} : Nodes{{}, part}; };
    std::vector<Nodes> sentence(2);
    for (int j = 0; j < stack.length(); ++j) {
        sentence[0].push_back(sentenceChip(theme, stack.tokens()[j], j, j == t).onClick(showToken(j)));
        sentence[1].push_back(placeNumber(theme, j, j == t));
    }
    const Node words = gridOf(sentence, {.columnGap = 14, .rowGap = 0});
    const Node source = columnOf({space(26), words, space(14)}, {.gap = 0});
    const Node arithmetic = gridOf(
        {line(i18n("encoder input"), i18n("what and where"), theme.text, vectorOf(sum.written, t, sum.style)),
         alone(signOf("=")), line(i18n("vector of position %1", t), i18n("where it stands"), place, added),
         alone(signOf("+")),
         line(i18n("embedding × $\\sqrt{8}$"), i18n("what it is, scaled up to match"), theme.text, embedding),
         page.isNarrow() ? Nodes{source}
                         : Nodes{noteOf(i18n("pocket model: d = %1", sum.inputs.columns())), source}},
        {.columnGap = 18, .rowGap = 4, .firstColumn = page.isNarrow() ? Qt::AlignHCenter : Qt::AlignRight});
    page.show(rowOf({arithmetic, space(30)}, {.gap = 0, .wraps = false}));
    page.add(arrow(sentence[0][t], embedding, {accent(theme, 6), 2.5}));
    page.add({[=, number = sentence[1][t]](const Part& part, const Metrics& metrics) {
        const QPointF start = bottomOf(number->box()), end = rightOf(added->box(), 3);
        const QPointF corner(arithmetic->box().right() + metrics(28), arithmetic->box().bottom() - 1);
        drawArrow(part, {start, {start.x(), corner.y()}, corner, {corner.x(), end.y()}, end},
                  {.stroke = place, .width = 2.5});
    }});

    page.setHint(i18n("Click a word to follow it"));
    page.setCaption(
        i18n("%1 stands at position %2, so that position’s vector is added to its scaled embedding, number "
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
    const ModelPtr model = anyTransformer(page, [](const Model& checkpoint) {
        const PositionScheme scheme = checkpoint.info().positions;
        return scheme == PositionScheme::Learned || scheme == PositionScheme::Sinusoidal
                   ? QString()
                   : i18n("puts positions into its attention scores");
    });
    const bool ownRepeats =
        repeatedToken(model->sourceTokenizer().encode(page.scene().text.toStdString())).has_value();
    const SelfAttentionRun stack =
        firstStackOf(page, model, {.text = chooseSentence(page, "positions/input", ownRepeats)});
    const auto repeated = repeatedToken(stack.tokens());
    const std::pair<int, int> places = repeated.value_or(std::pair(0, std::min(1, stack.length() - 1)));
    const InputSum sum(page, stack, stack.isCheckpoint() ? 0.3 : 2);
    const QColor word = theme.text, place = positionColour(theme);

    const auto isLit = [&](int j) { return j == places.first || j == places.second; };
    TokenAxis axis(stack.length(), places.first, 2);
    axis.addRow({}, [&](int j) { return sentenceChip(theme, stack.tokens()[j], j, isLit(j)); });
    axis.addRow({}, [&](int j) { return placeNumber(theme, j, isLit(j)); });

    const auto bothRows = [&](const QString& heading, const Table& table, const QColor& colour) {
        CellsStyle style = sum.style;
        style.most = 3;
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
                      textOf(i18n("at %1", j), {wordSize::label, place, true})},
                     {.gap = 8, .wraps = false});
    };
    const auto sign = [&](const char* tex) {
        return byWidth(between(signOf(tex), signOf(tex)), signOf(tex));
    };
    page.show(columnOf(
        {axis, space(4, 50),
         rowOf({byWidth(between(nameOf(places.first), nameOf(places.second)), {}),
                bothRows(sum.isScaled ? i18n("what: $\\sqrt{d}$ × embedding") : i18n("what: embedding"),
                         sum.scaled, word),
                sign("+"), bothRows(i18n("where: position"), sum.places, place), sign("="),
                bothRows(stack.isCheckpoint() ? i18n("what and where") : i18n("encoder input"), sum.written,
                         word)},
               {.gap = 16}),
         space(4, 16), noteOf(i18n("full model: the first 3 of d = %1 numbers", sum.inputs.columns()))},
        {.gap = 8}));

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
