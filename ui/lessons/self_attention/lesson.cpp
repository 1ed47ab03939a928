#include "ui/lessons/self_attention/lesson.h"

#include "ui/lessons/self_attention/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::self_attention {

Chapter lesson() {
    return {"self-attention",
            I18N_NOOP("Self-attention"),
            {
                {"matchmaking", I18N_NOOP("Matchmaking"),
                 I18N_NOOP("Everyone has a query, a key and a value"), matchmaking},
                {"projections", I18N_NOOP("Q, K and V"),
                 I18N_NOOP("Three matrices turn the same X into queries, keys and values"), projections},
                {"products", I18N_NOOP("Dot products"),
                 I18N_NOOP("Every query meets every key, and the scores needn’t be symmetric"), products},
                {"scale", I18N_NOOP("Why scale"),
                 I18N_NOOP("Scaling the scores keeps softmax from saturating"), scaling},
                {"softmax", I18N_NOOP("Softmax"),
                 I18N_NOOP("Each row of weights sums to 1; the columns needn’t"), rowSums},
                {"blend", I18N_NOOP("Blend the values"), I18N_NOOP("Each output is a blend of the values"),
                 blending},
                {"trained", I18N_NOOP("In a trained model"),
                 I18N_NOOP("A trained model takes the same steps on your sentence"), trained},
                {"question", I18N_NOOP("Question"), I18N_NOOP("If only V changes, do the weights move?"),
                 question},
            }};
}

} // namespace attnlab::lessons::self_attention
