#include "ui/lessons/overview/lesson.h"

#include "ui/words/i18n.h"

namespace attnlab::lessons::overview {

Chapter lesson() {
    using enum ModelPart;
    return {
        "overview",
        I18N_NOOP("The task and the model"),
        {
            {"translation", I18N_NOOP("A translation"),
             I18N_NOOP("Machine translation: a network wrote this sentence. How?"), translation,
             WholeTransformer},
            {"model", I18N_NOOP("The whole model"),
             I18N_NOOP("The Transformer: an encoder reads, and a decoder writes"), model, WholeTransformer},
            {"question", I18N_NOOP("Question"),
             I18N_NOOP("Attention: where does the model look to write this word?"), question, CrossAttention},
        }};
}

} // namespace attnlab::lessons::overview
