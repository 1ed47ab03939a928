#pragma once

#include "ui/lessons/common/controls.h"

namespace attnlab::lessons::encoder::controls {

using namespace lessons::controls;

constexpr const char* chapter = "encoder";

inline const Toggle cutResidual{chapter, "cut", Scope::Lesson, I18N_NOOP("Cut the residual")};
inline const Integer layersReached{
    chapter, "reached", Scope::Lesson, I18N_NOOP("Layers"), {.low = 1, .initial = 1}};
inline const Choice layersSentence{
    chapter,
    "sentence.senses",
    Scope::Sentence,
    I18N_NOOP("Sentence"),
    {{"example", I18N_NOOP("a word with two meanings")}, {"typed", I18N_NOOP("the typed one")}}};

inline const Sources layersSources{"encoder/layers", {"main", "other"}};

inline const ShowsCheckpoint encoderSteps{{"encoder/problem", "encoder/layers"}, CheckpointUse::Encoder};
inline const ShowsCheckpoint postNormSteps{
    {"encoder/diagram", "encoder/norm", "encoder/feed-forward", "encoder/question"},
    CheckpointUse::PostNormEncoder};
inline const ShowsCheckpoint plainSteps{{"encoder/residual"}, CheckpointUse::PlainEncoder};

} // namespace attnlab::lessons::encoder::controls
