#include "core/io/arrays/encoding.h"
#include "core/io/arrays/table.h"
#include "core/io/arrays/write.h"
#include "tests/fuzz/fuzz.h"

void fuzz(std::string_view input) {
    using namespace attnlab;
    const NumberTable table = parseTable(decodedText(input));
    if (table.values.size() == 0)
        std::abort();
    toCsv(table.values.unaryExpr(&narrowed), table.rowLabels, table.columnLabels);
}
