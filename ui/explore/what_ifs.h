#pragma once

#include "ui/explore/subject.h"

namespace attnlab::explore {

/// Fills the What if menu, and adds a slider while the pinned cell's score is a changed one.
void offerWhatIfs(Page& page, const Subject& subject);

void addTemperatureSlider(Page& page);

/// One what-if that is in force, in a few words, and the edit that takes it back.
struct Change {
    QString label;
    Edit undo;
};

QList<Change> changesIn(const Trace& trace);

} // namespace attnlab::explore
