// Training takes one pass over the known translation; generating takes one for each token.

#include "ui/lessons/decoder/controls.h"
#include "ui/lessons/decoder/lesson.h"
#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/decoder/target.h"

namespace attnlab::lessons::decoder {
namespace {

using enum WordCell::Tone;

/// Inputs under their predictions, with one pass between them if `atOnce`, else with `made` in a chain.
void addPasses(Page& page, TokenAxis& axis, const SelfAttentionRun& stack, bool atOnce, int made) {
    const Theme& theme = page.theme();
    const QColor colour = decoderColour(theme);
    const int count = stack.length();
    const bool roomy = axis.count() <= 10 && !page.isNarrow();
    const auto addLine = [&](const QString& name, const std::function<Node(int)>& partOf) {
        return axis.addRow(roomy && !name.isEmpty() ? label(name, theme.muted) : Node(),
                           [&](int i) { return i < count ? partOf(i).hidden(i >= made) : Node(); });
    };
    const auto chip = [](const Token& token, const QColor& ink) {
        return chipOf(token, {ink, ink.isValid(), false, wordSize::label});
    };
    const Nodes outputs =
        addLine(i18n("predicts"), [&](int i) { return chip(stack.trace->written()[i], colour); });
    axis.addSpace(14, 24);
    const Nodes passes = addLine({}, [&](int i) {
        return atOnce ? atLeast({2, 36}, {})
                      : blockOf(roomy ? i18n("pass %1", i + 1) : QString(), colour,
                                {.size = {roomy ? 0 : 16.0, roomy ? 36.0 : 16.0},
                                 .solid = true,
                                 .textSize = wordSize::number});
    });
    axis.addSpace(14, 24);
    const Nodes inputs = addLine(i18n("is given"), [&](int i) {
        return roomy ? chip(stack.tokens()[i], {}) : wordCellOf(stack.tokens()[i], {theme.muted, Tinted});
    });
    const LinkStyle up{.colour = colour, .from = Side::Top, .to = Side::Bottom};
    for (int i = 0; i < count; ++i) {
        page.add(arrow(inputs[i], passes[i], up));
        page.add(arrow(passes[i], outputs[i], up));
        if (!atOnce && i > 0 && !roomy)
            page.add(arrow(outputs[i - 1], inputs[i],
                           {.colour = theme.changed,
                            .route = LinkStyle::Route::Straight,
                            .from = Side::Bottom,
                            .to = Side::Top}));
        else if (!atOnce && i > 0)
            page.add(arrow(outputs[i - 1], inputs[i],
                           {.colour = theme.changed,
                            .width = 2.5,
                            .route = LinkStyle::Route::Elbow,
                            .from = Side::Right,
                            .to = Side::Left}));
    }
    if (atOnce)
        page.add(Link{[place = spanning(aroundAll(inputs) | aroundAll(outputs), passes.front()),
                       colour](const Part& part, const Metrics& metrics) {
            drawBox(part, place.box(), {.fill = colour}, 7);
            drawLabel(part, i18n("one pass, under the mask"), place.box().center(),
                      {metrics.text(wordSize::number), inkOn(colour)});
        }});
}

} // namespace

void training(Page& page) {
    const Theme& theme = page.theme();
    const SelfAttentionRun own = ownTranslation(page);
    if (own.isCheckpoint())
        page.sourceOf(own.trace);
    const std::optional<SelfAttentionRun> known = onKnownTranslation(page, own);
    const SelfAttentionRun& taught = known ? *known : own;
    const int count = own.length();
    const int passes =
        page.control(controls::passes, {.high = count,
                                        .initial = keepsFirstDefaults(page) ? (count + 2) / 2 : count,
                                        .walked = true,
                                        .resettable = false,
                                        .counted = true});
    TokenAxis axis(std::max(count, taught.length()), -1, 0);
    const auto addHeading = [&](const QString& text) {
        axis.addCentred(paragraphOf(text, {wordSize::label, theme.text, true}, 900));
        axis.addSpace(6, 10);
    };
    addHeading(known ? i18n("Training: all at once, on the known translation")
                     : i18n("Training: all at once (the model’s own translation stands in)"));
    addPasses(page, axis, taught, true, taught.length());
    axis.addSpace(12, 34);
    addHeading(i18n("Generating: each pass waits for the one before"));
    addPasses(page, axis, own, false, passes);
    page.show(axis);

    const Vector losses = -nextTokenProbabilities(*taught.trace).array().log();
    page.setNumbers({losses, {"−log p"}, labelsOf(taught.trace->written())});
    page.setCaption(i18n("In training every input is known, so one pass predicts the whole sentence. In "
                         "generating, each new input is the last prediction, so it takes %1 passes.",
                         count));
    page.setNotes(
        i18n("This is the Transformer’s great advantage over a recurrent network, which must go token by "
             "token even in training. When generating, the advantage is gone: a token can’t be read before "
             "it has been chosen. There is one more difference. In training the earlier tokens are always "
             "right, while in use they are the model’s own, so one mistake can lead to more."));
}

} // namespace attnlab::lessons::decoder
