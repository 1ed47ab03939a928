#pragma once

#include "ui/explore/controls.h"

namespace attnlab::explore::controls {

// Each {kind} is a stack, encoder or decoder: its tokens are the same ones as queries and as keys.
inline const Stored<QJsonArray> hiddenTokens{chapter, "sentence.hidden.{kind}", Scope::Sentence,
                                             I18N_NOOP("The tokens that are hidden")};
inline const Stored<QJsonArray> tokenSpan{chapter, "sentence.span.{kind}", Scope::Sentence,
                                          I18N_NOOP("The first and the last token that are shown")};
inline const Toggle mergeWords{chapter, "mergeWords", Scope::Lesson, I18N_NOOP("Merge pieces into words")};
inline const Keyword colourScale{chapter,
                                 "scale",
                                 Scope::Lesson,
                                 I18N_NOOP("Colour scale"),
                                 {{"linear", I18N_NOOP("Linear")}, {"log", I18N_NOOP("Logarithmic")}}};
inline const TextField panels{chapter, "heads", Scope::Model, I18N_NOOP("Heads")};
inline const Integer panelColumns{chapter, "columns", Scope::Lesson, I18N_NOOP("Columns"), {.low = 1}};

} // namespace attnlab::explore::controls
