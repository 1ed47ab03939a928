#pragma once

#include "ui/lessons/common/choices.h"

namespace attnlab::lessons::embeddings {

/// The scene's sentence as a Transformer reads it, with a slider for the token in focus.
struct Sentence {
    Sentence(Page& page, const SelfAttentionRun& read);

    const Token& token() const { return tokens[chosen]; }
    QString quoted() const { return inQuotes(labelOf(token()), 14); }
    /// `id` and the sentence's ids that are nearest to it, in the vocabulary's order.
    std::vector<int> idsAround(int id, int most) const;

    TracePtr trace;
    const std::vector<Token>& tokens;
    const Tokenizer& vocabulary;
    int count;
    int chosen;
};

/// The place of the token that the lesson follows: the pack's if the sentence has it, or else the last word.
int followedToken(const LanguagePack& pack, const std::vector<Token>& tokens);

/// The places of a sentence's last three words, or of as many as it has; at least one token's.
std::vector<int> lastWords(const std::vector<Token>& tokens);

} // namespace attnlab::lessons::embeddings
