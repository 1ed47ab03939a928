#pragma once

#include "core/formats/arrays/long_rows.h"
#include "core/formats/arrays/question.h"
#include "core/formats/arrays/text_options.h"

namespace attnlab {

/// Where the parts of a long table are: one with a line for each query and key. It points into the lines.
struct LongLayout : LongRows {
    using Column = std::optional<std::size_t>;

    /// Either column may be absent.
    struct Side {
        Column token;
        Column position;

        explicit operator bool() const { return token || position; }
    };

    Side query;
    Side key;
    bool sidesNamed = false; ///< If not, as with “source” and “target”, either may be the queries.
    Column layer;
    Column head;
    Column batch;
    Column value;
    std::vector<std::size_t> unused;
    std::optional<ReadingQuestion> question; ///< If it could as well be a matrix.
};

/// Nothing if the lines are a matrix. Columns without a name are named #1, #2 and so on.
std::optional<LongLayout> longLayoutOf(TableLines lines, const TextOptions& options);

} // namespace attnlab
