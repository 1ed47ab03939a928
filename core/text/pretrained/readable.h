#pragma once

#include "core/text/tokenizer.h"

namespace attnlab {

/// Turns tokens whose text is raw bytes into labels, and marks those that continue a word or character.
/// A space becomes · and a newline ↵. The pieces of a character are 魑(1/3), 魑(2/3) and 魑(3/3), and a byte
/// that belongs to none is ⟨E9⟩.
void makeReadable(std::vector<Token>& tokens);

} // namespace attnlab
