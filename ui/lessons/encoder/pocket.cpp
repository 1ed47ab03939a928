// One token through the pocket model's encoder layer, with all its numbers.

#include "ui/lessons/common/pocket.h"

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

struct Level {
    Stage stage;
    QString name;
    QString formula;
    QColor colour;
    int shownFrom; ///< How many presses of Next bring it in.
};

/// The word for which the feed-forward network has most to say.
int mostActive(const Stack& stack) {
    const Matrix active = stack.trace->matrix({Kind::Encoder, Stage::Activation});
    return largestAt(active.topRows(stack.length() - 1).rowwise().sum().transpose());
}

/// A row in lines of eight, for a page that has no room for sixteen.
Node foldedRow(const Table& table, int row, const CellsStyle& style) {
    constexpr int perLine = 8;
    Nodes lines;
    for (int first = 0; first < table.columns(); first += perLine) {
        Table line{.values = table.values.middleCols(first, perLine), .origin = table.origin};
        for (const int column : Span{first, perLine}.indices())
            line.origin->columns << column;
        lines.push_back(vectorOf(line, row, style));
    }
    return columnOf(lines, {.gap = 0});
}

} // namespace

void pocket(Page& page) {
    const Theme& theme = page.theme();
    const Pocket run = runPocket(page);
    const Stack stack{run.model, run.trace};
    const int token = clickedToken(page, stack, mostActive(stack));
    const int shown = revealedParts(page, 3);
    const auto normOf = [&](Stage sum, const QString& symbol) {
        const Vector row = stack.trace->row({Kind::Encoder, sum}, token);
        return QString("γ(%1 %2 %3)/%4 + β")
            .arg(symbol, row.mean() < 0 ? "+" : "−", formatNumber(std::abs(row.mean()), 2),
                 formatNumber(spreadOf(row), 2));
    };
    const QColor stream = encoderColour(theme), network = feedForwardColour(theme);
    const std::vector<Level> levels{
        {Stage::Input, i18n("input"), "x", theme.text, 0},
        {Stage::AttentionOutput, i18n("attend"), "Δ_1", theme.weight, 0},
        {Stage::AttentionResidual, i18n("add"), "s = x + Δ_1", stream, 1},
        {Stage::AttentionNorm, i18n("normalise"), "h = " + normOf(Stage::AttentionResidual, "s"), stream, 1},
        {Stage::Widened, i18n("widen"), "u = h\\,W_1 + b_1", network, 2},
        {Stage::Activation, "ReLU", "r = \\text{max}(0, u)", network, 2},
        {Stage::FeedForwardOutput, i18n("narrow"), "Δ_2 = r\\,W_2 + b_2", network, 2},
        {Stage::FeedForwardResidual, i18n("add"), "t = h + Δ_2", stream, 3},
        {Stage::FeedForwardNorm, i18n("normalise"), normOf(Stage::FeedForwardResidual, "t"), stream, 3}};
    float largest = 0;
    for (const Level& level : levels)
        largest =
            std::max(largest, stack.trace->row({Kind::Encoder, level.stage}, token).cwiseAbs().maxCoeff());
    const CellsStyle style{.scale = ColourScale::signedUpTo(std::ceil(1.2 * largest)), .most = 16};

    Nodes words;
    for (int i = 0; i < stack.length(); ++i)
        words.push_back((i == token ? chipOf(stack.tokens()[i], {stream, true, false, wordSize::note})
                                    : wordOf(stack.tokens()[i], {wordSize::note, theme.muted}))
                            .onClick(showToken(i)));
    const Node sentence = rowOf(words, {.gap = 7, .wraps = false});
    std::vector<Nodes> rows;
    Nodes vectors, turns, down;
    for (const Level& level : levels) {
        const Table table = page.table(stack.trace, {Kind::Encoder, level.stage});
        const bool later = level.shownFrom > shown;
        const Node name = textOf(level.name, {wordSize::number, level.colour, true}).hidden(later);
        const Node formula = rowOf({formulaOf(level.formula, {22}), rows.empty() ? sentence : Node()},
                                   {.gap = 16, .wraps = false})
                                 .hidden(later);
        const Node vector = vectors.emplace_back(
            (page.isNarrow() ? foldedRow(table, token, style) : vectorOf(table, token, style)).hidden(later));
        rows.insert(rows.begin(), {name, formula.aligned(Qt::AlignLeft), vector,
                                   turns.emplace_back(atLeast({2, 2}, {}).hidden(shown < 3))});
        if (!later && !page.isNarrow())
            page.add(shade(Anchor(name) | vector, mix(level.colour, theme.background, 0.45), 1));
        down.insert(down.begin(),
                    columnOf({vector, rowOf({name, formula}, {.gap = 12, .wraps = false})}, {.gap = 2}));
    }
    using enum LinkStyle::Route;
    page.add(arrow(
        vectors[0], vectors[2],
        {.colour = stream, .width = 3, .route = Elbow, .from = Side::Right, .to = Side::Right, .reach = 44}));
    if (page.isNarrow()) {
        page.add(arrow(vectors[3], vectors[7],
                       {.colour = stream,
                        .width = 3,
                        .route = Elbow,
                        .from = Side::Right,
                        .to = Side::Right,
                        .reach = 44}));
        page.show(columnOf(down, {.gap = 12}));
    } else {
        page.add(arrow(vectors[3], turns[5],
                       {.colour = stream,
                        .width = 3,
                        .head = false,
                        .route = Elbow,
                        .from = Side::Right,
                        .to = Side::Top}));
        page.add(
            arrow(turns[5], vectors[7],
                  {.colour = stream, .width = 3, .route = Elbow, .from = Side::Bottom, .to = Side::Right}));
        for (std::size_t i = 1; i < vectors.size(); ++i)
            page.add(
                arrow(vectors[i - 1], vectors[i], {.width = 1.5, .from = Side::Top, .to = Side::Bottom}));
        page.show(gridOf(rows, {.columnGap = 10, .rowGap = 15, .firstColumn = Qt::AlignRight}));
    }

    const QString word = stack.quoted(token);
    page.setCaption(shown == 0 ? i18n("Attention reads the whole sentence, and returns a vector for %1 that "
                                      "is as long as its input.",
                                      word)
                    : shown == 1 ? i18n("That vector is added to the input, column by column. The sum is "
                                        "then centred, and divided by its spread.")
                    : shown == 2
                        ? i18n("The feed-forward network makes the vector twice as long, sets every negative "
                               "number to zero, and shortens it again.")
                        : i18n("%1 gathers from its sentence, and then a small network computes on it. Each "
                               "result is added to what was there (blue arrows), and the sum is normalised.",
                               word));
    page.addFootnote(i18n("a fixed example"));
    page.addFootnote(i18n("W, b, γ and β are learned"));
    page.setHint(i18n("click a word to follow it"));
    page.setLegend(*style.scale);
    page.setNumbers(page.table(stack.trace, {Kind::Encoder, Stage::FeedForwardNorm}));
    page.setNotes(
        i18n("Let the room check a column of each sum, and the zeros after ReLU. The two numbers in each "
             "normalisation are the mean and the standard deviation of the row below it; "
             "γ and β are a learned gain and shift for each column. The top row is as long as the bottom "
             "one, so another layer could follow. The next steps take the new parts one at a time."));
}

} // namespace attnlab::lessons::encoder
