// The two things that attention starts from: the encoder's states and the decoder's query.

#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/lessons/common/pieces.h"

namespace attnlab::lessons::attention {
namespace {

constexpr int tallStripCount = 32;

void drawDecoderColumn(const Board& board, const Slots& steps, int t, const Table& inputs,
                       const Table& states) {
    Page& page = board.page;
    const Theme& theme = board.theme;
    const bool current = t == board.word;
    const double opacity = current ? 1 : 0.45;
    const double x = steps.centre(t);
    const double width = std::min(110.0, steps.pitch - 26);
    const QRectF cell = rectAround({x, 262}, width, 48);
    if (t > board.word) {
        drawBox(page.part("cell", t), cell, {.stroke = theme.rule, .dashed = true});
        return;
    }
    const QRectF chip = rectAround({x, 412}, width, 44);
    const QRectF embedding = rectAround({x, 340}, width, 30);
    const QRectF state = rectAround({x, 178}, width, 30);
    const Part arrows = page.part("decoder arrows", t).faded(opacity);
    drawChip(page.part("input", t).faded(current ? 1 : 0.7), chip, board.trace->queries(Kind::Cross)[t],
             {.size = 24});
    drawArrow(arrows, {topOf(chip, 2), bottomOf(embedding, 3)});
    drawStrip(page.part("embedding", t).faded(opacity), embedding, inputs, t);
    drawArrow(arrows, {topOf(embedding, 2), bottomOf(cell, 3)});
    drawBlock(page.part("cell", t).faded(opacity), cell, "GRU", current ? theme.query : theme.muted);
    drawArrow(arrows, {topOf(cell, 2), bottomOf(state, 3)});
    drawStrip(page.part("query", t).faded(opacity), state, states, t,
              board.strip(current ? theme.query : theme.muted));
    if (t > steps.span.first)
        drawCurvedArrow(arrows, rightOf(state.translated(-steps.pitch, 0), 2), leftOf(cell, 2), {},
                        Qt::Horizontal);
    else
        drawArrow(arrows, {leftOf(cell, 30), leftOf(cell, 2)});
    if (current)
        drawMathLabel(page.part("query name"), i18n("query $s$"), topOf(state, 22),
                      {textSize::token, theme.query});
    else
        page.hotspots.push_back({.area = chip, .click = setControl("sentence.word", t)});
}

} // namespace

void everyState(Page& page) {
    const Board board(page);
    const Theme& theme = page.theme();
    const Slots& columns = board.columns;
    const QRectF all(columns.start - 4, 96, columns.end() - columns.start + 8, 448);
    drawPanel(page.part("all states"), all);
    board.drawSource();
    board.drawRowName("states", i18n("states $h_j$"), 335, theme.key);
    QRectF last;
    for (const int j : columns.indices()) {
        last = rectAround({columns.centre(j), 338}, std::min(44.0, columns.pitch - 24), 384);
        drawStrip(page.part("state", j), last, board.states, j,
                  {theme.key, ColourScale::signedUpTo(1), tallStripCount});
        drawFormula(page.part("symbol", j), QString("h_{%1}").arg(j), topOf(last, 26), {26, theme.key});
        drawArrow(page.part("read", j), {{last.center().x(), rowAt::source - 24}, bottomOf(last, 3)});
        if (j > columns.span.first)
            drawArrow(page.part("carry", j),
                      {leftOf(last, columns.pitch - last.width() - 3), leftOf(last, 3)});
    }
    board.drawOverview(186, {});

    const QRectF decoder(1090, 190, 150, 290);
    const double middle = (all.right() + decoder.left()) / 2;
    drawBlock(page.part("decoder"), decoder, i18n("decoder"), theme.query, 24);
    drawArrow(page, {{all.right() + 16, 280}, {decoder.left() - 6, 280}}, {.stroke = theme.key, .width = 14});
    drawLabel(page, i18n("with attention"), {middle, 214}, {textSize::label, theme.key, true});
    drawLabel(page, i18n("all: %1", formatShape(board.states.values)), {middle, 242},
              {textSize::label, theme.key});
    drawArrow(page, {{last.right() + 6, 450}, {decoder.left() - 6, 450}}, {.dashed = true});
    drawLabel(page, i18n("without"), {middle, 398}, {textSize::label, theme.muted, true});
    drawLabel(page, i18n("the last: 1 × %1", board.states.columns()), {middle, 426},
              {textSize::label, theme.muted});
    drawArrow(page, {bottomOf(decoder, 3), bottomOf(decoder, 36)});
    drawSentence(page.part("translation"), asText(board.trace->output()), {906, 522, 334, 92}, {24},
                 Qt::AlignRight);

    page.setNumbers(board.states);
    page.setLegend(ColourScale::signedUpTo(1));
    noteStrips(page, tallStripCount, board.states.columns());
    page.setCaption(i18n("The encoder leaves a state after each of the %1 tokens. A plain decoder receives "
                         "only the last; this one can consult them all, at every word it writes.",
                         board.states.rows()));
    page.setNotes(
        i18n("The encoder is the same as in plain seq2seq: it reads from left to right, and each state sums "
             "up the sentence so far, with the newest token freshest. Nothing new is computed here. We only "
             "stop throwing the earlier states away. The decoder still starts from the last state, but it no "
             "longer has to remember the whole sentence, because it can look things up. The rest of this "
             "lesson shows how it decides where to look."));
}

void query(Page& page) {
    Board board(page);
    const Theme& theme = page.theme();
    board.chooseOutputWord();
    const std::vector<Token>& inputs = board.trace->queries(Kind::Cross);
    const Slots steps = Slots::fit(206, 1240, static_cast<int>(inputs.size()), 112, 190, board.word - 2);
    const Table embeddings = page.table(board.trace, {Kind::Decoder, Stage::Embedding});
    const Table states = page.table(board.trace, {Kind::Decoder, Stage::State});
    board.drawEncoder(0.45, {i18n("embeddings"), embeddings.columns()});
    for (const int t : steps.indices())
        drawDecoderColumn(board, steps, t, embeddings, states);
    noteHiddenWords(page, steps, 412);
    board.drawRowName("decoder states", i18n("states $s_t$"), 178, theme.query);
    board.drawRowName("decoder", i18n("decoder"), 262, theme.muted);
    board.drawRowName("embeddings", i18n("embedding $x_t$"), 340, theme.muted);
    board.drawRowName("inputs", i18n("last word"), 412, theme.muted);
    drawLine(page, {{40, 470}, {1240, 470}}, {.stroke = theme.rule});
    drawFormula(page.part("formula"), R"(\q{s_t} = \text{GRU}(x_t, s_{t-1}))", {1074, 545}, {32});

    page.setNumbers(states);
    page.setCaption(
        board.word == 0
            ? i18n("The decoder reads the start token and the encoder’s last state, and makes a new state. "
                   "No word is read off it yet: it is a question to put to the source.")
            : i18n("The decoder reads the word it wrote last, %1, with its previous state, and makes a new "
                   "state. No word is read off it yet: it is a question to put to the source.",
                   inQuotes(labelOf(inputs[board.word]))));
    page.setNotes(
        i18n("The new state knows what has been written so far, so it can stand for “what do I need next?”. "
             "That is why it is called the query. This is Luong’s form of attention: the RNN steps first, "
             "and its new state asks. In Bahdanau’s earlier form the previous state asks, and the answer is "
             "fed into the RNN’s step. The idea is the same in both."));
}

} // namespace attnlab::lessons::attention
