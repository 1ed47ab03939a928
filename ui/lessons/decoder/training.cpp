// Training takes one pass over the known translation; generating takes one for each token.

#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

using enum WordCell::Tone;

/// Every input at once, with a line to each prediction that may read it.
Node onePass(Page& page, const SelfAttentionRun& stack) {
    const Theme& theme = page.theme();
    const QColor colour = decoderColour(theme);
    TokenAxis axis(stack.length(), -1, 0);
    const Nodes outputs = axis.addRow(label(i18n("predicts"), colour), [&](int i) {
        return wordCellOf(stack.trace->written()[i], {colour, Solid, true}).named(glideName("output", i));
    });
    axis.addSpace(stack.length() > 10 ? 30 : 56, 70);
    const Nodes inputs = axis.addRow(label(i18n("reads"), theme.muted), [&](int i) {
        return wordCellOf(stack.tokens()[i], {theme.muted, Tinted, true}).named(glideName("input", i));
    });
    for (int i = 0; i < stack.length(); ++i)
        for (int j = 0; j <= i; ++j)
            page.add(arrow(inputs[j], outputs[i],
                           {.colour = withAlpha(colour, j == i ? 1 : 0.45),
                            .width = j == i ? 2 : 1.2,
                            .head = j == i,
                            .route = LinkStyle::Route::Straight,
                            .from = Side::Top,
                            .to = Side::Bottom}));
    return axis;
}

/// A row for each of a few passes, of which `made` are shown. What one writes drops into the next one's
/// input.
Node manyPasses(Page& page, const SelfAttentionRun& stack, int made) {
    const Theme& theme = page.theme();
    const QColor colour = decoderColour(theme);
    const int count = stack.length(), last = count - 1, newest = made == count ? 2 : std::max(2, made - 1);
    TokenAxis axis(count + 1, -1, 0);
    int previous = -1;
    Node written;
    for (const int pass : std::set{0, std::min(newest - 1, last), std::min(newest, last), last}) {
        if (pass > previous + 1)
            axis.addCentred(space(1, 44), label("…", theme.muted));
        else if (pass > 0)
            axis.addSpace(count > 10 ? 16 : 24, 36);
        const Nodes cells =
            axis.addRow(label(i18n("pass %1", pass + 1), theme.muted).hidden(pass >= made), [&](int i) {
                if (i > pass + 1)
                    return Node();
                return (i > pass ? wordCellOf(stack.trace->written()[pass], {colour, Solid})
                                 : wordCellOf(stack.tokens()[i], {theme.muted, Tinted}))
                    .hidden(pass >= made);
            });
        if (pass == previous + 1 && !page.isNarrow())
            page.add(arrow(written, cells[pass], {.colour = colour, .from = Side::Bottom, .to = Side::Top}));
        written = cells[pass + 1];
        previous = pass;
    }
    return axis;
}

} // namespace

void training(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun own = ownTranslation(page);
    const std::optional<SelfAttentionRun> known = onKnownTranslation(page, own);
    const SelfAttentionRun& taught = known ? *known : own;
    const int count = own.length();
    const int passes =
        page.control(controls::passes, {.high = count,
                                        .initial = keepsFirstDefaults(page) ? (count + 2) / 2 : count,
                                        .walked = true,
                                        .resettable = false,
                                        .counted = true});
    const auto way = [&](const QString& name, const QString& cost, const QString& reason, const Node& rows) {
        const Node heading =
            columnOf({label(name, theme.text, true), textOf(cost, {28, decoderColour(theme), true}),
                      noteOf(reason, page.isNarrow() ? 500 : 170)},
                     {.gap = 2});
        return panelOf(
            page.isNarrow()
                ? columnOf({heading, rows})
                : atLeast({1170, 0},
                          rowOf({atLeast({170, 0}, heading), rows}, {.gap = 12}).aligned(Qt::AlignLeft)),
            {.padding = 14});
    };
    page.show(columnOf(
        {way(i18n("Training"), i18n("1 pass"),
             known ? i18n("on the known translation") : i18n("the model’s own translation stands in"),
             onePass(page, taught)),
         way(i18n("Generating"), i18n("%1 passes", count), i18n("each waits for the one before"),
             manyPasses(page, own, passes))},
        {.gap = 14}));

    const Vector losses = -nextTokenProbabilities(*taught.trace).array().log();
    page.setNumbers({losses, {"−log p"}, labelsOf(taught.trace->written())});
    page.setCaption(
        i18n("Training has all the inputs at once, and the mask hides each one’s future. In generating each "
             "pass reads the grey tokens and writes one more, so it takes %1 passes.",
             count));
    page.setNotes(
        i18n("This is the Transformer’s great advantage over a recurrent network, which must go token by "
             "token even in training. When generating, the advantage is gone: a token can’t be read before "
             "it has been chosen. There is one more difference. In training the earlier tokens are always "
             "right, while in use they are the model’s own, so one mistake can lead to more."));
}

} // namespace attnlab::lessons::decoder
