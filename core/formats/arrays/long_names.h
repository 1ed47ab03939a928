#pragma once

#include <string_view>

namespace attnlab {

/// Unnamed is what pandas and R call a column that has no name. A Weight goes before any other Value.
enum class ColumnRole { Other, Unnamed, Query, Key, Source, Target, Layer, Head, Batch, Weight, Value };

struct ColumnName {
    enum Holds { Either, Positions, Tokens };

    ColumnRole role = ColumnRole::Other;
    Holds holds = Either;
};

/// What a long table's heading, such as “Query token” or “k_idx”, says of its column.
ColumnName columnNamed(std::string_view heading);

} // namespace attnlab
