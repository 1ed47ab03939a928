// What a decoder must do, and how it is taught: on the shifted target.

#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

#include <numeric>

namespace attnlab::lessons::decoder {
namespace {

/// A wrong guess that teacher forcing doesn't feed back.
struct Slip {
    int row = 0;
    Token guess;
    QString note;
    bool real = false; ///< The model does make it. Otherwise it is only supposed.
};

/// The model's first real one; else the pack's; else the runner-up, in the middle of the sentence.
Slip chooseSlip(Page& page, const SelfAttentionRun& stack) {
    const std::vector<Token>& next = stack.trace->written();
    const QStringList known = stack.isCheckpoint() ? QStringList() : knownTranslation(page);
    const auto errs = [&](int i) { return stack.trace->candidates(i, 1).front().token.id != next[i].id; };
    const int last = stack.length() - 1;
    int initial = 0;
    while (initial < last && !errs(initial))
        ++initial;
    const auto suggested = static_cast<int>(labelsOf(next).indexOf(known.value(2)));
    if (!errs(initial))
        initial = suggested >= 0 ? suggested : last / 2;
    const int row = page.index(controls::row, stack.length(), initial);
    const std::vector<Token> wrong = stack.model->targetTokenizer().encode(known.value(3).toStdString());
    if (!errs(row) && row == suggested && !wrong.empty())
        return {row, wrong.front(), i18n("suppose a wrong guess")};
    return {row, stack.trace->candidates(row, 2)[errs(row) ? 0 : 1].token,
            errs(row) ? i18n("another guess") : i18n("suppose another guess"), errs(row)};
}

/// The way that a guess would take to the next input, crossed out. Its words are aligned to `side`.
Link notFedBack(const Anchor& guess, const Anchor& band, const Anchor& input, const QColor& colour,
                Qt::Alignment side) {
    return {[=](const Part& part, const Metrics& metrics) {
                if (guess.box().isNull() || input.box().isNull())
                    return;
                const QPointF start = guess.at(0.8, 1.05).box().center(),
                              end = input.at(0.2, -0.08).box().center();
                drawArrow(part, {start, end}, {.stroke = colour, .width = 2.5, .dashed = true});
                const QPointF middle(std::midpoint(start.x(), end.x()), band.box().center().y());
                const double arm = metrics(7);
                const TextStyle style{metrics.text(wordSize::number), colour, true};
                const QPointF beside = middle + QPointF(side == Qt::AlignLeft ? 3 * arm : -3 * arm, 0);
                const QString text = i18n("not fed back");
                const double room =
                    side == Qt::AlignLeft ? band.box().right() - beside.x() : beside.x() - band.box().left();
                if (textWidth(text, style) < room)
                    drawLabel(part, text, beside, style, side);
                drawCircle(part, middle, 2.2 * arm, {part.theme().background, colour, 2});
                for (const double slope : {-arm, arm})
                    drawLine(part, {middle - QPointF(arm, slope), middle + QPointF(arm, slope)},
                             {.stroke = colour, .width = 3});
            },
            false};
}

Link mustPredict(const Anchor& attention, const Anchor& next, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QPointF end = topOf(next.box(), 3),
                      start(std::min(end.x(), attention.box().right()) - metrics(12),
                            attention.box().bottom());
        drawArrow(part, {start, end}, {.stroke = colour, .width = 3.5});
        drawLabel(part, i18n("must predict"), {end.x() + metrics(14), std::midpoint(start.y(), end.y())},
                  {metrics.text(wordSize::label), colour, true}, Qt::AlignLeft);
    }};
}

} // namespace

void problem(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = ownTranslation(page);
    if (stack.isCheckpoint())
        page.sourceOf(stack.trace);
    const std::vector<Token>& source = stack.trace->keys(Kind::Cross);
    const int sourceLength = static_cast<int>(source.size());
    const int middle = (sourceLength - 1) / 2, row = (stack.length() - 1) / 2;
    const QColor reading = encoderColour(theme), writing = decoderColour(theme);

    const auto heading = [](const QString& text, const QColor& colour) {
        return paragraphOf(text, {wordSize::label, colour, true}, 900);
    };
    const auto attention = [](const QColor& colour) {
        return blockOf(i18n("self-attention"), colour, {.size = {220, 46}, .solid = true});
    };
    TokenAxis above(sourceLength, middle, 4);
    const Node reader = above.addOver(middle, middle, attention(reading));
    above.addSpace(44, 80);
    const Nodes read = above.addRow({}, [&](int j) {
        return chipOf(source[j], {j == middle ? reading : QColor(), j == middle})
            .named(glideName("source", j));
    });
    TokenAxis below(stack.length(), row + 1, 4);
    const Node writer = below.addOver(row, row, attention(writing));
    below.addSpace(44, 80);
    const Nodes places = below.addRow({}, [&](int i) {
        if (i <= row)
            return chipOf(stack.tokens()[i], {i == row ? writing : QColor(), i == row})
                .named(glideName("input", i));
        return blockOf(
            i == row + 1 ? "?" : "", i == row + 1 ? theme.changed : theme.muted,
            {.size = {70, 43}, .dashed = true, .hatched = i > row + 1, .textSize = wordSize::token});
    });
    below.addOver(row + 1, stack.length() - 1, label(i18n("not written yet"), theme.muted));
    page.show(columnOf(
        {heading(i18n("Encoder: %1 can read every token", quotedToken(source[middle])), reading), above,
         space(8, 40),
         heading(i18n("Decoder: %1 can read only itself and the past", stack.quoted(row)), writing), below},
        {.gap = 6}));
    const auto gather = [&](const Node& token, int place, int own, int total, const Node& into,
                            const QColor& colour) {
        page.add(arrow(Anchor(token).at(0.5, 0), Anchor(into).at(0.5 + 0.9 * (place - own) / total, 1.04),
                       {.colour = colour, .width = 2.5, .route = LinkStyle::Route::Straight}));
    };
    for (int j = 0; j < sourceLength; ++j)
        gather(read[j], j, middle, sourceLength, reader, reading);
    for (int i = 0; i <= row; ++i)
        gather(places[i], i, row, stack.length(), writer, writing);
    if (row + 1 < stack.length())
        page.add(mustPredict(writer, places[row + 1], theme.changed));
    page.setCaption(i18n("The encoder’s self-attention looks both ways. But after %1 there is nothing to "
                         "look at: the next word is the very thing that the decoder has to find.",
                         stack.quoted(row)));
    page.setNotes(
        i18n("The encoder gets its sentence whole. The decoder has only the source and what it has "
             "written so far. An RNN can’t look ahead in any case; self-attention can, so it has to "
             "be stopped. This lesson shows how, without giving up training on all words at once."));
}

void shifted(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun own = ownTranslation(page);
    const std::optional<SelfAttentionRun> inPack = onKnownTranslation(page, own);
    const QString typed =
        page.control(controls::target, asText((inPack ? *inPack : own).trace->output())).trimmed();
    const bool retyped = !typed.isEmpty() && typed != asText((inPack ? *inPack : own).trace->output());
    const SelfAttentionRun stack = retyped ? anyDecoder(page) : inPack.value_or(own);
    if (stack.isCheckpoint())
        page.sourceOf(stack.trace);
    const bool standsIn = !retyped && !inPack;
    const std::vector<Token>& next = stack.trace->written();
    const QColor colour = decoderColour(theme), known = accent(theme, 5);
    const Slip slip = chooseSlip(page, stack);
    const int last = stack.length() - 1, row = slip.row;
    const bool roomy = !page.isNarrow() && stack.length() <= 9;

    TokenAxis axis(stack.length(), row, 4);
    axis.addOver(
        row, row,
        rowOf({label(slip.note, theme.changed), glossOf(page, slip.guess)}, {.gap = 6, .wraps = false}));
    const Nodes outputs = axis.addRow(label(i18n("guesses"), colour), [&](int i) {
        const Token guess = i == row ? slip.guess : stack.trace->candidates(i, 1).front().token;
        const bool differs = guess.id != next[i].id;
        return chipOf(guess, {differs ? theme.changed : colour, i == row, differs})
            .named(glideName("output", i))
            .onClick(controls::row.set(i));
    });
    axis.addSpace(22, 52);
    const Node encoder =
        page.isNarrow() ? Node() : blockOf(i18n("Encoder"), encoderColour(theme), {.size = {110, 54}});
    const Node source = paragraphOf(inQuotes(page.scene().text, 90), {wordSize::number, encoderColour(theme)},
                                    roomy ? 190 : 900);
    const Node reader = rowOf({roomy ? source : Node(), encoder, space(0)}, {.gap = 30});
    const Nodes band = axis.addRow(encoder ? reader : Node(), [](int) { return atLeast({2, 54}, {}); });
    axis.addSpace(22, 52);
    // A narrow page puts names above their rows, where the arrows are.
    const Nodes inputs = axis.addRow(page.isNarrow() ? Node() : label(i18n("is given"), known), [&](int i) {
        return chipOf(stack.tokens()[i], {i > 0 ? known : QColor(), i == row + 1})
            .named(glideName("input", i))
            .onClick(controls::row.set(i));
    });
    axis.addSpace(44, 76);
    const Node name = label(standsIn ? i18n("stand-in translation") : i18n("known translation"), known, true);
    const Nodes target = axis.addRow(page.isNarrow() ? Node() : name, [&](int i) {
        return wordOf(next[i], {wordSize::token, known, i == row});
    });
    axis.addSpace(6);
    if (page.isNarrow())
        axis.addCentred(name);
    if (!roomy)
        axis.addCentred(source);
    if (standsIn)
        axis.addCentred(
            noteOf(i18n("No translation of this sentence is known, so the model’s own stands in."), 900));
    page.show(axis);

    const Anchor across = aroundAll(inputs) | aroundAll(outputs), decoder = spanning(across, band.front());
    page.add(shade(spanning(across | aroundAll(target), aroundAll(target)), known, 5));
    for (int i = 0; i < last; ++i)
        page.add(
            arrow(Anchor(target[i]).at(0.5, -0.15), Anchor(inputs[i + 1]).at(0.4, 1.08),
                  {.colour = known, .width = i == row ? 4.0 : 2.0, .route = LinkStyle::Route::Straight}));
    const Qt::Alignment side = 2 * row >= last - 1 ? Qt::AlignLeft : Qt::AlignRight;
    page.add(bandOver(decoder, i18n("Decoder"), colour, side));
    page.add(arrow(encoder, decoder, {encoderColour(theme), 3}));
    if (roomy)
        page.add(
            arrow(source, encoder, {.colour = encoderColour(theme), .from = Side::Right, .to = Side::Left}));
    for (int i = 0; i <= last; ++i) {
        page.add(arrow(inputs[i], band[i], {colour}));
        page.add(arrow(band[i], outputs[i], {colour}));
    }
    if (row < last)
        page.add(notFedBack(outputs[row], decoder, inputs[row + 1], theme.changed, side));

    page.setNumbers({nextTokenProbabilities(*stack.trace), {i18n("its probability")}, labelsOf(next)});
    page.setHint(i18n("Type another target, or click a token."));
    page.setCaption(
        row == last ? i18n("The last position must predict %1, so that the decoder also learns when to stop.",
                           quotedToken(next[row]))
        : slip.real
            ? i18n("After %1 the decoder guesses %2, but the known translation has %3. In training the guess "
                   "only counts in the loss: the next position is given %3 all the same.",
                   stack.quoted(row), quotedToken(slip.guess), quotedToken(next[row]))
            : i18n("After %1 the decoder should predict %3. Even if it guesses %2, that only counts in the "
                   "training loss: the next position is given %3 all the same.",
                   stack.quoted(row), quotedToken(slip.guess), quotedToken(next[row])));
    page.setNotes(
        i18n("In training the right translation is known, and the decoder is fed that, whatever it would "
             "have written itself: this is called teacher forcing. One sentence then gives as many exercises "
             "as it has tokens, the last of which is to predict the end token. Where no translation is "
             "known, the model’s own stands in for it."));
}

} // namespace attnlab::lessons::decoder
