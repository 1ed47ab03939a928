#include "core/trace/address.h"

#include "core/trace/stages.h"

#include <algorithm>
#include <array>

namespace attnlab {
namespace {

constexpr auto kindNames = std::to_array<std::string_view>({"encoder", "decoder", "cross"});

} // namespace

std::string_view nameOf(Kind kind) {
    return kindNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(Stage stage) {
    return infoOf(stage).name;
}

std::optional<Kind> kindNamed(std::string_view name) {
    const auto found = std::ranges::find(kindNames, name);
    if (found == kindNames.end())
        return std::nullopt;
    return static_cast<Kind>(found - kindNames.begin());
}

std::optional<Stage> stageNamed(std::string_view name) {
    const auto found = std::ranges::find(allStages(), name, &StageInfo::name);
    if (found == allStages().end())
        return std::nullopt;
    return found->stage;
}

} // namespace attnlab
