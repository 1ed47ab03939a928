#include "ui/lessons/language_models/lesson.h"

#include "ui/lessons/language_models/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::language_models {

Chapter lesson() {
    using enum ModelPart;
    const ModelParts blocks = DecoderAttention | DecoderFeedForward, gpt = blocks | Embeddings | Output;
    return {
        "language-models",
        I18N_NOOP("Language models"),
        {
            {"problem", I18N_NOOP("The problem"), I18N_NOOP("Pre-training: any text is its own answer key"),
             problem, gpt},
            {"merges", I18N_NOOP("Byte-pair encoding"),
             I18N_NOOP("Byte-pair encoding: start from bytes, and merge common pairs"), merges, Embeddings},
            {"masks", I18N_NOOP("Three masks"),
             I18N_NOOP("Encoder, decoder or both: the masks tell them apart"), masks,
             EncoderAttention | DecoderAttention | CrossAttention},
            {"blank", I18N_NOOP("BERT fills a blank"), I18N_NOOP("BERT: fill in a blank from both sides"),
             blank, Embeddings | EncoderAttention | EncoderFeedForward},
            {"next", I18N_NOOP("GPT predicts the next token"),
             I18N_NOOP("GPT: predict the next token from the left side alone"), nextToken, gpt},
            {"sampling", I18N_NOOP("Sampling"),
             I18N_NOOP("Sampling with temperature: one random number, three draws"), sampling, Output},
            {"cut-offs", I18N_NOOP("Top-k and top-p"),
             I18N_NOOP("Top-k and top-p: cut off the unlikely tokens first"), cutOffs, Output},
            {"lens", I18N_NOOP("The logit lens"),
             I18N_NOOP("The logit lens: watch the prediction form, layer by layer"), lens, blocks | Output},
            {"block", I18N_NOOP("Today’s block"),
             I18N_NOOP("The Transformer block: what has changed since 2017"), block, blocks},
            {"chat", I18N_NOOP("A chat"), I18N_NOOP("The chat template: a chat becomes one text"), chat, gpt},
            {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: read, predict, draw, repeat"), recap, gpt},
            {"question", I18N_NOOP("Question"), I18N_NOOP("Sampling: does the seed matter when top-k is 1?"),
             question, Output},
        }};
}

} // namespace attnlab::lessons::language_models
