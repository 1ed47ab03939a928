#pragma once

#include <optional>
#include <string>

namespace attnlab {

/// How the user says that a text file is to be read. What is left unset is told from the file.
struct TextOptions {
    std::string encoding;         ///< Unicode if empty.
    std::optional<bool> header;   ///< Whether the first row holds the keys' labels.
    std::optional<bool> index;    ///< Whether the first column holds the queries' labels.
    std::optional<bool> longForm; ///< Whether each line is one query, one key and their number.

    bool operator==(const TextOptions&) const = default;
};

} // namespace attnlab
