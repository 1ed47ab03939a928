// Measured quality against sentence length, and sentences of those lengths to look at.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/seq2seq/controls.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/seq2seq/parts.h"
#include "ui/lessons/seq2seq/samples.h"
#include "ui/library/languages.h"
#include "ui/library/pack_files.h"

namespace attnlab::lessons::seq2seq {
namespace {

/// BLEU without attention and with it, for the same test sentences joined one, two or more at a time.
Table measuredQuality(const QString& pair) {
    const QualityByLength measured = readQualityByLength(languagePack(pair).qualityByLength);
    Table bleu{Matrix(2, QualityByLength::mostJoined), {i18n("Without attention"), i18n("With attention")}};
    for (int i = 0; i < QualityByLength::mostJoined; ++i) {
        bleu.columnLabels << asText(i + 1);
        bleu.values(0, i) = measured.withoutAttention.at(i);
        bleu.values(1, i) = measured.withAttention.at(i);
    }
    bleu.working = [count = measured.sentences](int, int column) {
        return i18n("BLEU, measured on %1 unseen sentences that were joined %2 at a time", count, column + 1);
    };
    return bleu;
}

/// A line for each model, against the length of the input.
Node qualityChart(const Theme& theme, const Table& bleu) {
    const QStringList names{i18n("one context vector"), i18n("with attention (next lesson)")};
    const QList<QColor> colours{theme.positive, accent(theme, 4)};
    const double top = 1.15 * bleu.values.maxCoeff() + 1;
    Axis lengths{.low = 0.6, .high = bleu.columns() + 0.4, .tickLabels = QStringList(bleu.columns(), " ")};
    QList<Series> lines;
    for (const int row : {0, 1})
        lines << Series{
            .colour = colours[row], .form = Series::Form::LineAndPoints, .width = 5, .pointSize = 15};
    for (int i = 0; i < bleu.columns(); ++i) {
        lengths.ticks << i + 1;
        for (const int row : {0, 1})
            lines[row].points << QPointF(i + 1, bleu.values(row, i));
    }
    const auto annotate = [=](Plane& plane) {
        // Larger than a chart's own ticks, and in words where those fit.
        const TextStyle tick{plane.metrics().text(wordSize::label)};
        const double pitch = plane.map(QPointF(2, 0)).x() - plane.map(QPointF(1, 0)).x();
        const bool inWords = textWidth(i18n("%1 sentences", bleu.columns()), tick) < pitch - 10;
        for (int count = 1; count <= bleu.columns(); ++count)
            drawLabel(plane.part().sub("tick", count),
                      !inWords     ? asText(count)
                      : count == 1 ? i18n("1 sentence")
                                   : i18n("%1 sentences", count),
                      plane.map(QPointF(count, 0)) + QPointF(0, 0.85 * tick.size), tick);
        for (const int row : {0, 1}) {
            const QList<QPointF>& points = lines[row].points;
            for (int i = 0; i < bleu.columns(); ++i)
                plane.label(numberOf(bleu, row, i, 1, {wordSize::label, colours[row], true}), points[i],
                            {0, 1});
            // Both names stand in the gap between the lines.
            plane.label(names[row], points[2] + QPointF(0, top * (row == 0 ? 0.14 : -0.05)),
                        {wordSize::label, colours[row], true}, {0, row == 0 ? 1.0 : -1.0});
        }
    };
    const Node quality = flowOf({labelIn(theme.text, i18n("translation quality (BLEU)"), true),
                                 noteOf(i18n("overlap with human translations, out of 100"))},
                                12, Qt::AlignLeft);
    return columnOf({quality.aligned(Qt::AlignLeft),
                     chartOf(lengths, {.high = top}, lines, {{420, 340}, {1000, 560}}, annotate), space(14),
                     noteOf(i18n("length of the input: the same test sentences, joined end to end"), 800)},
                    {.gap = 2});
}

Node sampleCard(const Theme& theme, const Sample& sample, const Trace& trace) {
    const auto part = [](const QString& name, const Node& text) {
        return columnOf({noteOf(name), text}, {.gap = 2});
    };
    const QString gloss = sample.glossOf(trace);
    return panelOf(atLeast(
        {340, 0},
        atMost({400, 600},
               columnOf(
                   {part(i18n("A model-written example of %1 tokens", trace.queries(Kind::Encoder).size()),
                         paragraphOf(sample.source)),
                    part(i18n("With one vector, it becomes"),
                         markedAgainst(theme, trace, sample.reference, wordSize::label)),
                    gloss.isEmpty() ? Node()
                                    : part(i18n("which means"), starredText(theme, gloss, wordSize::label))},
                   {.gap = 20}))));
}

} // namespace

void bottleneck(Page& page) {
    const Theme& theme = page.theme();
    const Table bleu = measuredQuality(page.scene().pair);
    const std::vector<Sample> samples = samplesByLength(page.pack());
    const auto none = static_cast<int>(samples.size());
    const int opened = page.control(
        controls::sample,
        {.high = none,
         .initial = keepsFirstDefaults(page) ? std::nullopt : std::optional<double>(none),
         .resettable = false,
         .readout = [none](double value) { return value == none ? "–" : asText(qRound(value) + 1); }});
    const Node card = opened == none ? Node()
                                     : sampleCard(theme, samples[opened],
                                                  *page.run(page.model(Architecture::Seq2seq),
                                                            {.text = samples[opened].source.toStdString()}));
    page.show(rowOf({qualityChart(theme, bleu), card}, {.gap = 40}));

    page.setNumbers(bleu);
    page.addFootnote(i18n("Measured on the trained models %1 and %2", page.scene().pair + "-seq2seq",
                          page.scene().pair + "-attention"));
    const int last = bleu.columns() - 1;
    constexpr float nearlyAll = 0.9F;
    page.setCaption(
        bleu.values(1, last) <= nearlyAll * bleu.values(1, 0)
            ? i18n("With one vector, BLEU sinks to %1 at four sentences, though training included joined "
                   "sentences. A model with attention has no such bottleneck, and goes from %2 to %3.",
                   formatNumber(bleu.values(0, last), 1), formatNumber(bleu.values(1, 0), 1),
                   formatNumber(bleu.values(1, last), 1))
            : i18n("With one vector, BLEU sinks to %1 at four sentences, though training included joined "
                   "sentences. A model with attention has no such bottleneck, and stays nearly level.",
                   formatNumber(bleu.values(0, last), 1)));
    page.setNotes(i18n(
        "BLEU counts how many runs of one to four words a translation shares with a human one; higher is "
        "better. The test sentences are short ones from Tatoeba that neither model saw in training, joined "
        "end "
        "to end as some training sentences were. Only the length changes from point to point. The model with "
        "attention is better even on one sentence, so compare how far each falls. In an example, red words "
        "are those that a good translation doesn’t have."));
}

} // namespace attnlab::lessons::seq2seq
