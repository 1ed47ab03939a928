#include "ui/exercises/kinds/kinds.h"

#include "ui/words/i18n.h"

namespace attnlab::exercises {

const std::vector<ExerciseKind>& exerciseKinds() {
    static const std::vector<ExerciseKind> kinds{
        {"alignment", I18N_NOOP("Reading an alignment"), {"overview"}, 3, drawAlignment},
        {"lookup", I18N_NOOP("Looking up embeddings"), {"embeddings"}, 4, drawLookup},
        {"cosine", I18N_NOOP("Which word is nearer?"), {"embeddings"}, 2, drawCosine},
        {"rnn", I18N_NOOP("An RNN reads two words"), {"seq2seq"}, 2, drawRnn},
        {"greedy", I18N_NOOP("Writing word by word"), {"seq2seq", "decoder"}, 5, drawGreedy},
        {"softmax", I18N_NOOP("A softmax row"), {"attention"}, 1, drawSoftmax},
        {"context", I18N_NOOP("A context vector"), {"attention"}, 4, drawContext},
        {"projections", I18N_NOOP("Making queries and keys"), {"self-attention"}, 5, drawProjections},
        {"attention",
         I18N_NOOP("Attention from start to finish"),
         {"attention", "self-attention"},
         0,
         drawAttention},
        {"bug", I18N_NOOP("Find the bug in the numbers"), {"self-attention"}, 3, drawBug},
        {"shapes", I18N_NOOP("Give the shapes"), {"multi-head"}, 1, drawShapes},
        {"two-heads", I18N_NOOP("Split, attend and join"), {"multi-head"}, 5, drawTwoHeads},
        {"which-head", I18N_NOOP("Which head is it?"), {"multi-head"}, 4, drawWhichHead},
        {"position", I18N_NOOP("A positional vector"), {"positions"}, 1, drawPosition},
        {"rope", I18N_NOOP("A score with rotary positions"), {"positions"}, 5, drawRope},
        {"layer-norm", I18N_NOOP("Add, then normalise"), {"encoder"}, 2, drawLayerNorm},
        {"feed-forward", I18N_NOOP("Through the feed-forward network"), {"encoder"}, 5, drawFeedForward},
        {"parameters", I18N_NOOP("Count the parameters"), {"encoder"}, 4, drawParameters},
        {"masked", I18N_NOOP("A masked row"), {"decoder"}, 1, drawMasked},
        {"temperature", I18N_NOOP("Probabilities at a temperature"), {"decoder"}, 5, drawTemperature},
        {"cache", I18N_NOOP("The size of a KV cache"), {"decoder"}, 5, drawCache},
        {"code-bug", I18N_NOOP("Find the bug in the code"), {"decoder"}, 4, drawCodeBug},
        {"loss", I18N_NOOP("The loss of three predictions"), {"training"}, 4, drawLoss},
        {"gradient-step", I18N_NOOP("One gradient step"), {"training"}, 5, drawGradientStep},
        {"top-p", I18N_NOOP("Sampling with top-p"), {"language-models"}, 4, drawTopP},
        {"rms-norm", I18N_NOOP("RMSNorm"), {"language-models"}, 5, drawRmsNorm},
        {"shared-cache", I18N_NOOP("A cache with shared keys"), {"cost"}, 6, drawSharedCache},
        {"window", I18N_NOOP("A sliding window"), {"cost"}, 6, drawWindow},
        {"running-softmax", I18N_NOOP("A running softmax"), {"cost"}, 6, drawRunningSoftmax},
        {"induction", I18N_NOOP("Follow an induction circuit"), {"circuits"}, 5, drawInduction},
        {"contribution", I18N_NOOP("Weight times value"), {"circuits"}, 5, drawContribution},
        {"patches", I18N_NOOP("Count the patches"), {"pictures"}, 6, drawPatches},
        {"patch-embedding", I18N_NOOP("A patch’s vector"), {"pictures"}, 6, drawPatchEmbedding},
    };
    return kinds;
}

} // namespace attnlab::exercises
