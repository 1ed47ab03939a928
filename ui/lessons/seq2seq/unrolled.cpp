// The two GRUs, unrolled: one copy of the cell for each token.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/common/pieces.h"
#include "ui/lessons/seq2seq/lesson.h"
#include "ui/page/drawing.h"

namespace attnlab::lessons::seq2seq {
namespace {

/// States lie within ±1; embeddings, which the model multiplies by √d, may not.
constexpr ColourScale unrolledScale{ColourScale::Map::Signed, -1, 1, true};

/// The rows of one unrolled GRU, from its input tokens at the bottom up to its states.
struct Unrolled {
    Unrolled(Page& page, const TracePtr& trace, Kind kind, int current, double right, double bottom)
        : page(page), tokens(trace->queries(kind)), embeddings(page.table(trace, {kind, Stage::Input})),
          states(page.table(trace, {kind, Stage::State})), decodes(kind == Kind::Decoder), current(current),
          bottom(bottom), columns(Slots::fit(216, right, states.rows(), 122, 170, current - 1)) {}

    QRectF at(int step, double up, double height, double gap = 52) const {
        return rectAround({columns.centre(step), bottom - up}, std::min(156.0, columns.pitch) - gap, height);
    }
    QRectF chip(int step) const { return at(step, 0, 44, 36); }
    QRectF embedding(int step) const { return at(step, 74, 30); }
    QRectF cell(int step) const { return at(step, 152, 52); }
    QRectF state(int step) const { return at(step, 236, 36); }
    QColor colour() const { return decodes ? page.theme().query : page.theme().key; }

    void drawName(const QString& key, const QString& text, double y, const QColor& ink) const {
        drawMathLabel(page.part("name/" + key), text, {166, y}, {textSize::label, ink}, Qt::AlignRight);
    }

    void drawStep(int step) const {
        const Theme& theme = page.theme();
        const Part arrows = page.part(decodes ? "decoder arrows" : "encoder arrows", step);
        const Part block = page.part(decodes ? "decoder cell" : "encoder cell", step);
        if (step > current) {
            drawBox(block, cell(step), {.stroke = mix(theme.rule, theme.muted, 0.3), .dashed = true});
            return;
        }
        const Ink ink = step == current ? Ink{.stroke = colour(), .width = 3} : Ink{};
        drawArrow(arrows, {topOf(chip(step), 2), bottomOf(embedding(step), 3)});
        drawStrip(page.part(decodes ? "decoder embedding" : "embedding", step), embedding(step), embeddings,
                  step, {.scale = unrolledScale});
        drawArrow(arrows, {topOf(embedding(step), 2), bottomOf(cell(step), 3)}, ink);
        drawBlock(block, cell(step), "GRU", step == current ? colour() : theme.muted, textSize::token);
        drawArrow(arrows, {topOf(cell(step), 2), bottomOf(state(step), 3)}, ink);
        drawStrip(page.part(decodes ? "decoder state" : "state", step), state(step), states, step,
                  {colour(), unrolledScale});
        if (step > columns.span.first) {
            drawCurvedArrow(arrows, rightOf(state(step - 1), 2), leftOf(cell(step), 2), ink, Qt::Horizontal);
            return;
        }
        drawArrow(arrows, {leftOf(cell(step), 34), leftOf(cell(step), 2)}, ink);
        drawFormula(page.part("first state"),
                    step > 0  ? "…"
                    : decodes ? R"(\v{c})"
                              : "0",
                    leftOf(cell(step), 40), {30}, Qt::AlignRight);
    }

    void draw() const {
        for (const int step : columns.indices())
            drawStep(step);
        drawName("embeddings", decodes ? i18n("embedding $x_t$") : i18n("embedding $x_j$"),
                 embedding(0).center().y(), page.theme().muted);
        drawName("states", decodes ? i18n("states $s_t$") : i18n("states $h_j$"), state(0).center().y(),
                 colour());
        page.setNumbers(states);
        page.setLegend(unrolledScale);
        noteStrips(page, StripOptions().count, states.columns(), {i18n("embeddings"), embeddings.columns()});
    }

    Page& page;
    const std::vector<Token>& tokens;
    Table embeddings;
    Table states;
    bool decodes;
    int current;
    double bottom;
    Slots columns;
};

int walkThrough(Page& page, const QString& name, const QString& label, int count) {
    return page.slider(name, label, 0, count - 1, count - 1,
                       {.walked = true, .resettable = false, .counted = true});
}

/// Adds the field for another token at one place, and reruns the model with it.
TracePtr withReplacement(Page& page, const TracePtr& original, int place) {
    const std::vector<Token>& tokens = original->queries(Kind::Encoder);
    const QString typed =
        page.field("sentence.replacement", i18n("Replace %1 with", inQuotes(labelOf(tokens[place]), 10)), {})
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

/// Above each state, a bar for how far the replacement moved it.
void drawMovement(const Unrolled& chain, const Vector& moved) {
    const Theme& theme = chain.page.theme();
    chain.drawName("moved", i18n("moved by"), chain.state(0).top() - 24, theme.changed);
    for (const int j : chain.columns.indices()) {
        if (j > chain.current)
            break;
        const double height = std::max(1.5, 70.0 * moved[j] / std::max(moved.maxCoeff(), 1e-6F));
        const QRectF bar(chain.columns.centre(j) - 22, chain.state(j).top() - 10 - height, 44, height);
        drawBox(chain.page.part("moved", j), bar, {.fill = theme.changed}, 2);
        drawLabel(chain.page.part("moved", j), formatNumber(moved[j], 1), topOf(bar, 14),
                  {18, theme.changed, true});
    }
}

/// Above each state, a bar over the tokens that it has read.
void drawReach(const Unrolled& chain) {
    const Theme& theme = chain.page.theme();
    chain.drawName("reach", i18n("has read"), chain.state(0).top() - 66, theme.muted);
    const Slots& columns = chain.columns;
    const double pitch = std::min(16.0, 96.0 / columns.span.count);
    for (const int j : columns.indices()) {
        if (j > chain.current)
            break;
        const QColor colour = j == chain.current ? theme.key : theme.tint(theme.key, 0.35);
        const double y = chain.state(j).top() - 26 - pitch * (j - columns.span.first);
        drawArrow(
            chain.page.part("reach", j),
            {{chain.state(columns.span.first).left(), y}, {columns.centre(j), y}, topOf(chain.state(j), 4)},
            {.stroke = colour, .width = j == chain.current ? 3.0 : 2.0});
    }
}

} // namespace

void encoder(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr original = page.run(Architecture::Seq2seq);
    const auto count = static_cast<int>(original->queries(Kind::Encoder).size());
    const int read = walkThrough(page, "sentence.read", i18n("Tokens read"), count);
    const int place = page.index("sentence.replaced", count - 1, 0);
    const TracePtr trace = withReplacement(page, original, place);
    const bool replaced = trace != original;
    const bool picked = replaced || page.scene().controls.contains("sentence.replaced");
    const Unrolled chain(page, trace, Kind::Encoder, read, 1204, 586);
    chain.draw();
    chain.drawName("source", i18n("source"), chain.bottom, theme.muted);
    drawTokenRow(page.part("source"), chain.columns, chain.bottom, chain.tokens,
                 {.chosen = picked ? place : read,
                  .chosenColour = picked ? theme.changed : theme.key,
                  .click = [](int j) { return setControl("sentence.replaced", j); }});
    const QString formula = R"(\k{h_j} = \text{GRU}(x_j, \k{h_{j-1}}))";
    page.setNotes(
        i18n("There is only one GRU cell, with one set of weights; it is drawn once for each token, which is "
             "called unrolling. It starts from a state of zeros. At each token its gates decide how much of "
             "the old state to keep and how much to overwrite. So a state can depend on everything to its "
             "left and on nothing to its right, and old tokens tend to fade. Click a token and type another "
             "in its place to watch the change travel."));
    if (!replaced) {
        drawReach(chain);
        drawFormula(page.part("formula"), formula, {710, 136}, {42});
        page.setCaption(read == 0
                            ? i18n("The cell mixes the first token, %1, into a state of zeros. The result is "
                                   "a state of %2 numbers.",
                                   inQuotes(labelOf(chain.tokens[0]), 14), chain.states.columns())
                            : i18n("The cell mixes %1 into the previous state, and the new state sums up %2 "
                                   "tokens. It is the same cell, with the same weights, at every step.",
                                   inQuotes(labelOf(chain.tokens[read]), 14), read + 1));
        return;
    }
    const Vector moved =
        (chain.states.values - original->matrix({Kind::Encoder, Stage::State})).rowwise().norm().transpose();
    const QRectF effect(480, 88, 760, 96);
    drawMovement(chain, moved);
    drawFormula(page.part("formula"), formula, {250, 136}, {34});
    drawPanel(page.part("effect"), effect);
    drawOutputChange(page.part("effect"), grown(effect, -14), *original, *trace);
    page.setCaption(i18n("Putting in %1 moves its own state by %2, and the last state by %3. No state before "
                         "it moves at all: the encoder reads one way.",
                         inQuotes(labelOf(chain.tokens[place]), 14), formatNumber(moved[place], 1),
                         formatNumber(moved[count - 1], 1)));
}

void decoder(Page& page) {
    const Theme& theme = page.theme();
    const TracePtr trace = page.run(Architecture::Seq2seq);
    const std::vector<Token>& written = trace->written();
    const int word =
        walkThrough(page, "sentence.written", i18n("Output word"), static_cast<int>(written.size()));
    const Unrolled chain(page, trace, Kind::Decoder, word, 1240, 560);
    const auto output = [&](int t) { return chain.at(t, 384, 44, 36); };
    chain.draw();
    chain.drawName("input", i18n("last word"), chain.bottom, theme.muted);
    chain.drawName("choices", i18n("likeliest"), 246, theme.weight);
    chain.drawName("output", i18n("written"), output(0).center().y(), theme.query);
    for (const int t : chain.columns.indices()) {
        if (t > word)
            break;
        const Candidate best = trace->candidates(t, 1).front();
        const QRectF gauge = chain.at(t, 314, 34);
        drawChip(page.part("input", t), chain.chip(t), chain.tokens[t],
                 {t == word ? theme.query : QColor(), 24});
        drawArrow(page.part("choose", t), {topOf(chain.state(t), 2), bottomOf(gauge, 3)});
        drawBox(page.part("gauge", t), gauge, {theme.panel, theme.rule}, 4);
        drawBox(page.part("share", t),
                {gauge.left(), gauge.bottom() - 7, gauge.width() * best.probability, 7},
                {.fill = theme.weight}, 2);
        drawLabel(page.part("probability", t), formatPercent(best.probability),
                  gauge.center() - QPointF(0, 4), {textSize::smallest, theme.weight, true});
        drawArrow(page.part("write", t), {topOf(gauge, 2), bottomOf(output(t), 3)});
        drawChip(page.part("output").sub("token", t), output(t), written[t], {theme.query, 24, t == word});
        if (t == chain.columns.span.first)
            continue;
        const double lane = chain.columns.centre(t) - chain.columns.pitch / 2;
        drawArrow(page.part("loop", t),
                  {rightOf(output(t - 1), 2),
                   {lane - 4, output(t).center().y()},
                   {lane - 4, chain.bottom},
                   leftOf(chain.chip(t), 2)},
                  {.stroke = t == word ? theme.query : theme.tint(theme.query, 0.4),
                   .width = t == word ? 3.0 : 1.5,
                   .dashed = t != word});
    }
    const std::vector<int> soFar = idsOf(written, word + 1);
    drawFormula(page.part("formula"), R"(\q{s_t} = \text{GRU}(x_t, \q{s_{t-1}}))", {40, 110}, {32},
                Qt::AlignLeft);
    drawSentence(page.part("translation"), asText(trace->model()->targetTokenizer().decode(soFar)),
                 {400, 80, 840, 62}, {28, theme.query}, Qt::AlignRight | Qt::AlignVCenter);

    const QString input = inQuotes(labelOf(chain.tokens[word]), 14);
    page.setCaption(written[word].special
                        ? i18n("After %1 the likeliest token is the end token, and the loop stops. Nobody "
                               "told the decoder how long the translation would be.",
                               input)
                        : i18n("The decoder reads %1, updates its state, and writes the likeliest of %2 "
                               "tokens: %3. That goes round to be the next input, until the end token comes.",
                               input, trace->model()->targetTokenizer().size(),
                               inQuotes(labelOf(written[word]), 14)));
    page.setNotes(
        i18n("The decoder is a second GRU with its own weights. Its first state is the context c, and its "
             "first input is the start token. From each state an output layer gives a probability to every "
             "token of the target vocabulary. Taking the likeliest each time is called greedy search. "
             "Because each word is fed back, one wrong word can lead the rest astray. In training the right "
             "word is fed back instead, which is called teacher forcing."));
}

} // namespace attnlab::lessons::seq2seq
