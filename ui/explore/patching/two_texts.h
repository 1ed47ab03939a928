#pragma once

#include "ui/explore/patching/question.h"

namespace attnlab::explore {

constexpr double twoTextsHeight = 78;

/// "logit(“Mary”) − logit(“John”)".
QString measuredLogits(const PatchingQuestion& question);

/// The texts, underlined where they differ, each with its difference of logits.
void drawTwoTexts(Page& page, QRectF area, const PatchingQuestion& question, const Patching& patching);

} // namespace attnlab::explore
