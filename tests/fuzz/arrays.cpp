#include "core/io/arrays/npy.h"
#include "tests/fuzz/fuzz.h"

void fuzz(std::string_view input) {
    using namespace attnlab;
    if (input.starts_with("PK"))
        return showEverything(ImportedAttention(parseNpz(input)));
    // A change inside an archive rarely gets past its checksum, so several arrays also come end to end.
    std::vector<NamedArray> arrays;
    for (const char* name : {"cross_weights", "cross_scores", "tokens", "cross_keys", "a_0", "a_1"}) {
        arrays.push_back(parseNpy(input, name));
        input.remove_prefix(std::min(input.find(npyMagic, 1), input.size()));
        if (input.empty())
            break;
    }
    showEverything(ImportedAttention(std::move(arrays)));
}
