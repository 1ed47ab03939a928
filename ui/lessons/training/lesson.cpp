#include "ui/lessons/training/lesson.h"

#include "ui/words/i18n.h"

namespace attnlab::lessons::training {

Chapter lesson() {
    using enum ModelPart;
    const ModelParts whole = Embeddings | Positions | DecoderAttention | DecoderFeedForward | Output;
    return {
        "training",
        I18N_NOOP("Training"),
        {
            {"problem", I18N_NOOP("The problem"), I18N_NOOP("Training: who told attention where to look?"),
             problem, DecoderAttention},
            {"random", I18N_NOOP("A random start"),
             I18N_NOOP("Random initialisation: even attention, and nonsense"), untrained, DecoderAttention},
            {"loss", I18N_NOOP("The loss"),
             I18N_NOOP("Cross-entropy loss: how unlikely was the right answer?"), loss, Output},
            {"gradient", I18N_NOOP("One gradient step"),
             I18N_NOOP("Gradient descent: move each parameter a little downhill"), gradient, whole},
            {"learning", I18N_NOOP("Watch it learn"),
             I18N_NOOP("Training: nobody tells attention where to look"), learning, DecoderAttention},
            {"rate", I18N_NOOP("The learning rate"),
             I18N_NOOP("Learning rate: small steps crawl, large ones overshoot"), rates, whole, Road::Deeper},
            {"no-positions", I18N_NOOP("Train without positions"),
             I18N_NOOP("Without positions: attention can’t find the mirrored place"), noPositions, Positions},
            {"no-mask", I18N_NOOP("Train without the mask"),
             I18N_NOOP("Without the mask: the model cheats, then can’t generate"), noMask, DecoderAttention},
            {"unseen", I18N_NOOP("Unseen examples"),
             I18N_NOOP("Overfitting: only unseen examples show what was learned"), overfitting, whole},
            {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: predict, measure, step downhill, repeat"), recap,
             whole},
            {"question", I18N_NOOP("Question"), I18N_NOOP("The loss curve: at what height does it start?"),
             question, Output},
        }};
}

} // namespace attnlab::lessons::training
