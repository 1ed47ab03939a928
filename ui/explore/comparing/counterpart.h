#pragma once

#include "ui/explore/display.h"

// The second of two things that are compared, and which of its tokens stand for which of the first's.

namespace attnlab::explore {

/// In the order of the control's options.
enum class Counterpart { Head, Sentence, Model, Original };

/// Offers the choice. `otherRun` leaves out another head of the same run.
Counterpart chosenCounterpart(Page& page, const Subject& subject, bool otherRun);
/// Adds the control for its sentence or model. Its head is the subject's. Throws Unavailable.
Subject counterpartRun(Page& page, const Subject& subject, Counterpart counterpart);
/// What tells a run from the other: its text, its model, or its what-ifs.
QString runName(const Subject& run, Counterpart counterpart);

/// Places in two lists of labels, in ascending order.
struct Pairing {
    QList<int> a;
    QList<int> b;
};

/// Lists of one length are paired place by place. Otherwise the longest common subsequence is, and so is
/// whatever lies between its labels where both lists have as many there. Spaces and case don't count.
Pairing paired(const QStringList& a, const QStringList& b);

/// Leaves out of `b` the tokens that are paired with those that `ofA` leaves out of `a`.
Selection selectionLike(const Selection& ofA, const Subject& a, const Subject& b);

} // namespace attnlab::explore
