// Measured quality against sentence length, and sentences of those lengths to look at.

#include "core/io/json_text.h"
#include "core/text/words.h"
#include "ui/figures/parts/chart.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/library/languages.h"
#include "ui/page/drawing.h"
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

struct Sample {
    const char* source;
    const char* reference;
};

/// Model-written, from short to long.
std::vector<Sample> samplesOf(const QString& pair) {
    if (pair == "zh-en")
        return {
            {"他很忙。", "He is very busy."},
            {"我妹妹想学法语。", "My sister wants to learn French."},
            {"我父亲昨天给我买了一辆新自行车。", "My father bought me a new bicycle yesterday."},
            {"汤姆住在波士顿。他的妹妹在医院工作。", "Tom lives in Boston. His sister works in a hospital."},
            {"今天下雨了。我把伞忘在学校了。我妈妈非常生气。你能帮我吗？",
             "It rained today. I left my umbrella at school. My mother is very angry. Can you help me?"}};
    return {{"He is very busy.", "Il est très occupé."},
            {"My sister wants to learn French this year.", "Ma sœur veut apprendre le français cette année."},
            {"My father bought a new bicycle for my little brother last week.",
             "Mon père a acheté un nouveau vélo pour mon petit frère la semaine dernière."},
            {"Tom lives in Boston with his parents. His sister works in a small hospital near the station.",
             "Tom vit à Boston avec ses parents. Sa sœur travaille dans un petit hôpital près de la gare."},
            {"It rained all day. I left my umbrella at school this morning. My mother is very angry with me. "
             "Can you help me find it?",
             "Il a plu toute la journée. J'ai laissé mon parapluie à l'école ce matin. Ma mère est très en "
             "colère contre moi. Peux-tu m'aider à le trouver ?"}};
}

/// How many of the reference's words a translation has, and how many there are.
std::pair<int, int> wordsFound(const std::string& output, const std::string& reference,
                               const std::string& language) {
    std::vector<std::string> wanted = splitWords(reference, language);
    std::erase_if(wanted, [](const std::string& word) { return asText(word)[0].isPunct(); });
    const auto count = static_cast<int>(wanted.size());
    for (const std::string& word : splitWords(output, language))
        if (const auto found = std::ranges::find(wanted, word); found != wanted.end())
            wanted.erase(found);
    return {count - static_cast<int>(wanted.size()), count};
}

void drawSample(Page& page, const QRectF& panel, const Sample& sample, const Trace& plain,
                const Trace& attending) {
    const Theme& theme = page.theme();
    const QList<QRectF> rows = splitRows(grown(panel, -18), {1, 1, 1, 1}, 6);
    const auto write = [&](int row, const QString& name, const QString& text, const QColor& colour) {
        QRectF rest = rows[row];
        drawLabel(page.part("sample name", row), name, leftOf(takeTop(rest, 26)), {18, colour, true},
                  Qt::AlignLeft);
        drawSentence(page.part("sample", row), text, rest, {textSize::token});
    };
    const auto writeOutput = [&](int row, const QString& name, const Trace& trace, const QColor& colour) {
        const auto [found, all] =
            wordsFound(trace.output(), sample.reference, trace.model()->info().targetLanguage);
        write(row, name, asText(trace.output()), colour);
        drawLabel(page.part("found", row), i18n("%1 of its %2 words", found, all),
                  rows[row].topRight() + QPointF(0, 13), {18, colour}, Qt::AlignRight);
    };
    drawPanel(page.part("sample"), panel);
    write(0, i18n("Source: %1 tokens", plain.queries(Kind::Encoder).size() - 1), sample.source, theme.muted);
    write(1, i18n("A good translation"), sample.reference, theme.muted);
    writeOutput(2, i18n("Without attention"), plain, theme.positive);
    writeOutput(3, i18n("With attention"), attending, theme.weight);
}

ChartLayout drawQuality(Page& page, const QRectF& area, const std::vector<LengthBin>& bins) {
    const Theme& theme = page.theme();
    const auto count = static_cast<int>(bins.size());
    Axis x{-0.5, count - 0.5};
    Series plain{
        .colour = theme.positive, .form = Series::Form::LineAndPoints, .width = 3.5, .pointSize = 11};
    Series attending = plain;
    attending.colour = theme.weight;
    double best = 0;
    for (int i = 0; i < count; ++i) {
        x.ticks << i;
        x.tickLabels << bins[i].range();
        plain.points << QPointF(i, bins[i].plain);
        attending.points << QPointF(i, bins[i].attending);
        best = std::max({best, bins[i].plain, bins[i].attending});
    }
    const ChartLayout chart =
        drawChart(page.part("quality"), area, x, {0, 10 * std::ceil(best / 10 + 0.5), i18n("quality (BLEU)")},
                  {plain, attending});
    const TextStyle small{textSize::smallest, theme.muted};
    drawLabel(page.part("lengths"), i18n("tokens"), chart.plot.bottomLeft() + QPointF(4, 22), small,
              Qt::AlignRight);
    drawLabel(page.part("counts"), i18n("count"), chart.plot.bottomLeft() + QPointF(4, 44), small,
              Qt::AlignRight);
    for (int i = 0; i < count; ++i)
        drawLabel(page.part("count", i), asText(bins[i].count), chart.map({double(i), 0}) + QPointF(0, 44),
                  small);
    const auto firstJoined = std::ranges::find_if(bins, &LengthBin::joined) - bins.begin();
    const QRectF joined(chart.map({static_cast<double>(firstJoined) - 0.5, chart.y.high}),
                        chart.plot.bottomRight());
    drawBracket(page.part("joined"), joined.topLeft() - QPointF(0, 8), joined.topRight() - QPointF(0, 8));
    drawLabel(page.part("joined"), i18n("test sentences, joined"), topOf(joined, 24), {18, theme.muted});
    drawBracket(page.part("single"), chart.plot.topLeft() - QPointF(0, 8), joined.topLeft() - QPointF(6, 8));
    drawLabel(page.part("single"), i18n("single test sentences"),
              {(chart.plot.left() + joined.left()) / 2, joined.top() - 24}, {18, theme.muted});
    const auto name = [&](int line, const QString& text, const QColor& colour) {
        const QPointF at = chart.plot.topRight() + QPointF(-190, 26 + 30 * line);
        drawLine(page.part("key", line), {at - QPointF(40, 0), at - QPointF(10, 0)},
                 {.stroke = colour, .width = 3.5});
        drawLabel(page.part("key", line), text, at, {textSize::label, colour, true}, Qt::AlignLeft);
    };
    name(0, i18n("With attention"), theme.weight);
    name(1, i18n("Without attention"), theme.positive);
    return chart;
}

} // namespace

void bottleneck(Page& page) {
    const std::vector<LengthBin> bins = measuredBins(page.scene().pair);
    const std::vector<Sample> samples = samplesOf(page.scene().pair);
    const auto count = static_cast<int>(samples.size());
    const Sample& sample = samples[page.slider("sample", i18n("Example"), 0, count - 1, 3,
                                               {.resettable = false, .counted = true})];
    const TracePtr plain = page.run(page.model(Architecture::Seq2seq), {.text = sample.source});
    const TracePtr attending = page.run(page.model(Architecture::Attention), {.text = sample.source});
    const QRectF panel(790, 84, 450, 526);
    const ChartLayout chart = drawQuality(page, {46, 114, 730, 470}, bins);
    drawSample(page, panel, sample, *plain, *attending);

    const auto lengthOf = [&](const Sample& one) {
        return static_cast<int>(plain->model()->sourceTokenizer().encode(one.source).size());
    };
    Table table{
        Matrix(bins.size(), 3), {}, {i18n("count"), i18n("Without attention"), i18n("With attention")}};
    for (int i = 0; i < table.rows(); ++i) {
        const LengthBin& bin = bins[i];
        const auto distance = [&](const Sample& one) {
            return std::abs(lengthOf(one) - std::clamp(lengthOf(one), bin.shortest, bin.longest));
        };
        const auto nearest =
            static_cast<int>(std::ranges::min_element(samples, {}, distance) - samples.begin());
        const QRectF column(chart.map({i - 0.5, chart.y.high}), chart.map({i + 0.5, 0}));
        page.hotspots.push_back(
            {column, i18n("Open an example of about this length"), setControl("sample", nearest)});
        if (distance(sample) == 0) {
            const QPointF low = chart.map({double(i), std::min(bin.plain, bin.attending)});
            const QPointF high = chart.map({double(i), std::max(bin.plain, bin.attending)});
            const QRectF ring = grown(QRectF(high, low), 13) & grown(chart.plot, 7);
            drawBox(page.part("opened"), ring, {.stroke = page.theme().text}, 13);
        }
        table.rowLabels << bin.range();
        table.values.row(i) << static_cast<float>(bin.count), static_cast<float>(bin.plain),
            static_cast<float>(bin.attending);
    }

    page.setNumbers(table);
    page.addFootnote(i18n("chart: unseen Tatoeba sentences; example: model-written, run now"));
    page.setCaption(
        i18n("From the shortest sentences to the longest, BLEU goes from %1 to %2 when one state must carry "
             "everything. The same model with attention, the next lesson, goes from %3 to %4.",
             formatNumber(bins.front().plain, 1), formatNumber(bins.back().plain, 1),
             formatNumber(bins.front().attending, 1), formatNumber(bins.back().attending, 1)));
    page.setNotes(i18n("BLEU counts how many runs of one to four words a translation shares with a human "
                       "one; higher is better. Neither model saw these sentences in training. Long sentences "
                       "are harder for both, as they have rarer words and more ways to be right, so look at "
                       "the gap between the lines. The corpus has few long sentences, so the last points are "
                       "test sentences joined end to end, as some were in training. A point with a small "
                       "count is rough. Click a point to open an example of about that length."));
}

} // namespace attnlab::lessons::seq2seq
