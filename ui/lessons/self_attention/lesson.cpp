#include "ui/lessons/self_attention/lesson.h"

#include "ui/lessons/self_attention/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::self_attention {

Chapter lesson() {
    using enum ModelPart;
    return {
        "self-attention",
        I18N_NOOP("Self-attention"),
        {
            {"problem", I18N_NOOP("One word at a time"),
             I18N_NOOP("Long-range dependencies: a word fades along an RNN’s chain"), problem, EncoderRnn},
            {"chain", I18N_NOOP("A chain, or all pairs"),
             I18N_NOOP("Self-attention: every word reads every word, all at once"), chain, EncoderAttention},
            {"context", I18N_NOOP("One word, two vectors"),
             I18N_NOOP("Contextual embeddings: one word, changed by its sentence"), context,
             EncoderAttention},
            {"matchmaking", I18N_NOOP("Asking and answering"),
             I18N_NOOP("Query, key and value: ask, be found, pass something on"), matchmaking,
             EncoderAttention},
            {"projections", I18N_NOOP("Q, K and V"),
             I18N_NOOP("Projections: three matrices make Q, K and V from the same X"), projections,
             EncoderAttention},
            {"products", I18N_NOOP("Dot products"), I18N_NOOP("Dot product: score = query · key"), products,
             EncoderAttention},
            {"all-scores", I18N_NOOP("All the scores"),
             I18N_NOOP("Score matrix: one product scores every pair of words"), allScores, EncoderAttention},
            {"softmax", I18N_NOOP("Softmax"),
             I18N_NOOP("Softmax: each query’s scores become weights that sum to 1"), weighing,
             EncoderAttention},
            {"scale", I18N_NOOP("Why scale"),
             I18N_NOOP("Scaled dot product: large scores would saturate softmax"), scaling, EncoderAttention,
             Road::Deeper},
            {"blend", I18N_NOOP("Blend the values"),
             I18N_NOOP("Weighted sum: each output is a blend of the values"), blending, EncoderAttention},
            {"formula", I18N_NOOP("The whole formula"),
             I18N_NOOP("Scaled dot-product attention: the whole formula"), formula, EncoderAttention},
            {"pocket", I18N_NOOP("With learned numbers"),
             I18N_NOOP("Self-attention in the pocket model: the same steps, learned"), pocket,
             EncoderAttention},
            {"trained", I18N_NOOP("In a trained model"),
             I18N_NOOP("Trained self-attention: the model learns where to look"), trained, EncoderAttention},
            {"recap", I18N_NOOP("Recap"),
             I18N_NOOP("Recap: self-attention is project, score, softmax and blend"), recap,
             EncoderAttention},
            {"question", I18N_NOOP("Question"),
             I18N_NOOP("Self-attention: if only V changes, do the weights move?"), question,
             EncoderAttention},
        }};
}

} // namespace attnlab::lessons::self_attention
