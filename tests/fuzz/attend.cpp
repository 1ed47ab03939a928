#include "core/io/attend_file.h"
#include "tests/fuzz/fuzz.h"

void fuzz(std::string_view input) {
    using namespace attnlab;
    const AttendInput parsed = parseAttendInput(input);
    if (!(parseAttendInput(toJson(parsed)) == parsed))
        std::abort();
    attendResultJson(parsed);
    traceOf(parsed)->matrix({});
}
