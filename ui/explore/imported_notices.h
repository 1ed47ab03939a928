#pragma once

#include "core/trace/imported.h"
#include "core/trace/imported_trace.h"
#include "ui/page/page.h"

namespace attnlab::explore {

/// "head × query × key".
QString axesTitle(const AxisOrder& order);

/// Says how the file was read. What changes the meaning of the heads that are shown is drawn.
void addImportNotices(Page& page, const ImportedAttention& attention,
                      const std::shared_ptr<const ImportedTrace>& trace);

} // namespace attnlab::explore
