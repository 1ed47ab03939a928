// The padding mask, on the sentence as it would lie in a batch with a longer one.

#include "core/math/attention.h"
#include "core/text/bundled_tokenizer.h"
#include "core/trace/analysis.h"
#include "ui/lessons/decoder/lesson.h"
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

void drawBatch(Page& page, const std::vector<Token>& tokens, int length) {
    const Theme& theme = page.theme();
    const int padded = static_cast<int>(tokens.size());
    const Slots places = Slots::fit(250, 1200, padded, chipPitch(tokens), 96, padded);
    drawLabel(page, i18n("a longer sentence"), {40, 102}, {textSize::label, theme.muted}, Qt::AlignLeft);
    drawLabel(page, i18n("your sentence"), {40, 146}, {textSize::label}, Qt::AlignLeft);
    for (const int i : places.indices())
        drawBox(page.part("other", i), rectAround({places.centre(i), 102}, places.pitch - 10, 26),
                {.fill = theme.rule});
    drawTokenRow(page.part("source"), places, 146, tokens, {.height = 40, .size = textSize::token});
    if (padded > length)
        drawBox(
            page.part("pads"),
            QRectF(QPointF(places.centre(length) - places.pitch / 2, 122), QPointF(places.end() + 1, 170)),
            {.stroke = theme.changed, .width = 2}, 10);
}

/// The decoder's own two masks, for a target of four tokens and two pads.
void drawMaskSum(Page& page) {
    const Theme& theme = page.theme();
    constexpr int rows = 6, real = 4;
    const Mask causal = causalMask(rows, rows), unpadded = paddingMask(rows, rows, real);
    const std::pair<Mask, QString> masks[] = {{causal, i18n("later tokens")},
                                              {unpadded, i18n("padding")},
                                              {causal && unpadded, i18n("both hidden")}};
    drawLabel(page, i18n("The decoder’s self-attention uses both masks"), {40, 214},
              {textSize::label, {}, true}, Qt::AlignLeft);
    page.addFootnote(i18n("grey squares are hidden"));
    for (int i = 0; i < 3; ++i) {
        const QRectF rect(44 + 184 * i, 244, 138, 138);
        const CellGrid grid{rect, {0, rows}, {0, rows}};
        for (int row = 0; row < rows; ++row)
            for (int column = 0; column < rows; ++column)
                drawBox(page.part("mask", i).sub("cell", row * rows + column),
                        grown(grid.cell(row, column), -1),
                        {masks[i].first(row, column) ? theme.background : theme.muted, theme.rule, 1}, 2);
        drawLabel(page, masks[i].second, bottomOf(rect, 20), {18, theme.muted});
        if (i > 0)
            drawFormula(page, i == 1 ? "+" : "=", leftOf(rect, 23), {30});
    }
}

} // namespace

void padding(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int length = stack.length();
    const int pads =
        page.slider("pads", i18n("Padding"), 0, std::min(6, stack.model->info().maxTokens - length), 3);
    const bool hidden = page.toggle("hide", i18n("Mask the padding"), true);
    const Head head = currentHead(page, stack, Kind::Cross);

    Request request{.sourceIds = std::vector<int>(length + pads, BundledTokenizer::padding)};
    std::ranges::transform(stack.tokens(), request.sourceIds->begin(), &Token::id);
    if (hidden)
        request.intervention = hidingPadding(*stack.trace, length, length + pads,
                                             static_cast<int>(stack.trace->written().size()));
    // The mask is how the model is meant to run, so here it is the run without it that gets the badge.
    const TracePtr trace = stack.model->run(request, page.stop());
    const Table weights = page.table(trace, siteOf(head, Stage::Weights));

    drawBatch(page, trace->keys(Kind::Cross), length);
    drawMaskSum(page);
    drawChangePanel(page.part("effect"), {40, 436, 514, 174}, *stack.trace, *trace);
    if (!hidden)
        drawBadge(page.part("unmasked"), i18n("changed, not retrained"), {546, 453}, theme.changed,
                  Qt::AlignRight);
    const HeatmapLayout layout =
        drawHeatmap(page.part("weights"), {590, 184, 650, 430}, weights,
                    {.maxCell = 90,
                     .axes = i18n("the decoder’s weights on the padded source"),
                     .focus = {length + pads, static_cast<int>(stack.trace->written().size()) - 1}});
    if (pads > 0)
        drawRing(page.part("pad columns"), layout.column(length) | layout.column(length + pads - 1),
                 theme.changed);

    page.setNumbers(weights);
    const QString share =
        formatPercent(weights.values.rightCols(pads).sum() / static_cast<float>(weights.rows()));
    page.setCaption(
        hidden
            ? i18n("Sentences in a batch are padded to one length. With −∞ in the padding’s columns it gets "
                   "%1 of the weight, and the translation is what it would be alone. Switch the mask off.",
                   share)
            : i18n("Unmasked, the padding is read like any other token: it takes %1 of this head’s weight. "
                   "The result now depends on which sentences happen to share the batch.",
                   share));
    page.setNotes(i18n("The padding mask hides columns, whatever the row, and it is needed wherever a padded "
                       "sentence supplies the keys: in the encoder’s self-attention and in the "
                       "encoder–decoder attention. In the decoder’s self-attention it is combined with the "
                       "causal mask, as sketched here for four tokens and two pads. The rows of padding are "
                       "still computed, but nothing reads them and the loss leaves them out."));
}

} // namespace attnlab::lessons::decoder
