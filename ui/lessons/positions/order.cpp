// What positions do for a trained Transformer: the start and the end of the lesson.

#include "ui/lessons/common/pieces.h"
#include "ui/lessons/positions/lesson.h"
#include "ui/lessons/positions/parts.h"
#include "ui/library/languages.h"

#include <numeric>
#include <random>

namespace attnlab::lessons::positions {
namespace {

std::vector<int> inOrder(int count) {
    std::vector<int> places(count);
    std::iota(places.begin(), places.end(), 0);
    return places;
}

/// For each place of the shuffled sentence, where its token came from. Only the first `movable` move.
std::vector<int> shuffledOrder(int count, int movable, int round) {
    std::vector<int> from = inOrder(count);
    std::minstd_rand random(round);
    random.discard(1);
    for (int i = movable - 1; round > 0 && i > 0; --i)
        std::swap(from[i], from[random() % (i + 1)]);
    if (std::ranges::is_sorted(from))
        std::swap(from[0], from[movable - 1]);
    return from;
}

/// The leading tokens in view, without the closing punctuation unless too few would be left.
int movableCount(const std::vector<Token>& tokens, int inView) {
    int count = inView;
    while (count > 2 && (tokens[count - 1].special || asText(tokens[count - 1].text)[0].isPunct()))
        --count;
    return count;
}

struct Reading {
    TracePtr shown;
    TracePtr usual; ///< With positions.
    Table rows;
};

Reading readInOrder(Page& page, Request request, bool withPositions) {
    const ModelPtr model = page.model(Architecture::Transformer);
    const TracePtr usual = page.run(model, request);
    request.intervention.withoutEncoderPositions = !withPositions;
    const TracePtr shown = page.run(model, request);
    return {shown, usual,
            page.table(shown, {Kind::Encoder, Stage::FeedForwardNorm, model->info().encoderLayers - 1})};
}

/// Tokens, encoder and output rows, going down from the top (`side` 0) or up from the bottom (1).
void drawReading(Page& page, const Reading& reading, const Slots& columns, int side,
                 const std::vector<int>& from, const ColourScale& scale) {
    const Theme& theme = page.theme();
    const auto y = [side](double fromEdge) { return side == 0 ? 84 + fromEdge : 608 - fromEdge; };
    const Part part = page.part("reading", side);
    const bool blind = reading.shown != reading.usual;
    const QRectF encoder =
        rectAround({columns.middle(), y(92)}, std::max(330.0, columns.end() - columns.start - 12), 40);
    drawTokenRow(part, columns, y(22), reading.shown->queries(Kind::Encoder));
    drawBlock(part.sub("encoder"), encoder,
              blind ? i18n("encoder, no positions") : i18n("encoder with positions"),
              blind ? theme.changed : theme.key);
    for (const int j : columns.indices()) {
        const double x = columns.centre(j);
        drawArrow(part.sub("in", j), {{x, y(47)}, {x, y(70)}});
        drawArrow(part.sub("out", j), {{x, y(115)}, {x, y(137)}});
        drawStrip(part.sub("row", from[j]), rectAround({x, y(160)}, columns.pitch - 14, 40), reading.rows, j,
                  {theme.key, scale, 8});
    }

    const QRectF panel = rectAround({1085, y(106)}, 310, 212);
    QRectF inside = grown(panel, -14);
    drawPanel(part.sub("panel"), panel);
    const auto write = [&](const QString& name, const Trace& trace, double height, const TextStyle& style) {
        drawLabel(part.sub("name"), name, leftOf(takeTop(inside, 22)), {textSize::smallest, theme.muted},
                  Qt::AlignLeft);
        drawSentence(part.sub("output"), asText(trace.output()), takeTop(inside, height), style);
    };
    if (blind)
        write(i18n("translation without positions"), *reading.shown, 76, {26, theme.changed, true});
    write(i18n("translation with positions"), *reading.usual, inside.height() - 22, {blind ? 22 : 26});
}

/// The closest two places that hold the same token, preferring words to punctuation.
std::optional<std::pair<int, int>> repeatedToken(const std::vector<Token>& tokens) {
    const auto count = static_cast<int>(tokens.size());
    for (int gap = 1; gap < count; ++gap)
        for (int i = 0; i + gap < count; ++i)
            if (tokens[i].id == tokens[i + gap].id && !tokens[i].unknown &&
                !asText(tokens[i].text)[0].isPunct())
                return std::pair(i, i + gap);
    return std::nullopt;
}

} // namespace

void order(Page& page) {
    const Theme& theme = page.theme();
    const bool typed = page.scene().text != exampleSentences(page.scene().pair).first();
    const std::string text = chooseSentence(page, "我爱你。", "Tom loves Mary.", typed);
    const int round = page.index("sentence.shuffle", 1'000'000, 0);
    page.button(i18n("Shuffle"), setControl("sentence.shuffle", round + 1));
    const bool withPositions = page.toggle("positions", i18n("With positions"));

    const Reading first = readInOrder(page, {.text = text}, withPositions);
    const std::vector<Token>& tokens = first.shown->queries(Kind::Encoder);
    const Slots columns = Slots::fit(40, 880, first.rows.rows(), chipPitch(tokens, 70), 168);
    const std::vector<int> from =
        shuffledOrder(columns.total, movableCount(tokens, columns.span.count), round);
    std::vector<int> ids;
    for (const int j : from)
        ids.push_back(tokens[j].id);
    const Reading second = readInOrder(page, {.sourceIds = ids}, withPositions);

    const ColourScale scale = ColourScale::signedFor(first.rows.values);
    drawReading(page, first, columns, 0, inOrder(columns.total), scale);
    drawReading(page, second, columns, 1, from, scale);
    for (const int j : columns.indices()) {
        const QColor colour = from[j] == j ? mix(theme.rule, theme.muted, 0.3) : theme.weight;
        page.part("link", from[j])
            .add(PathMark{curveBetween({columns.centre(from[j]), 270}, {columns.centre(j), 422}),
                          {.stroke = colour, .width = 3.5, .dashed = withPositions}});
    }
    const bool same = first.shown->output() == second.shown->output();
    drawFormula(page.part("verdict"), same ? "=" : "≠", {1085, 346}, {64, same ? theme.changed : theme.key});

    const float gap = (first.rows.values(from, Eigen::all) - second.rows.values).cwiseAbs().maxCoeff();
    page.setNumbers(first.rows);
    page.setLegend(scale);
    noteStrips(page, 8, first.rows.columns());
    page.setCaption(
        withPositions
            ? i18n("With positions, a token’s row depends on where it stands: the linked rows differ by up "
                   "to %1. Now the decoder has a way to tell the two orders apart.",
                   formatNumber(gap, 2))
            : i18n("Shuffle the tokens and the encoder gives the same rows, shuffled: the linked rows differ "
                   "by %1. The decoder gets the same set of rows, so it can’t tell the two orders apart.",
                   formatNumber(gap, 3)));
    page.setNotes(i18n("An RNN knows the order because it reads one token after another. The Transformer "
                       "drops the RNN and keeps only attention, which is a weighted sum, and a sum doesn’t "
                       "care about order. So the order has to be written into the vectors themselves. Here "
                       "the positions are taken away from a model that was trained with them, so its "
                       "translation may also get worse. The point is that both orders get the same one."));
}

void input(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = page.model(Architecture::Transformer);
    const bool ownRepeats =
        repeatedToken(model->sourceTokenizer().encode(page.scene().text.toStdString())).has_value();
    const TracePtr trace = page.run(
        model, {.text = chooseSentence(page, "我看你，你看我。", "The cat sees the dog.", ownRepeats)});
    const auto repeated = repeatedToken(trace->queries(Kind::Encoder));
    const std::pair<int, int> places = repeated.value_or(std::pair(0, 1));
    const int width = model->info().width;
    // Scaling takes the first table out of the trace, so only the other two can be pinned.
    const Table tables[] = {
        {trace->matrix({Kind::Encoder, Stage::Embedding}) * std::sqrt(static_cast<float>(width))},
        page.table(trace, {Kind::Encoder, Stage::Position}),
        page.table(trace, {Kind::Encoder, Stage::Input})};
    const QStringList names{i18n("what: $\\sqrt{d} · E_{x}$"), i18n("where: $\\text{PE}(t)$"),
                            i18n("what the encoder reads")};
    const ColourScale scale = ColourScale::signedFor(tables[2].values);
    const Slots rows = Slots::fit(128, 544, tables[0].rows(), 32, 68, (places.first + places.second) / 2);
    // Two places that are too far apart to be in view together take the first and the last line.
    const auto tokenAt = [&](int line) {
        return line == rows.span.first && places.first < line     ? places.first
               : line == rows.span.last() && places.second > line ? places.second
                                                                  : line;
    };

    constexpr int shown = 24;
    const QList<QRectF> blocks = splitColumns({200, 128, 1040, 416}, {1, 1, 1}, 64);
    double apart[3] = {};
    for (const int b : {0, 1, 2}) {
        const double x = blocks[b].center().x();
        drawMathLabel(page.part("name", b), names[b], {x, 100}, {textSize::token});
        if (b > 0)
            drawFormula(page.part("operator", b), b == 1 ? "+" : "=", leftOf(blocks[b], 32), {44});
        for (const int line : rows.indices()) {
            const int t = tokenAt(line);
            const bool marked = t == places.first || t == places.second;
            const QRectF strip = rectAround({x, rows.centre(line)}, blocks[b].width(), rows.pitch * 0.76);
            drawStrip(page.part("block", b).sub("row", t).faded(marked ? 1 : 0.4), strip, tables[b], t,
                      {marked ? theme.weight : theme.rule, scale, shown});
            if (b > 0)
                continue;
            drawLabel(page.part("place", t), asText(t), {66, strip.center().y()}, {18, theme.muted},
                      Qt::AlignRight);
            drawChip(page.part("token", t), rectAround(leftOf(strip, 68), 108, strip.height()),
                     trace->queries(Kind::Encoder)[t], {marked ? theme.weight : QColor(), 24});
        }
        apart[b] = (tables[b].values.row(places.first) - tables[b].values.row(places.second)).norm();
        drawLabel(page.part("apart", b), i18n("%1 apart", formatNumber(apart[b], 2)), {x, 580},
                  {26, theme.weight, true});
    }
    drawLabel(page.part("rows"), i18n("rows %1 and %2", places.first, places.second), {40, 580},
              {textSize::label, theme.weight}, Qt::AlignLeft);

    page.setNumbers(tables[2]);
    page.setLegend(scale);
    noteStrips(page, shown, width);
    page.setCaption(
        repeated ? i18n("%1 stands at positions %2 and %3, with one and the same embedding. After the "
                        "positions are added the two rows are %4 apart, so attention can tell them apart.",
                        inQuotes(tables[2].rowLabels[places.first], 14), places.first, places.second,
                        formatNumber(apart[2], 2))
                 : i18n("Each row is its token’s embedding plus its position’s vector. No word is repeated "
                        "here: choose the example, or type a sentence that has one word twice."));
    page.setNotes(i18n(
        "The position vector is as wide as the embedding, and is simply added to it, once, before the first "
        "layer. The embedding is first multiplied by √d, which brings its numbers to about the size of the "
        "sines and cosines, so that neither drowns the other. Adding loses less than it seems: with so many "
        "dimensions, training can keep what and where in nearly separate directions."));
}

} // namespace attnlab::lessons::positions
