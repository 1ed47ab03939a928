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
        columnOf({heading(i18n("The encoder reads: every word is there"), reading), above, space(14, 60),
                  heading(i18n("The decoder writes: only the past is there"), writing), below},
                 {.gap = 4}));
    for (int j = 0; j < sourceLength; ++j)
        if (j != middle)
            page.add(arc(read[middle], read[j], 0.25, reading, 82));
    for (int i = 0; i < stack.length(); ++i)
        if (i != row)
            page.add(i < row ? arc(places[row], places[i], 0.25, writing, 82)
                             : arc(places[row], places[i], 0.02, theme.muted, 82));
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
    const int row = clickedRow(page, stack);
    const std::vector<Token>& next = stack.trace->written();
    const QColor colour = decoderColour(theme);

    TokenAxis axis(stack.length(), row, 6);
    axis.addRow(label(i18n("probability"), theme.weight), [&](int i) {
        const Table chance = nextTokenProbability(page, stack.trace, i);
        return page.isNarrow() ? numberOf(chance, 0, 0, 2, {wordSize::number, theme.weight, i == row})
                               : barOf(chance, 0, 0, {.quiet = i != row, .tallest = 70});
    });
    const Nodes outputs = axis.addRow(label(i18n("must predict"), theme.text), [&](int i) {
        return chipOf(next[i], {i == row ? theme.weight : QColor(), i == row})
            .named(glideName("output", i))
            .onClick(controls::row.set(i));
    });
    axis.addSpace(24, 76);
    const Node source = panelOf(paragraphOf(inQuotes(page.scene().text, 22), {wordSize::note}, 130),
                                {.colour = encoderColour(theme), .padding = 6});
    const Nodes band = axis.addRow(
        page.isNarrow() ? Node() : rowOf({source, stepArrow({}, false, encoderColour(theme))}, {.gap = 4}),
        [](int) {
            return atLeast({2, 50}, {});
        });
    axis.addSpace(24, 76);
    const Nodes inputs = axis.addRow(label(i18n("is given"), theme.text), [&](int i) {
        return chipOf(stack.tokens()[i], {i <= row ? colour : QColor(), i == row})
            .named(glideName("input", i))
            .onClick(controls::row.set(i));
    });
    axis.addOver(0, stack.length() - 1, noteOf(i18n("the same words, moved one place to the right")));
    page.show(axis);
    for (int i = 0; i + 1 < stack.length(); ++i)
        page.add(arrow(
            Anchor(outputs[i]).at(0.8, 1), Anchor(inputs[i + 1]).at(0.2, 0),
            {.colour = withAlpha(theme.muted, 0.5), .dashed = true, .route = LinkStyle::Route::Straight}));
    page.add(bandOver(inputs.front() | inputs.back() | outputs.front() | outputs.back(), band.front(),
                      i18n("Decoder"), colour));
    for (int i = 0; i < stack.length(); ++i) {
        page.add(arrow(inputs[i], band[i], {colour, i == row ? 4.0 : 2.0}));
        page.add(arrow(band[i], outputs[i], {colour, i == row ? 4.0 : 2.0}));
    }

    const Vector chances = nextTokenProbabilities(*stack.trace);
    page.setNumbers({chances, {i18n("its probability")}, labelsOf(next)});
    if (stack.trace->output() == own)
        page.addFootnote(i18n("its own translation stands in for the target"));
    page.setHint(i18n("Type another target, or click a token."));
    page.setCaption(
        i18n("In training the translation is known, so every position is an exercise. Given the words "
             "up to %1, the decoder must predict %2; it gives that %3.",
             stack.quoted(row), quotedToken(next[row]), formatNumber(chances[row], 2)));
    page.setNotes(
        i18n("In training the right translation is known, and the decoder is fed that, whatever it would "
             "have written itself: this is called teacher forcing. One sentence then gives as many exercises "
             "as it has tokens, the last of which is to predict the end token. Until you type a target, the "
             "model’s own translation stands in for it, which is why the probabilities are high."));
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

    TokenAxis axis(count, -1, 6);
    axis.addCentred(
        paragraphOf(i18n("Training: the inputs are known, so 1 pass"), {wordSize::token, {}, true}, 800));
    axis.addRow(label(i18n("pass %1", 1), colour), [&](int i) {
        return wordCellOf(written[i], {colour, Solid, true}).named(glideName("output", i));
    });
    axis.addRow(mathOf(i18n("loss $−\\text{ln}\\,p$"), {wordSize::note, theme.muted}), [&](int i) {
        Table loss = nextTokenProbability(page, stack.trace, i);
        loss.values(0, 0) = losses[i];
        return numberOf(loss, 0, 0, 2, {wordSize::note, theme.muted});
    });
    axis.addSpace(4, 24);
    axis.addCentred(paragraphOf(i18n("Generating: each waits for the last, so %1 passes", count),
                                {wordSize::token, {}, true}, 800));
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
    page.addFootnote(i18n("its own translation stands in for the target"));
    page.setCaption(i18n("Thanks to the mask, one pass trains every position. Generating computes the same "
                         "numbers in %1 passes, since a token must be chosen before it can be read.",
                         count));
    page.setNotes(
        i18n("This is the Transformer’s great advantage over a recurrent network, which must go token by "
             "token even in training. When generating, the advantage is gone: a token can’t be read before "
             "it has been chosen. There is one more difference. In training the earlier tokens are always "
             "right, while in use they are the model’s own, so one mistake can lead to more."));
}

} // namespace attnlab::lessons::decoder
