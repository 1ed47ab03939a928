#include "tests/fuzz/fuzz.h"

void fuzz(std::string_view input) {
    static const ScratchFolder folder;
    showEverything(attnlab::readAttention(folder.write("input.safetensors", input)));
}
