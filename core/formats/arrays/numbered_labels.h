#pragma once

#include "core/formats/arrays/cells.h"

namespace attnlab {

enum class LabelVerdict { Numbers, Labels, Unsure };

/// Whether the cells count up from 0 or 1, as the labels that pandas and R make up do.
bool countsUp(TableCells cells);

/// What a first row or column of whole numbers is, judging by the rest of the table.
LabelVerdict verdictOnFirstRow(TableLines rows);
LabelVerdict verdictOnFirstColumn(TableLines rows);

/// Whether each row that has numbers from that column on sums to 1.
bool rowsSumToOne(TableLines rows, std::size_t from);

} // namespace attnlab
