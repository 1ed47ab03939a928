#include "core/trace/address.h"

#include <algorithm>
#include <array>

namespace attnlab {
namespace {

constexpr auto kindNames = std::to_array<std::string_view>({"encoder", "decoder", "cross"});

// In the order of Stage.
constexpr auto stageNames = std::to_array<std::string_view>({"embedding",
                                                             "position",
                                                             "segment",
                                                             "embedding-sum",
                                                             "input",
                                                             "reset-gate",
                                                             "update-gate",
                                                             "candidate-state",
                                                             "state",
                                                             "unrotated-query",
                                                             "unrotated-key",
                                                             "query",
                                                             "key",
                                                             "value",
                                                             "products",
                                                             "position-bias",
                                                             "scores",
                                                             "weights",
                                                             "head-output",
                                                             "joined",
                                                             "attention-output",
                                                             "attention-residual",
                                                             "attention-norm",
                                                             "widened",
                                                             "gate",
                                                             "activation",
                                                             "feed-forward-output",
                                                             "feed-forward-residual",
                                                             "feed-forward-norm",
                                                             "transformed",
                                                             "final",
                                                             "logits",
                                                             "probabilities"});
static_assert(stageNames.size() == static_cast<std::size_t>(Stage::Probabilities) + 1);

template <class Enum, class Names>
std::optional<Enum> enumNamed(const Names& names, std::string_view name) {
    const auto found = std::ranges::find(names, name);
    if (found == names.end())
        return std::nullopt;
    return static_cast<Enum>(found - names.begin());
}

} // namespace

std::string_view nameOf(Kind kind) {
    return kindNames.at(static_cast<std::size_t>(kind));
}

std::string_view nameOf(Stage stage) {
    return stageNames.at(static_cast<std::size_t>(stage));
}

std::optional<Kind> kindNamed(std::string_view name) {
    return enumNamed<Kind>(kindNames, name);
}

std::optional<Stage> stageNamed(std::string_view name) {
    return enumNamed<Stage>(stageNames, name);
}

} // namespace attnlab
