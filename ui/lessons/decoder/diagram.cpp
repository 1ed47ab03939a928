#include "ui/lessons/decoder/diagram.h"

#include "ui/lessons/decoder/parts.h"
#include "ui/lessons/encoder/parts.h"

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
        drawLabel(part, "K", leftOf(box, metrics(44)) + QPointF(0, metrics(16)), {size, theme.key, true});
        drawLabel(part, "V", leftOf(box, metrics(24)) + QPointF(0, metrics(16)), {size, theme.value, true});
        drawLabel(part, "Q", bottomOf(box, metrics(16)) - QPointF(metrics(20), 0), {size, theme.query, true});
    }};
}

/// Round a block's boxes, and its residual paths on `side`.
Anchor frameAround(const Anchor& boxes, Side side) {
    return Anchor([=] {
        const QRectF box = boxes.box();
        const double lane = 0.1 * box.width();
        return box.isNull()
                   ? box
                   : box.adjusted(side == Side::Left ? -lane : 0, 0, side == Side::Left ? 0 : lane, 15);
    });
}

} // namespace

ModelDiagram::ModelDiagram(Page& page, double width, double rowGap, const Node& source, const Node& target,
                           bool hidesDecoder) {
    const Theme& theme = page.theme();
    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    const auto build = [&](Half& half, const QString& title, const QStringList& names, const QColor& colour,
                           Side side, bool hidden) {
        const auto block = [&](const QString& name, const QColor& ink, bool solid) {
            return blockOf(name, ink,
                           {.size = {width, 30}, .solid = solid, .textSize = width > 250 ? 20 : 16})
                .hidden(hidden);
        };
        Nodes column{label(title, colour, true).aligned(Qt::AlignBottom).hidden(hidden)}, chain;
        for (const QString& name : names) {
            const Node sum = block(i18n("add and normalise"), colour, false);
            const Node sublayer =
                block(name, chain.empty() ? lessons::encoder::feedForwardColour(theme) : theme.weight, true);
            page.add(bypass(sublayer, sum, side, colour, 13));
            half.sublayers.push_back(sublayer);
            chain.insert(chain.end(), {sum, sublayer});
            column.insert(column.end(), {sum, sublayer, atLeast({1, 2}, {})});
        }
        half.top = chain.front();
        half.frame = frameAround(aroundAll(chain), side);
        page.add(outline(half.frame, colour, false, 7));
        half.embedding = block(i18n("embedding + position"), theme.muted, false);
        chain.push_back(half.embedding);
        column.push_back(half.embedding);
        for (std::size_t i = 1; i < chain.size(); ++i)
            page.add(arrow(chain[i], chain[i - 1], {colour}));
        return column;
    };
    Nodes left = build(encoder, i18n("Encoder × N"), {i18n("feed-forward"), i18n("self-attention")}, reads,
                       Side::Left, false);
    const Nodes right = build(decoder, i18n("Decoder × N"),
                              {i18n("feed-forward"), i18n("cross-attention"), i18n("masked self-attention")},
                              writes, Side::Right, hidesDecoder);
    // The encoder's name takes the place of a box, not of the gap under one.
    left.insert(left.begin(), right.size() - left.size() - 1, Node());
    left.insert(left.begin() + 3, atLeast({1, 2}, {}));
    std::vector<Nodes> lines;
    for (std::size_t i = 0; i < right.size(); ++i)
        lines.push_back({left[i], right[i]});
    if (source)
        lines.push_back({source, target.hidden(hidesDecoder)});
    picture = gridOf(lines, {.columnGap = page.isNarrow() ? 60 : 0.45 * width, .rowGap = rowGap});
    page.add(arrow(encoder.top, decoder.sublayers[1],
                   {.colour = reads,
                    .width = 3,
                    .route = LinkStyle::Route::Elbow,
                    .from = Side::Right,
                    .to = Side::Left}));
    page.add(rolesAt(decoder.sublayers[1]));
}

} // namespace attnlab::lessons::decoder
