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
        i18n("The decoder gets the start, and then loses the thread. It must write from one summary, and "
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

    std::vector<Reading> readings =
        own ? std::vector<Reading>{} : readingsOfExample(page.pack(), "attention/compare words", *attending);
    QSet<int> read, writing;
    for (const Reading& one : readings) {
        writing << one.word;
        for (const int j : one.keys.indices())
            read << j;
    }
    for (int t = 0; own && t < std::ssize(written); ++t)
        if (isWord(written[t]))
            readings.push_back(readingOf(*attending, t));
    const auto line = [&](TokenAxis& axis, const std::vector<Token>& tokens, const QSet<int>& lit) {
        return axis.addRow({}, [&](int i) {
            return wordOf(tokens[i], {24, lit.contains(i) ? theme.weight : QColor(), lit.contains(i)});
        });
    };
    TokenAxis middle(static_cast<int>(source.size())), below(static_cast<int>(written.size()));
    const Nodes inputs = line(middle, source, read), outputs = line(below, written, writing);
    const Node without = panelOf(own ? seq2seq::markedAgainst(theme, *plain, asText(plain->output()), 24)
                                     : glossedOutput(theme, *plain, sample, 24),
                                 {.padding = 10});
    const Node sentence = panelOf(middle, {.colour = encoderColour(theme), .padding = 8});
    const auto name = [&](const QString& text, const QColor& colour) {
        return paragraphOf(text, {wordSize::label, colour, true}, page.isNarrow() || own ? 500 : 125,
                           Qt::AlignRight);
    };
    const Node neck =
        blockOf(i18n("through one vector"), theme.muted, {.size = {0, 34}, .textSize = wordSize::note});
    const Node first = name(i18n("Without attention"), theme.muted),
               second = name(i18n("Source"), encoderColour(theme)),
               third = name(i18n("With attention"), theme.weight);
    const Node squeeze = columnOf({space(24), neck, space(own ? 0 : 24)}, {.gap = 0});
    const Node bands = columnOf({space(own ? 60 : 90, 150)}), with = panelOf(below, {.padding = 8});
    const Node verdict = own ? Node() : noteOf(i18n("a correct translation"));
    page.show(page.isNarrow() || own ? columnOf({first, without, squeeze, second.aligned(Qt::AlignLeft),
                                                 sentence, bands, with, third, verdict},
                                                {.gap = 2, .align = Qt::AlignHCenter})
                                     : gridOf({{first, without},
                                               {{}, squeeze},
                                               {second, sentence},
                                               {{}, bands},
                                               {third, with},
                                               {{}, verdict}},
                                              {.columnGap = 12, .rowGap = 2, .firstColumn = Qt::AlignRight}));
    page.add(arrow(sentence, neck, {.width = 2.5}));
    page.add(arrow(neck, without, {.width = 2.5}));
    for (const Reading& one : readings) {
        page.add(ribbon(anchorOf(inputs, one.keys), outputs[one.word], one.weight, theme.weight, 34));
        if (!own)
            page.add(outline(anchorOf(inputs, one.keys), theme.tint(theme.weight, 0.5), false, 2));
    }

    if (!own) {
        page.addFootnote(i18n("a fixed example"));
        page.setHint(i18n("Type a long sentence to see your own"));
    }
    page.addFootnote(i18n("band width is weight"));
    page.setCaption(
        own ? i18n("One source, and two models trained alike. Without attention, all must pass "
                   "through one vector. With it, every word reads the source again.")
            : i18n("Two models, trained alike. Without attention the bold words are lost, and the red "
                   "ones are wrong. With it, the decoder looks up each bold word when it needs it."));
    page.setNotes(i18n(
        "The two models have the same encoder and decoder sizes, and saw the same sentences for the same "
        "number of steps. On short sentences one state is often enough. On long ones the plain model tends "
        "to keep the topic and the grammar and lose the details, because nothing can be looked up. Both are "
        "small, and both make mistakes: the fixed example is chosen, and the last lesson’s chart is the fair "
        "test."));
}

} // namespace attnlab::lessons::attention
