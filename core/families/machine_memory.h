#pragma once

#include "core/model/model.h"

#include <cstdint>

namespace attnlab {

/// The physical memory, in bytes.
std::uint64_t machineMemory();

/// Throws an Error, which gives both sizes, unless so many bytes of weights leave room to run in `memory`.
void requireMemoryFor(const std::string& name, std::uint64_t weights, std::uint64_t memory = machineMemory());

/// loadModel(), on a machine with so much memory.
ModelPtr loadModelWithin(std::uint64_t memory, const std::filesystem::path& folder,
                         const StopRequested& stop = {});

} // namespace attnlab
