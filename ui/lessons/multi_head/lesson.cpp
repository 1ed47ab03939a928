#include "ui/lessons/multi_head/lesson.h"

#include "ui/lessons/multi_head/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::multi_head {

Chapter lesson() {
    using enum ModelPart;
    return {
        "multi-head",
        I18N_NOOP("Multi-head attention"),
        {
            {"problem", I18N_NOOP("One set of weights"),
             I18N_NOOP("Attention heads: one blends what it reads, two keep it apart"), problem,
             EncoderAttention},
            {"pocket", I18N_NOOP("Two heads, in numbers"),
             I18N_NOOP("Two heads: cut 8 numbers into 4 + 4, attend twice, and join"), pocket,
             EncoderAttention},
            {"query", I18N_NOOP("One query"),
             I18N_NOOP("Multi-head attention: each head weighs the words in its own way"), oneQuery,
             EncoderAttention},
            {"split", I18N_NOOP("Cut into heads"),
             I18N_NOOP("Projections: Q, K and V are cut up, but each head reads all of X"), split,
             EncoderAttention},
            {"scores", I18N_NOOP("Each head’s scores"),
             I18N_NOOP("Score matrices: each head multiplies its own Q by its own K"), scores,
             EncoderAttention},
            {"patterns", I18N_NOOP("Patterns"),
             I18N_NOOP("Attention patterns: where the heads of one layer look"), patterns, EncoderAttention},
            {"join", I18N_NOOP("Join the heads"),
             I18N_NOOP("Concatenation: join the heads, and mix them with one matrix"), join,
             EncoderAttention},
            {"mute", I18N_NOOP("Mute a head"),
             I18N_NOOP("Ablation: to see what a head is worth, switch it off"), mute,
             EncoderAttention | DecoderAttention | CrossAttention, Road::Deeper},
            {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: project, attend side by side, join and mix"),
             recap, EncoderAttention},
            {"question", I18N_NOOP("Question"),
             I18N_NOOP("Twice as many heads, same model width: more parameters?"), question,
             EncoderAttention},
        }};
}

} // namespace attnlab::lessons::multi_head
