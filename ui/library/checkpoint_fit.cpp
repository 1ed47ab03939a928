#include "ui/library/checkpoint_fit.h"

#include "ui/words/i18n.h"

namespace attnlab {

QString misfitOf(const ModelInfo& model, CheckpointUse use) {
    using enum CheckpointUse;
    const bool continues = use == Continuer || use == Chatter;
    const bool writes = use == Writer || use == Translator || continues;
    const bool postNorm = use == PostNormEncoder || use == PlainEncoder;
    if (model.architecture != Architecture::Transformer)
        return i18n("is not a Transformer");
    if (use == Pictures)
        return model.picture ? QString() : i18n("reads text, not pictures");
    if (model.picture)
        return i18n("reads pictures, not text");
    if ((writes || use == Decoder) && model.decoderLayers == 0)
        return i18n("has no decoder");
    if (use == SharedKeys && (model.decoderLayers == 0 || model.keyHeads == model.heads))
        return i18n("has no heads that share their keys");
    if (use == Translator && model.encoderLayers == 0)
        return i18n("has no encoder, and so no source or cross-attention");
    if (writes && !model.predictsWords)
        return i18n("has no output layer that predicts words");
    if (continues && model.encoderLayers > 0)
        return i18n("writes from a source, and doesn’t continue a text");
    if (use == Chatter && !model.hasChatTemplate)
        return i18n("has no chat template");
    if (use == Filler && (model.maskToken.empty() || !model.predictsWords || model.decoderLayers > 0))
        return i18n("is no encoder that fills in a blank");
    if ((postNorm || use == Encoder) && model.encoderLayers == 0)
        return i18n("has no encoder");
    if (postNorm && model.preNorm)
        return i18n("has no norm after the residual: it normalises before each sublayer");
    if (use == PlainEncoder &&
        (model.positions == PositionScheme::Bias || model.positions == PositionScheme::Rotary))
        return i18n("puts positions into its attention scores");
    return {};
}

} // namespace attnlab
