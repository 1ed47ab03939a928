#include "core/trace/tape.h"

#include "core/math/attention.h"

namespace attnlab {
namespace {

bool isPerHead(Stage stage) {
    return stage >= Stage::UnrotatedQuery && stage <= Stage::HeadOutput;
}

bool isQueriesByKeys(Stage stage) {
    return stage >= Stage::Products && stage <= Stage::Weights;
}

bool isPerWord(Stage stage) {
    return stage == Stage::Logits || stage == Stage::Probabilities;
}

Matrix deriveAttention(const Tape& tape, Site site, int firstRow, int rowCount) {
    const HeadAttention attention = tape.attentionOf(headOf(site), firstRow);
    const Site keys = siteOf(headOf(site), Stage::Key);
    if (site.stage == Stage::PositionBias)
        return attention.positionBias(rowCount, tape.rows(keys));
    Matrix products = dotProducts(tape.read(siteOf(headOf(site), Stage::Query), firstRow, rowCount),
                                  tape.read(keys, 0, tape.rows(keys)));
    if (site.stage == Stage::Products)
        return products;
    Matrix scores = attention.scores(std::move(products));
    if (site.stage == Stage::Scores)
        return scores;
    return attention.weights(scores);
}

} // namespace

bool Tape::has(Site site) const {
    if (isPerWord(site.stage))
        return output && site == Site{output->input.kind, site.stage};
    if (!isPerHead(site.stage))
        return entries.contains(site);
    const auto rule = rules.find({site.kind, site.layer});
    if (rule == rules.end() || site.head < 0 || site.head >= rule->second.heads)
        return false;
    if (site.stage == Stage::PositionBias)
        return rule->second.bias.has_value();
    return isQueriesByKeys(site.stage) || entries.contains({site.kind, site.stage, site.layer});
}

int Tape::rows(Site site) const {
    if (isPerWord(site.stage))
        return rows(output->input);
    if (isQueriesByKeys(site.stage))
        return rows(siteOf(headOf(site), Stage::Query));
    return static_cast<int>(entry(site).values->rows());
}

Matrix Tape::read(Site site, int firstRow, int rowCount) const {
    if (site.stage == Stage::Probabilities)
        return probabilitiesOf(read({site.kind, Stage::Logits}, firstRow, rowCount), whatIf.temperature);
    if (site.stage == Stage::Logits)
        return project(read(output->input, firstRow, rowCount), *output);
    if (isQueriesByKeys(site.stage))
        return deriveAttention(*this, site, firstRow, rowCount);
    const auto [firstColumn, columnCount] = columnsOf(site);
    return entry(site).values->block(firstRow, firstColumn, rowCount, columnCount);
}

std::pair<int, int> Tape::columnsOf(Site site) const {
    const auto all = static_cast<int>(entry(site).values->cols());
    if (!isPerHead(site.stage))
        return {0, all};
    const AttentionRule& rule = rules.at({site.kind, site.layer});
    const bool shared =
        site.stage == Stage::UnrotatedKey || site.stage == Stage::Key || site.stage == Stage::Value;
    const int parts = shared ? rule.keyHeads : rule.heads;
    return {site.head / (rule.heads / parts) * (all / parts), all / parts};
}

HeadAttention Tape::attentionOf(Head head, int firstRow) const {
    return {rules.at({head.kind, head.layer}), whatIf, head, firstRow};
}

Matrix project(const View& x, const recipe::Projection& projection) {
    const WeightView W = projection.layer.weight.view();
    const Vector b = projection.layer.bias.vector();
    Matrix y = projection.scale == 1 ? linear(x, W, b) : linear(projection.scale * x, W, b);
    if (projection.function == Nonlinearity::Identity)
        return y;
    return activate(y, projection.function);
}

Matrix probabilitiesOf(Matrix logits, float temperature) {
    // With the top logit at 0, no temperature is low enough to overflow.
    for (auto row : logits.rowwise())
        row = (row.array() - row.maxCoeff()) / temperature;
    return softmax(logits);
}

} // namespace attnlab
