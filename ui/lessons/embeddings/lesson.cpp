#include "ui/lessons/embeddings/lesson.h"

#include "ui/lessons/embeddings/controls.h"
#include "ui/words/i18n.h"

namespace attnlab::lessons::embeddings {

Chapter lesson() {
    return {
        "embeddings",
        I18N_NOOP("Words as vectors"),
        {
            {"tokens", I18N_NOOP("Tokens"), I18N_NOOP("A model reads a sentence as a list of numbers"),
             tokens},
            {"one-hot", I18N_NOOP("One-hot"), I18N_NOOP("A one-hot row is all zeros but for a single 1"),
             oneHotRows},
            {"similarity", I18N_NOOP("Similarity"),
             I18N_NOOP("One-hot words are all unrelated; embeddings are not"), similarity},
            {"lookup", I18N_NOOP("The table"), I18N_NOOP("One-hot times the table just picks a row"), lookup},
            {"contexts", I18N_NOOP("Neighbours"),
             I18N_NOOP("Words with similar neighbours have similar meanings"), contexts},
            {"map", I18N_NOOP("A map of words"), I18N_NOOP("Learning puts similar words close together"),
             wordMap},
            {"batch", I18N_NOOP("A batch"),
             I18N_NOOP("A model is given one block: batch × length × dimension"), batch},
            {"question", I18N_NOOP("Question"), I18N_NOOP("Is one-hot “cat” nearer to “dog” or to “eat”?"),
             question},
        }};
}

} // namespace attnlab::lessons::embeddings
