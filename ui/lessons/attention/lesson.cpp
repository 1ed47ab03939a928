#include "ui/lessons/attention/lesson.h"

#include "ui/lessons/attention/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::attention {

Chapter lesson() {
    using enum ModelPart;
    return {
        "attention",
        I18N_NOOP("Attention"),
        {
            {"problem", I18N_NOOP("One vector is too little"),
             I18N_NOOP("The problem: one vector loses much of a long sentence"), problem,
             EncoderRnn | DecoderRnn},
            {"states", I18N_NOOP("Keep every state"),
             I18N_NOOP("Attention: keep every hidden state, not just the last"), everyState,
             EncoderRnn | RnnAttention},
            {"query", I18N_NOOP("The query"),
             I18N_NOOP("Query and keys: the decoder asks the source a question"), query, RnnAttention},
            {"scores", I18N_NOOP("Scores"),
             I18N_NOOP("Attention scores: a scaled dot product of query and key"), scores, RnnAttention},
            {"softmax", I18N_NOOP("Softmax"),
             I18N_NOOP("Softmax turns the scores into weights that sum to 1"), softmax, RnnAttention},
            {"context", I18N_NOOP("The context"),
             I18N_NOOP("Context vector: a weighted sum of the encoder’s states"), context, RnnAttention},
            {"word", I18N_NOOP("Choose a word"),
             I18N_NOOP("Output layer: state and context choose the next word"), chooseWord,
             Output | DecoderRnn},
            {"repeat", I18N_NOOP("Repeat"),
             I18N_NOOP("Alignment: every output word takes its own look at the source"), repeat,
             RnnAttention | DecoderRnn},
            {"order", I18N_NOOP("Crossing bands"),
             I18N_NOOP("Reordering: attention reads the source in any order"), wordOrder, RnnAttention,
             Road::Deeper},
            {"compare", I18N_NOOP("What attention buys"),
             I18N_NOOP("No bottleneck: with attention, a long sentence gets through"), compare, RnnAttention},
            {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: attention is score, softmax and weighted sum"),
             recap, RnnAttention},
            {"question", I18N_NOOP("Question"),
             I18N_NOOP("Equal scores: what becomes of the context vector?"), question, RnnAttention},
        }};
}

} // namespace attnlab::lessons::attention
