#include "ui/explore/words/explained.h"

#include "ui/explore/verdict.h"
#include "ui/explore/wording.h"
#include "ui/explore/words/controls.h"
#include "ui/inspector/names.h"
#include "ui/inspector/trail.h"

namespace attnlab::explore {
namespace {

constexpr int mostCandidates = 6;

QString nameOfPrediction(const Trace& trace, Cell cell) {
    if (cell.site.stage == Stage::ClassLogits)
        return asText(classesOf(trace)->labels[cell.column]);
    // A token that is part of a character has its label from its neighbours.
    const bool written =
        cell.row < std::ssize(trace.written()) && trace.written()[cell.row].id == cell.column;
    return labelOf(written && !trace.written()[cell.row].unknown
                       ? trace.written()[cell.row]
                       : trace.model()->targetTokenizer().token(cell.column));
}

/// Empty for the model's own.
Edit explainColumn(std::optional<int> column) {
    return [column](Scene& scene) {
        controls::explainedName.clear()(scene);
        (column ? controls::explainedId.set(*column) : controls::explainedId.clear())(scene);
    };
}

int chosenPredictingRow(Page& page, const Trace& trace) {
    const Site logits = logitsOf(trace);
    if (logits.stage == Stage::ClassLogits && !classesOf(trace)->perToken)
        return 0;
    const std::vector<Token>& tokens = trace.rowTokens(logits);
    const auto rows = static_cast<int>(tokens.size());
    const int row = page.index(controls::query, rows, usualRow(trace));
    const bool translates = trace.layers(Kind::Cross) > 0 || trace.has({Kind::Decoder, Stage::State});
    page.addControl({.name = controls::query.name,
                     .label = translates                     ? i18n("Output token")
                              : logits.kind == Kind::Decoder ? i18n("After the token")
                                                             : i18n("At the token"),
                     .value = row,
                     .high = rows - 1.0,
                     .readout = shortLabel(translates ? trace.written() : tokens, row),
                     .store = [](Scene& scene, double value) {
                         chooseQuery(qRound(value))(scene);
                         explainColumn(std::nullopt)(scene);
                     }});
    return row;
}

Cell chosenCell(Page& page, const Trace& trace) {
    Cell cell = predictionAt(trace, chosenPredictingRow(page, trace));
    const std::optional<int> clicked = page.value(controls::explainedId);
    if (const QString typed = page.control(controls::explainedName); !typed.isEmpty())
        return predictionNamed(trace, cell.row, typed.toStdString());
    const auto columns = classesOf(trace) != nullptr ? std::ssize(classesOf(trace)->labels)
                                                     : trace.model()->targetTokenizer().size();
    if (clicked && (*clicked < 0 || *clicked >= columns))
        page.addNotice(
            {i18n("The model has no token or label number %1, so its own is explained.", *clicked)});
    else if (clicked)
        cell.column = *clicked;
    return cell;
}

/// Best first.
QList<int> likeliestColumns(const Trace& trace, Cell cell) {
    QList<int> columns;
    if (cell.site.stage == Stage::Logits) {
        for (const Candidate& candidate : trace.candidates(cell.row, mostCandidates))
            columns << candidate.token.id;
        return columns;
    }
    std::vector<ClassScore> scores = classScores(trace, cell.row);
    std::ranges::stable_sort(scores, std::greater(), &ClassScore::logit);
    for (const ClassScore& score : scores)
        columns << score.index;
    return columns.mid(0, mostCandidates);
}

/// A regression has none, and gives its logits.
Site probabilitiesBeside(const Trace& trace, Site logits) {
    const Site site{logits.kind,
                    logits.stage == Stage::Logits ? Stage::Probabilities : Stage::ClassProbabilities};
    return trace.has(site) ? site : logits;
}

struct CandidateChip {
    int column = 0;
    QString name;
    QString number;
    double width = 0;
};

/// As many as fit. The explained one always stays.
QList<CandidateChip> candidateChips(const Explained& explained, double room) {
    const Trace& trace = *explained.trace;
    const Cell cell = explained.cell;
    QList<int> columns = likeliestColumns(trace, cell);
    if (!columns.contains(cell.column))
        columns << cell.column;
    const Site site = probabilitiesBeside(trace, cell.site);
    const Vector numbers = trace.row(site, cell.row);
    QList<CandidateChip> chips;
    for (const int column : columns) {
        CandidateChip chip{
            column,
            elided(nameOfPrediction(trace, {cell.site, cell.row, column}), {textSize::label, {}, true}, 190),
            site == cell.site ? formatNumber(numbers(column))
                              : formatScore({.probability = numbers(column)})};
        chip.width = textWidth(chip.name, {textSize::label, {}, true}) +
                     textWidth(chip.number, {textSize::smallest}) + 28;
        room -= chip.width + 8;
        chips << chip;
    }
    for (qsizetype i = chips.size() - 1; i >= 0 && room < 0; --i)
        if (chips[i].column != cell.column)
            room += chips.takeAt(i).width + 8;
    return chips;
}

} // namespace

Explained chosenPrediction(Page& page, const Subject& subject) {
    const Trace& trace = *subject.trace;
    try {
        const Cell cell = chosenCell(page, trace);
        const Inputs inputs = inputsOf(trace, cell);
        return {std::dynamic_pointer_cast<const ModelTrace>(subject.trace), cell, inputs,
                nameOfPrediction(trace, cell), labelsOf(trace.queries(inputs.stack)).mid(0, inputs.count)};
    } catch (const Error& error) {
        throw Unavailable(error);
    }
}

void drawCandidateLine(Page& page, QRectF line, const Explained& explained) {
    const Theme& theme = page.theme();
    const Trace& trace = *explained.trace;
    const Cell cell = explained.cell;
    const TextStyle quiet{textSize::smallest, theme.muted};
    line.setHeight(candidateLineHeight - 8);
    const QRectF logit = drawLabel(
        page.part("logit"), i18n("its logit: %1", formatNumber(trace.row(cell.site, cell.row)(cell.column))),
        rightOf(line), quiet, Qt::AlignRight);
    page.hotspots.push_back(labelHotspot(page, grown(logit, 3), {0, cell}));
    line.setRight(logit.left() - 8);
    line.setLeft(
        drawLabel(page.part("explained"), i18n("explained"), leftOf(line), quiet, Qt::AlignLeft).right() +
        12);

    for (const CandidateChip& chip : candidateChips(explained, line.width())) {
        const Part part = page.part("candidate", chip.column);
        const bool chosen = chip.column == cell.column;
        const QRectF box = takeLeft(line, chip.width);
        takeLeft(line, 8);
        drawBox(part, box, chosen ? Ink{theme.tint(theme.query), theme.query, 2.5} : Ink{theme.panel}, 6);
        drawLabel(part, chip.name, leftOf(box, -10),
                  {textSize::label, chosen ? theme.query : theme.text, chosen}, Qt::AlignLeft);
        const QRectF number =
            drawLabel(part.sub("number"), chip.number, rightOf(box, -10), quiet, Qt::AlignRight);
        part.add(Hotspot{box.adjusted(0, 0, -number.width() - 14, 0), i18n("Explain %1", inQuotes(chip.name)),
                         explainColumn(chip.column)});
        part.add(labelHotspot(page, grown(number, 3),
                              {0, {probabilitiesBeside(trace, cell.site), cell.row, chip.column}}));
    }
}

std::optional<Pin> pinnedCandidate(const Page& page, const Explained& explained) {
    const std::optional<Pin>& pin = page.scene().pin;
    return pin && hasWordColumns(pin->cell.site.stage) && isCellOf({explained.trace}, *pin) ? pin
                                                                                            : std::nullopt;
}

} // namespace attnlab::explore
