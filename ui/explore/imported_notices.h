#pragma once

#include "core/formats/imported/imported.h"
#include "core/formats/imported/trace.h"
#include "ui/page/page.h"

namespace attnlab::explore {

/// "head × query × key".
QString axesTitle(const AxisOrder& order);

/// Says how the file was read. What changes the meaning of the heads that are shown is drawn.
void addImportNotices(Page& page, const ImportedAttention& attention,
                      const std::shared_ptr<const ImportedTrace>& trace);

} // namespace attnlab::explore
