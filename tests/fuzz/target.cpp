#include "tests/fuzz/target.h"

#include "core/formats/text_lines.h"
#include "core/io/files.h"

#include <algorithm>
#include <fstream>
#include <iostream>
#include <random>

namespace attnlab::fuzz {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view startOfFile = "\n==== ";

const fs::path& emptyFolder() {
    static const struct Scratch {
        fs::path path =
            fs::temp_directory_path() / ("attnlab-fuzz-" + std::to_string(std::random_device()()));
        Scratch() { create_directory(path); }
        ~Scratch() { remove_all(path); }
    } scratch;
    for (const fs::path& file : fs::directory_iterator(scratch.path))
        remove_all(file);
    return scratch.path;
}

} // namespace

void require(bool holds, const char* rule) {
    if (holds)
        return;
    std::cerr << "Finding: " << rule << std::endl;
    std::abort();
}

QString textOfBytes(std::string_view bytes) {
    return QString::fromStdString(std::string(bytes));
}

QString nameOfFile(const fs::path& path) {
    return textOfBytes(pathText(path));
}

Inputs linesOfFile(const fs::path& file) {
    return textLines(readFile(file), {}, pathText(file));
}

Inputs filesIn(const fs::path& folder, std::string_view ending) {
    Inputs inputs;
    for (const fs::path& file : fs::directory_iterator(folder))
        if (pathText(file).ends_with(ending))
            inputs.push_back(readFile(file));
    return inputs;
}

fs::path asFile(const std::string& name, std::string_view content) {
    fs::path file = emptyFolder() / name;
    std::ofstream(file, std::ios::binary) << content;
    return file;
}

std::string packedFile(const std::string& name, std::string_view content) {
    return std::string(startOfFile).append(name + '\n').append(content);
}

std::string packedFolder(const fs::path& folder, const std::vector<std::string>& names) {
    std::string packed;
    for (const std::string& name : names)
        if (exists(folder / name))
            packed += packedFile(name, readFile(folder / name));
    return packed;
}

fs::path asFolder(std::string_view packed, const std::vector<std::string>& names) {
    const fs::path& folder = emptyFolder();
    for (const std::string& name : names) {
        const std::string heading = std::string(startOfFile) + name + '\n';
        if (const std::size_t at = packed.find(heading); at != std::string_view::npos) {
            const std::string_view rest = packed.substr(at + heading.size());
            create_directories((folder / name).parent_path());
            std::ofstream(folder / name, std::ios::binary) << rest.substr(0, rest.find(startOfFile));
        }
    }
    return folder;
}

} // namespace attnlab::fuzz
