#pragma once

#include "ui/exercises/dice.h"
#include "ui/exercises/exercise.h"

#include <optional>
#include <vector>

namespace attnlab::exercises {

/// Nothing, if the dice gave a tie or unwieldy numbers. They are then thrown again.
using Drawn = std::optional<Exercise>;

struct ExerciseKind {
    const char* name;
    const char* title; ///< Untranslated.
    QStringList lessons;
    int rank; ///< A short sheet has the kinds of lowest rank.
    Drawn (*draw)(Dice&);
};

/// In teaching order.
const std::vector<ExerciseKind>& exerciseKinds();

// words.cpp
Drawn drawAlignment(Dice& dice);
Drawn drawLookup(Dice& dice);
Drawn drawCosine(Dice& dice);
// writing.cpp
Drawn drawRnn(Dice& dice);
Drawn drawGreedy(Dice& dice);
// softmax.cpp
Drawn drawSoftmax(Dice& dice);
Drawn drawMasked(Dice& dice);
Drawn drawTemperature(Dice& dice);
// attending.cpp
Drawn drawContext(Dice& dice);
Drawn drawProjections(Dice& dice);
Drawn drawAttention(Dice& dice);
// heads.cpp
Drawn drawTwoHeads(Dice& dice);
Drawn drawWhichHead(Dice& dice);
// positions.cpp
Drawn drawPosition(Dice& dice);
Drawn drawRope(Dice& dice);
// block.cpp
Drawn drawLayerNorm(Dice& dice);
Drawn drawFeedForward(Dice& dice);
// learning.cpp
Drawn drawLoss(Dice& dice);
Drawn drawGradientStep(Dice& dice);
// circuits.cpp
Drawn drawInduction(Dice& dice);
Drawn drawContribution(Dice& dice);
// counting.cpp
Drawn drawShapes(Dice& dice);
Drawn drawParameters(Dice& dice);
Drawn drawCache(Dice& dice);
// long_texts.cpp
Drawn drawSharedCache(Dice& dice);
Drawn drawWindow(Dice& dice);
Drawn drawRunningSoftmax(Dice& dice);
// patches.cpp
Drawn drawPatches(Dice& dice);
Drawn drawPatchEmbedding(Dice& dice);
// bugs.cpp
Drawn drawBug(Dice& dice);
Drawn drawCodeBug(Dice& dice);
// language.cpp
Drawn drawTopP(Dice& dice);
Drawn drawRmsNorm(Dice& dice);

} // namespace attnlab::exercises
