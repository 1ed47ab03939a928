#include "ui/explore/verdict.h"

#include "ui/explore/wording.h"
#include "ui/inspector/names.h"
#include "ui/inspector/trail.h"

namespace attnlab::explore {
namespace {

constexpr double labelBarLine = 46;
constexpr double labelBarsHeading = 30;
constexpr int mostLabelBars = 6;

std::vector<ClassScore> classesByLogit(const Trace& trace, int row) {
    std::vector<ClassScore> scores = classScores(trace, row);
    std::ranges::stable_sort(scores, std::greater(), &ClassScore::logit);
    return scores;
}

/// "Ada B-PER · London B-LOC". By the usual convention, O marks a token that is no entity.
QString taggedTokens(const Trace& trace) {
    QStringList tagged;
    for (int row = 0; const Token& token : trace.queries(Kind::Encoder))
        if (const QString label = asText(bestClass(trace, row++).label); label != "O" && !token.special)
            tagged << labelOf(token) + ' ' + label;
    return tagged.isEmpty() ? i18n("O for every token") : tagged.join("  ·  ");
}

} // namespace

Verdict verdictOf(const Trace& trace) {
    const Classes& classes = *classesOf(trace);
    if (classes.perToken)
        return {taggedTokens(trace)};
    const std::vector<ClassScore> ranked = classesByLogit(trace, 0);
    const ClassScore& best = ranked.front();
    if (ranked.size() == 1 || !best.probability) {
        QStringList values;
        for (const ClassScore& score : classScores(trace))
            values << asText(score.label) + ' ' + formatNumber(score.logit);
        if (ranked.size() > 1)
            return {values.join("  ·  ")};
        return {asText(best.label), "logit", formatNumber(best.logit), pinOfLabel({.index = best.index}, 0)};
    }
    if (classes.scoring == Classes::Scoring::Softmax)
        return {asText(best.label), "p", formatScore(best), pinOfLabel(best, 0)};
    QStringList applying;
    for (const ClassScore& score : ranked)
        if (score.logit > 0)
            applying << asText(score.label) + ' ' + formatScore(score);
    return {applying.isEmpty() ? i18n("none above 50%") : applying.join("  ·  ")};
}

Pin pinOfLabel(const ClassScore& score, int row) {
    return {0,
            {{Kind::Encoder, score.probability ? Stage::ClassProbabilities : Stage::ClassLogits},
             row,
             score.index}};
}

QString formatScore(const ClassScore& score) {
    if (!score.probability)
        return formatNumber(score.logit);
    const double probability = *score.probability;
    return probability >= 0.9995 ? ">99.9%"
           : probability >= 0.99 ? formatNumber(100 * probability, 1) + '%'
                                 : formatShare(probability);
}

std::optional<Pin> pinnedLabel(const Page& page) {
    const std::optional<Pin>& pin = page.scene().pin;
    return pin && hasClassifiedRows(pin->cell.site.stage) && isCellOf({page.traceAt(0)}, *pin) ? pin
                                                                                               : std::nullopt;
}

Hotspot labelHotspot(const Page& page, const QRectF& area, const Pin& pin) {
    return {area, cellTitle(*page.traceAt(0), pin.cell),
            pinCell(page.scene().pin == pin ? std::nullopt : std::optional(pin))};
}

double labelBarsHeight(const Trace& trace) {
    const auto labels = static_cast<int>(classesOf(trace)->labels.size());
    return labelBarsHeading + labelBarLine * std::min(labels, mostLabelBars);
}

void drawLabelBars(Page& page, QRectF area, const Trace& trace, int row) {
    const Theme& theme = page.theme();
    const Classes::Scoring scoring = classesOf(trace)->scoring;
    const std::vector<ClassScore> ranked = classesByLogit(trace, row);
    const int count = std::clamp(static_cast<int>((area.height() - labelBarsHeading + 0.5) / labelBarLine), 1,
                                 std::min(static_cast<int>(ranked.size()), mostLabelBars));
    const TextStyle quiet{textSize::smallest, theme.muted};
    const double shareRoom = scoring == Classes::Scoring::None ? 0 : 84;
    const QRectF heading = takeTop(area, labelBarsHeading);
    const Part headings = page.part("label headings");
    drawLabel(headings,
              count < std::ssize(ranked) ? i18n("%1 of %2 labels", count, ranked.size()) : i18n("label"),
              leftOf(heading), quiet, Qt::AlignLeft, heading.width() - shareRoom - 60);
    drawLabel(headings, shareRoom > 0 ? "logit" : i18n("result"), rightOf(heading, -shareRoom), quiet,
              Qt::AlignRight);
    if (shareRoom > 0)
        drawLabel(headings, scoring == Classes::Scoring::Softmax ? "softmax" : "sigmoid", rightOf(heading),
                  quiet, Qt::AlignRight);
    for (int rank = 0; rank < count; ++rank) {
        const ClassScore& score = ranked[rank];
        const Part part = page.part("label", rank);
        QRectF line = takeTop(area, labelBarLine);
        const QRectF words = takeTop(line, 28);
        const bool applies =
            scoring == Classes::Scoring::Softmax ? rank == 0 : score.logit > 0 || !score.probability;
        const TextStyle style{textSize::label, applies ? theme.text : theme.muted, applies};
        drawLabel(part.sub("name"), asText(score.label), leftOf(words), style, Qt::AlignLeft,
                  words.width() - shareRoom - 66);
        part.add(Hotspot{words.adjusted(0, 0, -shareRoom - 66, 0), asText(score.label)});
        const auto number = [&](const char* key, const QString& text, double inset, const TextStyle& how,
                                const Pin& pin) {
            const QRectF place = drawLabel(part.sub(key), text, rightOf(words, -inset), how, Qt::AlignRight);
            part.add(labelHotspot(page, grown(place, 3), pin));
        };
        number("logit", formatNumber(score.logit), shareRoom, score.probability ? quiet : style,
               pinOfLabel({.index = score.index}, row));
        if (!score.probability)
            continue;
        number("share", formatScore(score), 0, style, pinOfLabel(score, row));
        const QRectF track(line.left(), line.top() + 2, line.width(), 8);
        drawBox(part.sub("track"), track, {.fill = theme.panel}, 4);
        drawBox(part.sub("bar"),
                {track.topLeft(), QSizeF(std::max(2.0, track.width() * *score.probability), 8)},
                {.fill = applies ? theme.weight : theme.tint(theme.weight, 0.4)}, 4);
    }
}

} // namespace attnlab::explore
