// Two simple ways to number positions, and why they fail.

#include "core/math/embedding.h"
#include "ui/figures/parts/chart.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"

#include <QtMath>

namespace attnlab::lessons::positions {
namespace {

constexpr double lineStart = 110;
constexpr double lineEnd = 990;

std::vector<Token> wordsOf(const Page& page, const std::string& text) {
    std::vector<Token> tokens = page.model(Architecture::Transformer)->sourceTokenizer().encode(text);
    while (tokens.size() > 2 && asText(tokens.back().text)[0].isPunct())
        tokens.pop_back();
    return tokens;
}

double fractionStep(std::size_t count) {
    return fractionPositions(std::max(static_cast<int>(count), 2))(1, 0);
}

/// The tokens above their places: in one row, or in two by turns, or else only some, with dots for the rest.
/// Returns how many are drawn.
int drawSpreadTokens(const Part& part, double y, const std::vector<Token>& tokens, const QColor& colour) {
    constexpr double dotsRoom = 36;
    const auto count = static_cast<int>(tokens.size());
    const double pitch = fractionStep(count) * (lineEnd - lineStart);
    const double width = chipPitch(tokens, 58);
    const int every = width <= 2 * pitch ? 1 : qCeil((width + dotsRoom) / pitch);
    const int rows = every == 1 && width > pitch ? 2 : 1;
    for (int t = 0; t < count; t += every) {
        const QPointF centre(lineStart + t * pitch, rows == 1 ? y - 44 : y - 34 - 32 * (t % 2));
        const QRectF chip = rectAround(centre, every > 1 ? width : std::min(width + 8, rows * pitch - 6),
                                       rows == 1 ? 44 : 30);
        drawChip(part.sub("token", t), chip, tokens[t], {colour});
        if (every > 1 && t + 1 < count)
            drawLabel(part.sub("left out", t), "…", rightOf(chip, dotsRoom / 2),
                      {textSize::token, colour, true});
    }
    return (count + every - 1) / every;
}

/// `count` places spread from 0 to 1. Beside them, how many tokens the distance `reach` spans.
void drawSpread(const Part& part, double y, int count, const QColor& colour, double reach) {
    const Theme& theme = part.theme();
    const double step = fractionStep(count);
    const double pitch = step * (lineEnd - lineStart);
    const int every = qCeil(58 / pitch);
    for (int t = 0; t + 1 < count; ++t)
        drawBox(part.sub("step", t), {lineStart + t * pitch, y - 13, pitch, 26},
                {.fill = theme.tint(colour, t % 2 == 0 ? 0.5 : 0.24)}, 0);
    for (int t = 0; t < count; ++t) {
        const double x = lineStart + t * pitch;
        drawLine(part.sub("dot", t), {{x, y - 16}, {x, y + 16}},
                 {.stroke = colour, .width = count > 30 ? 1.5 : 3});
        if (t % every != 0)
            continue;
        drawLabel(part.sub("value", t), QString::number(t * step, 'g', count > 9 ? 2 : 3).left(5),
                  {x, y + 32}, {18, theme.muted});
    }
    const QRectF card = rectAround({1156, y - 12}, 168, 116);
    drawPanel(part.sub("card"), card);
    drawLabel(part.sub("count"), i18n("length %1", count), topOf(card, -22), {textSize::label, theme.muted});
    drawLabel(part.sub("size"), i18n("step %1", formatNumber(step, 3)), card.center() - QPointF(0, 2),
              {26, colour, true});
    drawLabel(part.sub("reach"),
              QString("%1 = ").arg(formatNumber(reach, 3)) + i18n("%1 × step", formatNumber(reach / step, 1)),
              bottomOf(card, -24), {textSize::smallest});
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
    const double ownStep = fractionStep(own.size()), otherStep = fractionStep(other.size());
    const QRectF band(lineStart, 164, ownStep * (lineEnd - lineStart), 446);
    QPainterPath wash;
    wash.addRect(band);
    page.part("reach").add(PathMark{wash, {.fill = theme.tint(theme.weight, 0.08)}});
    drawBracket(page.part("reach"), band.topLeft(), band.topRight(), 8,
                {.stroke = theme.weight, .width = 2.5});
    drawLabel(page.part("reach"), i18n("the same %1", formatNumber(ownStep, 3)), topOf(band, 18),
              {textSize::label, theme.weight, true});
    drawSpread(page.part("own"), 258, static_cast<int>(own.size()), theme.weight, ownStep);
    drawSpread(page.part("other"), 412, static_cast<int>(other.size()), theme.query, ownStep);
    drawSpread(page.part("any"), 556, length, theme.muted, ownStep);
    noteTokensShown(page, drawSpreadTokens(page.part("own"), 258, own, theme.weight),
                    static_cast<int>(own.size()));
    drawSpreadTokens(page.part("other"), 412, other, theme.query);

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

} // namespace attnlab::lessons::positions
