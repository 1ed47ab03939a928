#include "ui/lessons/multi_head/lesson.h"

#include "ui/lessons/multi_head/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::multi_head {

Chapter lesson() {
    return {
        "multi-head",
        I18N_NOOP("Many heads"),
        {
            {"split", I18N_NOOP("Cut into heads"),
             I18N_NOOP("Q, K and V are cut into heads, but every head reads all of X"), split},
            {"patterns", I18N_NOOP("Patterns"),
             I18N_NOOP("Each head has its own scores, and so its own pattern"), patterns},
            {"query", I18N_NOOP("One query"),
             I18N_NOOP("With many heads, one token can look in several places at once"), oneQuery},
            {"join", I18N_NOOP("Join the heads"),
             I18N_NOOP("The heads are joined, and one more matrix mixes them"), join},
            {"mute", I18N_NOOP("Mute a head"), I18N_NOOP("To see what a head is worth, switch it off"), mute},
            {"question", I18N_NOOP("Question"),
             I18N_NOOP("Twice as many heads at the same width: more parameters?"), question},
        }};
}

} // namespace attnlab::lessons::multi_head
