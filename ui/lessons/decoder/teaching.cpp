// What a decoder must do, and how it is taught: on the shifted target, all rows at once.

#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {

void problem(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = ownTranslation(page);
    const std::vector<Token>& source = stack.trace->keys(Kind::Cross);
    const int sourceLength = static_cast<int>(source.size());
    const int middle = (sourceLength - 1) / 2, row = (stack.length() - 1) / 2;
    const QColor reading = encoderColour(theme), writing = decoderColour(theme);

    TokenAxis above(sourceLength, middle);
    above.addSpace(78);
    const Nodes read = above.addRow({}, [&](int j) {
        return chipOf(source[j], {j == middle ? reading : QColor(), j == middle})
            .named(glideName("source", j));
    });
    TokenAxis below(stack.length(), row + 1);
    below.addSpace(78);
    const Nodes places = below.addRow({}, [&](int i) {
        if (i <= row)
            return chipOf(stack.tokens()[i], {i == row ? writing : QColor(), i == row})
                .named(glideName("input", i));
        return blockOf(
            i == row + 1 ? "?" : "", i == row + 1 ? theme.changed : theme.muted,
            {.size = {70, 43}, .dashed = true, .hatched = i > row + 1, .textSize = wordSize::token});
    });
    below.addOver(row + 1, stack.length() - 1, label(i18n("not written yet"), theme.changed));
    const auto heading = [](const QString& text, const QColor& colour) {
        return paragraphOf(text, {wordSize::token, colour, true}, 900);
    };
    page.show(
        columnOf({heading(i18n("The encoder reads: every token is there"), reading), above, space(14, 60),
                  heading(i18n("The decoder writes: only the past is there"), writing), below},
                 {.gap = 4}));
    for (int j = 0; j < sourceLength; ++j)
        if (j != middle)
            page.add(arc(read[middle], read[j], 0.25, reading, 82));
    for (int i = 0; i < row; ++i)
        page.add(arc(places[row], places[i], 0.25, writing, 82));
    page.addFootnote(i18n("arcs show who may read whom; ⟨s⟩ starts a translation"));
    page.setCaption(i18n("Self-attention looks both ways. But after %1 there is nothing to look at: the next "
                         "word is the very thing that the decoder has to find.",
                         stack.quoted(row)));
    page.setNotes(
        i18n("The encoder gets its sentence whole. The decoder has only the source and what it has "
             "written so far. An RNN can’t look ahead in any case; self-attention can, so it has to "
             "be stopped. This lesson shows how, without giving up training on all words at once."));
}

void shifted(Page& page) {
    const Theme& theme = page.theme();
    const std::string own = page.run(Architecture::Transformer)->output();
    page.control(controls::target, asText(own));
    const Stack stack = bundledDecoder(page);
    const std::vector<Token>& next = stack.trace->written();
    const QColor colour = decoderColour(theme);
    const int last = stack.length() - 1;
    const QColor known = accent(theme, 3);
    const auto guess = [&](int i) { return stack.trace->candidates(i, 1).front().token; };
    const auto errs = [&](int i) { return guess(i).id != next[i].id; };
    int firstError = 0;
    while (firstError < last && !errs(firstError))
        ++firstError;
    const int row = page.index(controls::row, stack.length(), errs(firstError) ? firstError : last / 2);

    TokenAxis axis(stack.length(), row, 4);
    if (errs(row))
        axis.addOver(row, row, label(i18n("another guess"), theme.changed, true));
    const Nodes outputs = axis.addRow(
        label(errs(firstError) ? i18n("its own guess") : i18n("must predict"), colour), [&](int i) {
            return chipOf(guess(i), {errs(i) ? theme.changed : colour, i == row, errs(i)})
                .named(glideName("output", i))
                .onClick(controls::row.set(i));
        });
    axis.addSpace(22, 40);
    const Node encoder =
        page.isNarrow() ? Node() : blockOf(i18n("Encoder"), encoderColour(theme), {.size = {120, 50}});
    const Nodes band = axis.addRow(encoder ? rowOf({encoder, space(24)}) : Node(), [](int) {
        return atLeast({2, 50}, {});
    });
    axis.addSpace(22, 40);
    // A narrow page puts names above their rows, where the arrows are.
    const Nodes inputs =
        axis.addRow(page.isNarrow() ? Node() : label(i18n("is given"), theme.text), [&](int i) {
            return chipOf(stack.tokens()[i], {i > 0 ? known : QColor(), i == row + 1})
                .named(glideName("input", i))
                .onClick(controls::row.set(i));
        });
    axis.addSpace(48, 66);
    const Node name = label(i18n("known translation"), known, true);
    const Nodes target = axis.addRow(page.isNarrow() ? Node() : name, [&](int i) {
        return wordOf(next[i], {wordSize::token, known, i == row});
    });
    if (page.isNarrow())
        axis.addCentred(name);
    axis.addSpace(6);
    axis.addCentred(paragraphOf(i18n("The encoder reads %1", inQuotes(page.scene().text, 60)),
                                {wordSize::label, encoderColour(theme)}, 800));
    axis.addSpace(4);
    page.show(axis);

    const Anchor across = aroundAll(inputs) | aroundAll(outputs), decoder = spanning(across, band.front());
    const Anchor strip = spanning(across | aroundAll(target), aroundAll(target));
    page.add(shade(strip, known, 5));
    for (int i = 0; i < last; ++i)
        page.add(
            arrow(Anchor(target[i]).at(0.5, -0.15), Anchor(inputs[i + 1]).at(0.4, 1.08),
                  {.colour = known, .width = i == row ? 4.0 : 2.0, .route = LinkStyle::Route::Straight}));
    page.add(bandOver(decoder, i18n("Decoder"), colour));
    page.add(arrow(encoder, decoder, {encoderColour(theme), 3}));
    for (int i = 0; i <= last; ++i) {
        page.add(arrow(inputs[i], band[i], {colour}));
        page.add(arrow(band[i], outputs[i], {colour}));
    }

    const Vector chances = nextTokenProbabilities(*stack.trace);
    page.setNumbers({chances, {i18n("its probability")}, labelsOf(next)});
    if (stack.trace->output() == own)
        page.addFootnote(i18n("the model’s translation serves as the known one"));
    page.setHint(i18n("Type another target, or click a token."));
    page.setCaption(
        errs(row) && row < last
            ? i18n("After %1 the decoder guesses %2, but the known translation has %3. In training the guess "
                   "is only scored: the next position is given %3 all the same.",
                   stack.quoted(row), quotedToken(guess(row)), quotedToken(next[row]))
            : i18n("In training the decoder is fed the known translation, whatever it guesses. Given the "
                   "tokens up to %1, it must predict %2.",
                   stack.quoted(row), quotedToken(next[row])));
    page.setNotes(
        i18n("In training the right translation is known, and the decoder is fed that, whatever it would "
             "have written itself: this is called teacher forcing. One sentence then gives as many exercises "
             "as it has tokens, the last of which is to predict the end token. Where no translation is "
             "known, the model’s own stands in for it."));
}

void training(Page& page) {
    using enum WordCell::Tone;
    const Theme& theme = page.theme();
    const Stack stack = ownTranslation(page);
    const int count = stack.length();
    const int passes =
        page.control(controls::passes, {.high = count,
                                        .initial = keepsFirstDefaults(page) ? (count + 2) / 2 : count,
                                        .walked = true,
                                        .resettable = false,
                                        .counted = true});
    const std::vector<Token>& written = stack.trace->written();
    const Vector losses = -nextTokenProbabilities(*stack.trace).array().log();
    const QColor colour = decoderColour(theme);

    TokenAxis axis(count, -1, 4);
    axis.addCentred(
        paragraphOf(i18n("Training: the inputs are known, so 1 pass"), {wordSize::label, {}, true}, 800));
    const Nodes outputs = axis.addRow(label(i18n("must predict"), colour), [&](int i) {
        return wordCellOf(written[i], {colour, Solid, true}).named(glideName("output", i));
    });
    axis.addSpace(52, 64);
    const Nodes inputs = axis.addRow(label(i18n("is given"), theme.text), [&](int i) {
        return wordCellOf(stack.tokens()[i], {accent(theme, 3), Tinted, true}).named(glideName("input", i));
    });
    for (int i = 0; i < count; ++i)
        for (int j = 0; j <= i; ++j)
            page.add(arrow(inputs[j], outputs[i],
                           {.colour = withAlpha(colour, j == i ? 1 : 0.45),
                            .width = j == i ? 2 : 1.2,
                            .head = j == i,
                            .route = LinkStyle::Route::Straight,
                            .from = Side::Top,
                            .to = Side::Bottom}));
    axis.addSpace(4, 24);
    axis.addCentred(paragraphOf(i18n("Generating: one token at a time, so %1 passes", count),
                                {wordSize::label, {}, true}, 800));
    std::map<int, Node> newest;
    addKeptRows(axis, count, passes - 1, [&](int pass) {
        const Nodes cells =
            axis.addRow(label(i18n("pass %1", pass + 1), colour).hidden(pass >= passes), [&](int i) {
                return i > pass ? Node()
                                : wordCellOf(written[i],
                                             {i == pass ? colour : theme.muted, i == pass ? Solid : Faint})
                                      .hidden(pass >= passes);
            });
        newest[pass] = cells[pass];
        if (newest.contains(pass - 1))
            page.add(arrow(newest[pass - 1], cells[pass],
                           {.colour = colour, .from = Side::Right, .to = Side::Top}));
    });
    page.show(axis);

    page.setNumbers({losses, {"−log p"}, labelsOf(written)});
    page.addFootnote(i18n("the model’s translation serves as the known one"));
    page.setCaption(
        i18n("With the mask, each position reads only the inputs up to it, so one pass trains them all. "
             "Generating takes %1 passes: each reads the grey tokens and writes one more.",
             count));
    page.setNotes(
        i18n("This is the Transformer’s great advantage over a recurrent network, which must go token by "
             "token even in training. When generating, the advantage is gone: a token can’t be read before "
             "it has been chosen. There is one more difference. In training the earlier tokens are always "
             "right, while in use they are the model’s own, so one mistake can lead to more."));
}

} // namespace attnlab::lessons::decoder
