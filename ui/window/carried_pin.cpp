#include "ui/window/carried_pin.h"

#include "ui/inspector/trail.h"

namespace attnlab {
namespace {

/// −1 if the token at `index` is gone.
int indexAfterEdit(const std::vector<Token>& before, const std::vector<Token>& after, int index) {
    const auto sameStart = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto sameEnd =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
    if (index >= sameStart && index >= std::ssize(before) - sameEnd)
        return index + static_cast<int>(std::ssize(after) - std::ssize(before));
    return index < std::ssize(after) && before[index] == after[index] ? index : -1;
}

bool hasKeysAsColumns(Stage stage) {
    return stage == Stage::Products || stage == Stage::PositionBias || stage == Stage::Scores ||
           stage == Stage::Weights;
}

} // namespace

std::optional<Pin> CarriedPin::placeIn(const Slide& slide) const {
    if (!isCellOf(traces, pin) || pin.source >= std::ssize(slide.traces))
        return std::nullopt;
    const Trace& before = *traces[pin.source];
    const Trace& after = *slide.traces[pin.source];
    Pin moved = pin;
    auto& [site, row, column] = moved.cell;
    if (!after.has(site))
        return std::nullopt;
    row = indexAfterEdit(before.rowTokens(site), after.rowTokens(site), row);
    if (hasKeysAsColumns(site.stage))
        column = indexAfterEdit(before.keys(site.kind), after.keys(site.kind), column);
    return isCellOf(slide.traces, moved) ? std::optional(moved) : std::nullopt;
}

} // namespace attnlab
