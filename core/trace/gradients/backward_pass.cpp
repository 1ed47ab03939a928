#include "core/trace/gradients/backward_pass.h"

#include "core/math/attention.h"
#include "core/math/kernels.h"

namespace attnlab {

Site BackwardPass::startAt(Cell y) {
    if (y.site.stage != Stage::Logits) {
        Matrix dY = zerosLike(y.site);
        dY(y.row, tape_.columnsOf(y.site).first + y.column) = 1;
        add(y.site, std::move(dY));
        return y.site;
    }
    // One logit is one column of the output layer, so the rest of the vocabulary is never read.
    if (const auto logits = wanted_.find(y.site); logits != wanted_.end())
        logits->second(y.row, y.column) = 1;
    const recipe::Projection& output = *tape_.output;
    const std::optional<PatchEffect> patch = tape_.patchesOf(y.site).effectOn(y.row, y.column);
    Matrix dY = Matrix::Zero(tape_.rows(y.site), 1);
    dY(y.row, 0) = patch ? patch->factor.value_or(0) : 1;
    add(output.input, output.scale * backThroughLinear({output.layer.weight.middleColumns(y.column, 1)}, dY));
    return output.input;
}

void BackwardPass::step(Site site) {
    inUse_.clear();
    const Recipe& recipe = tape_.entry(site).recipe;
    if (const auto* recurrence = std::get_if<recipe::Recurrence>(&recipe)) {
        if (site.stage == Stage::State)
            backThroughTime(site.kind, *recurrence);
        return;
    }
    Matrix dY = take(site);
    const int sharing = tape_.headsSharing(site.stage);
    const int heads = hasHead(site.stage) ? tape_.heads : 1;
    for (int head = 0; head < heads; ++head)
        report({site.kind, site.stage, site.layer, head}, headColumns(dY, head / sharing, heads / sharing));
    for (int head = 0; head < heads; head += sharing)
        backThroughPatches(tape_.patchesOf({site.kind, site.stage, site.layer, head}),
                           headColumns(dY, head / sharing, heads / sharing));
    std::visit(
        [&]<class Made>(const Made& made) {
            if constexpr (std::is_same_v<Made, recipe::Blend>)
                backThroughAttention(site.kind, site.layer, dY);
            else if constexpr (!std::is_same_v<Made, recipe::Recurrence>)
                back(made, std::move(dY));
        },
        recipe);
}

// Each term moves the sum by as much as it moves itself.
void BackwardPass::back(const recipe::Sum& sum, const Matrix& dY) {
    for (std::size_t i = 0; i < sum.terms.size(); ++i)
        add(sum.terms[i], (i == 0 ? sum.scale : 1) * dY);
}

// Each part takes its own columns back. A layer's heads are one matrix, which head 0 stands for.
void BackwardPass::back(const recipe::Join& join, const Matrix& dY) {
    Eigen::Index first = 0;
    for (const Site part : join.parts) {
        if (part.head > 0)
            continue;
        add(part, dY.middleCols(first, (*this)[part].cols()));
        first += (*this)[part].cols();
    }
}

void BackwardPass::back(const recipe::LastRow& last, const Matrix& dY) {
    Matrix dX = zerosLike(last.input);
    dX.bottomRows(1) = dY;
    add(last.input, std::move(dX));
}

void BackwardPass::back(const recipe::Projection& projection, Matrix dY) {
    const auto& [input, layer, f, scale] = projection;
    if (f != Nonlinearity::Identity) { // What went into f wasn't kept.
        const Matrix x = tape_.read(input, 0, tape_.rows(input));
        dY = activateBackward(project(x, {input, layer, Nonlinearity::Identity, scale}), f, dY);
    }
    add(input, scale * backThroughLinear(layer, std::move(dY)));
}

void BackwardPass::back(const recipe::Normalised& normalised, const Matrix& dY) {
    const Norm& norm = normalised.norm;
    Vector gain = norm.gain.vector();
    if (norm.gainFromOne)
        gain.array() += 1;
    // A stage of a head was normalised head by head.
    const auto vectors = [&](const Matrix& all) {
        return Eigen::Map<const Matrix>(all.data(), all.size() / gain.size(), gain.size());
    };
    const Matrix& x = (*this)[normalised.input];
    Matrix dX = norm.shift ? layerNormBackward(vectors(x), gain, vectors(dY), norm.epsilon).x
                           : rmsNormBackward(vectors(x), gain, vectors(dY), norm.epsilon).x;
    dX.resize(x.rows(), x.cols());
    add(normalised.input, std::move(dX));
}

// In y = f(x) ⊙ u, each factor gets dy times the other.
void BackwardPass::back(const recipe::Activated& activated, const Matrix& dY) {
    const auto& [input, f, factor] = activated;
    const Matrix& x = (*this)[input];
    if (!factor)
        return add(input, activateBackward(x, f, dY));
    add(*factor, dY.cwiseProduct(activate(x, f)));
    add(input, activateBackward(x, f, dY.cwiseProduct((*this)[*factor])));
}

void BackwardPass::back(const recipe::Rotated& rotated, const Matrix& dY) {
    add(rotated.input,
        rotateBackward(dY, rotated.speeds, tape_.firstPosition, tape_.columnsOf(rotated.input).second));
}

// The class token's row comes from no pixels.
void BackwardPass::back(const recipe::EmbeddedPatches& patches, Matrix dY) {
    dY.row(0).setZero();
    back(patches.projection, std::move(dY));
}

// Each row of a mean gets an equal part of its gradient.
void BackwardPass::back(const recipe::Pooled& pooled, const Matrix& dY) {
    Matrix dX = zerosLike(pooled.input);
    const Eigen::Index others = dX.rows() - 1;
    dX.row(0) = dY.row(0).head(dX.cols());
    if (dY.cols() > dX.cols())
        dX.bottomRows(others).rowwise() = dY.row(0).tail(dX.cols()) / static_cast<float>(others);
    add(pooled.input, std::move(dX));
}

void BackwardPass::back(const recipe::Softmax& softmax, const Matrix& dY) {
    add(softmax.input, softmaxBackward(probabilitiesOf((*this)[softmax.input], 1), dY));
}

const Matrix& BackwardPass::operator[](Site site) {
    return *inUse_.emplace_back(tape_.whole(site));
}

Matrix BackwardPass::zerosLike(Site site) const {
    const auto [rows, columns] = tape_.shapeOf(site);
    return Matrix::Zero(rows, columns);
}

void BackwardPass::add(Site site, Matrix gradient) {
    site.head = 0;
    if (const auto sum = waiting_.find(site); sum != waiting_.end())
        sum->second += gradient;
    else
        waiting_.emplace(site, std::move(gradient));
}

Matrix BackwardPass::take(Site site) {
    auto node = waiting_.extract(site);
    return node ? std::move(node.mapped()) : zerosLike(site);
}

void BackwardPass::report(Site site, const View& gradient, int firstRow) {
    if (const auto wanted = wanted_.find(site); wanted != wanted_.end())
        wanted->second.middleRows(firstRow, gradient.rows()) = gradient;
}

void backThroughPatches(const SitePatches& patches, Eigen::Ref<Matrix> dRows, int firstRow) {
    if (patches.empty())
        return;
    // Patches turn each number x into λx + c, so what they make of 1 and of 0 gives λ. c may be −∞.
    Matrix one = Matrix::Ones(dRows.rows(), dRows.cols());
    Matrix zero = Matrix::Zero(dRows.rows(), dRows.cols());
    patches.applyTo(one, firstRow);
    patches.applyTo(zero, firstRow);
    dRows = (one.array() == zero.array()).select(0.0F, dRows.cwiseProduct(one - zero));
}

Matrix backThroughLinear(const Linear& layer, Matrix dY) {
    if (layer.gain)
        dY.array().rowwise() *= layer.gain.vector().array();
    // dX = dY·Wᵀ, as in linearBackward, summed over the runs of columns that are this layer's.
    const StoredMatrix& W = layer.weight.stored();
    const auto outputs = static_cast<int>(dY.cols());
    const int length = layer.runs ? layer.runs->length : outputs;
    Matrix dX = Matrix::Zero(dY.rows(), W.rows);
    for (int first = 0; first < outputs; first += length)
        dX += kernels::product(dY.middleCols(first, length),
                               W.middleColumns(layer.columnOf(first), length).transposed());
    layer.weight.requireUnchanged();
    return dX;
}

} // namespace attnlab
