#include "ui/lessons/attention/lesson.h"

#include "ui/lessons/attention/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::attention {

Chapter lesson() {
    return {"attention",
            I18N_NOOP("Attention"),
            {
                {"states", I18N_NOOP("Keep every state"),
                 I18N_NOOP("The decoder gets every encoder state, not just the last"), everyState},
                {"query", I18N_NOOP("The query"), I18N_NOOP("The decoder’s new state is the query"), query},
                {"scores", I18N_NOOP("Scores"),
                 I18N_NOOP("A dot product scores each state against the query"), scores},
                {"softmax", I18N_NOOP("Softmax"),
                 I18N_NOOP("Softmax turns the scores into weights that sum to 1"), softmax},
                {"context", I18N_NOOP("The context"),
                 I18N_NOOP("The context is a weighted sum of the encoder’s states"), context},
                {"word", I18N_NOOP("Choose a word"),
                 I18N_NOOP("State and context together choose the next word"), chooseWord},
                {"repeat", I18N_NOOP("Repeat"),
                 I18N_NOOP("Every output word gets its own look at the source"), repeat},
                {"compare", I18N_NOOP("What attention buys"),
                 I18N_NOOP("Attention removes the bottleneck between the two halves"), compare},
                {"question", I18N_NOOP("Question"),
                 I18N_NOOP("If all the scores are equal, what is the context?"), question},
            }};
}

} // namespace attnlab::lessons::attention
