#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::embeddings::controls {

using namespace lessons::controls;

constexpr const char* chapter = "embeddings";

inline const Integer movedOne{chapter, "sentence.id.{token}", Scope::Sentence, I18N_NOOP("Move the 1")};
inline const TextField comparedWords{chapter, "words.{language}", Scope::Lesson, I18N_NOOP("Words")};
inline const TextField firstWord{chapter, "first.{language}", Scope::Lesson, I18N_NOOP("First word")};
inline const TextField secondWord{chapter, "second.{language}", Scope::Lesson, I18N_NOOP("Second word")};
inline const TextField search{chapter, "search.{language}", Scope::Lesson, I18N_NOOP("Search")};
inline const Choice vectors{chapter,
                            "vectors",
                            Scope::Lesson,
                            I18N_NOOP("Vectors"),
                            {{"trained", I18N_NOOP("trained")}, {"random", I18N_NOOP("random")}}};
inline const TextField addedSentence{chapter, "added", Scope::Lesson, I18N_NOOP("Add a sentence")};
inline const Choice tableShown{chapter,
                               "table",
                               Scope::Step,
                               I18N_NOOP("Model"),
                               {{"pocket", I18N_NOOP("pocket model")}, {"full", I18N_NOOP("full model")}}};
inline const Choice pairsShown{chapter,
                               "pairs",
                               Scope::Step,
                               I18N_NOOP("Show"),
                               {{"angles", I18N_NOOP("angles")}, {"all", I18N_NOOP("every pair")}}};
inline const Choice mapShown{
    chapter,
    "beside",
    Scope::Step,
    I18N_NOOP("Show"),
    {{"map", I18N_NOOP("the map alone")}, {"nearest", I18N_NOOP("nearest words too")}}};
inline const Integer pocketOne{chapter, "pocket id", Scope::Step, I18N_NOOP("Move the 1")};
inline const Integer pickedToken{chapter, "picked", Scope::Step, I18N_NOOP("Token")};

// A pocket model reads at most eight tokens at once, so its table is traced in three runs.
inline const Sources pocketSources{"embeddings/pocket", {"main", "top", "middle", "bottom"}};
inline const Sources lookupSources{"embeddings/lookup", {"main", "table"}};
inline const ShowsCheckpoint checkpointSteps{{"embeddings/problem", "embeddings/tokens", "embeddings/one-hot",
                                              "embeddings/lookup", "embeddings/batch"}};

} // namespace attnlab::lessons::embeddings::controls
