#pragma once

#include "core/formats/arrays/table.h"
#include "core/formats/arrays/table_layout.h"
#include "core/formats/arrays/table_trim.h"

#include <map>

namespace attnlab {

/// Quotes the first few of these lines, by their numbers, and counts the rest.
void accountForLeftOut(const std::map<int, std::string_view>& lines, std::vector<Message>& account);

/// An unusual separator, and every line and column that is neither in `rows` nor the `heading`.
void accountForFrame(const TrimmedTable& text, TableLines rows, const TableLine* heading,
                     std::vector<Message>& account);

/// All that was decided about a matrix, unless the file leaves no room for doubt.
void accountForLayout(const TrimmedTable& text, const TableLayout& layout, NumberTable& table);

} // namespace attnlab
