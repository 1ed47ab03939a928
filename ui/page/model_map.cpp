#include "ui/page/model_map.h"

#include "ui/figures/layout/blocks.h"
#include "ui/figures/layout/container.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/words/i18n.h"

namespace attnlab {

namespace {

constexpr ModelParts inputParts = ModelPart::Embeddings | ModelPart::Positions;
constexpr ModelParts encoderParts =
    ModelPart::EncoderAttention | ModelPart::EncoderFeedForward | ModelPart::EncoderRnn;
constexpr ModelParts decoderParts = ~(inputParts | encoderParts);

QString nameOfLit(ModelParts lit) {
    using enum ModelPart;
    // The first that holds all that is lit.
    constexpr std::pair<ModelParts, const char*> names[] = {
        {Embeddings, I18N_NOOP("embedding")},
        {Positions, I18N_NOOP("positional encoding")},
        {inputParts, I18N_NOOP("embedding + position")},
        {EncoderAttention, I18N_NOOP("self-attention")},
        {EncoderFeedForward | DecoderFeedForward, I18N_NOOP("feed-forward")},
        {DecoderAttention, I18N_NOOP("masked self-attention")},
        {CrossAttention, I18N_NOOP("cross-attention")},
        {Output, I18N_NOOP("linear + softmax")},
        {EncoderRnn, I18N_NOOP("encoder RNN")},
        {DecoderRnn, I18N_NOOP("decoder RNN")},
        {EncoderRnn | DecoderRnn, I18N_NOOP("encoder and decoder")},
        {EncoderAttention | DecoderAttention | CrossAttention | RnnAttention, I18N_NOOP("attention")},
        {EncoderRnn | DecoderRnn | RnnAttention, I18N_NOOP("RNN and attention")},
        {inputParts | encoderParts, I18N_NOOP("encoder")},
        {inputParts | decoderParts, I18N_NOOP("decoder")}};
    for (const auto& [parts, name] : names)
        if (!(lit & ~parts))
            return i18n(name);
    return i18n("encoder and decoder");
}

/// The encoder's boxes and the decoder's, from the bottom up, as in the overview's picture.
QList<QList<ModelParts>> stacksFor(ModelParts lit) {
    using enum ModelPart;
    if (!(lit & (EncoderRnn | DecoderRnn | RnnAttention)))
        return {{inputParts, EncoderAttention, EncoderFeedForward},
                {inputParts, DecoderAttention, CrossAttention, DecoderFeedForward, Output}};
    // The output layer is taught only once the model has attention.
    if (lit & (RnnAttention | Output))
        return {{inputParts, EncoderRnn}, {inputParts, DecoderRnn, RnnAttention, Output}};
    return {{inputParts, EncoderRnn}, {inputParts, DecoderRnn, Output}};
}

} // namespace

Node modelMap(ModelParts lit) {
    constexpr QSizeF size(146, 73);
    constexpr double stackHeight = 53;
    constexpr double overhang = 22; // Of a long name, into the page's margin.
    const QList<QList<ModelParts>> stacks = stacksFor(lit);
    const double pitch = std::min(14.0, stackHeight / static_cast<double>(stacks[1].size()));
    // Both stacks have an input, which is lit only in those that the step is about.
    const QList<bool> concerned{(lit & encoderParts) || !(lit & decoderParts),
                                (lit & decoderParts) || !(lit & encoderParts)};
    const auto draw = [=](const Part& part, const QRectF& box, const Metrics&) {
        const Theme& theme = part.theme();
        const QList<QColor> colours{encoderColour(theme), decoderColour(theme)};
        const auto boxOf = [&](int stack, qsizetype level) {
            const QPointF centre(box.left() + (stack + 0.5) * size.width() / 2,
                                 box.top() + stackHeight - (static_cast<double>(level) + 0.5) * pitch);
            return rectAround(centre, size.width() / 2 - 20, pitch - 2.5);
        };
        const qsizetype reader =
            std::max({stacks[1].indexOf(ModelParts(ModelPart::CrossAttention)),
                      stacks[1].indexOf(ModelParts(ModelPart::RnnAttention)), qsizetype{1}});
        drawLine(part, {rightOf(boxOf(0, stacks[0].size() - 1)), leftOf(boxOf(1, reader))},
                 {.stroke = theme.tint(colours[0], 0.6)});
        for (const int stack : {0, 1}) {
            for (qsizetype level = 0; level < stacks[stack].size(); ++level) {
                const bool isLit = concerned[stack] && (lit & stacks[stack][level]);
                drawBox(part.sub("stack", stack), boxOf(stack, level),
                        {.fill = isLit ? colours[stack] : theme.tint(colours[stack], 0.18)}, 2.5);
            }
        }
        // Under the lit stack and in its colour, or else between the two.
        const bool both = concerned[0] && concerned[1];
        const int side = concerned[0] ? 0 : 1;
        const QString name = nameOfLit(lit);
        const TextStyle style{textSize::smallest, both ? theme.text : colours[side]};
        const double half = textWidth(name, style) / 2;
        const double middle = both ? box.center().x() : boxOf(side, 0).center().x();
        drawLabel(part.sub("lit"), name,
                  {std::min(std::max(middle, box.left() - 8 + half), box.right() + overhang - half),
                   box.bottom() - 9},
                  style);
    };
    return leafOf([=](const Metrics&, QSizeF) { return Extent(size); }, draw).named("map");
}

} // namespace attnlab
