#include "ui/lessons/training/reversing.h"

#include "ui/figures/layout/container.h"
#include "ui/lessons/training/controls.h"
#include "ui/lessons/training/parts.h"
#include "ui/library/library.h"
#include "ui/library/runs.h"

namespace attnlab::lessons::training {

TrainingSettings reversingSettings(Page& page, const QString& task) {
    const TrainingSettings settings{.layers = 1,
                                    .heads = 1,
                                    .feedForward = false,
                                    .batch = 16,
                                    .steps = 60,
                                    .seed = static_cast<std::uint64_t>(page.control(controls::seed))};
    page.addFootnote(trainedNote(task, settings));
    return settings;
}

Reversing::Reversing(const Page& page, const TrainingSettings& settings, const DatasetPtr& data)
    : run(trainingRun(data, settings)), history(run->historyTo(settings.steps, page.stop())),
      losses(lossesOf(history)) {}

Attempt::Attempt(const Page& page, const ModelPtr& model, const Example& example) {
    const std::vector<int> ids = remembered(keyOf(model, example), [&] {
        std::vector<int> text(example.tokens.begin(), example.tokens.begin() + example.given);
        for (int row = example.given - 1; row < example.given + digits - 1; ++row)
            text.push_back(model->run({.sourceIds = text}, page.stop())->candidates(row, 1).at(0).token.id);
        return text;
    });
    trace = rememberedRun(model, {.sourceIds = std::vector(ids.begin(), ids.end() - 1)}, page.stop());
    written = model->targetTokenizer().tokens(std::span(ids).last(digits));
    wanted = model->targetTokenizer().tokens(std::span(example.tokens).subspan(example.given, digits));
}

int Attempt::rightOnes() const {
    int count = 0;
    for (int place = 0; place < digits; ++place)
        count += isRight(place) ? 1 : 0;
    return count;
}

Table Attempt::weights(Page& page) const {
    Table table =
        blockIn(page.table(trace, {Kind::Decoder, Stage::Weights}), {digits, digits}, {0, digits + 1});
    table.rowLabels = labelsOf(written);
    return table;
}

double Attempt::onMirror() const {
    const Matrix all = trace->matrix({Kind::Decoder, Stage::Weights});
    return all.bottomLeftCorner(digits, digits).rowwise().reverse().diagonal().mean();
}

Node attemptBands(Page& page, const Attempt& attempt) {
    const Theme& theme = page.theme();
    const int size = page.isNarrow() ? wordSize::token : 34;
    const Table weights = attempt.weights(page);
    TokenAxis axis(digits + 1, -1, 0);
    const Nodes outputs = axis.addRow(textOf(i18n("output")), [&](int j) {
        return j == digits ? Node()
                           : markedGuess(theme, attempt.written[j], attempt.isRight(j), size)
                                 .named("output" + asText(j));
    });
    axis.addSpace(130, 240);
    const Nodes inputs = axis.addRow(textOf(i18n("input")), [&](int j) {
        return chipOf(attempt.trace->keys(Kind::Decoder)[j], {.size = size}).named("input" + asText(j));
    });
    axis.addSpace(8);
    axis.addRow(
        paragraphOf(i18n("the first output’s attention weights"), {wordSize::label, theme.weight}, 210,
                    Qt::AlignRight),
        [&](int j) {
            const bool read = weights.values(0, j) > 0.02F;
            return numberOf(weights, 0, j, 2, {wordSize::token, read ? theme.weight : theme.muted, read});
        });
    // Opaque, so that crossings don't darken, and the first output's last, so that they lie on top.
    for (int row = digits - 1; row >= 0; --row)
        for (int j = 0; j <= digits; ++j)
            if (const float weight = weights.values(row, j); weight > (row == 0 ? 0.02F : 0.3F))
                page.add(ribbon(inputs[j], outputs[row], weight,
                                row == 0 ? theme.weight : theme.tint(theme.weight, 0.28),
                                row == 0 ? 32 : 20));
    return axis;
}

Node attemptMarks(const Theme& theme, const Attempt& attempt) {
    Nodes marks;
    for (int j = 0; j < digits && (j == 0 || !attempt.written[j - 1].special); ++j)
        marks.push_back(markedGuess(theme, attempt.written[j], attempt.isRight(j), wordSize::label));
    return rowOf(marks, {.gap = 6, .wraps = false});
}

CellsNode attemptMap(Page& page, const Attempt& attempt, double largestCell) {
    const Theme& theme = page.theme();
    const CellsNode map = heatmapOf(attempt.weights(page), {.scale = ColourScale{},
                                                            .columnColour = theme.text,
                                                            .rowLabels = false,
                                                            .numbers = false,
                                                            .colourBar = false,
                                                            .largestCell = largestCell});
    const QStringList outputs = labelsOf(attempt.written);
    const double widestOutput = widest(outputs, {24, {}, true});
    const Node margin = leafOf(
        [=](const Metrics&, QSizeF) { return Extent(widestOutput + 66, 1); },
        [=](const Part& part, const QRectF& box, const Metrics&) {
            const QRectF cells = map.cells().box();
            const TextStyle name{20, part.theme().muted};
            const int size =
                std::clamp(static_cast<int>(cells.height() / digits / 1.25), textSize::smallest, 24);
            drawLabel(part, i18n("input"), cells.topLeft() - QPointF(6, 20), name, Qt::AlignRight);
            drawRotatedLabel(part, i18n("output"),
                             {box.left() + 12, cells.center().y() + textWidth(i18n("output"), name) / 2}, -90,
                             name);
            for (int place = 0; place < digits; ++place) {
                const bool right = attempt.isRight(place);
                const TextStyle style{size, right ? accent(part.theme(), 4) : part.theme().changed, true};
                const QRectF written = drawLabel(part, outputs[place], leftOf(map.cell(place, 0).box(), 10),
                                                 style, Qt::AlignRight);
                // A cross before a digit would read as "times".
                if (right) {
                    const QPointF end = leftOf(written, 5);
                    const double unit = 0.25 * size;
                    drawLine(part,
                             {end - QPointF(2.4 * unit, 0), end + QPointF(-1.5 * unit, unit),
                              end - QPointF(0, unit)},
                             {.stroke = accent(part.theme(), 4), .width = 2.5});
                }
            }
        });
    return {rowOf({margin, atLeast({0, page.isNarrow() ? 300.0 : 0.0}, map)},
                  {.gap = 0, .centreOn = 1, .wraps = false}),
            [map](int row, int column) { return map.cell(row, column).box(); }, digits, digits + 1};
}

} // namespace attnlab::lessons::training
