#include "ui/lessons/seq2seq/lesson.h"

#include "ui/lessons/seq2seq/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::seq2seq {

Chapter lesson() {
    return {"seq2seq",
            I18N_NOOP("Sequence to sequence"),
            {
                {"overview", I18N_NOOP("Two halves"),
                 I18N_NOOP("An encoder reads one sequence, and a decoder writes another"), overview},
                {"encoder", I18N_NOOP("Reading"),
                 I18N_NOOP("Each state comes from the previous state and one token"), encoder},
                {"context", I18N_NOOP("The handover"),
                 I18N_NOOP("Only the last state crosses to the decoder"), context},
                {"decoder", I18N_NOOP("Writing"), I18N_NOOP("Each word the decoder writes is its next input"),
                 decoder},
                {"bottleneck", I18N_NOOP("The bottleneck"),
                 I18N_NOOP("One state is too little for a long sentence"), bottleneck},
                {"question", I18N_NOOP("Question"), I18N_NOOP("Triple the sentence: how big is the context?"),
                 question},
            }};
}

} // namespace attnlab::lessons::seq2seq
