// One query's weights in each head of a layer.

#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

/// One matrix of weights for each head.
std::vector<Matrix> weightsOfLayer(Page& page, const Stack& stack, int layer) {
    std::vector<Matrix> all;
    for (int head = 0; head < stack.heads(); ++head)
        all.push_back(page.table(stack.trace, {stack.kind, Stage::Weights, layer, head}).values);
    return all;
}

/// The query whose heads' favourite keys lose most weight in the mean.
int mostDividedQuery(const Stack& stack, const std::vector<Matrix>& weights, const Matrix& mean) {
    Vector loss = -mean.rowwise().maxCoeff().transpose();
    for (const Matrix& head : weights)
        loss += head.rowwise().maxCoeff().transpose() / static_cast<float>(weights.size());
    for (int token = 0; token < stack.length(); ++token)
        if (stack.tokens()[token].special)
            loss[token] = -1;
    return largestAt(loss);
}

void drawWeightRow(const Part& part, const Slots& keys, double foot, const Vector& weights, double unit,
                   const QColor& colour) {
    const Theme& theme = part.theme();
    const int best = largestAt(weights);
    drawLine(part, {{keys.start, foot}, {keys.end(), foot}}, {.stroke = theme.rule});
    for (const int key : keys.indices()) {
        const QSizeF full(std::min(keys.pitch * 0.8, 54.0), unit);
        const QPointF at(keys.centre(key), foot);
        const QColor fill = key == best ? colour : theme.tint(colour, 0.45);
        if (keys.pitch >= 40 ? weights[key] >= 0.095F || key == best : key == best)
            drawWeightBar(part.sub("bar", key), at, full, weights[key], fill);
        else
            drawBox(part.sub("bar", key),
                    QRectF(at - QPointF(full.width() / 2, 0),
                           QSizeF(full.width(), -full.height() * weights[key])),
                    {.fill = fill}, 2);
    }
}

/// For more tokens than chips would fit: their names, turned to read upwards where they are too wide.
void drawCrowdedTokens(Page& page, const Stack& stack, const Slots& keys, double top, int query) {
    for (const int key : keys.indices()) {
        const TextStyle style{textSize::smallest, key == query ? page.theme().query : page.theme().text,
                              key == query};
        const QString name = elided(labelOf(stack.tokens()[key]), style, 74);
        const double x = keys.centre(key), width = textWidth(name, style);
        if (width <= keys.pitch - 2)
            drawLabel(page.part("name", key), name, {x, top + 10}, style);
        else
            drawRotatedLabel(page.part("name", key), name, {x, top + width}, -90, style);
        page.hotspots.push_back({.area = {x - keys.pitch / 2, top, keys.pitch, 74}, .click = showToken(key)});
    }
    noteTokensShown(page, keys.span.count, keys.total);
}

} // namespace

void oneQuery(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const int layer = chooseLayer(page, stack);
    const Span heads = chooseHeads(page, stack);
    const std::vector<Matrix> weights = weightsOfLayer(page, stack, layer);
    Matrix mean = Matrix::Zero(stack.length(), stack.length());
    for (const Matrix& head : weights)
        mean += head / static_cast<float>(weights.size());
    const int divided = mostDividedQuery(stack, weights, mean);
    const int query =
        heads.count < stack.heads() ? clickedToken(page, stack, divided) : chooseToken(page, stack, divided);
    const Slots keys = Slots::fit(340, 1070, stack.length(), 19, 150, query);
    const bool crowded = keys.pitch < chipPitch(stack.tokens(), 46);
    const double bottom = crowded ? 530 : 556;
    const double pitch = (bottom - 92) / (heads.count + 1);
    float largest = 0;
    for (const Matrix& head : weights)
        largest = std::max(largest, head.row(query).maxCoeff());
    const double unit = (pitch - 32) / largest;

    const QRectF chip = rectAround({96, 264}, 112, 52);
    drawChip(page.part("query"), chip, stack.tokens()[query], {theme.query});
    drawLabel(page, i18n("query"), topOf(chip, 20), {textSize::label, theme.query});
    drawPanel(page.part("mean"), {200, bottom - pitch - 4, 1040, pitch + 4});
    Table numbers{Matrix(heads.count + 1, stack.length()), {}, labelsOf(stack.tokens())};
    const auto drawLineOf = [&](int line, double foot, const QString& name, const Vector& row,
                                const QColor& colour) {
        const Part part = page.part("line", line);
        const int best = largestAt(row);
        drawLabel(part.sub("name"), name, {218, foot - 24}, {textSize::token, colour}, Qt::AlignLeft);
        drawWeightRow(part, keys, foot, row, unit, colour);
        drawChip(part.sub("best"), rectAround({1132, foot - 24}, 84, 42), stack.tokens()[best],
                 {theme.key, textSize::token});
        drawLabel(part.sub("share"), formatPercent(row[best]), {1180, foot - 24}, {textSize::label, colour},
                  Qt::AlignLeft);
        numbers.values.row(line) = row;
        numbers.rowLabels << name;
    };
    int sharpest = heads.first;
    for (const int head : heads.indices()) {
        const double foot = 78 + pitch * (head - heads.first + 1);
        drawCurvedArrow(page.part("ask", head), rightOf(chip, 3), {210, foot - 24},
                        {.stroke = theme.query, .width = 2}, Qt::Horizontal);
        drawLineOf(head - heads.first, foot, i18n("head %1", head), weights[head].row(query), theme.weight);
        if (weights[head].row(query).maxCoeff() > weights[sharpest].row(query).maxCoeff())
            sharpest = head;
    }
    drawLineOf(heads.count, bottom - 8, i18n("mean of %1", stack.heads()), mean.row(query), theme.muted);
    drawLabel(page, i18n("top key"), {1130, 92}, {18, theme.key});
    if (crowded)
        drawCrowdedTokens(page, stack, keys, bottom + 6, query);
    else
        drawTokenRow(page.part("tokens"), keys, 587, stack.tokens(),
                     {.chosen = query, .chosenColour = theme.query, .click = showToken});

    const int key = largestAt(weights[sharpest].row(query));
    page.setNumbers(numbers);
    page.setCaption(i18n("For the query %1, head %2 gives %3 to %4. In the mean of the heads that key has "
                         "%5: an average hides who looks where. Click a token to make it the query.",
                         stack.quoted(query), sharpest, formatPercent(weights[sharpest](query, key)),
                         stack.quoted(key), formatPercent(mean(query, key))));
    page.setNotes(i18n(
        "Many published heatmaps show the mean over a layer’s heads, and some libraries return only that by "
        "default. The model never computes it. Each head uses its own weights on its own values, and the "
        "results stay apart until they are joined. A flat mean may stand for several sharp heads that "
        "disagree, so look at the heads before you conclude that a layer looks nowhere in particular."));
}

} // namespace attnlab::lessons::multi_head
