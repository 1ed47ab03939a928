#pragma once

// A prediction is a Cell: the logit of a token or of a class, in the row that predicts it.

#include "core/trace/trace.h"

#include <string_view>

namespace attnlab {

/// ClassLogits or Logits. Throws an Error unless the trace is of a model that has one of them.
Site logitsOf(const Trace& trace);

/// The row of the first token that is written, or would be; of the first mask or the first word with a
/// label of note; or else of the first word.
int usualRow(const Trace& trace);

/// The token that was written after that row, or else the likeliest token or class.
Cell predictionAt(const Trace& trace, int row);

/// The class with that label, or the token with that text. Of a word with and without a space before it,
/// the likelier is meant. Throws an Error if there is none, or if the text is several tokens.
Cell predictionNamed(const Trace& trace, int row, std::string_view name);

/// The tokens that a prediction is shared among: the first `count` of a stack. A translator's are its source.
struct Inputs {
    Kind stack = Kind::Encoder;
    int count = 0;

    Site embeddings() const { return {stack, Stage::Embedding}; }
};

Inputs inputsOf(const Trace& trace, Cell prediction);

} // namespace attnlab
