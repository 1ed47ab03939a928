// A long sentence without attention and with it.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/attention/reading.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/seq2seq/samples.h"

namespace attnlab::lessons::attention {
namespace {

constexpr std::size_t longSentenceTokens = 15;

TracePtr translate(Page& page, Architecture architecture, const QString& text) {
    return page.run(page.model(architecture), {.text = text.toStdString()});
}

/// For each source token, whether it is a word that the sample's gloss lacks.
std::vector<bool> lostWords(const Trace& plain, const seq2seq::Sample& sample) {
    std::vector<int> arrived =
        idsOf(plain.model()->sourceTokenizer().encode(sample.glossOf(plain).remove('*').toStdString()));
    std::vector<bool> lost;
    for (const Token& token : plain.queries(Kind::Encoder)) {
        const auto found = std::ranges::find(arrived, token.id);
        lost.push_back(found == arrived.end() && isWord(token));
        if (found != arrived.end())
            arrived.erase(found);
    }
    return lost;
}

/// What the model without attention wrote for a sample, and what that means.
Node glossedOutput(const Theme& theme, const Trace& plain, const seq2seq::Sample& sample, int size) {
    const QString gloss = sample.glossOf(plain);
    return columnOf({seq2seq::markedAgainst(theme, plain, sample.reference, size),
                     gloss.isEmpty() ? Node()
                                     : rowOf({textOf(i18n("which means"), {wordSize::note, theme.muted}),
                                              seq2seq::starredText(theme, gloss, size - 2)},
                                             {.gap = 12})},
                    {.gap = 4});
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const seq2seq::Sample sample = seq2seq::twoClauses(page.pack());
    const TracePtr plain = translate(page, Architecture::Seq2seq, sample.source);
    TokenAxis axis(static_cast<int>(plain->queries(Kind::Encoder).size()));
    const std::vector<bool> lost = lostWords(*plain, sample);
    const QColor colour = encoderColour(theme);
    const Nodes states = axis.addRow({}, [&](int j) {
        return blockOf({}, colour, {.size = {22, 48}, .solid = j == axis.count() - 1});
    });
    axis.addRow({}, [&](int j) {
        return wordOf(plain->queries(Kind::Encoder)[j], {24, lost[j] ? theme.positive : QColor()});
    });
    const Node output =
        panelOf(titled(i18n("the decoder writes"), glossedOutput(theme, *plain, sample, wordSize::token),
                       decoderColour(theme)),
                {decoderColour(theme)});
    const Node neck =
        blockOf(i18n("one vector: %1 numbers", plain->model()->info().hidden), colour, {.solid = true});
    page.show(columnOf({output, space(36, 56), neck, space(50, 90),
                        labelIn(colour, i18n("the encoder reads word by word")).aligned(Qt::AlignLeft), axis,
                        textOf(i18n("red: lost or wrong words"), {wordSize::note, theme.positive})},
                       {.gap = 4, .align = Qt::AlignHCenter}));
    addChain(page, states, colour);
    page.add(arrow(states.back(), neck,
                   {.colour = colour,
                    .width = 3,
                    .route = LinkStyle::Route::Elbow,
                    .from = Side::Top,
                    .to = Side::Right}));
    page.add(arrow(neck, output, {colour, 3}));
    page.addFootnote(i18n("a fixed example"));
    page.setCaption(
        i18n("The translation starts well, and then loses the thread. It must write from one summary, and "
             "can’t look back at the sentence as a human translator would."));
    page.setNotes(
        i18n("This is the model of the last lesson, run now on a sentence chosen to show its weakness. Ask "
             "the room to read the sentence once, look away, and translate it; then let them look "
             "as often as they like. That second way is attention, which Bahdanau, Cho and Bengio "
             "added to seq2seq in 2014."));
}

void compare(Page& page) {
    const Theme& theme = page.theme();
    const seq2seq::Sample sample = seq2seq::twoClauses(page.pack());
    const bool own =
        page.model(Architecture::Seq2seq)->sourceTokenizer().encode(page.scene().text.toStdString()).size() >=
        longSentenceTokens;
    const QString text = own ? page.scene().text : sample.source;
    const TracePtr plain = translate(page, Architecture::Seq2seq, text);
    const TracePtr attending = translate(page, Architecture::Attention, text);
    const std::vector<Token>&source = attending->keys(Kind::Cross), &written = attending->written();

    const std::vector<Reading> regained =
        own ? std::vector<Reading>{} : readingsOfExample(page.pack(), "attention/compare words", *attending);
    QSet<int> read, writing;
    for (const Reading& one : regained) {
        writing << one.word;
        for (const int j : one.keys.indices())
            read << j;
    }
    const auto line = [&](TokenAxis& axis, const std::vector<Token>& tokens, const QSet<int>& lit) {
        return axis.addRow({}, [&](int i) {
            return wordOf(tokens[i], {24, lit.contains(i) ? theme.weight : QColor(), lit.contains(i)});
        });
    };
    const int length = static_cast<int>(source.size());
    TokenAxis squeezed(length), kept(length), translation(static_cast<int>(written.size()));
    const Nodes all = line(squeezed, source, {});
    const Nodes inputs = line(kept, source, read), outputs = line(translation, written, writing);
    const Node wrong = own ? seq2seq::markedAgainst(theme, *plain, asText(plain->output()), 24)
                           : glossedOutput(theme, *plain, sample, 24);
    const Node neck = blockOf(i18n("one vector"), encoderColour(theme),
                              {.size = {0, 32}, .solid = true, .textSize = wordSize::number});
    const bool stacked = page.isNarrow() || own;
    const auto name = [&](const QString& text, const QColor& colour) {
        return paragraphOf(text, {wordSize::label, colour, true}, stacked ? 500 : 125, Qt::AlignRight);
    };
    const Node first = name(i18n("Without attention"), theme.muted),
               second = name(i18n("With attention"), theme.weight);
    const StackOptions upwards{.gap = 0, .align = Qt::AlignHCenter};
    const Node without =
        panelOf(columnOf({wrong, space(22), neck, space(own ? 14 : 30), squeezed}, upwards), {.padding = 8});
    const Node with =
        panelOf(columnOf({translation, space(own ? 40 : 80, 120), kept}, upwards), {.padding = 8});
    page.show(stacked ? columnOf({first, without, second, with}, {.gap = 2, .align = Qt::AlignHCenter})
                      : gridOf({{first, without}, {second, with}},
                               {.columnGap = 12, .rowGap = 14, .firstColumn = Qt::AlignRight}));
    page.add(funnel(Anchor(all.front()) | all.back(), neck, encoderColour(theme)));
    page.add(arrow(neck, wrong, {.colour = encoderColour(theme), .width = 2.5}));
    for (int t = 0; t < std::ssize(written); ++t)
        if (const Reading one = readingOf(*attending, t); !writing.contains(t) && isWord(written[t]))
            page.add(ribbon(anchorOf(inputs, one.keys), outputs[t], one.weight,
                            withAlpha(theme.weight, own ? 1 : 0.18), 26));
    for (const Reading& one : regained)
        page.add(ribbon(anchorOf(inputs, one.keys), outputs[one.word], one.weight, theme.weight, 26));

    if (!own) {
        page.addFootnote(i18n("a fixed example"));
        page.setHint(i18n("Type a long sentence to see your own"));
    }
    page.addFootnote(i18n("bands: each word’s largest weight"));
    page.setCaption(
        own ? i18n("One source, and two models trained alike. Without attention, all must pass "
                   "through one vector. With it, every word reads the source again.")
            : i18n("Through one vector, the red words come out wrong. With attention every word looks back "
                   "at the source, and the translation is right: the bold words are no longer lost."));
    page.setNotes(i18n(
        "The two models have the same encoder and decoder sizes, and saw the same sentences for the same "
        "number of steps. On short sentences one state is often enough. On long ones the plain model tends "
        "to keep the topic and the grammar and lose the details, because nothing can be looked up. Both are "
        "small, and both make mistakes: the fixed example is chosen, and the last lesson’s chart is the fair "
        "test."));
}

} // namespace attnlab::lessons::attention
