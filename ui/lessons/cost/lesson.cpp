#include "ui/lessons/cost/lesson.h"

#include "ui/lessons/cost/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::cost {

Chapter lesson() {
    constexpr ModelPart attention = ModelPart::DecoderAttention;
    return {
        "cost",
        I18N_NOOP("The cost of attention"),
        {
            {"problem", I18N_NOOP("The problem"),
             I18N_NOOP("Quadratic cost: twice the tokens, four times the scores"), problem, attention},
            {"million", I18N_NOOP("A million tokens"),
             I18N_NOOP("Long context: a million tokens make a trillion scores"), million, attention},
            {"cache", I18N_NOOP("The cache’s size"),
             I18N_NOOP("KV cache size: it grows with heads × layers × tokens"), cache, attention},
            {"sharing", I18N_NOOP("Shared keys"),
             I18N_NOOP("Grouped-query attention: heads share keys and values"), sharing, attention},
            {"models", I18N_NOOP("Published models"),
             I18N_NOOP("KV caches of real models: sharing keeps them small"), models, attention},
            {"window", I18N_NOOP("Sliding windows"),
             I18N_NOOP("Sliding-window attention: read only the last few tokens"), window, attention},
            {"reach", I18N_NOOP("How far layers see"),
             I18N_NOOP("Receptive field: stacked windows see further"), reach, attention},
            {"tiles", I18N_NOOP("FlashAttention"),
             I18N_NOOP("FlashAttention: hold only one tile of scores at a time"), tiles, attention},
            {"running", I18N_NOOP("A running softmax"),
             I18N_NOOP("Online softmax: carry a maximum and a sum from tile to tile"), running, attention},
            {"exact", I18N_NOOP("The same answer"),
             I18N_NOOP("FlashAttention is exact: it ends on the same answer"), exact, attention},
            {"recap", I18N_NOOP("Recap"),
             I18N_NOOP("Recap: share the keys, narrow the window, work in tiles"), recap, attention},
            {"question", I18N_NOOP("Question"),
             I18N_NOOP("Shared keys: must two heads then give the same weights?"), question, attention},
        }};
}

} // namespace attnlab::lessons::cost
