// How the lesson opens and closes.

#include "ui/lessons/common/numbers.h"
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

/// An RNN's cells in a chain, over the tokens that they read or under those that they write. The way of the
/// `moved` tokens, to the context or from it, is lit.
struct WholeRnn {
    WholeRnn(Page& page, const std::vector<Token>& tokens, bool writes, const QString& moved) {
        const Theme& theme = page.theme();
        const QColor colour = writes ? decoderColour(theme) : encoderColour(theme);
        const auto isMoved = [&](const Token& token) { return moved.split(' ').contains(labelOf(token)); };
        const auto place = std::ranges::find_if(tokens, isMoved) - tokens.begin();
        TokenAxis axis(static_cast<int>(tokens.size()), -1, 36);
        const auto addTokens = [&] {
            return axis.addRow({}, [&](int i) {
                return chipOf(tokens[i],
                              {isMoved(tokens[i]) ? wayColour(theme) : QColor(), isMoved(tokens[i])});
            });
        };
        Nodes chips = writes ? addTokens() : Nodes();
        cells = axis.addRow({}, [&](int) {
            return blockOf("RNN", colour, {.size = {56, 48}, .textSize = wordSize::number});
        });
        if (!writes)
            chips = addTokens();
        const auto styleOf = [&](bool lit) { return lit ? LinkStyle{wayColour(theme), 5} : LinkStyle{}; };
        for (int i = 0; i < axis.count(); ++i) {
            page.add(arrow(writes ? cells[i] : chips[i], writes ? chips[i] : cells[i],
                           styleOf(isMoved(tokens[i]))));
            if (i == 0)
                continue;
            page.add(arrow(cells[i - 1], cells[i], styleOf(writes == (i <= place))));
            if (writes)
                page.add(arrow(Anchor(chips[i - 1]).at(0.85, 1), Anchor(cells[i]).at(0.1, 0),
                               {.colour = colour, .width = 1.5, .route = LinkStyle::Route::Straight}));
        }
        whole = axis;
    }

    static QColor wayColour(const Theme& theme) { return accent(theme, 3); }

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
    return panelOf(columnOf(rows, {.gap = 8}), {.padding = 12});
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
    const QColor reading = encoderColour(theme);
    const QColor writing = decoderColour(theme);
    // A sentence, its tokens that move, and their translation.
    const QStringList example = page.pack().exampleRow("seq2seq/recap", 3);
    const TracePtr trace = page.run(page.model(Architecture::Seq2seq), {.text = example[0].toStdString()});
    const Table states = page.table(trace, encoderStates);
    const WholeRnn reader(page, trace->queries(Kind::Encoder), false, example[1]);
    const WholeRnn writer(page, trace->written(), true, example[2]);
    const Node context =
        explains(blockOf(i18n("%1 numbers", states.columns()), reading, {.size = {0, 48}, .solid = true}),
                 pinOf(states, states.rows() - 1, 0));
    const auto stage = [](const QString& verb, const QString& name, const QColor& colour) {
        return columnOf({labelIn(colour, verb, true), textOf(name, {wordSize::number, colour})},
                        {.gap = 0, .align = Qt::AlignLeft})
            .aligned(Qt::AlignLeft);
    };
    const std::vector<Nodes> stages{{stage(i18n("3  write"), i18n("RNN decoder"), writing), writer.whole},
                                    {stage(i18n("2  hand over"), i18n("context vector"), reading), context},
                                    {stage(i18n("1  read"), i18n("RNN encoder"), reading), reader.whole}};
    Nodes down;
    for (const Nodes& row : stages)
        down.insert(down.end(), row.begin(), row.end());
    page.show(byWidth(gridOf(stages, {.columnGap = 50, .rowGap = 30}), columnOf(down)));
    if (!page.isNarrow()) {
        page.add(handover(reader.cells.back(), context, WholeRnn::wayColour(theme)));
        page.add(arrow(context, writer.cells.front(),
                       {.colour = WholeRnn::wayColour(theme),
                        .width = 4,
                        .from = Side::Left,
                        .to = Side::Left,
                        .reach = 34}));
    }
    page.setNumbers({states.values.bottomRows(1)});
    page.addFootnote(i18n("a fixed example"));
    const Tokenizer& tokenizer = trace->model()->sourceTokenizer();
    const QString moved = asText(tokenizer.decode(idsOf(tokenizer.encode(example[1].toStdString()))));
    const Tokenizer& target = trace->model()->targetTokenizer();
    const QString arrived = asText(target.decode(idsOf(target.encode(example[2].toStdString()))));
    page.setCaption(i18n("%1 travels through one vector, and comes out in another place as %2. But every "
                         "sentence must fit into that vector. The next lesson, attention, lifts that limit.",
                         inQuotes(moved), inQuotes(arrived)));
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
    const std::vector<int> ids = repeatedIds(*original, 1);
    const TracePtr once = page.run(model, {.sourceIds = ids});
    const TracePtr tripled = page.run(model, {.sourceIds = repeatedIds(*original, 3)});
    page.sourceOf(once, "once");
    page.sourceOf(tripled, "tripled");
    const bool kept = asText(tripled->output()).remove(' ') == asText(once->output()).remove(' ').repeated(3);
    const bool revealed =
        page.ask(i18n("Now the input is three copies of the sentence, and the vector is no "
                      "larger. Will the same translation come out three times?"),
                 kept ? i18n("This time, yes: the same %1 numbers held all three. With "
                             "longer sentences the decoder loses track.",
                             width)
                      : i18n("No. A vector of still %1 numbers must now hold three sentences, and "
                             "the decoder loses track. Red marks what has changed.",
                             width));

    const bool cut = ids.size() < original->queries(Kind::Encoder).size();
    const QString text = cut ? asText(model->sourceTokenizer().decode(ids)) : page.scene().text.simplified();
    const auto input = [&](int times) {
        Nodes lines;
        for (int i = 0; i < times; ++i)
            lines.push_back(textOf(elided(text, {wordSize::label}, 260)));
        return panelOf(columnOf(lines, {.gap = 4}), {encoderColour(theme), 10});
    };
    const auto lane = [&](const Node& source, const Node& output) {
        const Nodes parts{
            source, halfOfModel(theme, true, {112, 184}),
            blockOf(i18n("%1 numbers", width), encoderColour(theme), {.size = {0, 80}, .solid = true}),
            halfOfModel(theme, false, {112, 184}), atMost({340, 400}, output)};
        addFlow(page, parts);
        return parts;
    };
    const Nodes above =
        lane(input(1),
             panelOf(markedAgainst(theme, *once, asText(once->output()), wordSize::label), {.padding = 12}));
    const Nodes below =
        lane(input(3), revealed ? threeTranslations(page, *once, *tripled)
                                : blockOf("?", decoderColour(theme),
                                          {.size = {270, 150}, .dashed = true, .textSize = 40}));
    page.show(byWidth(gridOf({above, below}, {.columnGap = 30, .rowGap = 40}), columnOf(below, {.gap = 30})));
    if (cut)
        page.addFootnote(i18n("only the first %1 tokens are used", ids.size() - 1));
    page.setNotes(
        i18n("An RNN overwrites its state at every token, and the state never grows. A short greeting and a "
             "whole paragraph get the same room. A wider state helps for a while, but its weights grow with "
             "the square of its width, and some sentence will always be too long. The better cure is to keep "
             "all the states, and let the decoder look at the ones it needs."));
}

} // namespace attnlab::lessons::seq2seq
