#pragma once

#include "ui/explore/controls.h"

namespace attnlab::explore::controls {

/// Its options have the names that headMeasureNamed() takes.
inline const Choice rankBy{chapter,
                           "by",
                           Scope::Lesson,
                           I18N_NOOP("Rank by"),
                           {{"entropy", I18N_NOOP("entropy")},
                            {"previous", I18N_NOOP("previous-token share")},
                            {"self", I18N_NOOP("self share")},
                            {"first", I18N_NOOP("first-token share")},
                            {"induction", I18N_NOOP("induction score")},
                            {"muting", I18N_NOOP("effect of muting")},
                            {"cell", I18N_NOOP("one query’s weight on one key")}}};
inline const Toggle smallestFirst{chapter, "smallestFirst", Scope::Lesson, I18N_NOOP("Smallest first")};
inline const Stored<QJsonObject> rankedTexts{
    chapter, "texts", Scope::Lesson, I18N_NOOP("The texts that heads are ranked over: a name, and lines")};

} // namespace attnlab::explore::controls
