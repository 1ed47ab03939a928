#pragma once

#include "core/io/files.h"
#include "core/trace/imported.h"

#include <cstdint>
#include <fstream>
#include <random>

/// Each program defines this. An Error is a fine answer to bad input; anything else is a finding.
void fuzz(std::string_view input);

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        fuzz({reinterpret_cast<const char*>(data), size});
    } catch (const attnlab::Error&) {
    }
    return 0;
}

/// For the readers that take a path.
class ScratchFolder {
public:
    ScratchFolder() { create_directory(path); }
    ~ScratchFolder() { remove_all(path); }

    std::filesystem::path write(const std::string& name, std::string_view content) const {
        std::ofstream(path / name, std::ios::binary) << content;
        return path / name;
    }

    const std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("attnlab-fuzz-" + std::to_string(std::random_device()()));
};

/// Reads every number and label that the file offers.
inline void showEverything(const attnlab::ImportedAttention& attention) {
    for (const attnlab::ImportOption& option : attention.options())
        attention.notesOn(*traceOf(attention, {.array = option.name, .batch = option.batches - 1}));
    attention.toJson();
}
