#include "core/families/machine_memory.h"

#include <cmath>

#ifdef _WIN32
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace attnlab {

std::uint64_t machineMemory() {
#ifdef _WIN32
    MEMORYSTATUSEX status{.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
#else
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
           static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
#endif
}

void requireMemoryFor(const std::string& name, std::uint64_t weights, std::uint64_t memory) {
    // Every token reads all the weights. If they can't stay in memory, it reads them from the disk again.
    if (weights <= memory / 4 * 3)
        return;
    const auto gigabytes = [](std::uint64_t bytes) {
        return std::round(static_cast<double>(bytes) / 1e8) / 10;
    };
    throw Error("%1 is too large for this machine: its weights take %2 GB, and may use at most three "
                "quarters of the %3 GB of memory. Choose a smaller model.",
                name, gigabytes(weights), gigabytes(memory));
}

} // namespace attnlab
