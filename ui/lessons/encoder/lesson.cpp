#include "ui/lessons/encoder/lesson.h"

#include "ui/lessons/encoder/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::encoder {

Chapter lesson() {
    return {"encoder",
            I18N_NOOP("The encoder block"),
            {
                {"diagram", I18N_NOOP("The whole model"),
                 I18N_NOOP("A Transformer is a few kinds of box, repeated"), diagram},
                {"residual", I18N_NOOP("The residual"),
                 I18N_NOOP("Attention updates each token’s vector; it doesn’t replace it"), residual},
                {"norm", I18N_NOOP("Layer norm"),
                 I18N_NOOP("Layer normalisation rescales each token on its own"), normalisation},
                {"feed-forward", I18N_NOOP("Feed-forward"),
                 I18N_NOOP("The feed-forward layer widens, cuts off the negatives and narrows"), widening},
                {"layers", I18N_NOOP("Stacked layers"),
                 I18N_NOOP("In every layer, each token reads the whole sentence again"), layers},
                {"question", I18N_NOOP("Question"),
                 I18N_NOOP("Change one row going into the feed-forward layer: which rows change?"), question},
            }};
}

} // namespace attnlab::lessons::encoder
