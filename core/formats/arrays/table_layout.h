#pragma once

#include "core/formats/arrays/cells.h"
#include "core/formats/arrays/question.h"
#include "core/formats/arrays/text_options.h"

namespace attnlab {

/// Where the parts of a matrix are among a file's lines, which it points into.
struct TableLayout {
    TableLines rows;
    const TableLine* heading = nullptr;
    std::size_t width = 0;
    bool rowLabels = false;
    std::vector<std::string> columnLabels;
    std::optional<ReadingQuestion> question; ///< On numbers that could be labels. They are kept as numbers.
};

/// Tells rows and labels from titles and notes.
TableLayout layoutOfTable(TableLines lines, const TextOptions& options);

} // namespace attnlab
