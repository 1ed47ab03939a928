#pragma once

#include "ui/explore/controls.h"

namespace attnlab::explore::controls {

inline const Choice attributionMethod{chapter,
                                      "method",
                                      Scope::Lesson,
                                      I18N_NOOP("Method"),
                                      {{"all", I18N_NOOP("all four")},
                                       {"attention", I18N_NOOP("attention")},
                                       {"rollout", I18N_NOOP("rollout")},
                                       {"gradient", I18N_NOOP("gradient × input")},
                                       {"integrated", I18N_NOOP("integrated gradients")}}};
inline const Choice attributionBaseline{
    chapter,
    "baseline",
    Scope::Model,
    I18N_NOOP("Baseline"),
    {{"zero", I18N_NOOP("zero embeddings")}, {"mean", I18N_NOOP("the mean embedding")}}};
inline const TextField explainedName{chapter, "sentence.explain", Scope::Sentence, I18N_NOOP("Explain")};
inline const Integer explainedId{chapter, "sentence.explainId", Scope::Sentence,
                                 I18N_NOOP("The id of the explained token or label, unless one is typed")};
inline const Integer firstWordsLine{chapter, "sentence.wordsLine", Scope::Sentence, I18N_NOOP("From line")};

} // namespace attnlab::explore::controls
