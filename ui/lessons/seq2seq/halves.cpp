// The model from afar: two halves, and the one vector between them.

#include "ui/lessons/common/pieces.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"
#include "ui/page/drawing.h"

#include <QtMath>

namespace attnlab::lessons::seq2seq {
namespace {

constexpr Site encoderStates{Kind::Encoder, Stage::State};

/// All the numbers of a table's last row, folded into a square.
void drawContextSquare(const Part& part, const QRectF& square, const Table& states) {
    const int side = qCeil(std::sqrt(states.columns()));
    const double cell = square.width() / side;
    drawBox(part, grown(square, 4), {part.theme().background, part.theme().value, 3}, 6);
    for (int line = 0; line * side < states.columns(); ++line) {
        const Span columns{line * side, std::min(side, states.columns() - line * side)};
        drawCells(part.sub("line", line),
                  {square.left(), square.top() + line * cell, columns.count * cell, cell}, states,
                  {states.rows() - 1, 1}, columns, {.scale = ColourScale::signedUpTo(1), .numbers = false});
    }
}

/// A block that tapers from one height at its left to another at its right.
void drawTaperedBlock(const Part& part, const QRectF& rect, double left, double right, const QString& name,
                      const QColor& colour) {
    const auto edge = [&](double x, double height) { return QPointF(x, rect.center().y() + height / 2); };
    QPainterPath shape = curveBetween(edge(rect.left(), -left), edge(rect.right(), -right), Qt::Horizontal);
    shape.connectPath(curveBetween(edge(rect.right(), right), edge(rect.left(), left), Qt::Horizontal));
    shape.closeSubpath();
    part.add(PathMark{shape, {part.theme().tint(colour), colour, 2}});
    drawLabel(part, name, rect.center(), {26, colour, true});
}

/// Tokens from top to bottom; where they don't fit, the last place counts the rest.
Slots drawTokenColumn(const Part& part, double x, const std::vector<Token>& tokens, const QColor& colour) {
    const Slots lines = Slots::fit(124, 544, static_cast<int>(tokens.size()), 34, 58);
    for (const int j : lines.indices()) {
        const QRectF chip = rectAround({x, lines.centre(j)}, 130, lines.pitch - 6);
        if (lines.partial() && j == lines.span.last())
            drawLabel(part.sub("rest"), i18n("%1 more", lines.total - j), chip.center(),
                      {textSize::label, part.theme().muted});
        else
            drawChip(part.sub("token", j), chip, tokens[j], {colour});
    }
    drawLabel(part.sub("count"), i18n("%1 tokens", lines.total), {x, lines.start - 22},
              {textSize::token, colour, true});
    return lines;
}

/// A few steps of a GRU on one side of the wall: states, joined by arrows, over their tokens.
void drawChain(Page& page, const Slots& columns, const Table& states, const std::vector<Token>& tokens,
               bool writes) {
    const Theme& theme = page.theme();
    drawTokenRow(page.part(writes ? "output" : "source"), columns, writes ? 160 : 440, tokens, {.size = 24});
    for (const int j : columns.indices()) {
        const bool crosses = !writes && j == columns.total - 1;
        const QRectF strip = rectAround({columns.centre(j), 300}, 32, 150);
        drawStrip(page.part(writes ? "decoder state" : "state", j).faded(writes || crosses ? 1 : 0.35), strip,
                  states, j,
                  {writes    ? theme.query
                   : crosses ? theme.value
                             : theme.key,
                   ColourScale::signedUpTo(1)});
        if (writes)
            drawArrow(page.part("write", j), {topOf(strip, 4), topOf(strip, 40)});
        else
            drawArrow(page.part("read", j), {bottomOf(strip, 40), bottomOf(strip, 4)});
        if (j > columns.span.first)
            drawArrow(page.part(writes ? "decoder carry" : "carry", j),
                      {leftOf(strip, columns.pitch - 35), leftOf(strip, 3)});
    }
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

} // namespace

void overview(Page& page) {
    const Theme& theme = page.theme();
    const QString other =
        languagePairs().first() == page.scene().pair ? languagePairs().last() : languagePairs().first();
    page.button(i18n("Switch to %1", pairTitle(other)), [other](Scene& scene) { choosePair(scene, other); });
    const TracePtr trace = page.run(Architecture::Seq2seq);
    const Table states = page.table(trace, encoderStates);
    const Slots source = drawTokenColumn(page.part("source"), 105, trace->queries(Kind::Encoder), theme.key);
    const Slots output = drawTokenColumn(page.part("output"), 1175, trace->written(), theme.query);
    const QRectF square = rectAround({640, source.middle()}, 144, 144);
    const QRectF reader(230, 124, 290, 420);
    const QRectF writer(760, 124, 290, 420);
    for (const int j : source.indices())
        drawArrow(page.part("read", j), {{176, source.centre(j)}, {reader.left() - 5, source.centre(j)}});
    for (const int t : output.indices())
        drawArrow(page.part("write", t), {{writer.right() + 5, output.centre(t)}, {1104, output.centre(t)}});
    drawTaperedBlock(page.part("encoder"), reader, source.end() - source.start, 80, i18n("encoder"),
                     theme.key);
    drawTaperedBlock(page.part("decoder"), writer, 80, output.end() - output.start, i18n("decoder"),
                     theme.query);
    drawArrow(page.part("to context"), {rightOf(reader, 4), leftOf(square, 9)},
              {.stroke = theme.value, .width = 4});
    drawArrow(page.part("from context"), {rightOf(square, 9), leftOf(writer, 4)},
              {.stroke = theme.value, .width = 4});
    drawContextSquare(page.part("context"), square, states);
    drawLabel(page.part("context name"), i18n("context"), topOf(square, 30), {26, theme.value, true});
    drawLabel(page.part("context size"), i18n("%1 numbers", states.columns()), bottomOf(square, 28),
              {textSize::token, theme.value});
    drawSentence(page.part("text"), page.scene().text, {40, 552, 570, 62}, {26, theme.key},
                 Qt::AlignLeft | Qt::AlignVCenter);
    drawSentence(page.part("translation"), asText(trace->output()), {670, 552, 570, 62}, {26, theme.query},
                 Qt::AlignRight | Qt::AlignVCenter);

    page.setNumbers({states.values.bottomRows(1)});
    page.setLegend(ColourScale::signedUpTo(1));
    page.setCaption(
        source.total == output.total
            ? i18n("%1 tokens go in. Here as many come out, but they are not paired up: the decoder gets "
                   "only the "
                   "context, and decides for itself when to stop.",
                   source.total)
            : i18n("%1 tokens go in and %2 come out: nothing ties one length to the other. The tokens "
                   "could as well be letters, sounds or patches of an image.",
                   source.total, output.total));
    page.setNotes(
        i18n("Translation can’t be done word for word: languages use different numbers of words, in "
             "different orders. A sequence-to-sequence model splits the job. The encoder reads the whole "
             "input and sums it up in one vector, the context. The decoder then writes from that vector "
             "alone, and decides for itself when to stop. The two are trained together on pairs of "
             "sentences. The same design serves for summaries, speech recognition and image captions."));
}

void context(Page& page) {
    const Theme& theme = page.theme();
    const bool zeroed = page.toggle("zero", i18n("Zero the context"));
    const TracePtr original = page.run(Architecture::Seq2seq);
    const TracePtr trace = page.run(Architecture::Seq2seq, {.zeroHandover = zeroed});
    const Table states = page.table(trace, encoderStates);
    const Table written = page.table(trace, {Kind::Decoder, Stage::State});
    const std::vector<Token>& source = trace->queries(Kind::Encoder);
    Slots left = Slots::fit(70, 506, states.rows(), chipPitch(source, 54), 100, states.rows() - 1);
    Slots right = Slots::fit(774, 1210, written.rows(), chipPitch(trace->written(), 54), 100);
    left.start += 506 - left.end();
    right.start = 774;
    const QRectF square = rectAround({640, 300}, 192, 192);

    for (const QRectF& wall : {QRectF(628, 84, 24, 66), QRectF(628, 452, 24, 66)}) {
        drawBox(page.part("wall", qRound(wall.top())), wall, {theme.panel, theme.muted}, 2);
        page.part("wall", qRound(wall.top()))
            .add(PathMark{hatching(wall), {.stroke = theme.muted, .width = 1}});
    }
    drawLabel(page.part("encoder"), i18n("encoder"), {left.middle(), 104}, {26, theme.key, true});
    drawLabel(page.part("decoder"), i18n("decoder"), {right.middle(), 104}, {26, theme.query, true});
    drawChain(page, left, states, source, false);
    drawChain(page, right, written, trace->written(), true);
    if (states.rows() > 1)
        drawLabel(page.part("dropped"), i18n("earlier states are thrown away"), {490, 186},
                  {textSize::label, theme.muted}, Qt::AlignRight);
    drawArrow(
        page.part("to context"), {{left.centre(left.total - 1) + 20, 300}, leftOf(square, 9)},
        {.stroke = zeroed ? theme.changed : theme.value, .width = zeroed ? 2.0 : 5.0, .dashed = zeroed});
    drawArrow(page.part("from context"), {rightOf(square, 9), {right.centre(0) - 20, 300}},
              {.stroke = theme.value, .width = 5});
    const Table handed = zeroed ? Table{Matrix::Zero(1, states.columns())} : states;
    drawContextSquare(page.part("context"), square, handed);
    drawLabel(page.part("context name"), i18n("context"), topOf(square, 28), {26, theme.value, true});
    drawLabel(page.part("context size"), zeroed ? i18n("all zeros") : i18n("%1 numbers", states.columns()),
              bottomOf(square, 28), {textSize::token, zeroed ? theme.changed : theme.value});
    drawFormula(page.part("formula"),
                zeroed ? R"(\q{s_{\text{start}}} = 0)"
                       : QString(R"(\q{s_{\text{start}}} = \v{c} = \k{h_{%1}})").arg(states.rows() - 1),
                {1000, 440}, {38});
    const QRectF effect(190, 530, 900, 82);
    drawPanel(page.part("effect"), effect);
    if (zeroed)
        drawOutputChange(page.part("effect"), effect.adjusted(20, 10, -20, -8), *original, *trace);
    else
        drawSentence(page.part("translation"), asText(trace->output()), grown(effect, -10), {28},
                     Qt::AlignCenter);

    page.setNumbers({handed.values.bottomRows(1)});
    page.setLegend(ColourScale::signedUpTo(1));
    noteStrips(page, StripOptions().count, states.columns());
    page.setCaption(
        zeroed ? i18n("With the context zeroed, nothing of the source gets through. The decoder writes this "
                      "whatever the sentence is: type another one and see.")
               : i18n("The encoder made %1 states, and the decoder starts from the last. These %2 numbers "
                      "are all it will ever know of the source. Zero them and see what is left.",
                      states.rows(), states.columns()));
    page.setNotes(i18n("The decoder never sees the source tokens, nor the earlier states. Who did what to "
                       "whom, the tense, every name and number: all of it has to be in this one vector, "
                       "drawn here in full as a square. Training is what makes the encoder pack it, since "
                       "the decoder’s mistakes are passed back through this same gap. With zeros in its "
                       "place the decoder is a language model with nothing to talk about."));
}

void question(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr original = page.run(Architecture::Seq2seq);
    const int width = original->model()->info().hidden;
    const int once = static_cast<int>(repeatedIds(*original, 1).size()) - 1;
    const bool revealed =
        page.ask(i18n("Above, %1 numbers sum up the sentence. Below, the encoder reads it three times over. "
                      "How many numbers does the decoder get?",
                      width),
                 i18n("The same %1. The state’s size is fixed when the model is built, so each token’s share "
                      "falls from %2 numbers to %3. Attention, next, lifts this limit.",
                      width, formatNumber(double(width) / once, 1), formatNumber(width / (3.0 * once), 1)));
    for (const int lane : {0, 1}) {
        const Part part = page.part("lane", lane);
        const int times = 1 + 2 * lane;
        const TracePtr trace = page.run(original->model(), {.sourceIds = repeatedIds(*original, times)});
        const std::vector<Token>& tokens = trace->queries(Kind::Encoder);
        const QRectF square = rectAround({900, lane == 0 ? 180.0 : 450.0}, 160, 160);
        const Slots columns = Slots::fit(40, 560, once, chipPitch(tokens, 52), 100);
        for (int copy = 0; copy < times; ++copy)
            drawTokenRow(part.sub("copy", copy), columns, square.center().y() + 76 * (copy - lane), tokens,
                         {.height = 52});
        drawTaperedBlock(part.sub("encoder"), rectAround({690, square.center().y()}, 170, 10),
                         lane == 0 ? 80 : 240, 60, i18n("encoder"), theme.key);
        drawArrow(part.sub("to context"), {{779, square.center().y()}, leftOf(square, 9)},
                  {.stroke = theme.value, .width = 4});
        const QRectF beside(1010, square.top(), 230, square.height());
        if (lane == 1 && !revealed) {
            drawUnknown(part.sub("context"), grown(square, 4), theme.value);
            continue;
        }
        drawContextSquare(part.sub("context"), square, page.table(trace, encoderStates));
        drawLabel(part.sub("size"), i18n("%1 numbers", width), beside.topLeft() + QPointF(0, 14),
                  {28, theme.value, true}, Qt::AlignLeft);
        drawSentence(part.sub("translation"), asText(trace->output()), beside.adjusted(0, 42, 0, 20),
                     {textSize::token, theme.query});
    }
    drawLine(page.part("rule"), {{40, 300}, {1240, 300}}, {.stroke = theme.rule});
    page.setLegend(ColourScale::signedUpTo(1));
    if (once + 1 < std::ssize(original->queries(Kind::Encoder)))
        page.addFootnote(i18n("only the first %1 tokens are used", once));
    page.setNotes(
        i18n("An RNN overwrites its state at every token, and the state never grows. A short greeting and a "
             "whole paragraph get the same room. A wider state helps for a while, but its weights grow with "
             "the square of its width, and some sentence will always be too long. The better cure is to keep "
             "all the states, and let the decoder look at the ones it needs."));
}

} // namespace attnlab::lessons::seq2seq
