#include "ui/lessons/training/reversing.h"

#include "ui/lessons/training/controls.h"
#include "ui/lessons/training/parts.h"
#include "ui/library/library.h"
#include "ui/library/runs.h"

namespace attnlab::lessons::training {

TrainingSettings reversingSettings(Page& page) {
    const TrainingSettings settings{.layers = 1,
                                    .heads = 1,
                                    .feedForward = false,
                                    .batch = 16,
                                    .steps = 60,
                                    .seed = static_cast<std::uint64_t>(page.control(controls::seed))};
    page.addFootnote(trainedNote(i18n("reverse eight digits with one head"), settings));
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
    Table table = blockIn(page.table(trace, {Kind::Decoder, Stage::Weights}), {digits, digits}, {0, digits});
    table.rowLabels = labelsOf(written);
    return table;
}

double Attempt::onMirror() const {
    const Matrix all = trace->matrix({Kind::Decoder, Stage::Weights});
    return all.bottomLeftCorner(digits, digits).rowwise().reverse().diagonal().mean();
}

CellsNode attemptMap(Page& page, const Attempt& attempt, double largestCell) {
    const Theme& theme = page.theme();
    const CellsNode map = heatmapOf(attempt.weights(page), {.scale = ColourScale{},
                                                            .rowsAre = i18n("output"),
                                                            .columnsAre = i18n("input"),
                                                            .rowColour = theme.text,
                                                            .columnColour = theme.text,
                                                            .rowLabels = false,
                                                            .numbers = false,
                                                            .colourBar = false,
                                                            .largestCell = largestCell});
    page.add({[map, attempt](const Part& part, const Metrics&) {
        for (int place = 0; place < digits; ++place) {
            const QRectF cell = map.cell(place, 0).box();
            const bool right = attempt.isRight(place);
            if (!cell.isNull())
                drawLabel(part, (right ? "" : "× ") + labelOf(attempt.written[place]), leftOf(cell, 10),
                          {std::clamp(static_cast<int>(cell.height() / 1.2), textSize::smallest, 24),
                           right ? part.theme().text : part.theme().changed, true},
                          Qt::AlignRight);
        }
    }});
    return map;
}

} // namespace attnlab::lessons::training
