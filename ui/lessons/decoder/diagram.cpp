#include "ui/lessons/decoder/diagram.h"

#include "ui/lessons/decoder/parts.h"

namespace attnlab::lessons::decoder {
namespace {

/// Names the two arrows into cross-attention: keys and values from the left, and queries from below.
Link rolesAt(const Anchor& crossing) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF box = crossing.box();
        if (box.isNull())
            return;
        const Theme& theme = part.theme();
        const int size = metrics.text(wordSize::number);
        drawLabel(part, "K", leftOf(box, metrics(68)) + QPointF(0, metrics(18)), {size, theme.key, true});
        drawLabel(part, "V", leftOf(box, metrics(48)) + QPointF(0, metrics(18)), {size, theme.value, true});
        drawLabel(part, "Q", bottomOf(box, metrics(17)) - QPointF(metrics(20), 0), {size, theme.query, true});
    }};
}

/// A residual path: from the arrow under `sublayer`, round its left or right side, and into `sum`.
Link bypass(const Anchor& sublayer, const Anchor& sum, Side side, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF block = sublayer.box(), to = sum.box();
        if (block.isNull())
            return;
        const bool left = side == Side::Left;
        const QPointF start = bottomOf(block, metrics(19)), end = left ? leftOf(to, 2) : rightOf(to, 2);
        const double lane = left ? block.left() - metrics(20) : block.right() + metrics(20);
        drawArrow(part, {start, {lane, start.y()}, {lane, end.y()}, end}, {.stroke = colour, .width = 2});
    }};
}

} // namespace

ModelDiagram::ModelDiagram(Page& page, const Options& options) {
    const Theme& theme = page.theme();
    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    const bool narrow = page.isNarrow();
    const auto block = [&](const QString& name, const QColor& ink, bool solid) {
        return blockOf(name, ink,
                       {.size = {options.width, solid ? 38.0 : 0},
                        .solid = solid,
                        .textSize = solid && !narrow ? 21 : 17});
    };
    const auto up = [&](const Anchor& from, const Anchor& to, const QColor& colour) {
        page.add(arrow(from, to, {.colour = colour, .from = Side::Top, .to = Side::Bottom}));
    };
    const auto build = [&](Half& half, const QString& title, const QStringList& names, const QColor& colour,
                           Side side, const Node& over, const Node& input) {
        Nodes inside;
        for (const QString& name : names) {
            const Node sum = block(i18n("add and normalise"), colour, false);
            const bool isNew = half.top && &half == &decoder;
            const Node sublayer = block(name,
                                        isNew      ? theme.changed
                                        : half.top ? theme.weight
                                                   : lessons::encoder::feedForwardColour(theme),
                                        true);
            page.add(bypass(sublayer, sum, side, colour));
            if (half.top)
                up(sum, half.sublayers.back(), colour);
            else
                half.top = sum;
            half.sublayers.push_back(sublayer);
            inside.insert(inside.end(),
                          {sum, sublayer, space(std::ssize(half.sublayers) < names.size() ? 33 : 19)});
        }
        half.embedding =
            block(narrow ? i18n("word + position") : i18n("embedding + position"), theme.muted, false);
        up(half.embedding, half.sublayers.back(), colour);
        const Node frame =
            panelOf(atLeast({options.width + 46, 0}, columnOf(inside, {.gap = 0})), {colour, 9});
        return columnOf({over, space(8),
                         textOf(title, {wordSize::number, colour, true}).aligned(Qt::AlignLeft), space(2),
                         frame, space(9), half.embedding, space(20), input},
                        {.gap = 0});
    };
    const QString self = i18n("self-attention");
    const QString masked = narrow ? i18n("masked attention") : i18n("new: masked self-attention");
    const QString cross = narrow ? i18n("cross-attention") : i18n("new: cross-attention");
    output = block(i18n("linear + softmax"), writes, true);
    const Node left = build(encoder, i18n("Encoder × N"), {i18n("feed-forward"), self}, reads, Side::Left, {},
                            options.source);
    const Node right = build(decoder, i18n("Decoder × N"), {i18n("feed-forward"), cross, masked}, writes,
                             Side::Right, output, options.target);
    picture = rowOf({left, right.hidden(options.hidesDecoder)},
                    {.gap = narrow ? 56.0 : 84.0, .align = Qt::AlignBottom, .wraps = false});
    up(decoder.top, output, writes);
    page.add(arrow(encoder.top, decoder.sublayers[1],
                   {.colour = reads,
                    .width = 3,
                    .route = LinkStyle::Route::Elbow,
                    .from = Side::Right,
                    .to = Side::Left}));
    page.add(rolesAt(decoder.sublayers[1]));
}

} // namespace attnlab::lessons::decoder
