#pragma once

#include "ui/explore/controls.h"

namespace attnlab::explore::controls {

// Text B is `otherText`, as in the Compare view.
inline const TextField patchAnswer{chapter, "answer", Scope::Model, I18N_NOOP("Answer")};
inline const TextField patchAgainst{chapter, "against", Scope::Model, I18N_NOOP("against")};
inline const Choice patchedPart{
    chapter,
    "patch",
    Scope::Lesson,
    I18N_NOOP("Swap in"),
    {{"heads", I18N_NOOP("each head")}, {"residual", I18N_NOOP("the residual stream")}}};
inline const Stored<QJsonArray> inspectedPatch{
    chapter, "sentence.patched", Scope::Sentence,
    I18N_NOOP("The inspected patch, as [layer, head or position]")};

} // namespace attnlab::explore::controls
