// Measured quality against sentence length, and sentences of those lengths to look at.

#include "core/io/json_text.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/seq2seq/controls.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/seq2seq/parts.h"
#include "ui/lessons/seq2seq/samples.h"
#include "ui/library/languages.h"
#include "ui/words/resources.h"

namespace attnlab::lessons::seq2seq {
namespace {

/// BLEU without attention and with it, for the same test sentences joined one, two or more at a time.
Table measuredQuality(const QString& pair) {
    const QString path = languagePack(pair).qualityByLength;
    const Json file = readJsonObject(toPath(path));
    try {
        const Json& measured = file;
        constexpr int mostJoined = 4;
        Table bleu{Matrix(2, mostJoined), {i18n("Without attention"), i18n("With attention")}};
        for (int i = 0; i < mostJoined; ++i) {
            bleu.columnLabels << asText(i + 1);
            bleu.values(0, i) = measured.at("seq2seq").at("bleu").at(i);
            bleu.values(1, i) = measured.at("attention").at("bleu").at(i);
        }
        bleu.working = [count = measured.at("sentences").get<int>()](int, int column) {
            return i18n("BLEU, measured on %1 unseen sentences that were joined %2 at a time", count,
                        column + 1);
        };
        return bleu;
    } catch (const Json::exception&) {
        throw Error("The measurements in %1 are damaged.", path);
    }
}

/// One model's bars, each over a pile of as many sentences as it read at once.
Node qualityBars(const Theme& theme, const Table& bleu, int row, const QString& name, const QColor& colour) {
    TokenAxis axis(bleu.columns(), -1, 8);
    axis.addCentred(labelIn(colour, name, true));
    const auto rowName = [&](const QString& text) {
        return row == 0 ? paragraphOf(text, {wordSize::number, theme.muted}, 130, Qt::AlignRight) : Node();
    };
    axis.addRow(rowName(i18n("quality\n(BLEU)")), [&](int i) {
        return barOf(bleu, row, i,
                     {.colour = colour,
                      .high = bleu.values.maxCoeff(),
                      .decimals = 1,
                      .quiet = row > 0,
                      .tallest = 260});
    });
    axis.addRow(rowName(i18n("sentences\nread at once")), [&](int i) {
        Nodes pile{textOf(bleu.columnLabels[i], {wordSize::token, {}, true})};
        for (int k = 0; k <= i; ++k)
            pile.push_back(blockOf({}, encoderColour(theme), {.size = {56, 9}}));
        return columnOf(pile, {.gap = 3}).aligned(Qt::AlignTop);
    });
    return axis;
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
    const Node plain = qualityBars(theme, bleu, 0, i18n("one context vector"), theme.positive);
    const Node beside = opened == none
                            ? qualityBars(theme, bleu, 1, i18n("with attention (next lesson)"), theme.muted)
                            : sampleCard(theme, samples[opened],
                                         *page.run(page.model(Architecture::Seq2seq),
                                                   {.text = samples[opened].source.toStdString()}));
    page.show(rowOf({plain, beside}, {.gap = 70}));

    page.setNumbers(bleu);
    page.addFootnote(i18n("Measured on the trained models %1 and %2", page.scene().pair + "-seq2seq",
                          page.scene().pair + "-attention"));
    page.addFootnote(i18n("BLEU: overlap with human translations of unseen sentences"));
    page.setCaption(
        i18n("Every bar scores the same sentences. The more of them must share one vector, the worse "
             "they are translated: with four at once, quality sinks to %1.",
             formatNumber(bleu.values(0, bleu.columns() - 1), 1)));
    page.setNotes(i18n(
        "BLEU counts how many runs of one to four words a translation shares with a human one; higher is "
        "better. The test sentences are short ones from Tatoeba that neither model saw in training, joined "
        "end "
        "to end as some training sentences were. Only the length changes from bar to bar. The model with "
        "attention is better even on one sentence, so compare how far each falls. In an example, red words "
        "are those that a good translation doesn’t have."));
}

} // namespace attnlab::lessons::seq2seq
