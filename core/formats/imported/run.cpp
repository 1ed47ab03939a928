#include "core/formats/imported/run.h"

#include <algorithm>

namespace attnlab {

bool ImportedStack::holds(Head head) const {
    return !saved || std::ranges::binary_search(*saved, placeOf(head));
}

Matrix ImportedStack::read(const NumberSource& numbers, Head head, std::optional<int> rows) const {
    const int queries = std::min(rows.value_or(axes.queries.size), axes.queries.size);
    if (!holds(head))
        return Matrix::Constant(queries, axes.keys.size, NAN);
    const auto times = [](std::ptrdiff_t count, std::size_t stride) {
        return static_cast<std::size_t>(count) * stride;
    };
    const std::size_t first =
        saved ? times(std::ranges::lower_bound(*saved, placeOf(head)) - saved->begin(), axes.heads.stride)
              : start + times(head.layer, axes.layers.stride) + times(head.head, axes.heads.stride);
    const auto lines = [&](AttentionAxes::Extent down, AttentionAxes::Extent along) {
        Matrix matrix(down.size, along.size);
        const std::span all(matrix.data(), static_cast<std::size_t>(matrix.size()));
        const auto length = static_cast<std::size_t>(along.size);
        if (down.stride == length * along.stride)
            numbers.read(first, along.stride, all);
        else
            for (int line = 0; line < down.size; ++line)
                numbers.read(first + times(line, down.stride), along.stride,
                             all.subspan(times(line, length), length));
        return matrix;
    };
    // Along whichever axis has its numbers side by side.
    if (axes.queries.stride < axes.keys.stride)
        return lines(axes.keys, {queries, axes.queries.stride}).transpose();
    return lines({queries, axes.queries.stride}, axes.keys);
}

std::size_t bytesOfHeads(const ImportedRun& run, const std::vector<Head>& heads) {
    std::size_t bytes = 0;
    for (const Head head : heads)
        if (const ImportedStack& stack = run.stacks.at(head.kind); stack.holds(head))
            bytes += sizeof(float) * (stack.scores ? 2 : 1) * stack.labels.queries.size() *
                     stack.labels.keys.size();
    return bytes;
}

} // namespace attnlab
