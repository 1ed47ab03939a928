// The model from afar: two halves, and the one vector between them.

#include "ui/lessons/seq2seq/controls.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/seq2seq/parts.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"

namespace attnlab::lessons::seq2seq {
namespace {

/// A sentence's tokens, over their count.
Node countedTokens(const std::vector<Token>& tokens, const QColor& colour, bool narrow) {
    constexpr int most = 20;
    constexpr int mostOnOneLine = 8;
    const auto count = static_cast<int>(tokens.size());
    Nodes chips;
    int next = 0;
    for (const Span span : keptSpans(count, most, 0)) {
        if (span.first > next)
            chips.push_back(gapMark(span.first - next));
        for (const int i : span.indices())
            chips.push_back(
                chipOf(tokens[i], {.size = count > mostRoomyTokens ? wordSize::note : wordSize::number}));
        next = span.end();
    }
    const bool wraps = narrow || count > mostOnOneLine;
    const Node line = wraps ? flowOf(chips, 5) : rowOf(chips, {.gap = 3});
    return atMost(
        {wraps ? 400.0 : 560.0, 500},
        panelOf(columnOf({line, labelIn(colour, i18n("%1 tokens", count), true)}, {.gap = 4}), {colour, 8}));
}

Node outputOf(const Trace& trace, const QColor& colour) {
    constexpr int mostLetters = 70;
    const QString text = asText(trace.output());
    if (text == ".")
        return paragraphOf(i18n("(only a full stop)"), {wordSize::label, colour, true}, 190);
    return paragraphOf(elided(text, {wordSize::label}, 11 * mostLetters), {wordSize::label, colour, true},
                       160);
}

} // namespace

void overview(Page& page) {
    const Theme& theme = page.theme();
    const QString other =
        languagePairs().first() == page.scene().pair ? languagePairs().last() : languagePairs().first();
    page.button(i18n("Switch to %1", pairTitle(other)), [other](Scene& scene) { choosePair(scene, other); });
    const TracePtr trace = page.run(Architecture::Seq2seq);
    const Table states = page.table(trace, encoderStates);
    const TracePtr example =
        page.run(trace->model(), {.text = page.pack().example("seq2seq/overview").toStdString()});
    const QColor reading = encoderColour(theme);
    const QColor writing = decoderColour(theme);
    const auto lane = [&](const TracePtr& run) {
        const Table read = page.table(run, encoderStates);
        const bool narrow = page.isNarrow();
        const Nodes parts{
            countedTokens(run->queries(Kind::Encoder), reading, narrow)
                .aligned(narrow ? Qt::Alignment() : Qt::AlignRight),
            halfOfModel(theme, true, {108, 190}), uprightState(theme, read, read.rows() - 1),
            halfOfModel(theme, false, {108, 190}),
            countedTokens(run->written(), writing, narrow).aligned(narrow ? Qt::Alignment() : Qt::AlignLeft)};
        addFlow(page, parts);
        return parts;
    };
    const auto heading = [](const QString& text, const QColor& colour) {
        return labelIn(colour, text, true);
    };
    const Nodes typed = lane(trace);
    const Node context = columnOf(
        {heading(i18n("one vector"), reading), noteOf(i18n("%1 numbers", states.columns()))}, {.gap = 0});
    page.show(page.isNarrow() ? columnOf({typed.rbegin(), typed.rend()}, {.gap = 36})
                              : gridOf({{heading(i18n("first read it all"), reading),
                                         {},
                                         context,
                                         {},
                                         heading(i18n("then write"), writing)},
                                        lane(example),
                                        typed},
                                       {.columnGap = 24, .rowGap = 18}));

    page.setNumbers({states.values.bottomRows(1)});
    page.addFootnote(i18n("⟨/s⟩ ends a sentence"));
    if (!page.isNarrow())
        page.addFootnote(i18n("the upper sentence is a fixed example"));
    page.addFootnote(i18n("older than the Transformer"));
    page.setCaption(
        i18n("Short or long, the encoder packs a sentence into one vector of %1 numbers. The decoder unpacks "
             "it in the other language, in as many tokens as it needs.",
             states.columns()));
    page.setNotes(i18n(
        "A sequence-to-sequence model, or seq2seq, splits the job in two. The encoder reads the whole input "
        "and sums it up in one vector, the context vector. The decoder writes from that vector alone, and "
        "decides for itself when to stop. The two are trained together on pairs of sentences. The same "
        "design "
        "serves for summaries, speech recognition and image captions."));
}

void context(Page& page) {
    const Theme& theme = page.theme();
    const bool zeroed = page.control(controls::zeroContext);
    const TracePtr trace = page.run(Architecture::Seq2seq, {.zeroHandover = zeroed});
    const TracePtr otherwise = page.run(Architecture::Seq2seq, {.zeroHandover = !zeroed});
    const Table states = page.table(trace, encoderStates);
    Table zeros{Matrix::Zero(1, states.columns())};
    zeros.working = [](int, int) { return i18n("Set to 0, in place of the context vector’s number"); };
    const int last = states.rows() - 1;
    const QColor reading = encoderColour(theme);

    TokenAxis axis(states.rows(), last, 26);
    axis.addOver(
        0, std::max(0, last - 1),
        atLeast({0, 36}, labelIn(theme.muted, i18n("not passed to the decoder")).aligned(Qt::AlignBottom)));
    Nodes kept;
    // Room is kept beside each state for the arrow to the next, however narrow its token is.
    axis.addRow({}, [&](int j) {
        kept.push_back(blockOf(QString("$h_{%1}$").arg(j), reading,
                               {.size = {36, 100}, .solid = j == last, .textSize = wordSize::number})
                           .named("state" + asText(j)));
        if (page.isNarrow() || states.rows() > mostRoomyTokens)
            return kept.back();
        return rowOf({space(5), kept.back(), space(5)}, {.gap = 0});
    });
    const Nodes words = axis.addRow({}, [&](int j) {
        return chipOf(trace->queries(Kind::Encoder)[j], {.size = wordSize::label})
            .named("source" + asText(j))
            .aligned(Qt::AlignTop);
    });
    // From a vector, through the decoder, to what it then writes.
    const auto lane = [&](const Node& start, const Node& from, const Node& name, const Node& cells,
                          const Trace& run, const QColor& colour) {
        const Node output = outputOf(run, colour);
        const Node notes =
            from ? Node()
                 : columnOf({glossOf(page, asText(run.output())),
                             paragraphOf(i18n("the same for every source"), {wordSize::note, colour}, 160)},
                            {.gap = 4});
        const Nodes parts{start, columnOf({name, cells}, {.gap = 6, .centreOn = name ? 1 : 0}),
                          halfOfModel(theme, false, {108, 140}),
                          columnOf({output, notes}, {.gap = 2, .centreOn = 0})};
        addFlow(page, {page.isNarrow() ? Node() : from, page.isNarrow() ? parts[1] : cells, parts[2],
                       page.isNarrow() ? parts[3] : output});
        return parts;
    };
    const Nodes real = lane(axis, kept[last],
                            columnOf({labelIn(reading, i18n("context $c = h_{%1}$", last), true),
                                      noteOf(i18n("%1 numbers", states.columns()))},
                                     {.gap = 0}),
                            uprightState(theme, states, last).named("context"), zeroed ? *otherwise : *trace,
                            decoderColour(theme));
    const Node whatIf =
        paragraphOf(i18n("What if the decoder gets zeros instead?"), {wordSize::label, theme.changed, true})
            .aligned(Qt::AlignRight);
    const Nodes emptied = lane(
        whatIf, {}, {}, vectorOf(zeros, 0, {.colour = theme.changed, .upright = true, .most = numbersShown}),
        zeroed ? *trace : *otherwise, theme.changed);
    if (page.isNarrow())
        page.show(
            columnOf({real[3], real[2], real[1], real[0], emptied[0], emptied[1], emptied[2], emptied[3]},
                     {.gap = 30}));
    else
        page.show(gridOf({real, emptied}, {.columnGap = 30, .rowGap = 24}));
    addChain(page, kept, reading);
    for (int j = 0; j <= last; ++j)
        page.add(arrow(words[j], kept[j]));
    page.add(bracket(Anchor(kept[0]) | kept[std::max(0, last - 1)], Side::Top, theme.muted));
    if (zeroed)
        page.add(outline(Anchor(emptied[1]) | emptied[3], theme.changed, true, 6));

    page.setNumbers({(zeroed ? zeros : states).values.bottomRows(1)});
    noteNumbersShown(page, states);
    page.setCaption(
        zeroed ? i18n("With zeros in place of the context vector, nothing of the source gets across. "
                      "The decoder begins the same way whatever the sentence is.")
               : i18n("The decoder sees no source word, and no earlier state. These %1 numbers are "
                      "all it knows of the sentence: with zeros in their place, the sentence is lost.",
                      states.columns()));
    page.setNotes(
        i18n("Who did what to whom, the tense, every name and number: all of it has to be in this one "
             "vector. Training is what makes the encoder pack it, since the decoder’s mistakes are "
             "passed back through this same gap. With zeros in its place the decoder is a language "
             "model with nothing to talk about."));
}

} // namespace attnlab::lessons::seq2seq
