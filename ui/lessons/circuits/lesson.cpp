#include "ui/lessons/circuits/lesson.h"

#include "ui/words/i18n.h"

namespace attnlab::lessons::circuits {

Chapter lesson() {
    const ModelParts attention = ModelPart::DecoderAttention;
    return {
        "circuits",
        I18N_NOOP("Circuits"),
        {
            {"problem", I18N_NOOP("The problem"),
             I18N_NOOP("Interpretability: what did all these heads learn?"), problem, attention},
            {"previous", I18N_NOOP("The previous token"),
             I18N_NOOP("Previous-token head: each token looks one back"), previousToken, attention},
            {"sink", I18N_NOOP("The attention sink"),
             I18N_NOOP("Attention sink: weight collects on the first token"), sink, attention},
            {"explanation", I18N_NOOP("Weights don’t explain"),
             I18N_NOOP("Ablation: a large weight is not an explanation"), explanation, attention},
            {"induction", I18N_NOOP("The induction head"),
             I18N_NOOP("Induction head: find what came next last time, and copy it"), induction, attention},
            {"two-heads", I18N_NOOP("Two heads together"),
             I18N_NOOP("Induction circuit: one head leaves a note, the next finds it"), twoHeads, attention},
            {"mute", I18N_NOOP("Mute one"),
             I18N_NOOP("Ablation: the copying needs both halves of the circuit"), mute, attention},
            {"sudden", I18N_NOOP("It appears suddenly"),
             I18N_NOOP("Phase change: the circuit appears suddenly in training"), sudden, attention},
            {"one-layer", I18N_NOOP("Not with one layer"),
             I18N_NOOP("Depth: with one layer, no induction head forms"), oneLayer, attention},
            {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: leave a note, find it, test by muting"), recap,
             attention},
            {"question", I18N_NOOP("Question"), I18N_NOOP("Induction head: which token does it read?"),
             question, attention},
        }};
}

} // namespace attnlab::lessons::circuits
