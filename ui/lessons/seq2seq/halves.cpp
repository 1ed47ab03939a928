// The model from afar: two halves, and the one vector between them.

#include "ui/lessons/seq2seq/controls.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/seq2seq/parts.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"

namespace attnlab::lessons::seq2seq {
namespace {

/// A sentence's tokens, over their count.
Node countedTokens(const std::vector<Token>& tokens, const QColor& colour) {
    constexpr int most = 20;
    const auto count = static_cast<int>(tokens.size());
    Nodes chips;
    int next = 0;
    for (const Span span : keptSpans(count, most, 0)) {
        if (span.first > next)
            chips.push_back(gapMark(span.first - next));
        for (const int i : span.indices())
            chips.push_back(
                chipOf(tokens[i], {.size = count > mostRoomyTokens ? wordSize::note : wordSize::label}));
        next = span.end();
    }
    return atMost(
        {count > mostRoomyTokens ? 400.0 : 290.0, 500},
        panelOf(columnOf({flowOf(chips, 5), labelIn(colour, i18n("%1 tokens", count), true)}, {.gap = 4}),
                {colour, 8}));
}

/// A GRU's states lie between −1 and 1.
ColourScale stateScale() {
    return ColourScale::signedUpTo(1);
}

/// What the decoder writes, with its meaning if it is a wrong sentence that the pack explains.
Node outputOf(const Page& page, const Trace& trace, const QColor& colour) {
    constexpr double twoLines = 1100;
    const QString text = asText(trace.output());
    const Node words = paragraphOf(inQuotes(elided(text, {wordSize::token}, twoLines), 200),
                                   {wordSize::token, colour, true}, 900);
    return rowOf({words, glossOf(page, text)}, {.gap = 12});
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
            countedTokens(run->queries(Kind::Encoder), reading)
                .aligned(narrow ? Qt::Alignment() : Qt::AlignRight),
            halfOfModel(theme, true, {112, 170}),
            explains(blockOf(i18n("%1 numbers", read.columns()), reading, {.size = {0, 84}, .solid = true}),
                     pinOf(read, read.rows() - 1, 0)),
            halfOfModel(theme, false, {112, 170}),
            countedTokens(run->written(), writing).aligned(narrow ? Qt::Alignment() : Qt::AlignLeft)};
        addFlow(page, parts);
        return parts;
    };
    const auto heading = [](const QString& text, const QColor& colour) {
        return labelIn(colour, text, true);
    };
    const Nodes typed = lane(trace);
    const Node context = heading(i18n("one vector"), reading);
    const Node lanes = page.isNarrow() ? columnOf({typed.rbegin(), typed.rend()}, {.gap = 36})
                                       : gridOf({{heading(i18n("first read it all"), reading),
                                                  {},
                                                  context,
                                                  {},
                                                  heading(i18n("then write"), writing)},
                                                 lane(example),
                                                 typed},
                                                {.columnGap = 24, .rowGap = 18});
    page.show(lanes);

    page.setNumbers({states.values.bottomRows(1)});
    if (!page.isNarrow())
        page.addFootnote(i18n("the upper sentence is a fixed example"));
    page.setCaption(
        i18n("The Transformer’s forerunner has two recurrent neural networks (RNNs). One packs any sentence, "
             "short or long, into %1 numbers; the other unpacks them as a translation.",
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
    const TracePtr unchanged = page.run(Architecture::Seq2seq);
    const Table states = page.table(trace, encoderStates);
    Table zeros{Matrix::Zero(1, states.columns())};
    zeros.working = [](int, int) { return i18n("Set to 0, in place of the context vector’s number"); };
    const int last = states.rows() - 1;
    const QColor reading = encoderColour(theme);

    const QColor writing = decoderColour(theme);
    const int passed = std::max(0, last - 1);
    const auto nameOf = [&](const QString& name, const QColor& colour) {
        return byWidth(labelIn(colour, name), {});
    };

    TokenAxis axis(states.rows(), last, 4);
    if (zeroed)
        axis.addOver(
            0, passed,
            noteOf(i18n("with the true context: %1", inQuotes(asText(unchanged->output()), 60)), 900));
    const Node output = axis.addOver(0, passed, outputOf(page, *trace, zeroed ? theme.changed : writing),
                                     nameOf(i18n("translation"), writing));
    axis.addSpace(18, 34);
    const Node writer = axis.addOver(0, passed, blockOf(i18n("RNN decoder"), writing, {.size = {300, 50}}));
    axis.addSpace(18, 34);
    const Node cells =
        vectorOf(zeroed ? zeros : states, zeroed ? 0 : last,
                 {.scale = stateScale(), .decimals = 2, .most = page.isNarrow() ? numbersShown : 6});
    const Node handed = axis.addOver(
        0, passed, panelOf(cells, {zeroed ? theme.changed : reading, 6}).named("context"),
        columnOf({labelIn(zeroed ? theme.changed : reading,
                          zeroed ? i18n("context set to 0") : i18n("context $c = h_{%1}$", last), true),
                  noteOf(i18n("%1 numbers", states.columns()))},
                 {.gap = 0, .align = Qt::AlignRight}));
    axis.addSpace(12, 40);
    axis.addOver(0, passed, labelIn(theme.muted, i18n("these states are not passed to the decoder")));
    axis.addSpace(8);
    Nodes kept;
    // Room is kept beside each state for the arrow to the next, however narrow its token is.
    axis.addRow(nameOf(i18n("hidden states"), reading), [&](int j) {
        kept.push_back(blockOf(QString("$h_{%1}$").arg(j), j == last ? reading : theme.muted,
                               {.size = {44, 64}, .solid = j == last})
                           .named("state" + asText(j)));
        if (page.isNarrow() || states.rows() > mostRoomyTokens)
            return kept.back();
        return rowOf({space(10), kept.back(), space(10)}, {.gap = 0});
    });
    axis.addSpace(18, 34);
    const Nodes words = axis.addRow(nameOf(i18n("source"), reading), [&](int j) {
        return chipOf(trace->queries(Kind::Encoder)[j], {.size = wordSize::label})
            .named("source" + asText(j))
            .aligned(Qt::AlignTop);
    });
    page.show(axis);
    addChain(page, kept, reading);
    for (int j = 0; j <= last; ++j)
        page.add(arrow(words[j], kept[j]));
    page.add(bracket(Anchor(kept[0]) | kept[zeroed ? last : passed], Side::Top, theme.muted));
    if (!zeroed)
        page.add(handover(kept[last], handed, reading));
    page.add(arrow(handed, writer, {zeroed ? theme.changed : reading, 4}));
    page.add(arrow(writer, Anchor(output), {writing, 3}));

    page.setNumbers({(zeroed ? zeros : states).values.bottomRows(1)});
    page.setLegend(stateScale());
    page.setCaption(
        zeroed ? i18n("With zeros in place of the context vector, nothing of the source gets across. "
                      "The decoder begins the same way whatever the sentence is.")
               : i18n("The decoder sees no source token, and no earlier state. All that it knows of the "
                      "sentence is in these %1 numbers, the context vector.",
                      states.columns()));
    page.setNotes(
        i18n("Who did what to whom, the tense, every name and number: all of it has to be in this one "
             "vector. Training is what makes the encoder pack it, since the decoder’s mistakes are "
             "passed back through this same gap. With zeros in its place the decoder is a language "
             "model with nothing to talk about."));
}

} // namespace attnlab::lessons::seq2seq
