#include "ui/lessons/positions/lesson.h"

#include "ui/lessons/positions/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::positions {

Chapter lesson() {
    return {
        "positions",
        I18N_NOOP("Positions"),
        {
            {"order", I18N_NOOP("Blind to order"),
             I18N_NOOP("Without positions, attention can’t see word order"), order},
            {"fractions", I18N_NOOP("From 0 to 1?"),
             I18N_NOOP("Spread over 0 to 1, a step depends on the sentence’s length"), fractions},
            {"counting", I18N_NOOP("Count them?"), I18N_NOOP("Counting 1, 2, 3… drowns the words"), counting},
            {"wish", I18N_NOOP("What we want"),
             I18N_NOOP("Distance should depend on the offset alone, at any length"), wish},
            {"clocks", I18N_NOOP("Clocks"), I18N_NOOP("Each pair of columns is a clock with its own speed"),
             clocks},
            {"waves", I18N_NOOP("Waves"), I18N_NOOP("Each column is a wave, from fast to slow"), waves},
            {"distances", I18N_NOOP("Distances"), I18N_NOOP("The same offset always gives the same distance"),
             distanceMatrix},
            {"proof", I18N_NOOP("Why it works"), I18N_NOOP("A shift turns each clock by a fixed angle"),
             proof},
            {"slip", I18N_NOOP("A common slip"),
             I18N_NOOP("Count columns instead of pairs, and the property is lost"), slip},
            {"input", I18N_NOOP("Add to the words"),
             I18N_NOOP("With positions added, a repeated token is no longer the same"), input},
            {"schemes", I18N_NOOP("Three schemes"),
             I18N_NOOP("Models compute positions, learn them, or rotate by them"), schemes},
            {"question", I18N_NOOP("Question"), I18N_NOOP("Are positions 1 and 2 closer than 41 and 42?"),
             question},
        }};
}

} // namespace attnlab::lessons::positions
