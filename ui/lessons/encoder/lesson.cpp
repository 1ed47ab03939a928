#include "ui/lessons/encoder/lesson.h"

#include "ui/lessons/encoder/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::encoder {

Chapter lesson() {
    using enum ModelPart;
    const ModelParts block = EncoderAttention | EncoderFeedForward;
    return {
        "encoder",
        I18N_NOOP("The encoder block"),
        {
            {"problem", I18N_NOOP("Attention only mixes"),
             I18N_NOOP("Attention only mixes: averages draw the tokens together"), problem, EncoderAttention},
            {"diagram", I18N_NOOP("The block"),
             I18N_NOOP("The encoder block: attend, then compute, and repeat"), diagram, block},
            {"residual", I18N_NOOP("The residual"),
             I18N_NOOP("Residual connection: add to the vector, don’t replace it"), residual,
             EncoderAttention},
            {"norm", I18N_NOOP("Layer norm"),
             I18N_NOOP("Layer normalisation: bring every token to the same scale"), normalisation, block},
            {"pocket", I18N_NOOP("In numbers"), I18N_NOOP("Add and normalise: one token, in numbers"), pocket,
             EncoderAttention},
            {"feed-forward", I18N_NOOP("Feed-forward"),
             I18N_NOOP("Feed-forward network: widen, apply ReLU, narrow again"), widening,
             EncoderFeedForward},
            {"layers", I18N_NOOP("Stacked layers"),
             I18N_NOOP("Stacked layers: a word’s vector comes to depend on its context"), layers, block},
            {"recap", I18N_NOOP("Recap"),
             I18N_NOOP("Recap: mix, add, normalise; then compute, add, normalise"), recap, block},
            {"question", I18N_NOOP("Question"), I18N_NOOP("Change one token’s vector: which outputs change?"),
             question, block},
        }};
}

} // namespace attnlab::lessons::encoder
