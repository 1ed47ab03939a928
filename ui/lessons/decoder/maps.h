#pragma once

// What the decoder's heatmaps have beyond the usual.

#include "ui/page/drawing.h"

namespace attnlab::lessons::decoder {

/// Room beside a map, in which each row is named "une → voiture": the token read, and the one written.
Node passNames(const CellsNode& map, const Trace& trace, int focus);
/// The same for the written tokens alone, as chips.
Node writtenBeside(const CellsNode& map, const Trace& trace, int focus);
/// Blank row labels, which keep the rows as high as labelled ones.
Table withBlankRows(Table table);

/// Writes the numbers of a map's first `rows` rows as large as its cells allow. `cover` fills the masked
/// cells.
Link largeNumbers(const CellsNode& map, const Table& table, int rows, const ColourScale& scale, int decimals,
                  const QColor& cover = {});
/// Names over a map whose own column labels are blank.
Link keyNames(const CellsNode& map, const QStringList& names);
/// A stepped frame around the cells of a square map whose key comes after their query.
Link aroundLaterKeys(const CellsNode& map, int tokens, const Ink& ink);

} // namespace attnlab::lessons::decoder
