#pragma once

#include "core/error.h"

#include <QString>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace attnlab::fuzz {

using Inputs = std::vector<std::string>;

/// An Error is a fine answer to bad input. Any other exception, a crash or a broken `require` is a finding.
struct Target {
    std::string_view name;
    void (*run)(std::string_view input);
    Inputs (*seeds)();
};

extern const Target npy, safetensors, table, json, attend, tokenizer, text, chat, model, lecture, copiedScene,
    savedFigure, corpusFile, pairsFile, markdownFile, ownSlide, formula, typedValue, pastedCells, pictureFile,
    packFolder, hubAnswer;

void require(bool holds, const char* rule);

/// For a step that must work once the input has been accepted, such as saving it and reading it back.
template <class Step>
auto mustWork(const Step& step) {
    try {
        return step();
    } catch (const std::exception& failure) {
        require(false, failure.what());
        throw;
    }
}

/// For a target with several readers: whether this one accepts the input.
template <class Step>
bool accepts(const Step& step) {
    try {
        step();
        return true;
    } catch (const Error&) {
        return false;
    }
}

QString textOfBytes(std::string_view bytes);
QString nameOfFile(const std::filesystem::path& path);

/// A seed on each line.
Inputs linesOfFile(const std::filesystem::path& file);
/// The contents of a folder's files whose names end in `ending`.
Inputs filesIn(const std::filesystem::path& folder, std::string_view ending = "");

/// For the readers that take a path. The folder is the same each time, and holds nothing else.
std::filesystem::path asFile(const std::string& name, std::string_view content);

/// A folder's files as one input, each under a line with its name, and the way back.
std::string packedFile(const std::string& name, std::string_view content);
std::string packedFolder(const std::filesystem::path& folder, const std::vector<std::string>& names);
std::filesystem::path asFolder(std::string_view packed, const std::vector<std::string>& names);

} // namespace attnlab::fuzz
