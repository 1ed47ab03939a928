// The heads of one layer, side by side.

#include "core/trace/analysis.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/multi_head/lesson.h"

namespace attnlab::lessons::multi_head {
namespace {

constexpr int headsInView = 4;

Span chooseHeads(Page& page, const Stack& stack) {
    if (stack.heads() <= headsInView)
        return {0, stack.heads()};
    const Span span = Span::around(chooseHead(page, stack), stack.heads(), headsInView);
    page.addFootnote(i18n("heads %1 to %2 of %3", span.first, span.last(), stack.heads()));
    return span;
}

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

void patterns(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = anySelfAttention(page);
    const int layer = chooseLayer(page, stack);
    const Span heads = chooseHeads(page, stack);
    const auto tableOf = [&](int head, Stage stage) {
        return page.table(stack.trace, {stack.kind, stage, layer, head});
    };
    std::vector<Matrix> allScores;
    float largest = 0;
    for (const int head : heads.indices()) {
        allScores.push_back(tableOf(head, Stage::Scores).values);
        largest = std::max(largest, tableOf(head, Stage::Weights).values.maxCoeff());
    }
    const ColourScale weightScale = weightScaleUpTo(largest);
    const ColourScale scale = sharedScale(allScores);

    // One layout, with room for the labels, is moved from place to place.
    HeatmapOptions options{.stretch = 1.6,
                           .colourBar = false,
                           .numbers = stack.length() <= 5,
                           .overflow = HeatmapOptions::Overflow::Thin,
                           .align = Qt::AlignLeft | Qt::AlignTop};
    const Table first = tableOf(heads.first, Stage::Scores);
    const HeatmapLayout probe = layOutHeatmap({0, 0, 340, 250}, first, options);
    const double above = probe.cells.top() - probe.bounds.top();
    const Slots columns = Slots::fit(84 + probe.rowLabelRoom, 1236, heads.count, 1, 300);
    const QSizeF size(std::min(probe.cells.width(), columns.pitch - 28), (444 - above) / 2);
    Vector tops(heads.count);
    Table numbers{Matrix(heads.count * stack.length(), stack.length()), {}, first.columnLabels};
    for (int i = 0; i < heads.count; ++i) {
        const int head = heads.first + i;
        drawLabel(page.part("head", head), i18n("head %1", head), {columns.centre(i), 96},
                  {textSize::token, {}, true});
        for (const int line : {0, 1}) {
            HeatmapLayout layout = probe;
            layout.cells = {
                QPointF(columns.centre(i) - size.width() / 2, 114 + above + line * (size.height() + 28)),
                size};
            layout.bounds = layout.cells.adjusted(-probe.rowLabelRoom, line == 0 ? -above : 0, 0, 0);
            options.scale = line == 0 ? scale : weightScale;
            options.rowLabels = i == 0;
            options.columnLabels = line == 0;
            drawHeatmap(page.part(line == 0 ? "scores" : "weights", head), layout,
                        tableOf(head, line == 0 ? Stage::Scores : Stage::Weights), options);
            if (line == 0)
                drawArrow(page.part("softmax", head), {bottomOf(layout.cells, 4), bottomOf(layout.cells, 25)},
                          {.stroke = theme.weight, .width = 2});
            const QString name = line == 0 ? i18n("scores") : i18n("weights");
            const TextStyle style{textSize::token, line == 0 ? theme.muted : theme.weight, true};
            if (i == 0)
                drawRotatedLabel(page.part("stage", line), name,
                                 {52, layout.cells.center().y() + textWidth(name, style) / 2}, -90, style);
        }
        const Matrix weights = tableOf(head, Stage::Weights).values;
        tops[i] = weights.rowwise().maxCoeff().mean();
        numbers.values.middleRows(numbers.rowLabels.size(), weights.rows()) = weights;
        for (const QString& token : first.rowLabels)
            numbers.rowLabels << i18n("head %1", head) + ": " + token;
    }
    drawLabel(page, queryKeyAxes(), {columns.start + 14, 604}, {textSize::smallest, theme.muted},
              Qt::AlignLeft);
    drawColourBar(page.part("weight bar"), {1080, 600, 110, 9}, weightScale);
    page.setLegend(scale);
    page.setNumbers(numbers);
    page.setCaption(i18n("The same sentence in every head, on shared colour scales. A row’s largest weight "
                         "averages %1 in head %2, the sharpest here, and %3 in head %4, the most spread out.",
                         formatNumber(tops.maxCoeff(), 2), heads.first + largestAt(tops),
                         formatNumber(tops.minCoeff(), 2), heads.first + largestAt(-tops)));
    page.setNotes(i18n(
        "Each head multiplies its own slice of Q by its own slice of K, and has its own softmax. Nothing "
        "tells the heads to differ: they start from different random numbers, and a head that only repeats "
        "another does little to lower the error. Look for a diagonal (a token reads itself), a line beside "
        "it (a neighbour) or a column (everyone reads one token). Then try another layer."));
}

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
