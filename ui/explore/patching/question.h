#pragma once

#include "core/model/resumed/patching.h"
#include "ui/explore/subject.h"

namespace attnlab::explore {

/// What the scene asks of patching, with whatever it leaves open filled in.
struct PatchingQuestion {
    QString otherText; ///< Text B. The scene's own is A.
    Request donor;
    Request receiver;
    Readout readout;
    QString answer; ///< These two as labels.
    QString against;
    QString place; ///< Where the logits are read, unless that is simply the text's end: "after “I like”".
};

/// Adds the fields for text B and the answers, and then throws Unavailable if they ask nothing sensible.
PatchingQuestion patchingQuestion(Page& page, const Subject& subject);

} // namespace attnlab::explore
