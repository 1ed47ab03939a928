#pragma once

#include "ui/scene/controls.h"
#include "ui/scene/sources.h"

namespace attnlab::train::controls {

constexpr const char* chapter = "train";
constexpr int mostSteps = 100'000;

inline const Choice task{chapter,
                         "task",
                         Scope::Lesson,
                         I18N_NOOP("Task"),
                         {{"reverse", I18N_NOOP("Reverse eight digits")},
                          {"sort", I18N_NOOP("Sort eight digits")},
                          {"copy", I18N_NOOP("Copy eight digits")},
                          {"induction", I18N_NOOP("Continue a repeat")},
                          {"corpus", I18N_NOOP("Your own text…")},
                          {"pairs", I18N_NOOP("Your own pairs…")}}};
/// The lines themselves, and no path, so that a lecture works anywhere.
inline const Stored<QJsonObject> data{chapter, "data", Scope::Lesson,
                                      I18N_NOOP("Your own text or pairs, as a name and its lines")};

// Where one of these is not set, the task has its own.
inline const Integer layers{chapter, "layers", Scope::Lesson, I18N_NOOP("Layers"), {.low = 1, .high = 24}};
inline const Integer heads{chapter, "heads", Scope::Lesson, I18N_NOOP("Head count"), {.low = 1}};
inline const Integer width{chapter, "width", Scope::Lesson, I18N_NOOP("Width"), {.low = 2, .high = 1024}};
inline const Integer steps{
    chapter, "steps", Scope::Lesson, I18N_NOOP("Training steps"), {.low = 1, .high = mostSteps}};
inline const Integer seed{chapter, "seed", Scope::Lesson, I18N_NOOP("Seed")};
inline const Real learningRate{chapter, "learningRate", Scope::Lesson, I18N_NOOP("Learning rate"), {}};
inline const Toggle positions{chapter, "positions", Scope::Lesson, I18N_NOOP("Positions"), true};
inline const Toggle mask{chapter, "mask", Scope::Lesson, I18N_NOOP("Causal mask"), true};

inline const Choice compare{chapter,
                            "compare",
                            Scope::Lesson,
                            I18N_NOOP("Compare with"),
                            {{"nothing"}, {"positions"}, {"mask"}, {"layers"}, {"learningRate"}}};
inline const Real otherRate{chapter, "otherRate", Scope::Lesson, I18N_NOOP("Its learning rate"), {}};

inline const Integer trained{chapter, "trained", Scope::Lesson, I18N_NOOP("Steps done"), {.high = mostSteps}};
/// 0 for the clearest; then each layer's heads in turn.
inline const Integer shownHead{chapter, "shownHead", Scope::Lesson, I18N_NOOP("Head")};

/// The second is the start, or the run that is compared.
inline const Sources sources{chapter, {"main", "other", "halfway"}};

} // namespace attnlab::train::controls
