#include "core/formats/imported/trace.h"

#include "core/formats/imported/checks.h"
#include "core/formats/imported/tokens.h"

namespace attnlab {

ImportedTrace::ImportedTrace(ImportedRun run, const ImportShowing& showing)
    : run_(std::move(run)), written_(tokensOfLabels(run_.written)) {
    if (const ImportedStack& first = run_.stacks.begin()->second;
        showing.kind && !first.kindGiven && first.axes.isSquare())
        run_.stacks = {{*showing.kind, first}};
    for (auto& [kind, stack] : run_.stacks) {
        tokens_[indexOf(kind)] = {tokensOfLabels(stack.labels.queries), tokensOfLabels(stack.labels.keys)};
        if (showing.asScores && stack.mayBeScores && !stack.scores)
            stack.scores = stack.weights;
    }
}

int ImportedTrace::layers(Kind kind) const {
    return run_.stacks.contains(kind) ? run_.stacks.at(kind).axes.layers.size : 0;
}

int ImportedTrace::heads(Kind kind) const {
    return run_.stacks.contains(kind) ? run_.stacks.at(kind).axes.heads.size : 0;
}

bool ImportedTrace::knowsKind(Kind kind) const {
    const auto found = run_.stacks.find(kind);
    return found == run_.stacks.end() || found->second.kindGiven ||
           kind != (found->second.axes.isSquare() ? Kind::Encoder : Kind::Cross);
}

bool ImportedTrace::has(Site site) const {
    return numbersAt(site) && site.layer >= 0 && site.layer < layers(site.kind) && site.head >= 0 &&
           site.head < heads(site.kind);
}

Matrix ImportedTrace::matrix(Site site) const {
    if (layers(site.kind) == 0)
        throw Error("The file has no %1 attention.", nameOf(site.kind));
    if (!numbersAt(site))
        throw Error("The file does not hold the stage “%1”.", nameOf(site.stage));
    if (!has(site))
        throw Error("The file has no layer %1, head %2. It has layers 0 to %3 and heads 0 to %4.", site.layer,
                    site.head, layers(site.kind) - 1, heads(site.kind) - 1);
    Matrix numbers = run_.stacks.at(site.kind).read(*numbersAt(site), headOf(site));
    if (const auto mask = site.stage == Stage::Scores ? finiteMaskIn(numbers) : std::nullopt)
        numbers = (numbers.array() <= *mask).select(-INFINITY, numbers);
    return numbers;
}

std::optional<ImportedTrace::Mask> ImportedTrace::causalMask(Kind kind, const Matrix& weights) const {
    const ImportedStack& stack = run_.stacks.at(kind);
    if ((kind != Kind::Decoder && (stack.kindGiven || !stack.causal)) || !isLowerTriangle(weights))
        return std::nullopt;
    Mask mask = weights.array() == 0;
    for (Eigen::Index row = 0; row < mask.rows(); ++row)
        mask.row(row).head(row + 1) = false;
    return mask;
}

const NumberSource* ImportedTrace::numbersAt(Site site) const {
    const auto found = run_.stacks.find(site.kind);
    if (found == run_.stacks.end())
        return nullptr;
    if (site.stage == Stage::Weights)
        return found->second.weights.get();
    return site.stage == Stage::Scores ? found->second.scores.get() : nullptr;
}

} // namespace attnlab
