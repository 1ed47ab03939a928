// How far a change to one token reaches: through the feed-forward network, and through attention.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"
#include "ui/library/runs.h"

namespace attnlab::lessons::encoder {
namespace {

/// How layer 0's `output` changes if the signs of one row of `input` are flipped. The run gets no badge, as
/// the footer says what was changed.
Matrix changeOf(const Page& page, const SelfAttentionRun& stack, Stage input, Stage output, int token) {
    Request request = typedRequest(
        page, *stack.model, {.patches = {{.site = {Kind::Encoder, input}, .row = token, .scale = -1}}});
    if (stack.model->info().decoderLayers > 0)
        request.generate = 1;
    return rememberedRun(stack.model, request, page.stop())->matrix({Kind::Encoder, output}) -
           stack.trace->matrix({Kind::Encoder, output});
}

} // namespace

void question(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun stack = anySelfAttention(page);
    const int token = chooseWord(page, stack);
    page.sourceOf(stack.trace);
    const Table difference{changeOf(page, stack, Stage::AttentionNorm, Stage::FeedForwardOutput, token),
                           labelsOf(stack.tokens())};
    const Matrix spread = changeOf(page, stack, Stage::Input, Stage::AttentionOutput, token);
    const bool revealed =
        page.ask(i18n("Every number of %1 has its sign flipped on its way into a sublayer. For which tokens "
                      "will the output differ, on the left and on the right?",
                      stack.quoted(token)),
                 i18n("The feed-forward network works on each token alone, so only %1 changes. In attention "
                      "the other tokens read %1, so the change reaches them too.",
                      stack.quoted(token)));

    const double longest =
        std::max(difference.values.rowwise().norm().maxCoeff(), spread.rowwise().norm().maxCoeff());
    const auto sublayer = [&](const QString& name, const Matrix& changes, const QColor& colour, bool mixes) {
        const Vector squares = changes.rowwise().squaredNorm().transpose();
        const Table lengths{.values = squares.cwiseSqrt(), .working = [squares](int, int i) {
                                return i18n("%1 = √%2: the length of the new output minus the old one",
                                            formatNumber(std::sqrt(squares[i]), 1),
                                            formatNumber(squares[i], 2));
                            }};
        TokenAxis axis(stack.length(), token, 4);
        const Nodes outputs = axis.addRow({}, [&](int i) {
            const BarStyle bar{.colour = colour,
                               .high = longest,
                               .decimals = 1,
                               .quiet = !mixes && i != token,
                               .tallest = 150};
            return atLeast(
                {0, 177},
                revealed
                    ? barOf(lengths, 0, i, bar)
                    : blockOf("?", colour, {.size = {48, 150}, .dashed = true}).aligned(Qt::AlignBottom));
        });
        axis.addCentred(
            atLeast({0, 100}, blockOf(name, colour, {.size = {400, 56}, .solid = true}).hidden(revealed)));
        const Nodes words = axis.addRow({}, [&](int i) {
            return wordOf(stack.tokens()[i], {24, i == token ? theme.changed : QColor(), i == token})
                .onClick(showToken(i));
        });
        axis.addOver(token, token, textOf("× (−1)", {wordSize::number, theme.changed, true}));
        for (int from = 0; revealed && from < stack.length(); ++from)
            for (int to = 0; to < stack.length(); ++to)
                if (mixes || from == to)
                    page.add(arrow(
                        words[from], outputs[to],
                        {.colour = from == token ? theme.changed : withAlpha(colour, mixes ? 0.15 : 0.6),
                         .width = from == token ? 3 : 1.5,
                         .head = from == token || !mixes,
                         .route = LinkStyle::Route::Straight,
                         .from = Side::Top,
                         .to = Side::Bottom}));
        return columnOf({textOf(name, {wordSize::token, colour, true}),
                         textOf(i18n("how far each output vector moves"), {wordSize::note, theme.muted}),
                         axis},
                        {.gap = 4});
    };
    page.show(rowOf({sublayer(i18n("feed-forward"), difference.values, feedForwardColour(theme), false),
                     sublayer(i18n("self-attention"), spread, theme.weight, true)},
                    {.gap = 60}));
    if (revealed)
        page.setNumbers(difference);
    page.addFootnote(i18n("layer %1, with one row changed by hand", 0));
    page.setNotes(i18n("This is why the layer is called position-wise. Embedding, the residual sum and layer "
                       "normalisation work row by row too. "
                       "The change doesn’t stay put for long, though: in the next layer’s attention this row "
                       "supplies a key and a value to every token, and so all the rows can change."));
}

} // namespace attnlab::lessons::encoder
