#pragma once

// What a typed answer means. Each throws an Error that names the answer and the fault.

#include "core/model/model.h"

#include <QString>

namespace attnlab::explore {

/// The tokens that would spell it after `context`. A word gets the space before it that the tokenizer
/// expects, unless it starts with "##". A leading "·" is a space, as in the figures' labels.
/// `likeliest` is the token that the model would write there.
std::vector<Token> answerTokens(const Tokenizer& tokenizer, const QString& context, const QString& typed,
                                std::optional<int> likeliest = {});

/// The index of a classifier's label, by its name in any case, or its number.
int answerLabel(const Classes& classes, const QString& typed);

} // namespace attnlab::explore
