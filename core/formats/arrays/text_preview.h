#pragma once

#include "core/formats/arrays/array.h"
#include "core/formats/arrays/text_options.h"

#include <filesystem>

namespace attnlab {

/// The start of a text file as it is read with some options, for the user to check.
struct TextPreview {
    enum class Part { Number, Label, LeftOut };

    struct Cell {
        std::string text;
        Part part = Part::Number;
    };

    struct Line {
        int number = 0;
        std::vector<Cell> cells;
    };

    std::vector<Line> lines;
    bool isTable = true; ///< If not, only the encoding applies.
    bool isLong = false;
    std::optional<Message> fault; ///< Why it can't be opened like this.
    std::vector<Message> account;
};

/// A fault in the file is part of the result, which shows as much as could be read.
TextPreview previewArrays(const std::filesystem::path& path, const TextOptions& options);
TextPreview previewTokens(const std::filesystem::path& path, const TextOptions& options);
/// A file with a text on each line, of which only the encoding is in question.
TextPreview previewTexts(const std::filesystem::path& path, const TextOptions& options);

} // namespace attnlab
