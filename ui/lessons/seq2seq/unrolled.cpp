// The two RNNs, unrolled: one copy of the cell for each token.

#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/seq2seq/controls.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/seq2seq/parts.h"

namespace attnlab::lessons::seq2seq {
namespace {

struct Walk {
    int current;
    int last; ///< The last step that is drawn.
};

/// Until the slider is used, the chain is whole and its focus is on `telling`.
Walk walkThrough(Page& page, const Integer& slider, int count, int telling) {
    const int current = page.control(slider, {.high = count - 1,
                                              .initial = keepsFirstDefaults(page) ? count - 1 : telling,
                                              .walked = true,
                                              .resettable = false,
                                              .counted = true});
    const bool walking = slider.in(page.scene()) || controls::startsWalk.in(page.scene()).value_or(false);
    return {current, walking ? current : count - 1};
}

Node rnnCell(const QColor& colour, int step, const Walk& walk) {
    return blockOf("RNN", colour,
                   {.size = {56, 46}, .solid = step == walk.current, .textSize = wordSize::number})
        .faded(step > walk.last ? 0.25 : 1);
}

/// Adds the field for another token at one place, and reruns the model with it.
TracePtr withReplacement(Page& page, const TracePtr& original, int place) {
    const std::vector<Token>& tokens = original->queries(Kind::Encoder);
    const QString typed =
        page.control(controls::replacement, {}, i18n("Replace %1 with", inQuotes(labelOf(tokens[place]), 10)))
            .left(100);
    const std::vector<Token> pieces = original->model()->sourceTokenizer().encode(typed.toStdString());
    if (pieces.empty())
        return original;
    if (pieces[0].unknown)
        page.addNotice({i18n("The model doesn't know %1, and reads the unknown token there.",
                             inQuotes(asText(pieces[0].text)))});
    else if (pieces.size() > 1)
        page.addNotice({i18n("%1 is more than one token, so only %2 is put in.", inQuotes(typed),
                             inQuotes(labelOf(pieces[0])))});
    std::vector<int> ids = idsOf(tokens);
    ids[place] = pieces[0].id;
    return page.run(original->model(), {.sourceIds = ids});
}

/// Over each state, the words that it has read; in a long sentence, over the current one only.
void addReadSoFar(TokenAxis& axis, const Theme& theme, const Trace& trace, const Walk& walk) {
    constexpr double widest = 88;
    const auto readBy = [&](int j, double width) {
        const bool current = j == walk.current;
        const std::vector<int> ids = idsOf(trace.queries(Kind::Encoder), j + 1);
        return paragraphOf(j + 1 == axis.count() ? i18n("the whole sentence")
                                                 : asText(trace.model()->sourceTokenizer().decode(ids)),
                           {wordSize::note, current ? encoderColour(theme) : theme.muted, current}, width);
    };
    const Node name = labelIn(theme.muted, i18n("has read"));
    if (axis.count() > mostRoomyTokens)
        axis.addOver(walk.current, walk.current, readBy(walk.current, 700), name);
    else
        axis.addRow(name,
                    [&](int j) { return readBy(j, widest).aligned(Qt::AlignBottom).hidden(j > walk.last); });
}

/// A word, and not a lone letter, that was the clear favourite and yet had rivals to show.
int tellingWord(const Trace& trace) {
    constexpr float clearFavourite = 0.75F;
    int word = 0;
    float least = 1;
    for (int t = 1; t < std::ssize(trace.written()); ++t) {
        if (const float miss = std::abs(trace.candidates(t, 1).front().probability - clearFavourite);
            isWord(trace.written()[t]) && trace.written()[t].text.size() > 1 && miss < least) {
            least = miss;
            word = t;
        }
    }
    return word;
}

QString percentText(double share) {
    return formatNumber(100 * share, 1) + '%';
}

/// The likeliest tokens as bars, and one for all the others, which makes the printed numbers sum to 100.
Node choicesFor(Page& page, const TracePtr& trace, int word) {
    constexpr int shown = 3;
    std::vector<RankedBar> bars = candidateBars(page, trace, word, shown);
    QStringList terms{"100%"};
    int thousandths = 1000;
    for (RankedBar& bar : bars) {
        if (bar.name.size() == 1 && bar.name[0].isPunct())
            bar.name = inQuotes(bar.name);
        terms << (bar.text = percentText(bar.value));
        thousandths -= qRound(1000 * bar.value);
    }
    const double rest = std::max(0, thousandths) / 1000.0;
    bars.push_back({.name = i18n("the other %1", trace->model()->targetTokenizer().size() - shown),
                    .value = rest,
                    .text = percentText(rest),
                    .colour = page.theme().muted,
                    .working = terms.join(" − ") + " = " + percentText(rest)});
    return columnOf(
        {textOf(i18n("probability of the next token"), {wordSize::note, decoderColour(page.theme()), true}),
         rankedBarsOf(bars, 1, 240)},
        {.gap = 2});
}

/// What the decoder's two kinds of arrow carry.
Node arrowKey(const Theme& theme) {
    const auto entry = [](const QString& name, const QColor& colour) {
        return rowOf({stepArrow({}, false, colour), textOf(name, {wordSize::note, colour})},
                     {.gap = 6, .wraps = false});
    };
    return columnOf({entry(i18n("hidden state"), theme.text), entry(i18n("fed back"), decoderColour(theme))},
                    {.gap = 8, .align = Qt::AlignLeft});
}

} // namespace

void encoder(Page& page) {
    const Theme& theme = page.theme();
    const QColor colour = encoderColour(theme);
    const TracePtr original = page.run(Architecture::Seq2seq);
    const std::vector<Token>& typed = original->queries(Kind::Encoder);
    const auto count = static_cast<int>(typed.size());
    const Walk walk = walkThrough(page, controls::tokensRead, count,
                                  lastWordOf({typed.begin(), typed.begin() + (count + 1) / 2}));
    const int place = page.index(controls::replacedToken, count - 1, 0);
    const TracePtr trace = withReplacement(page, original, place);
    const bool replaced = trace != original;
    const bool picked = replaced || controls::replacedToken.in(page.scene());
    const std::vector<Token>& tokens = trace->queries(Kind::Encoder);
    const Table states = page.table(trace, encoderStates);
    const Table moved{(states.values - original->matrix(encoderStates)).rowwise().norm().transpose()};

    TokenAxis axis(count, walk.current, 8);
    if (replaced) {
        axis.addCentred(beforeAndAfter(theme, *original, *trace));
        axis.addRow(labelIn(theme.changed, i18n("moved by")), [&](int j) {
            return barOf(moved, 0, j,
                         barsFor(moved, 0, {.colour = theme.changed, .decimals = 1, .tallest = 70}))
                .worked(i18n("The distance between this state and the original one"))
                .hidden(j > walk.last);
        });
    } else {
        axis.addCentred(mathOf(i18n("$h_j$ = RNN($h_{j−1}$, embedding of token $j$)"), {24, colour}));
        addReadSoFar(axis, theme, *trace, walk);
    }
    const Node stateName =
        columnOf({labelIn(colour, i18n("hidden state $h_j$")), noteOf(i18n("%1 numbers", states.columns()))},
                 {.gap = 0});
    const Nodes outputs = axis.addRow(stateName, [&](int j) {
        return explains(blockOf(QString("$h_{%1}$").arg(j), colour,
                                {.size = {36, 84}, .solid = j == walk.current, .textSize = wordSize::label}),
                        pinOf(states, j, 0))
            .named("state" + asText(j))
            .hidden(j > walk.last);
    });
    axis.addSpace(24, 60);
    const Node start = blockOf(page.isNarrow() ? "0" : "$h_{-1} = 0$", colour,
                               {.dashed = true, .textSize = wordSize::number});
    const Nodes cells = axis.addRow(start, [&](int j) { return rnnCell(colour, j, walk); });
    axis.addSpace(20, 50);
    const Nodes words = axis.addRow(byWidth(labelIn(theme.muted, i18n("token $j$")), {}), [&](int j) {
        const QColor frame = picked && j == place ? theme.changed : j == walk.current ? colour : QColor();
        return chipOf(tokens[j], {frame, j == walk.current})
            .named("source" + asText(j))
            .aligned(Qt::AlignTop)
            .onClick(controls::replacedToken.set(j));
    });
    page.show(axis);
    for (int j = 0; j <= walk.last; ++j) {
        LinkStyle style = j == walk.current ? LinkStyle{colour, 3.5} : LinkStyle{};
        page.add(arrow(words[j], cells[j], style));
        page.add(arrow(cells[j], outputs[j], style));
        style.from = Side::Right;
        style.to = Side::Left;
        page.add(arrow(j > 0 ? outputs[j - 1] : start, cells[j], style));
    }

    page.setNumbers(states);
    page.setHint(i18n("Click a token to replace it"));
    if (replaced)
        page.setCaption(
            i18n("Putting %1 in place of %2 moves its own state by %3. No state before it moves at "
                 "all: the encoder reads one way.",
                 quoted(tokens[place]), quoted(typed[place]), formatNumber(moved.values(0, place), 1)));
    else if (walk.current == 0)
        page.setCaption(
            i18n("The RNN mixes the first token, %1, into a state of zeros. The result is its hidden "
                 "state: its memory of what it has read.",
                 quoted(tokens[0])));
    else
        page.setCaption(
            i18n("The RNN mixes %1 into the previous hidden state, so the new one summarises all it has "
                 "read. It is the same small network at every step.",
                 quoted(tokens[walk.current])));
    page.setNotes(i18n(
        "There is only one cell, with one set of weights; it is drawn once for each token, which is called "
        "unrolling. A token enters as its embedding. This cell is a GRU, a gated recurrent unit: its gates "
        "decide how much of the previous state to keep and how much to overwrite. So a state can depend on "
        "everything to its left and on nothing to its right, and old tokens tend to fade."));
}

void decoder(Page& page) {
    const Theme& theme = page.theme();
    const QColor colour = decoderColour(theme);
    const TracePtr trace = page.run(Architecture::Seq2seq);
    const std::vector<Token>& written = trace->written();
    const std::vector<Token>& inputs = trace->queries(Kind::Decoder);
    const auto count = static_cast<int>(written.size());
    const Walk walk = walkThrough(page, controls::wordsWritten, count, tellingWord(*trace));
    const int word = walk.current;
    page.setNumbers(page.table(trace, decoderStates));

    TokenAxis axis(count, word, 6);
    const Node choices =
        axis.addOver(word, word, panelOf(choicesFor(page, trace, word), {colour, 10}).named("choices"),
                     byWidth(arrowKey(theme), {}));
    axis.addSpace(10, 20);
    // Room is kept beside each token for the arrow that feeds it back.
    const auto addTokens = [&](const Node& name, const std::vector<Token>& tokens, int lit,
                               Qt::Alignment align) {
        Nodes chips;
        axis.addRow(name, [&](int t) {
            chips.push_back(
                chipOf(tokens[t], {t == lit ? colour : QColor(), t == lit, false, wordSize::label})
                    .hidden(t > walk.last + lit - word));
            return byWidth(rowOf({space(count > mostRoomyTokens ? 7 : 14), chips.back(),
                                  space(count > mostRoomyTokens ? 7 : 14)},
                                 {.gap = 0}),
                           chips.back())
                .aligned(align);
        });
        return chips;
    };
    const Nodes outputs = addTokens(labelIn(colour, i18n("it writes")), written, word, Qt::AlignBottom);
    axis.addSpace(24, 56);
    const Node context = blockOf(i18n("context $c$"), encoderColour(theme)).named("context");
    const Nodes cells = axis.addRow(context, [&](int t) { return rnnCell(colour, t, walk); });
    axis.addSpace(24, 56);
    const Nodes fed =
        addTokens(byWidth(labelIn(theme.muted, i18n("it reads")), {}), inputs, word + 1, Qt::AlignTop);
    page.show(axis);
    page.add(funnel(choices, outputs[word], colour));
    page.add(arrow(context, cells[0], {encoderColour(theme), 3}));
    addChain(page, {cells.begin(), cells.begin() + walk.last + 1}, theme.text);
    for (int t = 0; t <= walk.last; ++t) {
        page.add(arrow(fed[t], cells[t]));
        page.add(arrow(cells[t], outputs[t]));
        if (t + 1 < count)
            page.add(arrow(
                outputs[t], fed[t + 1],
                {.colour = colour, .width = t == word ? 4.5 : 2, .from = Side::Right, .to = Side::Left}));
    }

    const QString soFar = word == 0 ? quoted(inputs[0]) : inQuotes(writtenBefore(*trace, word), 24);
    page.setCaption(
        written[word].special
            ? i18n("After %1 the likeliest token is the end token, and the loop stops. Nobody "
                   "told the decoder how long the translation would be.",
                   soFar)
            : i18n("After %1 the likeliest token is %2, at %3. The decoder writes it and takes it as "
                   "its next input. It starts from ⟨s⟩, and stops when it writes ⟨/s⟩.",
                   soFar, quoted(written[word]),
                   percentText(trace->candidates(word, 1).front().probability)));
    page.setNotes(
        i18n("The decoder is a second GRU with its own weights. Its first state is the context c, and its "
             "first input is the start token. From each state an output layer gives a probability to every "
             "token of the target vocabulary. Taking the likeliest each time is called greedy search. "
             "Because each word is fed back, one wrong word can lead the rest astray. In training the right "
             "word is fed back instead, which is called teacher forcing."));
}

} // namespace attnlab::lessons::seq2seq
