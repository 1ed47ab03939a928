#include "core/io/arrays/json_arrays.h"
#include "tests/fuzz/fuzz.h"

void fuzz(std::string_view input) {
    showEverything(attnlab::ImportedAttention(attnlab::parseJsonArrays(input)));
}
