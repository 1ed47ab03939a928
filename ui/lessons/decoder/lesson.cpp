#include "ui/lessons/decoder/lesson.h"

#include "ui/lessons/decoder/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::decoder {

Chapter lesson() {
    return {"decoder",
            I18N_NOOP("The decoder"),
            {
                {"shift", I18N_NOOP("The shifted target"),
                 I18N_NOOP("Each row reads one token of the target and predicts the next"), shifted},
                {"unmasked", I18N_NOOP("Without a mask"),
                 I18N_NOOP("Without a mask, the answer is in plain view"), unmasked},
                {"mask", I18N_NOOP("The causal mask"),
                 I18N_NOOP("The mask sets later scores to −∞, before softmax"), mask},
                {"wrong-masks", I18N_NOOP("Two wrong masks"),
                 I18N_NOOP("A wrong mask: a score of 0 hides nothing"), wrongMasks},
                {"padding", I18N_NOOP("Padding"), I18N_NOOP("A second mask hides the padding"), padding},
                {"cross", I18N_NOOP("Reading the source"),
                 I18N_NOOP("The decoder asks, and the encoder’s output answers"), cross},
                {"generate", I18N_NOOP("Word by word"),
                 I18N_NOOP("Each new word adds one row; earlier keys and values are kept"), generate},
                {"probabilities", I18N_NOOP("Probabilities"),
                 I18N_NOOP("The last vector becomes a probability for every word"), probabilities},
                {"training", I18N_NOOP("Training and generating"),
                 I18N_NOOP("Training does all rows at once; generating does one at a time"), training},
                {"question", I18N_NOOP("Question"),
                 I18N_NOOP("What are the weights in the first masked row?"), question},
            }};
}

} // namespace attnlab::lessons::decoder
