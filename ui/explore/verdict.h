#pragma once

// What a classifier made of its input.

#include "core/model/classes.h"
#include "ui/explore/subject.h"

namespace attnlab::explore {

struct Verdict {
    QString text;
    const char* symbol = "p";
    QString number; ///< Empty where there are several labels.
    std::optional<Pin> pin;
};

Verdict verdictOf(const Trace& trace);

/// A label's probability, or a regression's value.
Pin pinOfLabel(const ClassScore& score, int row);
QString formatScore(const ClassScore& score);
/// The scene's pin, if it is on one of a classifier's numbers.
std::optional<Pin> pinnedLabel(const Page& page);
/// Opens or closes the inspector on one of those.
Hotspot labelHotspot(const Page& page, const QRectF& area, const Pin& pin);

/// The best labels of one row that fit, each with its logit and its probability.
void drawLabelBars(Page& page, QRectF area, const Trace& trace, int row);
double labelBarsHeight(const Trace& trace);

} // namespace attnlab::explore
