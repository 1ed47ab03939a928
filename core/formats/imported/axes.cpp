#include "core/formats/imported/axes.h"

#include "core/io/unicode.h"

#include <algorithm>
#include <array>
#include <set>

namespace attnlab {
namespace {

constexpr std::array<std::string_view, 5> axisNames{"layer", "batch", "head", "query", "key"};

bool hasQueriesAndKeys(const AxisOrder& order) {
    return std::ranges::count(order, ArrayAxis::Key) == 1 &&
           (order.size() == 1 || std::ranges::count(order, ArrayAxis::Query) == 1);
}

} // namespace

std::string_view nameOf(ArrayAxis axis) {
    return axisNames[static_cast<std::size_t>(axis)];
}

std::string axesText(const AxisOrder& order) {
    std::string text;
    for (const ArrayAxis axis : order)
        text.append(text.empty() ? "" : ",").append(nameOf(axis));
    return text;
}

AxisOrder axesFromText(std::string_view text) {
    AxisOrder order;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        std::string word(text.substr(start, end - start));
        std::erase(word, ' ');
        const auto index = std::ranges::find(axisNames, word) - axisNames.begin();
        if (index == std::ssize(axisNames))
            throw Error("There is no axis “%1”. Use layer, batch, head, query and key, with commas between.",
                        excerptOf(word));
        if (std::ranges::count(order, static_cast<ArrayAxis>(index)) > 0)
            throw Error("The axis “%1” is given twice.", word);
        order.push_back(static_cast<ArrayAxis>(index));
        start = end + 1;
    }
    return order;
}

AxisOrder usualAxes(std::size_t dimensions) {
    if (dimensions >= axisNames.size())
        return {ArrayAxis::Layer, ArrayAxis::Batch, ArrayAxis::Head, ArrayAxis::Query, ArrayAxis::Key};
    const AxisOrder all{ArrayAxis::Layer, ArrayAxis::Head, ArrayAxis::Query, ArrayAxis::Key};
    return {all.end() - static_cast<std::ptrdiff_t>(dimensions), all.end()};
}

std::vector<AxisOrder> possibleAxes(std::size_t dimensions) {
    std::set<AxisOrder> distinct;
    AxisOrder all = usualAxes(axisNames.size());
    do {
        AxisOrder order = all;
        order.resize(std::min(dimensions, all.size()));
        if (hasQueriesAndKeys(order))
            distinct.insert(order);
    } while (std::next_permutation(all.begin(), all.end()));
    std::vector<AxisOrder> orders(distinct.begin(), distinct.end());
    std::ranges::stable_sort(orders, {}, [](const AxisOrder& order) {
        const bool matrixLast =
            order.size() < 2 || std::min(order.back(), order.end()[-2]) >= ArrayAxis::Query;
        return std::pair(!matrixLast, order.back() != ArrayAxis::Key);
    });
    return orders;
}

AttentionAxes::AttentionAxes(const std::string& name, const ArrayShape& shape, const AxisOrder& order) {
    if (shape.empty() || shape.size() > axisNames.size())
        throw Error("%1 has %2 dimensions. Attention has 1 to 5: layers, batch, heads, queries, keys.", name,
                    shape.size());
    if (order.size() != shape.size())
        throw Error("%1 is %2, so it has %3 axes, but %4 are given: %5.", name, shapeText(shape),
                    shape.size(), order.size(), axesText(order));
    if (!hasQueriesAndKeys(order))
        throw Error("The axes %1 must include query and key.", axesText(order));
    valueCount(shape);
    const std::array extents{&layers, &batches, &heads, &queries, &keys};
    std::size_t stride = 1;
    for (std::size_t i = shape.size(); i-- > 0; stride *= shape[i])
        *extents[static_cast<std::size_t>(order[i])] = {static_cast<int>(shape[i]), stride};
    if (std::max(queries.size, keys.size) > maxImportedTokens || layers.size * heads.size > maxImportedHeads)
        throw Error("%1 is %2, and the limits are %3 tokens and %4 heads in all.", name, shapeText(shape),
                    maxImportedTokens, maxImportedHeads);
}

} // namespace attnlab
