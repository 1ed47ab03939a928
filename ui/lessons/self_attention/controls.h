#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::self_attention::controls {

using namespace lessons::controls;

constexpr const char* chapter = "self-attention";

inline const Choice seeker{
    chapter, "seeker", Scope::Lesson, I18N_NOOP("Who is looking"), {{"ann"}, {"ben"}, {"cleo"}}};
inline const EditedCells wants{chapter, "wants", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells shows{chapter, "shows", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells brings{chapter, "brings", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells X{chapter, "X", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells Wq{chapter, "Wq", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells Wk{chapter, "Wk", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells Wv{chapter, "Wv", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells Q{chapter, "Q", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells K{chapter, "K", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells V{chapter, "V", I18N_NOOP("Numbers typed into this matrix")};
inline const EditedCells newV{chapter, "new V", I18N_NOOP("Numbers typed into this matrix")};
inline const Integer doublings{
    chapter, "width", Scope::Lesson, I18N_NOOP("How many times dₖ is doubled"), {.high = 8, .initial = 6}};
inline const Toggle scaled{chapter, "scaled", Scope::Lesson, I18N_NOOP("Divide by √dₖ"), true};
inline const Integer draw{
    chapter, "draw", Scope::Lesson, I18N_NOOP("Which random draw is shown"), {.high = 299, .initial = 2}};
inline const Choice query{
    chapter, "query", Scope::Lesson, I18N_NOOP("Query"), {{"cats"}, {"chase"}, {"mice"}}};
inline const Toggle links{chapter, "links", Scope::Lesson, I18N_NOOP("Links"), false};
// Not the shared head and token, which count those of the full model.
inline const Integer pocketHead{chapter, "pocket head", Scope::Step, I18N_NOOP("Head"), {.high = 1}};
inline const Integer pocketToken{chapter, "pocket token", Scope::Step, I18N_NOOP("Token")};

inline const Sources contextSources{"self-attention/context", {"first", "second"}};
inline const Sources scaleSources{"self-attention/scale", {"main", "unscaled"}};
inline const Sources trainedSources{"self-attention/trained", {"main", "untrained"}};
inline const Sources questionSources{"self-attention/question", {"before", "after"}};
inline const ShowsCheckpoint checkpointSteps{{"self-attention/context", "self-attention/trained"}};

} // namespace attnlab::lessons::self_attention::controls
