// How the lesson opens and closes.

#include "ui/lessons/common/recap.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/seq2seq/parts.h"

namespace attnlab::lessons::seq2seq {
namespace {

/// A translation made by hand.
struct LinkedPair {
    QStringList source;
    QStringList wordForWord;
    QStringList target;
    QList<int> sourceOfTarget;
    int moved; ///< A source word that changes its place, and one that becomes two.
    int split;
};

LinkedPair linkedPair(const QString& pair) {
    if (pair == "zh-en")
        return {{"我", "昨天", "在", "图书馆", "看", "书"},
                {"I", "yesterday", "in", "library", "read", "book"},
                {"I", "read", "books", "in", "the", "library", "yesterday"},
                {0, 4, 5, 2, 3, 3, 1},
                1,
                3};
    return {{"I", "don’t", "have", "a", "red", "car"},
            {"je", "pas", "avoir", "un", "rouge", "voiture"},
            {"je", "n’", "ai", "pas", "de", "voiture", "rouge"},
            {0, 1, 2, 1, 3, 5, 4},
            4,
            1};
}

/// The ids of the sentence said several times over, shortened so that three times fit the model.
std::vector<int> repeatedIds(const Trace& trace, int times) {
    const std::vector<Token>& tokens = trace.queries(Kind::Encoder);
    const int count =
        std::min(static_cast<int>(tokens.size()) - 1, (trace.model()->info().maxTokens - 1) / 3);
    std::vector<int> ids;
    for (int i = 0; i < times * count; ++i)
        ids.push_back(tokens[i % count].id);
    ids.push_back(tokens.back().id);
    return ids;
}

/// A few steps of an RNN: its states in a chain, over the tokens that it reads or under those that it writes.
Node smallChain(Page& page, const std::vector<Token>& tokens, bool writes) {
    constexpr int steps = 3;
    const QColor colour = writes ? decoderColour(page.theme()) : encoderColour(page.theme());
    Nodes states;
    Nodes words;
    for (int i = 0; i < std::min<int>(steps, static_cast<int>(tokens.size())); ++i) {
        states.push_back(blockOf(QString(writes ? "$s_%1$" : "$h_%1$").arg(i), colour, {.size = {52, 64}}));
        words.push_back(textOf(elided(labelOf(tokens[i]), {wordSize::label}, 100)));
        page.add(writes ? arrow(states[i], words[i], {colour}) : arrow(words[i], states[i], {colour}));
    }
    states.push_back(textOf("…"));
    addChain(page, states, colour);
    return gridOf({writes ? words : states, writes ? states : words}, {.columnGap = 22, .rowGap = 44});
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const LinkedPair pair = linkedPair(page.scene().pair);
    const auto colourOf = [&](int j) {
        return j == pair.moved ? accent(theme, 2) : j == pair.split ? accent(theme, 4) : QColor();
    };
    const auto chip = [&](const QString& word, int j) {
        return chipOf(word, {colourOf(j), colourOf(j).isValid()});
    };
    const auto named = [&](const QString& name, const Node& note) {
        return atLeast({150, 0}, columnOf({labelIn(theme.muted, name), note}, {.gap = 0}));
    };
    const auto count = [&](const QStringList& words) {
        return labelIn(theme.text, i18n("%1 words", words.size()), true);
    };
    TokenAxis above(static_cast<int>(pair.target.size()));
    const Nodes written = above.addRow(named(i18n("translation"), count(pair.target)),
                                       [&](int t) { return chip(pair.target[t], pair.sourceOfTarget[t]); });
    TokenAxis below(static_cast<int>(pair.source.size()), -1, 24);
    const Nodes read = below.addRow(named(i18n("source"), count(pair.source)),
                                    [&](int j) { return chip(pair.source[j], j); });
    below.addRow(named(i18n("word for word"), labelIn(theme.positive, i18n("nonsense"), true)), [&](int j) {
        return textOf(pair.wordForWord[j], {wordSize::label, theme.muted});
    });
    page.show(columnOf({above, space(100, 170), below}, {.gap = 0}));
    for (int t = 0; t < above.count(); ++t) {
        const QColor colour = colourOf(pair.sourceOfTarget[t]);
        page.add(ribbon(read[pair.sourceOfTarget[t]], written[t], colour.isValid() ? 0.6 : 0.25,
                        colour.isValid() ? colour : withAlpha(theme.muted, 0.6)));
    }
    page.addFootnote(i18n("A fixed example, model-written; no network made these links"));
    page.setCaption(
        i18n("%1 changes its place, and %2 becomes two words. A network that turns each word into "
             "one word, where it stands, can do neither.",
             inQuotes(pair.source[pair.moved]), inQuotes(pair.source[pair.split])));
    page.setNotes(
        i18n("The last lesson turned each word into a vector. It is tempting to translate those one by "
             "one, but then the translation has the source’s length and the source’s order. Ask the "
             "room what an interpreter does: listen to the whole sentence, and only then speak. "
             "That is the design of this lesson."));
}

void recap(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = page.run(Architecture::Seq2seq);
    const Table states = page.table(trace, encoderStates);
    page.show(recapOf(theme, {{i18n("RNN encoder"), smallChain(page, trace->queries(Kind::Encoder), false),
                               i18n("Reads one token at a time, and keeps a summary: its hidden state.")},
                              {i18n("Context vector"), uprightState(theme, states, states.rows() - 1),
                               i18n("The last hidden state. It is all that the decoder is told.")},
                              {i18n("RNN decoder"), smallChain(page, trace->written(), true),
                               i18n("Writes one word at a time, in any order, until it chooses to stop.")}}));
    page.setNumbers({states.values.bottomRows(1)});
    noteNumbersShown(page, states);
    page.setCaption(i18n("Length and order are now free. But every sentence, however long, must fit into one "
                         "vector. The next lesson, attention, lifts that limit."));
    page.setNotes(
        i18n("This is the model of Sutskever, Vinyals and Le, and of Cho and others, both of 2014. Its "
             "two halves, and the loop that writes word by word, live on in the Transformer. The "
             "single vector between them is the first thing to go, and the RNNs are the second."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr original = page.run(Architecture::Seq2seq);
    const ModelPtr model = original->model();
    const int width = model->info().hidden;
    const bool revealed = page.ask(
        i18n("The encoder sums up the sentence in %1 numbers. Now it reads the sentence three times "
             "over. Which vector does the decoder get?",
             width),
        i18n("A: the same %1 numbers. The size of the hidden state is fixed when the model is built, so "
             "three times the text gets no more room.",
             width));
    const std::vector<int> ids = repeatedIds(*original, 1);
    const TracePtr once = page.run(model, {.sourceIds = ids});
    const TracePtr tripled = page.run(model, {.sourceIds = repeatedIds(*original, 3)});
    page.sourceOf(once, "once");
    page.sourceOf(tripled, "tripled");

    const bool cut = ids.size() < original->queries(Kind::Encoder).size();
    const QString text = cut ? asText(model->sourceTokenizer().decode(ids)) : page.scene().text.simplified();
    const auto sentence = [&] { return panelOf(paragraphOf(text, {wordSize::label}, 340), {.padding = 10}); };
    const auto vector = [&](int times, bool dashed) {
        return blockOf(asText(times * width), encoderColour(theme),
                       {.size = {70, 66.0 * times}, .solid = !dashed, .dashed = dashed});
    };
    Nodes choices;
    for (const int times : {1, 2, 3})
        choices.push_back(columnOf({textOf(QChar('A' + times - 1), {wordSize::label, {}, true}),
                                    vector(times, !revealed || times > 1), space(28)},
                                   {.gap = 2})
                              .faded(revealed && times > 1 ? 0.25 : 1));
    const auto lane = [&](const Node& source, double height, const Node& context, const Node& output,
                          bool shown) {
        return Nodes{
            source, taperedBlock(i18n("encoder"), {}, encoderColour(theme), {116, height}, true), context,
            taperedBlock(i18n("decoder"), {}, decoderColour(theme), {116, height}, false).hidden(!shown),
            atMost({320, 400}, output).hidden(!shown)};
    };
    const QString translation = asText(once->output()) + ' ';
    const Nodes above =
        lane(sentence(), 90,
             rowOf({vector(1, false), labelIn(encoderColour(theme), i18n("numbers in all"))}, {.gap = 8})
                 .aligned(Qt::AlignLeft),
             markedAgainst(theme, *once, translation, wordSize::label), true);
    const Nodes below =
        lane(columnOf({sentence(), sentence(), sentence()}, {.gap = 10}), 200,
             rowOf(choices, {.gap = 14, .wraps = false}),
             markedAgainst(theme, *tripled, translation.repeated(3), wordSize::label), revealed);
    page.show(
        byWidth(gridOf({above, below}, {.columnGap = 16, .rowGap = 30}),
                columnOf({rowOf({above[0], above[2]}), rowOf({below[0], below[2]}), below[4]}, {.gap = 30})));
    if (cut)
        page.addFootnote(i18n("only the first %1 tokens are used", ids.size() - 1));
    if (revealed)
        page.addFootnote(i18n("red: words that the first translation lacks"));
    page.setNotes(
        i18n("An RNN overwrites its state at every token, and the state never grows. A short greeting and a "
             "whole paragraph get the same room. A wider state helps for a while, but its weights grow with "
             "the square of its width, and some sentence will always be too long. The better cure is to keep "
             "all the states, and let the decoder look at the ones it needs."));
}

} // namespace attnlab::lessons::seq2seq
