#pragma once

// One token in several sentences, at the same position in each.

#include "ui/lessons/common/choices.h"

namespace attnlab::lessons::encoder {

struct Contexts {
    struct Sentence {
        TracePtr trace;
        int group = 0;
    };

    std::vector<Sentence> sentences;
    QStringList groups; ///< What the sentences of each have in common.
    int token = 0;
};

/// The pack's word with two meanings, in a few sentences for each.
Contexts twoSenses(Page& page);
/// The scene's sentence, the same with one word changed, and an unrelated one.
Contexts aroundOwnToken(Page& page, const SelfAttentionRun& stack, int token);

} // namespace attnlab::lessons::encoder
