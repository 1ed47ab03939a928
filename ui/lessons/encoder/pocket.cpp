// One token of the pocket model through "add and normalise", with all its numbers.

#include "ui/lessons/common/pocket.h"

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {

void pocket(Page& page) {
    const Theme& theme = page.theme();
    const Pocket run = runPocket(page);
    const SelfAttentionRun stack{run.model, run.trace};
    const int token = clickedToken(page, stack, stack.length() / 2);
    const int shown = revealedParts(page, 2);
    const QColor stream = encoderColour(theme);
    const auto tableOf = [&](Stage stage) { return page.table(stack.trace, {Kind::Encoder, stage}); };
    const Table input = tableOf(Stage::Input), update = tableOf(Stage::AttentionOutput),
                sum = tableOf(Stage::AttentionResidual);

    // From the printed numbers, so that a calculator gives the same.
    const auto printed = [](float value) { return std::round(100 * value) / 100; };
    const Vector x = input.values.row(token).unaryExpr(printed),
                 delta = update.values.row(token).unaryExpr(printed);
    const Vector row = x + delta;
    const Table added{.values = row, .working = [=](int, int column) {
                          return formatNumber(row[column], 2) + " = " + formatNumber(x[column], 2) + " + " +
                                 factorText(delta[column]);
                      }};
    const float mean = printed(row.mean()), spread = printed(static_cast<float>(spreadOf(row)));
    const Table standard{.values = (row.array() - mean).matrix() / spread, .working = [=](int, int column) {
                             return QString("%1 = (%2 − %3) ÷ %4")
                                 .arg(formatNumber((row[column] - mean) / spread, 2),
                                      formatNumber(row[column], 2), factorText(mean),
                                      formatNumber(spread, 2));
                         }};
    QStringList terms, squares;
    for (const float value : row) {
        terms << factorText(value);
        squares << factorText(value - mean) + "²";
    }
    const auto statistic = [&](const QString& name, float value, const QString& arithmetic) {
        const QString number = formatNumber(value, 2);
        return textOf(name + " = " + number, {wordSize::number, stream, true})
            .worked(number + " = " + arithmetic.arg(row.size()));
    };
    const Node statistics = columnOf(
        {statistic(i18n("minus the mean μ"), mean, "(" + terms.join(" + ") + ") ÷ %1"),
         statistic(i18n("÷ the standard deviation σ"), spread, "√((" + squares.join(" + ") + ") ÷ %1)")},
        {.gap = 0, .align = Qt::AlignLeft});
    const auto upwards = [&](const Node& words, int from) {
        const Node way = atLeast({20, 58}, {});
        page.add(arrow(Anchor(way).at(0.5, 1), Anchor(way).at(0.5, 0),
                       {.colour = theme.text, .width = 3, .route = LinkStyle::Route::Straight}));
        return rowOf({way, atLeast({340, 0}, words.aligned(Qt::AlignLeft))}, {.gap = 8, .wraps = false})
            .hidden(shown < from);
    };

    const float largest = std::max({input.values.row(token).cwiseAbs().maxCoeff(),
                                    update.values.row(token).cwiseAbs().maxCoeff(), row.cwiseAbs().maxCoeff(),
                                    standard.values.cwiseAbs().maxCoeff()});
    const CellsStyle style{.scale = ColourScale::signedUpTo(std::ceil(1.4 * largest)), .decimals = 2};
    const Nodes words = wordsAround(stack.tokens(), token, stream);
    const Node sentence = rowOf(words, {.gap = 12, .wraps = false});
    const Node attention = blockOf(i18n("self-attention"), theme.weight, {.size = {230, 48}, .solid = true});
    const Node add = blockOf(i18n("add"), stream, {.size = {230, 48}}).hidden(shown < 1);
    const Node norm = blockOf(i18n("normalise"), stream, {.size = {230, 48}}).hidden(shown < 2);
    const auto name = [&](const QString& tex, int from) {
        return formulaOf(tex, {26}).hidden(shown < from).aligned(Qt::AlignRight);
    };
    const std::vector<Nodes> rows{
        {norm, name("(s − μ)/σ", 2), vectorOf(standard, 0, style).hidden(shown < 2)},
        {{}, {}, upwards(statistics, 2)},
        {add, name("s = x + Δ", 1), vectorOf(added, 0, style).hidden(shown < 1)},
        {{}, {}, upwards(textOf(i18n("plus x, column by column"), {wordSize::number, stream, true}), 1)},
        {attention, name("Δ", 0), vectorOf(update, token, style)},
        {{},
         {},
         upwards(textOf(i18n("attention finds a correction"), {wordSize::number, theme.weight, true}), 0)},
        {sentence, name("x", 0), vectorOf(input, token, style)}};
    Nodes down{pocketNote(500)};
    for (const Nodes& level : rows)
        down.push_back(columnOf({level[1] ? rowOf({level[0], level[1]}, {.wraps = false}) : Node(), level[2]},
                                {.gap = 4}));
    page.show(byWidth(
        rowOf({space(20), columnOf({gridOf(rows, {.columnGap = 18, .rowGap = 4}), space(14), pocketNote(900)},
                                   {.gap = 0})},
              {.gap = 0}),
        columnOf(down, {.gap = 6})));
    if (!page.isNarrow()) {
        for (int i = 0; i < std::ssize(words); ++i)
            page.add(arrow(words[i], Anchor(attention).at((i + 0.5) / stack.length(), 1),
                           {.colour = theme.weight, .from = Side::Top, .to = Side::Bottom}));
        page.add(arrow(attention, add, {.colour = theme.text}));
        page.add(arrow(add, norm, {.colour = theme.text}));
        const Anchor corner([=] {
            const QRectF both = sentence->box() | attention->box();
            return QRectF(both.bottomLeft() + QPointF(-20, 14), QSizeF(0.1, 0.1));
        });
        using enum LinkStyle::Route;
        page.add(arrow(words[token], corner,
                       {.colour = stream,
                        .width = 3.5,
                        .head = false,
                        .route = Elbow,
                        .from = Side::Bottom,
                        .to = Side::Right}));
        page.add(
            arrow(corner, add,
                  {.colour = stream, .width = 3.5, .route = Elbow, .from = Side::Top, .to = Side::Left}));
    }

    const QString word = stack.quoted(token);
    page.setCaption(shown == 0 ? i18n("Attention reads the whole sentence, and returns a vector for %1 that "
                                      "is as long as its input.",
                                      word)
                    : shown == 1
                        ? i18n("That correction Δ is added to the input x, column by column.")
                        : i18n("Attention returns a correction Δ for %1, which is added to its own vector x. "
                               "Then we subtract the sum’s mean, and divide by its standard deviation.",
                               word));
    page.addFootnote(i18n("a fixed example"));
    page.setHint(i18n("click a word to follow it"));
    page.setLegend(*style.scale);
    page.setNumbers(sum);
    page.setNotes(i18n("Let the room check one column from the bottom to the top. The top row has mean 0 and "
                       "standard deviation 1. "
                       "Each column is then multiplied by a learned gain γ, and a learned shift β is added. "
                       "The feed-forward network is followed by the same two steps."));
}

} // namespace attnlab::lessons::encoder
