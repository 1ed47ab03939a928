#include "ui/lessons/seq2seq/lesson.h"

#include "ui/lessons/seq2seq/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::seq2seq {

Chapter lesson() {
    using enum ModelPart;
    const ModelParts both = EncoderRnn | DecoderRnn;
    return {
        "seq2seq",
        I18N_NOOP("Sequence to sequence"),
        {
            {"problem", I18N_NOOP("Not word for word"),
             I18N_NOOP("The problem: the two sentences differ in length and order"), problem, both},
            {"overview", I18N_NOOP("Two halves"),
             I18N_NOOP("Sequence to sequence: read it all first, then write"), overview, both},
            {"encoder", I18N_NOOP("The encoder RNN"),
             I18N_NOOP("RNN encoder: a hidden state, updated at every token"), encoder, EncoderRnn},
            {"context", I18N_NOOP("The handover"),
             I18N_NOOP("Context vector: only the last hidden state gets across"), context, both},
            {"decoder", I18N_NOOP("The decoder RNN"),
             I18N_NOOP("RNN decoder: each token it writes is its next input"), decoder, DecoderRnn},
            {"bottleneck", I18N_NOOP("The bottleneck"),
             I18N_NOOP("The bottleneck: with one vector, longer text translates worse"), bottleneck, both},
            {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: read, hand over, write"), recap, both},
            {"question", I18N_NOOP("Question"),
             I18N_NOOP("Context vector: can it hold three times the text?"), question, both},
        }};
}

} // namespace attnlab::lessons::seq2seq
