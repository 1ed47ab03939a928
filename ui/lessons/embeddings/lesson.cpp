#include "ui/lessons/embeddings/lesson.h"

#include "ui/lessons/embeddings/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::embeddings {

Chapter lesson() {
    using enum ModelPart;
    return {
        "embeddings",
        I18N_NOOP("Words as vectors"),
        {
            {"problem", I18N_NOOP("Numbers, not words"),
             I18N_NOOP("The problem: a network takes numbers, not words"), problem, Embeddings},
            {"tokens", I18N_NOOP("Tokens"), I18N_NOOP("Tokens: cut up the text, and look up each piece’s id"),
             tokens, Embeddings},
            {"one-hot", I18N_NOOP("One-hot"), I18N_NOOP("One-hot vectors: all zeros but for a single 1"),
             oneHotRows, Embeddings},
            {"pocket", I18N_NOOP("A whole table"),
             I18N_NOOP("Embedding table: a row of learned numbers for each token"), pocketTable, Embeddings},
            {"lookup", I18N_NOOP("Looking up a row"),
             I18N_NOOP("Embedding lookup: one-hot times the table is one row"), lookup, Embeddings},
            {"batch", I18N_NOOP("A batch"), I18N_NOOP("Batch: a tensor of batch size × length × dimension"),
             batch, Embeddings, Road::Deeper},
            {"similarity", I18N_NOOP("Similarity"),
             I18N_NOOP("Cosine similarity: embeddings can be alike, one-hots can’t"), similarity, Embeddings},
            {"map", I18N_NOOP("A map of words"),
             I18N_NOOP("Embedding space: similar words lie close together"), wordMap, Embeddings},
            {"contexts", I18N_NOOP("Neighbours"),
             I18N_NOOP("Distributional hypothesis: same neighbours, similar meaning"), contexts, Embeddings,
             Road::Deeper},
            {"recap", I18N_NOOP("Recap"), I18N_NOOP("Recap: from words to vectors"), recap, Embeddings},
            {"question", I18N_NOOP("Question"), I18N_NOOP("Which one-hot vectors are nearest?"), question,
             Embeddings},
        }};
}

} // namespace attnlab::lessons::embeddings
