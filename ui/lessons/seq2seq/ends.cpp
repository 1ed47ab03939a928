// How the lesson opens and closes.

#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/seq2seq/parts.h"

#include <QRegularExpression>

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

LinkedPair linkedPair(const LanguagePack& pack) {
    const QString name = "seq2seq/problem";
    const QList<QStringList> rows = pack.exampleRows(name, 5, 2);
    pack.requireOfExample(name, rows[1].size() == rows[0].size() && rows[3].size() == rows[2].size());
    const auto placeOf = [&](const QString& word) {
        pack.requireOfExample(name, rows[0].contains(word));
        return static_cast<int>(rows[0].indexOf(word));
    };
    LinkedPair pair{rows[0], rows[1], rows[2], {}, placeOf(rows[4][0]), placeOf(rows[4][1])};
    for (const QString& word : rows[3])
        pair.sourceOfTarget << placeOf(word);
    return pair;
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

/// An RNN's cells in a chain, over the tokens that they read, and under those that they write, if any.
struct SmallRnn {
    SmallRnn(Page& page, const QColor& colour, const std::vector<Token>& read,
             const std::vector<Token>& written) {
        const auto count = static_cast<int>(read.size());
        // The encoder's end matters, and the decoder's start.
        const int gap = count <= 4 ? -1 : written.empty() ? 2 : 3;
        std::vector<Nodes> rows(3);
        const auto chip = [](const Token& token) {
            return chipOf(elided(labelOf(token), {wordSize::number}, 84), {.size = wordSize::number});
        };
        for (int place = 0; place < std::min(count, 4); ++place) {
            const int i = gap >= 0 && place > gap ? count - 1 : place;
            const bool left = place == gap;
            cells.push_back(left ? textOf(" … ")
                                 : blockOf("RNN", colour, {.size = {56, 56}, .textSize = wordSize::number}));
            rows[0].push_back(left || written.empty() ? atLeast({0, 34}, {}) : chip(written[i]));
            rows[2].push_back(left ? Node() : chip(read[i]));
            if (left)
                continue;
            page.add(arrow(rows[2][place], cells[place]));
            if (!written.empty())
                page.add(arrow(cells[place], rows[0][place]));
            if (!written.empty() && place > 0)
                page.add(arrow(rows[0][place - 1], rows[2][place],
                               {.colour = colour, .width = 3, .from = Side::Right, .to = Side::Left}));
        }
        rows[1] = cells;
        addChain(page, cells);
        whole = gridOf(rows, {.columnGap = written.empty() ? 24.0 : 38.0, .rowGap = 48});
    }

    Nodes cells;
    Node whole;
};

/// A text cut after each full stop, question mark and exclamation mark.
QStringList sentencesOf(const std::string& text) {
    static const QRegularExpression end(R"((?<=[.?!])\s+)");
    return asText(text).split(end, Qt::SkipEmptyParts);
}

/// The translation of a sentence said three times: a line for each, if the sentence alone gave one.
Node threeTranslations(const Page& page, const Trace& once, const Trace& tripled) {
    const Theme& theme = page.theme();
    const QString expected = asText(once.output());
    QStringList lines = sentencesOf(tripled.output());
    if (sentencesOf(once.output()).size() > 1 || lines.size() > 3 || expected.size() > 36)
        return markedAgainst(theme, tripled, (expected + ' ').repeated(3), wordSize::number);
    Nodes rows;
    for (int i = 0; i < 3; ++i)
        rows.push_back(i < lines.size()
                           ? columnOf({markedAgainst(theme, lines[i], once.model()->info().targetLanguage,
                                                     expected, wordSize::label),
                                       glossOf(page, lines[i])},
                                      {.gap = 0})
                           : textOf(i18n("(no more is written)"), {wordSize::label, theme.positive}));
    return panelOf(columnOf(rows, {.gap = 8}), {.padding = 8});
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const LinkedPair pair = linkedPair(page.pack());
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
        page.add(ribbon(read[pair.sourceOfTarget[t]], written[t], 0.45,
                        colour.isValid() ? colour : withAlpha(theme.muted, 0.45)));
    }
    page.addFootnote(
        i18n("A fixed example: a language model wrote its words and links; the translator is not used"));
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
    const SmallRnn reader(page, encoderColour(theme), trace->queries(Kind::Encoder), {});
    const SmallRnn writer(page, decoderColour(theme), trace->queries(Kind::Decoder), trace->written());
    const Node context = uprightState(theme, states, states.rows() - 1);
    const Nodes names{labelIn(encoderColour(theme), i18n("RNN encoder"), true),
                      labelIn(encoderColour(theme), i18n("Context vector"), true),
                      labelIn(decoderColour(theme), i18n("RNN decoder"), true)};
    const Nodes pictures{reader.whole, context, writer.whole};
    const Nodes notes{
        paragraphOf(i18n("reads token by token, updating its hidden state"), {wordSize::label}, 300),
        paragraphOf(i18n("the last hidden state"), {wordSize::label}, 170),
        paragraphOf(i18n("writes word by word, reading each one back"), {wordSize::label}, 300)};
    Nodes down;
    for (const int i : {0, 1, 2})
        down.push_back(columnOf({names[i], pictures[i], notes[i]}));
    page.show(byWidth(gridOf({names, pictures, notes}, {.columnGap = 10, .rowGap = 22}),
                      columnOf(down, {.gap = 30})));
    if (!page.isNarrow())
        addFlow(page, {reader.cells.back(), context, writer.cells.front()});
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
        i18n("The encoder summarises the sentence in %1 numbers. Now it reads the sentence three times "
             "over. How many numbers does the decoder get?",
             width),
        i18n(
            "A: still %1 numbers. Their count is fixed when the model is built, so three times the text gets "
            "no more room. Red marks where the translation now departs from the first.",
            width));
    const std::vector<int> ids = repeatedIds(*original, 1);
    const TracePtr once = page.run(model, {.sourceIds = ids});
    const TracePtr tripled = page.run(model, {.sourceIds = repeatedIds(*original, 3)});
    page.sourceOf(once, "once");
    page.sourceOf(tripled, "tripled");

    const bool cut = ids.size() < original->queries(Kind::Encoder).size();
    const QString text = cut ? asText(model->sourceTokenizer().decode(ids)) : page.scene().text.simplified();
    const auto input = [&](int times, const Trace& run) {
        Nodes lines;
        for (int i = 0; i < times; ++i)
            lines.push_back(textOf(elided(text, {wordSize::label}, 260)));
        const Node count = textOf(i18n("one input, %1 tokens", run.queries(Kind::Encoder).size()),
                                  {wordSize::note, encoderColour(theme), true});
        return columnOf({panelOf(columnOf(lines, {.gap = 2}), {.padding = 8}), count},
                        {.gap = 4, .centreOn = 0});
    };
    const auto lane = [&](const Node& source, const Node& output, bool known) {
        const Nodes parts{source, halfOfModel(theme, true, {120, 116}),
                          blockOf(known ? i18n("%1 numbers", width) : "?", encoderColour(theme),
                                  {.size = {150, 58}, .solid = known, .dashed = !known}),
                          halfOfModel(theme, false, {120, 116}), atMost({330, 400}, output).hidden(!known)};
        addFlow(page, parts);
        return parts;
    };
    const Nodes above = lane(
        input(1, *once),
        panelOf(markedAgainst(theme, *once, asText(once->output()), wordSize::label), {.padding = 8}), true);
    const Nodes below = lane(input(3, *tripled), threeTranslations(page, *once, *tripled), revealed);
    Nodes choices;
    for (const int times : {1, 2, 3})
        choices.push_back(chipOf(QChar('A' + times - 1) + QString(": %1").arg(times * width),
                                 {revealed && times == 1 ? encoderColour(theme) : QColor()})
                              .faded(revealed && times > 1 ? 0.4 : 1));
    page.show(columnOf(
        {byWidth(gridOf({above, below}, {.columnGap = 30, .rowGap = 26}), columnOf(below, {.gap = 30})),
         rowOf(choices, {.gap = 30})},
        {.gap = 26}));
    if (cut)
        page.addFootnote(i18n("only the first %1 tokens are used", ids.size() - 1));
    page.setNotes(
        i18n("An RNN overwrites its state at every token, and the state never grows. A short greeting and a "
             "whole paragraph get the same room. A wider state helps for a while, but its weights grow with "
             "the square of its width, and some sentence will always be too long. The better cure is to keep "
             "all the states, and let the decoder look at the ones it needs."));
}

} // namespace attnlab::lessons::seq2seq
