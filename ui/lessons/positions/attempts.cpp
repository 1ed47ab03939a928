// Two simple ways to number positions, why they fail, and what is wanted instead.

#include "core/math/embedding.h"
#include "ui/figures/parts/chart.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

#include <QtMath>

namespace attnlab::lessons::positions {
namespace {

constexpr double lineStart = 110;
constexpr double lineEnd = 1010;

std::vector<Token> wordsOf(const Page& page, const std::string& text) {
    std::vector<Token> tokens = page.model(Architecture::Transformer)->sourceTokenizer().encode(text);
    while (tokens.size() > 2 && asText(tokens.back().text)[0].isPunct())
        tokens.pop_back();
    return tokens;
}

/// `count` places spread from 0 to 1, under their tokens if there are any. Returns the step.
double drawSpread(const Part& part, double y, int count, const std::vector<Token>& tokens,
                  const QColor& colour) {
    const Theme& theme = part.theme();
    const PreciseMatrix places = fractionPositions(std::max(count, 2));
    const double step = places(1, 0);
    const double pitch = step * (lineEnd - lineStart);
    const double chipWidth = chipPitch(tokens, 58);
    const int every = qCeil(chipWidth / pitch);
    drawLine(part.sub("line"), {{lineStart, y}, {lineEnd, y}},
             {.stroke = mix(theme.rule, theme.muted, 0.4), .width = 2});
    drawBox(part.sub("step"), {lineStart, y - 6, pitch, 12}, {.fill = theme.tint(colour, 0.55)}, 3);
    for (int t = 0; t < count; ++t) {
        const double x = std::lerp(lineStart, lineEnd, places(t, 0));
        drawCircle(part.sub("dot", t), {x, y}, std::min(8.0, pitch * 0.35), {.fill = colour});
        if (t % every != 0)
            continue;
        drawLabel(part.sub("value", t), QString::number(places(t, 0), 'g', count > 9 ? 2 : 3).left(5),
                  {x, y + 28}, {18, theme.muted});
        if (!tokens.empty())
            drawChip(part.sub("token", t),
                     rectAround({x, y - 42}, std::min(chipWidth + 8, every * pitch - 6), 44), tokens[t],
                     {.size = 24});
    }
    drawLabel(part.sub("count"), i18n("length %1", count), {1165, y - 44}, {textSize::label, theme.muted});
    drawLabel(part.sub("size"), i18n("step %1", formatNumber(step, 3)), {1165, y - 8}, {26, colour, true});
    return step;
}

/// How alike the rows are: the mean cosine of two different ones.
double meanCosine(const Matrix& rows) {
    const auto count = static_cast<double>(rows.rows());
    return (cosineSimilarities(rows).sum() - count) / (count * (count - 1));
}

/// The rows with start, start + 1, … added to them.
Matrix counted(const Matrix& rows, int start) {
    return (rows +
            countingPositions(static_cast<int>(rows.rows()), static_cast<int>(rows.cols())).cast<float>())
               .array() +
           static_cast<float>(start - 1);
}

/// The count against the size of an embedding's numbers, with a point for each token of the sentence.
void drawGrowth(Page& page, const QRectF& area, double embeddingSize, Span sentence) {
    const Theme& theme = page.theme();
    const double last = std::max(30.0, 10 * std::ceil(sentence.last() / 10.0));
    const Series count{.points = {{1, 1}, {last, last}}, .colour = theme.positive, .width = 2};
    const Series words{
        .points = {{1, embeddingSize}, {last, embeddingSize}}, .colour = theme.negative, .width = 3};
    Series here{.colour = theme.positive, .form = Series::Form::Points};
    for (const int t : sentence.indices())
        here.points << QPointF(t, t);
    const ChartLayout chart = drawChart(page.part("growth"), area, {0, last, i18n("position")},
                                        {0, last, i18n("size of the numbers")}, {words, count, here});
    drawLabel(page.part("count name"), i18n("the count"), chart.map({0.8 * last, 0.87 * last}),
              {textSize::label, theme.positive, true}, Qt::AlignRight);
    drawLabel(page.part("words name"), i18n("embedding"), chart.map({last, embeddingSize}) - QPointF(0, 20),
              {textSize::label, theme.negative, true}, Qt::AlignRight);
}

void drawOffsetArc(const Part& part, double x, double from, double to, const QColor& colour,
                   const QString& label) {
    QPainterPath arc({x, from});
    arc.cubicTo(x + 70, from, x + 70, to, x, to);
    part.add(PathMark{arc, {.stroke = colour, .width = 3}});
    drawCircle(part, {x, from}, 7, {.fill = colour});
    drawCircle(part, {x, to}, 7, {.fill = colour});
    drawLabel(part, label, {x + 66, (from + to) / 2}, {textSize::label, colour, true}, Qt::AlignLeft);
}

} // namespace

void fractions(Page& page) {
    const Theme& theme = page.theme();
    const int length = page.slider("spread", i18n("Length"), 2, 60, 21);
    const bool chinese = page.scene().pair == "zh-en";
    std::vector<Token> own = page.run(Architecture::Transformer)->queries(Kind::Encoder);
    if (const std::vector<Token> words = wordsOf(page, page.scene().text.toStdString()); words.size() >= 2)
        own = words;
    std::vector<Token> other =
        wordsOf(page, chinese ? "我真的不喜欢吃洋葱" : "I really don't like to eat onions");
    if (other.size() == own.size())
        other = wordsOf(page, chinese ? "我喜欢吃洋葱" : "I am a student");

    drawFormula(page.part("formula"), R"(\text{PE}(t) = t\,/\,(N - 1))", {(lineStart + lineEnd) / 2, 108},
                {34});
    const double ownStep = drawSpread(page.part("own"), 236, static_cast<int>(own.size()), own, theme.weight);
    const double otherStep =
        drawSpread(page.part("other"), 400, static_cast<int>(other.size()), other, theme.query);
    drawSpread(page.part("any"), 550, length, {}, theme.muted);

    page.addFootnote(i18n("Positions computed from the formula"));
    page.setNumbers({fractionPositions(static_cast<int>(own.size())).cast<float>(), labelsOf(own)});
    page.setCaption(i18n("“The next token” is a step of %1 in the first sentence and %2 in the second. The "
                         "same number means different things, so a rule about neighbours is hard to learn.",
                         formatNumber(ownStep, 3), formatNumber(otherStep, 3)));
    page.setNotes(
        i18n("A first attempt: give the first token 0 and the last token 1, and space the others evenly. The "
             "values stay small, which is good. But the model needs relations such as “two tokens back”, and "
             "here that is a different amount in every sentence. A decoder has a second problem: it doesn’t "
             "know how long its sentence will be until it has finished."));
}

void counting(Page& page) {
    constexpr int lastStart = 30;
    constexpr int shown = 16;
    const Theme& theme = page.theme();
    const int start = page.slider("start", i18n("First position"), 1, lastStart, 1);
    const TracePtr trace = page.run(Architecture::Transformer);
    const std::vector<Token>& tokens = trace->queries(Kind::Encoder);
    const Matrix rows = trace->matrix({Kind::Encoder, Stage::Embedding});
    const Table embeddings{rows * std::sqrt(static_cast<float>(rows.cols()))};
    const Table sums{counted(embeddings.values, start), labelsOf(tokens)};
    const ColourScale scale{ColourScale::Map::Signed, -5, 5, true};
    const Slots columns = Slots::fit(170, 790, embeddings.rows(), chipPitch(tokens, 58), 120);

    drawTokenRow(page.part("source"), columns, 106, tokens);
    for (const int j : columns.indices()) {
        const double x = columns.centre(j);
        const double width = std::min(56.0, columns.pitch - 20);
        drawStrip(page.part("embedding", j), rectAround({x, 232}, width, 176), embeddings, j,
                  {{}, scale, shown});
        drawLabel(page.part("count", j), "+" + asText(start + j), {x, 356}, {26, theme.positive, true});
        drawArrow(page.part("add", j), {{x, 380}, {x, 420}});
        drawStrip(page.part("sum", j), rectAround({x, 514}, width, 176), sums, j, {{}, scale, shown});
    }
    const auto name = [&](const QString& text, double y, const QColor& colour) {
        drawLabel(page.part("name", qRound(y)), text, {156, y}, {textSize::label, colour}, Qt::AlignRight);
    };
    name(i18n("embedding"), 232, theme.muted);
    name(i18n("position"), 356, theme.positive);
    name(i18n("sum"), 514, theme.muted);
    drawFormula(page.part("formula"), R"(\text{PE}(t) = (\pos{t}, \pos{t}, …, \pos{t}))", {1066, 108}, {32});
    const double embeddingSize = std::sqrt(embeddings.values.array().square().mean());
    drawGrowth(page, {840, 150, 400, 460}, embeddingSize, {start, embeddings.rows()});

    page.setNumbers(sums);
    page.setLegend(scale);
    noteStrips(page, shown, embeddings.columns());
    page.setCaption(i18n("An embedding’s numbers are about ±%1 here, and the count reaches %2. The higher it "
                         "gets, the more alike the tokens look: their mean cosine goes from %3 to %4.",
                         formatNumber(embeddingSize, 1), start + embeddings.rows() - 1,
                         formatNumber(meanCosine(embeddings.values), 2),
                         formatNumber(meanCosine(sums.values), 2)));
    page.setNotes(
        i18n("A second attempt: add 1 to the first token, 2 to the second, and so on. Now a step is the same "
             "in every sentence, but the values have no bound. Far into a text every vector points the same "
             "way, and the word is a ripple on top. A longer text than any in training also brings numbers "
             "that the model has never met. Move the slider to put the sentence later in a text. The "
             "embeddings are shown multiplied by √d, as the model uses them."));
}

void wish(Page& page) {
    constexpr int length = 40;
    constexpr int learned = 24;
    constexpr int offset = 4;
    const Theme& theme = page.theme();
    const int t = page.slider("probe", i18n("Position"), 8, length - 1 - offset, 30);
    const QRectF table(470, 150, 330, 440);
    const QRectF function(910, 150, 330, 440);
    const CellGrid slotsOfTable{table, {0, length}, {0, 1}};
    const auto y = [&](int position) { return slotsOfTable.cell(position, 0).center().y(); };
    const auto heading = [&](int column, double x, const QString& text, const QString& tex) {
        drawLabel(page.part("heading", column), text, {x, 94}, {textSize::token, {}, true});
        drawFormula(page.part("rule", column), tex, {x, 126}, {24, theme.muted});
    };

    heading(0, 220, i18n("The wish"), R"(‖\text{PE}(t + k) - \text{PE}(t)‖ = f(k))");
    drawLine(page.part("axis"), {{90, y(0)}, {90, y(length - 1)}});
    for (int position = 0; position < length; ++position) {
        drawLine(page.part("axis"), {{position % 5 == 0 ? 78.0 : 84.0, y(position)}, {90, y(position)}},
                 {.width = 1.2});
        if (position % 5 == 0)
            drawLabel(page.part("axis"), asText(position), {70, y(position)},
                      {textSize::smallest, theme.muted}, Qt::AlignRight);
    }
    drawOffsetArc(page.part("early"), 90, y(1), y(1 + offset), theme.query,
                  i18n("%1 to %2: some distance", 1, 1 + offset));
    drawOffsetArc(page.part("late"), 90, y(t), y(t + offset), theme.weight,
                  i18n("%1 to %2: the same one", t, t + offset));

    heading(1, table.center().x(), i18n("A learned table"), R"(\text{PE}(t) = P_t)");
    for (int row = 0; row < learned; ++row)
        drawBox(page.part("learned", row), slotsOfTable.cell(row, 0).adjusted(0, 1, 0, -1),
                {.fill = theme.tint(theme.muted, 0.25)}, 2);
    const QRectF missing = slotsOfTable.cell(learned, 0) | slotsOfTable.cell(length - 1, 0);
    page.part("missing").add(
        PathMark{hatching(missing), {.stroke = mix(theme.rule, theme.muted, 0.3), .width = 1}});

    heading(2, function.center().x(), i18n("A function"), R"(\text{PE}(t) = g(t))");
    const Table computed = numbered(sinusoidalPositions(length, smallWidth));
    const CellGrid grid{function, {0, length}, {0, smallWidth}};
    drawCells(page.part("table"), function, computed, grid.rows, grid.columns,
              {.scale = ColourScale::signedUpTo(1), .numbers = false});

    const auto point = [&](int column, const QRectF& area, bool found) {
        const QColor colour = found ? theme.weight : theme.changed;
        const QRectF row = rectAround({area.center().x(), y(t)}, area.width() + 6, 14);
        drawBox(page.part("found", column), row, {.stroke = colour, .width = 2.5, .dashed = !found}, 3);
        drawArrow(page.part("ask", column), {leftOf(row, 34), leftOf(row, 3)},
                  {.stroke = colour, .width = 2.5});
        drawLabel(page.part("asked", column), asText(t), leftOf(row, 40) - QPointF(0, 4),
                  {textSize::label, colour, true}, Qt::AlignRight);
    };
    point(1, table, t < learned);
    point(2, function, true);
    drawBadge(page.part("no row"), i18n("no rows past %1", learned - 1), {table.center().x(), y(length - 2)},
              theme.changed);

    page.setNumbers(computed);
    page.setLegend(ColourScale::signedUpTo(1));
    page.addFootnote(
        i18n("The table is a schematic with no numbers; the function is the sinusoid, d = %1", smallWidth));
    page.setCaption(
        t < learned
            ? i18n("We want small values, and the same distance for the same offset. A table can learn a row "
                   "for position %1, but nothing makes its rows keep that rule, and it ends after %2 rows.",
                   t, learned)
            : i18n("We want small values, and the same distance for the same offset. A table of %2 learned "
                   "rows has nothing for position %1. A function has an answer for every position.",
                   t, learned));
    page.setNotes(i18n("The two failures give a list of wishes: every position gets its own vector, the "
                       "values stay bounded, and a given offset looks the same anywhere in any sentence. We "
                       "could let training find such vectors, one row for each position, as BERT and GPT-2 "
                       "do. Or we could look for a function that grants the wishes by design. Bounded and "
                       "the same everywhere suggests something that goes round in a circle."));
}

} // namespace attnlab::lessons::positions
