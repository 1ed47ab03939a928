#include "core/trace/tape.h"

#include "core/math/kernels.h"
#include "core/trace/recording/spared.h"

namespace attnlab {
namespace {

Matrix deriveActivation(const Tape& tape, const recipe::Activated& recipe, int firstRow, int rowCount) {
    Matrix values = activate(tape.whole(recipe.input)->middleRows(firstRow, rowCount), recipe.function);
    if (recipe.factor)
        values.array() *= tape.whole(*recipe.factor)->middleRows(firstRow, rowCount).array();
    return values;
}

Matrix deriveAttention(const Tape& tape, Site site, int firstRow, int rowCount) {
    const HeadAttention attention = tape.attentionOf(headOf(site), firstRow);
    const Site keys = siteOf(headOf(site), Stage::Key);
    if (site.stage == Stage::PositionBias)
        return attention.positionBias(rowCount, tape.rows(keys));
    const Matrix Q = tape.read(siteOf(headOf(site), Stage::Query), firstRow, rowCount);
    const Matrix K = tape.read(keys, 0, tape.rows(keys));
    if (site.stage == Stage::Products)
        return attention.products(Q, K);
    if (site.stage == Stage::Scores)
        return attention.scores(attention.products(Q, K));
    Matrix weights(Q.rows(), K.rows());
    attention.weighInBands(Q, K, [&](int top, const Matrix& band) {
        weights.block(top, 0, band.rows(), band.cols()) = band;
        weights.block(top, band.cols(), band.rows(), K.rows() - band.cols()).setZero();
    });
    return weights;
}

Matrix productInRuns(const View& x, const StoredMatrix& W, const Vector& b, ColumnRuns runs) {
    Matrix y(x.rows(), W.columns / runs.stride * runs.length);
    for (int to = 0, from = runs.first; to < y.cols(); to += runs.length, from += runs.stride)
        y.middleCols(to, runs.length) = kernels::product(
            x, W.middleColumns(from, runs.length), b.size() > 0 ? Vector(b.segment(from, runs.length)) : b);
    return y;
}

} // namespace

bool Tape::has(Site site) const {
    if (hasWordColumns(site.stage))
        return output && site == Site{output->input.kind, site.stage};
    if (!hasHead(site.stage))
        return entries.contains(site);
    const auto rule = rules.find({site.kind, site.layer});
    if (rule == rules.end() || site.head < 0 || site.head >= heads)
        return false;
    if (site.stage == Stage::PositionBias)
        return rule->second.bias.has_value();
    return hasKeyColumns(site.stage) || entries.contains({site.kind, site.stage, site.layer});
}

int Tape::rows(Site site) const {
    if (hasWordColumns(site.stage))
        return rows(output->input);
    if (hasKeyColumns(site.stage))
        return rows(siteOf(headOf(site), Stage::Query));
    return shapeOf(site).rows;
}

std::shared_ptr<const Matrix> Tape::whole(Site site) const {
    site.head = 0;
    if (const std::shared_ptr<const Matrix>& kept = entry(site).values)
        return kept;
    return site.stage == Stage::Activation ? std::make_shared<const Matrix>(read(site, 0, rows(site)))
                                           : spared->matrix(*this, site);
}

Tape::Shape Tape::shapeOf(Site site) const {
    site.head = 0;
    const auto& [values, made] = entry(site);
    if (values)
        return {static_cast<int>(values->rows()), static_cast<int>(values->cols())};
    const auto* activated = std::get_if<recipe::Activated>(&made);
    return activated != nullptr ? shapeOf(activated->input) : spared->shapeOf(site);
}

void Tape::forgetLayersBut(Site site) {
    std::erase_if(entries, [&](const auto& one) { return hasLayer(one.first.stage) && one.first != site; });
}

Matrix Tape::read(Site site, int firstRow, int rowCount) const {
    if (site.stage == Stage::Probabilities)
        return probabilitiesOf(read({site.kind, Stage::Logits}, firstRow, rowCount), whatIf.temperature);
    if (hasKeyColumns(site.stage))
        return deriveAttention(*this, site, firstRow, rowCount);
    if (site.stage != Stage::Logits && site.stage != Stage::Activation) {
        const auto [firstColumn, columnCount] = columnsOf(site);
        return whole(site)->block(firstRow, firstColumn, rowCount, columnCount);
    }
    Matrix derived =
        site.stage == Stage::Logits
            ? project(read(output->input, firstRow, rowCount), *output)
            : deriveActivation(*this, std::get<recipe::Activated>(entry(site).recipe), firstRow, rowCount);
    patchesOf(site).applyTo(derived, firstPosition + firstRow);
    return derived;
}

std::pair<int, int> Tape::columnsOf(Site site) const {
    const int all = shapeOf(site).columns;
    if (!hasHead(site.stage))
        return {0, all};
    const int width = all / (heads / headsSharing(site.stage));
    return {site.head / headsSharing(site.stage) * width, width};
}

int Tape::headsSharing(Stage stage) const {
    return hasKeyRows(stage) ? heads / keyHeads : 1;
}

SitePatches Tape::patchesOf(Site site) const {
    return {whatIf, site, headsSharing(site.stage)};
}

HeadAttention Tape::attentionOf(Head head, int firstRow) const {
    return {rules.at({head.kind, head.layer}), whatIf, head, firstPosition + firstRow};
}

Matrix project(const View& x, const recipe::Projection& projection) {
    const StoredMatrix& W = projection.layer.weight.stored();
    const Vector b = projection.layer.bias.vector();
    const auto times = [&](const View& input) {
        const std::optional<ColumnRuns>& runs = projection.layer.runs;
        return runs ? productInRuns(input, W, b, *runs) : kernels::product(input, W, b);
    };
    Matrix y = projection.scale == 1 ? times(x) : times(projection.scale * x);
    projection.layer.weight.requireUnchanged();
    if (projection.layer.gain)
        y.array().rowwise() *= projection.layer.gain.vector().array();
    if (projection.function == Nonlinearity::Identity)
        return y;
    return activate(y, projection.function);
}

Matrix probabilitiesOf(Matrix logits, float temperature) {
    // With the top logit at 0, no temperature is low enough to overflow.
    for (auto row : logits.rowwise())
        row = (row.array() - row.maxCoeff()) / temperature;
    kernels::softmaxInPlace(logits);
    return logits;
}

} // namespace attnlab
