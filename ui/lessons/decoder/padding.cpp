// The padding mask, on the sentence as it would lie in a batch with a longer one.

#include "core/text/bundled_tokenizer.h"
#include "core/trace/analysis.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

/// −∞ for every score whose key is a source token from `length` on.
Intervention hidingPadding(const Trace& trace, int length, int padded, int maxRows) {
    Intervention whatIf;
    for (const Kind kind : {Kind::Encoder, Kind::Cross})
        for (const Head head : headsOf(trace, kind))
            for (int row = 0; row < (kind == Kind::Encoder ? padded : maxRows); ++row)
                for (int column = length; column < padded; ++column)
                    whatIf.scores.push_back({head, row, column, -INFINITY});
    return whatIf;
}

/// The cross-attention head that spreads its weight most evenly, and so gives some to any key.
Head broadestHead(const Trace& trace) {
    return std::ranges::min(headsOf(trace, Kind::Cross), {},
                            [&](Head head) { return trace.matrix(siteOf(head, Stage::Weights)).norm(); });
}

/// What a head gives to the padding, in each row that both runs reach by the same words.
Vector weightOnPadding(const Trace& open, const Trace& hidden, Head head, int pads) {
    const auto ids = idsOf(open.queries(Kind::Decoder));
    const auto shared = std::ranges::mismatch(ids, idsOf(hidden.queries(Kind::Decoder))).in1 - ids.begin();
    return open.matrix(siteOf(head, Stage::Weights)).topRightCorner(shared, pads).rowwise().sum();
}

} // namespace

void padding(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int length = stack.length();
    const int pads = page.control(controls::pads, {.high = stack.model->info().maxTokens - length});
    const bool masks = page.control(controls::maskPadding);

    Request request{.sourceIds = std::vector<int>(length + pads, BundledTokenizer::padding)};
    std::ranges::transform(stack.tokens(), request.sourceIds->begin(), &Token::id);
    // The mask is how the model is meant to run, so these two don't get a what-if's badge.
    const TracePtr open = stack.model->run(request, page.stop());
    request.intervention =
        hidingPadding(*stack.trace, length, length + pads, static_cast<int>(stack.trace->written().size()));
    const TracePtr hidden = stack.model->run(request, page.stop());
    page.sourceOf(masks ? hidden : open, "main");
    page.sourceOf(masks ? open : hidden, "other");

    const Head head = currentHead(page, stack, broadestHead(*stack.trace));
    const Vector wasted = weightOnPadding(*open, *hidden, head, pads);
    const int row = largestAt(wasted);
    const QString share = formatNumber(wasted[row], 2);
    const Table without = page.table(open, siteOf(head, Stage::Weights));
    const Table with = page.table(hidden, siteOf(head, Stage::Weights));
    const double highest = std::max(without.values.row(row).maxCoeff(), with.values.row(row).maxCoeff());

    TokenAxis axis(length + pads, length + pads - 1, 8);
    const auto addWeights = [&](const Table& weights, const QString& name, const QString& taken, bool lit) {
        const Node title =
            columnOf({label(name, theme.weight, lit),
                      textOf(i18n("padding gets %1", taken), {wordSize::label, theme.changed, lit})},
                     {.gap = 0, .align = Qt::AlignRight});
        return axis.addRow(title, [&](int j) {
            return barOf(weights, row, j,
                         {.colour = j >= length ? theme.changed : QColor(),
                          .high = highest,
                          .quiet = !lit && j < length,
                          .tallest = 170});
        });
    };
    const Nodes top = addWeights(without, i18n("weights, no mask"), share, !masks);
    addWeights(with, i18n("weights, masked"), "0", masks);
    axis.addSpace(4, 10);
    const Nodes tokens = axis.addRow(label(i18n("this sentence"), encoderColour(theme)), [&](int j) {
        return chipOf(open->keys(Kind::Cross)[j], {j >= length ? theme.changed : encoderColour(theme), false,
                                                   j >= length, wordSize::label})
            .named(glideName("source", j));
    });
    axis.addSpace(2);
    axis.addRow(label(i18n("a longer sentence"), theme.muted), [&](int) {
        return blockOf({}, theme.muted, {.size = {60, 34}});
    });
    page.show(axis);
    if (pads > 0)
        page.add(shade(top[length] | top.back() | tokens[length] | tokens.back(),
                       theme.tint(theme.changed, 0.6), 4));

    page.setNumbers(masks ? with : without);
    page.addFootnote(i18n("cross-attention after %1", quotedToken(hidden->queries(Kind::Decoder)[row])));
    page.setCaption(
        pads == 0 ? i18n("The longest sentence of a batch needs no padding, so its mask hides nothing.")
                  : i18n("Sentences in a batch are padded to one length. Unmasked, the filler takes %1 of "
                         "this head’s weight. With −∞ there, the sentence is read as if it were alone.",
                         share));
    page.setNotes(
        i18n("The padding mask hides columns, whatever the row. It is needed wherever a padded sentence "
             "supplies the keys: in the encoder’s self-attention and in cross-attention. In the decoder’s "
             "self-attention it is combined with the causal mask. The rows of padding are still "
             "computed, but nothing reads them and the loss leaves them out."));
}

} // namespace attnlab::lessons::decoder
