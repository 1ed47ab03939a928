// Measured quality against sentence length, and sentences of those lengths to look at.

#include "core/io/json_text.h"
#include "ui/lessons/seq2seq/controls.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/seq2seq/parts.h"
#include "ui/lessons/seq2seq/samples.h"
#include "ui/library/languages.h"
#include "ui/words/resources.h"

namespace attnlab::lessons::seq2seq {
namespace {

struct LengthBin {
    int shortest = 0;
    int longest = 0;
    int count = 0;
    bool joined = false;
    double plain = 0; ///< BLEU without attention, and with it.
    double attending = 0;

    QString range() const { return QString("%1–%2").arg(shortest).arg(longest); }
    int distanceTo(int length) const { return std::abs(length - std::clamp(length, shortest, longest)); }
};

std::vector<LengthBin> measuredBins(const QString& pair) {
    const QString path = languagePack(pair).qualityByLength;
    const Json file = readJsonObject(toPath(path));
    try {
        const Json& measured = file;
        std::vector<LengthBin> bins;
        do {
            const Json& bin = measured.at("bins").at(bins.size());
            bins.push_back({bin.at("shortest"), bin.at("longest"), bin.at("count"), bin.at("joined"),
                            measured.at("seq2seq").at("bleu").at(bins.size()),
                            measured.at("attention").at("bleu").at(bins.size())});
        } while (bins.size() < measured.at("bins").size());
        return bins;
    } catch (const Json::exception&) {
        throw Error("The measurements in %1 are damaged.", path);
    }
}

/// `lengths` are those of the samples, of which `opened` is ringed.
Node qualityChart(const Theme& theme, const std::vector<LengthBin>& bins, const std::vector<int>& lengths,
                  int opened) {
    const auto count = static_cast<int>(bins.size());
    const QColor plain = theme.positive;
    Axis x{-0.5, count - 0.5, i18n("tokens in the source")};
    // Single and joined sentences are two tests, so no line runs from one to the other.
    QList<Series> lines;
    double best = 0;
    for (int i = 0; i < count; ++i) {
        if (i == 0 || bins[i].joined != bins[i - 1].joined)
            lines << Series{.colour = mix(theme.muted, theme.background, 0.3),
                            .form = Series::Form::LineAndPoints}
                  << Series{
                         .colour = plain, .form = Series::Form::LineAndPoints, .width = 4, .pointSize = 11};
        lines[lines.size() - 2].points << QPointF(i, bins[i].attending);
        lines.last().points << QPointF(i, bins[i].plain);
        x.ticks << i;
        x.tickLabels << bins[i].range();
        best = std::max({best, bins[i].plain, bins[i].attending});
    }
    const double top = 10 * std::ceil(best / 10 + 0.8);
    const auto joined = static_cast<int>(std::ranges::find_if(bins, &LengthBin::joined) - bins.begin());
    return chartOf(x, {0, top}, lines, {{600, 300}, {760, 440}}, [=](Plane& plane) {
        const TextStyle note{wordSize::note, plane.theme().muted};
        plane.polygon({{joined - 0.5, 0}, {x.high, 0}, {x.high, top}, {joined - 0.5, top}},
                      {.fill = withAlpha(plane.theme().muted, 0.09)});
        plane.label(i18n("single sentences"), {(joined - 1) / 2.0, top}, note, {0, -1});
        plane.label(i18n("several, joined"), {(joined + count - 1) / 2.0, top}, note, {0, -1});
        plane.label(i18n("one context vector"), {1.5, std::min(bins[0].plain, bins[2].plain) - 3},
                    {wordSize::label, plain, true}, {0, -1});
        plane.label(i18n("with attention (next lesson)"), {count - 2.1, bins.back().attending - 3}, note,
                    {0, -1});
        plane.label(formatNumber(bins.back().plain, 1), {count - 1.0, bins.back().plain + 1},
                    {wordSize::label, plain, true}, {0, 1});
        for (int i = 0; i < count; ++i) {
            const auto distance = [&](int length) { return bins[i].distanceTo(length); };
            const auto nearest = std::ranges::min_element(lengths, {}, distance) - lengths.begin();
            plane.part().add(Hotspot{
                plane.map(QRectF(i - 0.5, 0, 1, top)),
                i18n("%1 test sentences: BLEU %2, or %3 with attention. Click for an example", bins[i].count,
                     formatNumber(bins[i].plain, 1), formatNumber(bins[i].attending, 1)),
                controls::sample.set(static_cast<int>(nearest))});
            if (distance(lengths[opened]) == 0)
                plane.circle({double(i), bins[i].plain}, 0.18, {.stroke = plane.theme().text, .width = 2});
        }
    });
}

Node sampleCard(const Theme& theme, const Sample& sample, const Trace& trace) {
    const auto part = [](const QString& name, const Node& text) {
        return columnOf({noteOf(name), text}, {.gap = 2});
    };
    const QString gloss = sample.glossOf(trace);
    return panelOf(atLeast(
        {340, 0},
        atMost({400, 600}, columnOf({part(i18n("An example of the ringed length: %1 tokens",
                                               trace.queries(Kind::Encoder).size() - 1),
                                          paragraphOf(sample.source)),
                                     part(i18n("The model writes"),
                                          markedAgainst(theme, trace, sample.reference, wordSize::label)),
                                     gloss.isEmpty() ? Node()
                                                     : part(i18n("which means"),
                                                            starredText(theme, gloss, wordSize::label))},
                                    {.gap = 20}))));
}

} // namespace

void bottleneck(Page& page) {
    const Theme& theme = page.theme();
    const std::vector<LengthBin> bins = measuredBins(page.scene().pair);
    const std::vector<Sample> samples = samplesByLength(page.scene().pair);
    const int opened =
        page.control(controls::sample, {.high = samples.size() - 1, .resettable = false, .counted = true});
    const ModelPtr model = page.model(Architecture::Seq2seq);
    const TracePtr trace = page.run(model, {.text = samples[opened].source});
    std::vector<int> lengths;
    for (const Sample& sample : samples)
        lengths.push_back(static_cast<int>(model->sourceTokenizer().encode(sample.source).size()));
    page.show(
        rowOf({titled(i18n("quality of the translation (BLEU)"), qualityChart(theme, bins, lengths, opened)),
               sampleCard(theme, samples[opened], *trace)},
              {.gap = 20, .align = Qt::AlignVCenter}));

    Table table{
        Matrix(bins.size(), 3), {}, {i18n("count"), i18n("Without attention"), i18n("With attention")}};
    for (int i = 0; i < table.rows(); ++i) {
        table.rowLabels << bins[i].range();
        table.values.row(i) << static_cast<float>(bins[i].count), static_cast<float>(bins[i].plain),
            static_cast<float>(bins[i].attending);
    }
    page.setNumbers(table);
    page.addFootnote(i18n("BLEU: overlap with human translations, on unseen Tatoeba sentences"));
    page.addFootnote(i18n("a fixed example, model-written"));
    page.setCaption(i18n("Short sentences fit into one vector, and long ones don’t: quality sinks to %1. The "
                         "decoder often starts well, then loses the thread and invents the rest.",
                         formatNumber(bins.back().plain, 1)));
    page.setNotes(
        i18n("BLEU counts how many runs of one to four words a translation shares with a human "
             "one; higher is better. Neither model saw these sentences in training. Long sentences "
             "are harder for both, as they have rarer words and more ways to be right, so look at "
             "the gap between the lines. The corpus has few long sentences, so the shaded points are "
             "test sentences joined end to end, as some were in training. Red words are those that "
             "a good translation doesn’t have."));
}

} // namespace attnlab::lessons::seq2seq
