// The model from afar: two halves, and the one vector between them.

#include "ui/lessons/seq2seq/controls.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/lessons/seq2seq/parts.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"

namespace attnlab::lessons::seq2seq {
namespace {

Node chipsOf(const std::vector<Token>& tokens, const QColor& colour, const QString& name) {
    constexpr int most = 28;
    const auto count = static_cast<int>(tokens.size());
    Nodes chips;
    int next = 0;
    for (const Span span : keptSpans(count, most, 0)) {
        if (span.first > next)
            chips.push_back(gapMark(span.first - next));
        for (const int i : span.indices())
            chips.push_back(chipOf(tokens[i], {.size = wordSize::label}).named(name + asText(i)));
        next = span.end();
    }
    return panelOf(flowOf(chips, 5), {colour, 8});
}

/// The context vector under its name, with arrows to it `from` a part, if one is given, and on `to` another.
Node contextOf(Page& page, const Table& states, const Node& from, const Node& to) {
    const Theme& theme = page.theme();
    const LinkStyle style{encoderColour(theme), 4};
    const Node cells = uprightState(theme, states, states.rows() - 1).named("context");
    const Node whole =
        columnOf({labelIn(encoderColour(theme), i18n("context $c$"), true), cells,
                  textOf(i18n("%1 numbers", states.columns()), {wordSize::number, theme.muted})},
                 {.gap = 6, .centreOn = 1});
    // In a paper's column the arrows run upwards, and must stop at the labels.
    page.add({[=](const Part& part, const Metrics& metrics) {
        arrow(from, metrics.narrow ? whole : cells, style).draw(part, metrics);
        arrow(metrics.narrow ? whole : cells, to, style).draw(part, metrics);
    }});
    return whole;
}

Node outputOf(const Trace& trace, const TextStyle& style) {
    constexpr int mostLetters = 90;
    const QString text = asText(trace.output());
    return paragraphOf(inQuotes(text, mostLetters), style, 330);
}

} // namespace

void overview(Page& page) {
    const Theme& theme = page.theme();
    const QString other =
        languagePairs().first() == page.scene().pair ? languagePairs().last() : languagePairs().first();
    page.button(i18n("Switch to %1", pairTitle(other)), [other](Scene& scene) { choosePair(scene, other); });
    const TracePtr trace = page.run(Architecture::Seq2seq);
    const Table states = page.table(trace, encoderStates);
    const QColor reading = encoderColour(theme);
    const QColor writing = decoderColour(theme);
    const Node source = chipsOf(trace->queries(Kind::Encoder), reading, "source");
    const Node written = chipsOf(trace->written(), writing, "written");
    const Node reader = taperedBlock(i18n("encoder"), i18n("reads to the end"), reading, {300, 230}, true);
    const Node writer =
        taperedBlock(i18n("decoder"), i18n("writes until it stops"), writing, {300, 230}, false);
    const Node context = contextOf(page, states, reader, writer);
    page.show(byWidth(gridOf({{{}, {}, atLeast({380, 0}, written)},
                              {reader, context, writer},
                              {atLeast({380, 0}, source), {}, {}}},
                             {.columnGap = 10, .rowGap = 36}),
                      columnOf({written, writer, context, reader, source}, {.gap = 40})));
    page.add(arrow(source, reader, {reading, 4}));

    page.add(arrow(writer, written, {writing, 4}));

    page.setNumbers({states.values.bottomRows(1)});
    page.addFootnote(i18n("⟨/s⟩ ends a sentence"));
    page.setCaption(
        i18n("The encoder packs the whole sentence into one vector, and the decoder unpacks it in the "
             "other language. No word is paired with another, so length and order are free."));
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
    const Table handed = zeroed ? Table{Matrix::Zero(1, states.columns())} : states;
    const int last = states.rows() - 1;

    TokenAxis axis(states.rows(), last, 34);
    axis.addOver(0, std::max(0, last - 1),
                 atLeast({0, 36}, labelIn(theme.muted, i18n("thrown away")).aligned(Qt::AlignBottom)));
    const Nodes kept = axis.addRow({}, [&](int j) {
        return uprightState(theme, states, j, j < last).named("state" + asText(j)).faded(j < last ? 0.6 : 1);
    });
    const Nodes words = axis.addRow({}, [&](int j) {
        return chipOf(trace->queries(Kind::Encoder)[j], {.size = wordSize::label})
            .named("source" + asText(j))
            .aligned(Qt::AlignTop);
    });
    const auto wall = [&] {
        return byWidth(blockOf({}, theme.muted, {.size = {40, 120}, .hatched = true}), {});
    };

    const Node writer = blockOf(i18n("decoder"), decoderColour(theme), {.size = {190, 90}, .textSize = 28});
    const Node context = contextOf(page, handed, zeroed ? Node() : kept[last], writer);
    const Node output =
        outputOf(*trace, {wordSize::token, zeroed ? theme.changed : decoderColour(theme), true});
    const Node instead = panelOf(
        columnOf({noteOf(zeroed ? i18n("Given the context, it writes:") : i18n("Given zeros, it writes:")),
                  outputOf(*otherwise, {wordSize::label, zeroed ? decoderColour(theme) : theme.changed})},
                 {.gap = 4}),
        {.padding = 12});
    const Node gate = columnOf({wall(), context, wall()}, {.gap = 6, .centreOn = 1});
    const Node writing = columnOf({output, writer, instead}, {.gap = 44, .centreOn = 1});
    page.show(byWidth(rowOf({axis, gate, writing}, {.gap = 14}),
                      columnOf({instead, output, writer, gate, axis}, {.gap = 30})));
    addChain(page, kept);
    for (int j = 0; j <= last; ++j)
        page.add(arrow(words[j], kept[j]));
    page.add(bracket(Anchor(kept[0]) | kept[std::max(0, last - 1)], Side::Top, theme.muted));
    page.add(arrow(writer, output, {decoderColour(theme), 3}));

    page.setNumbers({handed.values.bottomRows(1)});
    noteNumbersShown(page, states);
    page.setCaption(
        zeroed ? i18n("With zeros in place of the context vector, nothing of the source gets across. "
                      "The decoder begins the same way whatever the sentence is.")
               : i18n("The decoder sees no source word, and no earlier state. These %1 numbers are "
                      "all it knows of the sentence: without them it has nothing to go on.",
                      states.columns()));
    page.setNotes(
        i18n("Who did what to whom, the tense, every name and number: all of it has to be in this one "
             "vector. Training is what makes the encoder pack it, since the decoder’s mistakes are "
             "passed back through this same gap. With zeros in its place the decoder is a language "
             "model with nothing to talk about."));
}

} // namespace attnlab::lessons::seq2seq
