#pragma once

#include "ui/inspector/derivation.h"
#include "ui/page/page.h"

namespace attnlab::explore {

/// The arithmetic of the pinned cell of `shown`, if that cell merges several of `all`. `followable` says
/// that those are a trace's own weights.
std::optional<Derivation> deriveMergedCell(const Page& page, const Table& all, const Table& shown,
                                           bool followable = true);

} // namespace attnlab::explore
