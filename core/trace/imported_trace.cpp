#include "core/trace/imported_trace.h"

#include "core/error.h"

namespace attnlab {

AttentionAxes::AttentionAxes(const ArrayShape& shape) {
    auto size = shape.rbegin();
    for (int* axis : {&keys, &queries, &heads, shape.size() == 5 ? &batches : &layers, &layers})
        if (size != shape.rend())
            *axis = static_cast<int>(*size++);
}

ImportedTrace::ImportedTrace(std::map<Kind, Stack> stacks, int batch, std::vector<Token> written,
                             std::string output)
    : stacks_(std::move(stacks)), batch_(batch), written_(std::move(written)), output_(std::move(output)) {}

int ImportedTrace::layers(Kind kind) const {
    return stack(kind).weights ? AttentionAxes(stack(kind).weights->shape).layers : 0;
}

int ImportedTrace::heads(Kind kind) const {
    return stack(kind).weights ? AttentionAxes(stack(kind).weights->shape).heads : 0;
}

bool ImportedTrace::has(Site site) const {
    return arrayAt(site) && site.layer >= 0 && site.layer < layers(site.kind) && site.head >= 0 &&
           site.head < heads(site.kind);
}

Matrix ImportedTrace::matrix(Site site) const {
    const NamedArray* array = arrayAt(site);
    if (!stack(site.kind).weights)
        throw Error("The file has no %1 attention.", nameOf(site.kind));
    if (!array)
        throw Error("The file does not hold the stage “%1”.", nameOf(site.stage));
    const AttentionAxes axes(array->shape);
    if (!has(site))
        throw Error("The file has no layer %1, head %2. It has layers 0 to %3 and heads 0 to %4.", site.layer,
                    site.head, axes.layers - 1, axes.heads - 1);
    const int index = (site.layer * axes.batches + batch_) * axes.heads + site.head;
    return Eigen::Map<const Matrix>(array->values.data() + std::ptrdiff_t{index} * axes.queries * axes.keys,
                                    axes.queries, axes.keys);
}

const ImportedTrace::Stack& ImportedTrace::stack(Kind kind) const {
    static const Stack absent;
    const auto found = stacks_.find(kind);
    return found == stacks_.end() ? absent : found->second;
}

const NamedArray* ImportedTrace::arrayAt(Site site) const {
    if (site.stage == Stage::Weights)
        return stack(site.kind).weights.get();
    return site.stage == Stage::Scores ? stack(site.kind).scores.get() : nullptr;
}

} // namespace attnlab
