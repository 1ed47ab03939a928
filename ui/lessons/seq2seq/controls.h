#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::seq2seq::controls {

using namespace lessons::controls;

constexpr const char* chapter = "seq2seq";

inline const Integer tokensRead{chapter, "sentence.read", Scope::Sentence, I18N_NOOP("Tokens read")};
inline const Integer replacedToken{chapter, "sentence.replaced", Scope::Sentence,
                                   I18N_NOOP("The token to replace")};
inline const TextField replacement{chapter, "sentence.replacement", Scope::Sentence,
                                   I18N_NOOP("What replaces it")};
inline const Toggle zeroContext{chapter, "zero", Scope::Lesson, I18N_NOOP("Zero the context")};
inline const Integer wordsWritten{chapter, "sentence.written", Scope::Sentence, I18N_NOOP("Output word")};
inline const Integer sample{chapter, "sample", Scope::Lesson, I18N_NOOP("Example"), {.initial = 3}};

inline const Sources overviewSources{"seq2seq/overview", {"main", "example"}};
inline const Sources questionSources{"seq2seq/question", {"once", "tripled"}};

} // namespace attnlab::lessons::seq2seq::controls
