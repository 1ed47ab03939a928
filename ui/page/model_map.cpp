#include "ui/page/model_map.h"

#include "ui/figures/layout/container.h"
#include "ui/figures/layout/words.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/words/i18n.h"

namespace attnlab {

namespace {

/// Empty unless one part alone is lit.
QString nameOfLit(ModelParts lit) {
    using enum ModelPart;
    constexpr std::pair<ModelPart, const char*> names[] = {
        {Embeddings, I18N_NOOP("embedding")},
        {Positions, I18N_NOOP("positional encoding")},
        {EncoderAttention, I18N_NOOP("self-attention")},
        {EncoderFeedForward, I18N_NOOP("feed-forward")},
        {DecoderAttention, I18N_NOOP("masked self-attention")},
        {CrossAttention, I18N_NOOP("cross-attention")},
        {DecoderFeedForward, I18N_NOOP("feed-forward")},
        {Output, I18N_NOOP("linear + softmax")},
        {EncoderRnn, I18N_NOOP("encoder RNN")},
        {DecoderRnn, I18N_NOOP("decoder RNN")},
        {RnnAttention, I18N_NOOP("attention")}};
    for (const auto& [part, name] : names)
        if (lit == part)
            return i18n(name);
    return {};
}

} // namespace

Node modelMap(ModelParts lit) {
    using enum ModelPart;
    const bool recurrent = lit & (EncoderRnn | DecoderRnn | RnnAttention);
    // Each from the bottom up, as data flows.
    const QList<QList<ModelPart>> stacks =
        recurrent ? QList<QList<ModelPart>>{{Embeddings, EncoderRnn},
                                            {Embeddings, DecoderRnn, RnnAttention, Output}}
                  : QList<QList<ModelPart>>{{Embeddings, Positions, EncoderAttention, EncoderFeedForward},
                                            {Embeddings, Positions, DecoderAttention, CrossAttention,
                                             DecoderFeedForward, Output}};
    const QStringList names{i18n("encoder"), i18n("decoder")};
    const TextStyle style{textSize::smallest};
    const double width = widest(names, style) + 10;
    constexpr double stackHeight = 57;
    const double pitch = stackHeight / static_cast<double>(stacks[1].size());
    return leafOf([=](const Metrics&, QSizeF) { return Extent(2 * width, stackHeight + 20); },
                  [=](const Part& part, const QRectF& box, const Metrics&) {
                      const Theme& theme = part.theme();
                      const auto boxOf = [&](int stack, qsizetype level) {
                          const QPointF centre(box.left() + (stack + 0.5) * width,
                                               box.top() + stackHeight -
                                                   (static_cast<double>(level) + 0.5) * pitch);
                          return rectAround(centre, width - 20, pitch - 2.5);
                      };
                      const qsizetype reader = stacks[1].indexOf(recurrent ? RnnAttention : CrossAttention);
                      drawLine(part, {rightOf(boxOf(0, stacks[0].size() - 1)), leftOf(boxOf(1, reader))},
                               {.stroke = mix(theme.rule, theme.muted, 0.3)});
                      // On the line of the lesson's name, which leaves that room free.
                      drawLabel(part.sub("lit"), nameOfLit(lit), box.topLeft() + QPointF(0, 11),
                                {style.size, theme.weight}, Qt::AlignRight);
                      for (const int stack : {0, 1}) {
                          for (qsizetype level = 0; level < stacks[stack].size(); ++level)
                              drawBox(part, boxOf(stack, level),
                                      {.fill = lit & stacks[stack][level] ? theme.weight : theme.rule}, 2.5);
                          drawLabel(part, names[stack], {boxOf(stack, 0).center().x(), box.bottom() - 9},
                                    {style.size, theme.muted});
                      }
                  })
        .named("map");
}

} // namespace attnlab
