#include "ui/course/without_checkpoint.h"

#include "ui/words/i18n.h"

namespace attnlab {

QString whyNoCheckpoint(const Step& step) {
    using enum ModelPart;
    if (step.about & (EncoderRnn | DecoderRnn | RnnAttention))
        return i18n("This step needs a recurrent network, which a Transformer lacks.");
    return i18n("This step is made for hand-made numbers, a bundled model or one that it trains.");
}

} // namespace attnlab
