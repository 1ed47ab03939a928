#include "core/trace/pass.h"

#include "core/error.h"
#include "core/math/attention.h"
#include "core/math/positions.h"
#include "core/math/recurrent.h"

#include <cmath>

namespace attnlab {

const std::shared_ptr<const Matrix>& Pass::shared(Site site) const {
    site.head = 0;
    return (encoded_ == nullptr || tape_.entries.contains(site) ? tape_ : *encoded_).entry(site).values;
}

Site Pass::record(Site site, Matrix values, Recipe recipe) {
    throwIfStopped(stop_);
    // The sum is a quick test that nearly always settles it.
    if (!std::isfinite(values.sum()) && !values.allFinite())
        throw Error("The numbers overflow or are damaged at the stage “%1” (%2, layer %3).",
                    nameOf(site.stage), nameOf(site.kind), site.layer);
    tape_.entries[site] = {std::make_shared<const Matrix>(std::move(values)), std::move(recipe)};
    return site;
}

Site Pass::lookUp(Site site, const Tensor& table, std::span<const int> rows) {
    return record(site, table.pickRows(rows), recipe::Lookup{table, {rows.begin(), rows.end()}});
}

Site Pass::sum(Site site, const std::vector<Site>& terms, float scale) {
    Matrix total = scale * (*this)[terms.front()];
    for (const Site term : std::span(terms).subspan(1))
        total += (*this)[term];
    return record(site, std::move(total), recipe::Sum{terms, scale});
}

Site Pass::residual(Site site, Site input, Site update) {
    return whatIf().cutResiduals.contains(site) ? sum(site, {update}) : sum(site, {input, update});
}

Site Pass::join(Site site, const std::vector<Site>& parts) {
    // A layer's heads already lie side by side in one matrix.
    if (parts.size() == 1 || parts.front().stage == Stage::HeadOutput) {
        tape_.entries[site] = {shared(parts.front()), recipe::Join{parts}};
        return site;
    }
    Matrix joined((*this)[parts.front()].rows(), 0);
    for (const Site part : parts) {
        const Matrix& values = (*this)[part];
        joined.conservativeResize(Eigen::NoChange, joined.cols() + values.cols());
        joined.rightCols(values.cols()) = values;
    }
    return record(site, std::move(joined), recipe::Join{parts});
}

Site Pass::linear(Site site, Site input, const Linear& layer, Nonlinearity f) {
    const recipe::Projection projection{input, layer, f};
    return record(site, project((*this)[input], projection), projection);
}

Site Pass::normalise(Site site, Site input, const Norm& norm) {
    const Matrix& x = (*this)[input];
    return record(site,
                  norm.shift ? layerNorm(x, norm.gain.vector(), norm.shift.vector(), norm.epsilon)
                             : rmsNorm(x, norm.gain.vector(), norm.epsilon),
                  recipe::Normalised{input, norm});
}

Site Pass::activate(Site site, Site input, Nonlinearity f, std::optional<Site> factor) {
    Matrix values = attnlab::activate((*this)[input], f);
    if (factor)
        values.array() *= (*this)[*factor].array();
    return record(site, std::move(values), recipe::Activated{input, f, factor});
}

Site Pass::rotate(Site site, Site input, std::vector<double> speeds) {
    if (whatIf().withoutPositions(site.kind))
        speeds.assign(speeds.size(), 0);
    return record(site, attnlab::rotate((*this)[input], speeds, firstRow()), recipe::Rotated{input, speeds});
}

Site Pass::recur(Site input, const Gru& gru, std::optional<Site> handover) {
    const Site site{input.kind, Stage::State};
    const GruWeights weights{gru.input.weight.view(), gru.state.weight.view(), gru.input.bias.vector(),
                             gru.state.bias.vector()};
    const Matrix& x = (*this)[input];
    Vector h = Vector::Zero(gru.state.weight.rows());
    if (firstRow() > 0)
        h = cache_->rows.at(site);
    else if (handover)
        h = (*this)[*handover].bottomRows(1);

    Matrix r(x.rows(), h.size()), z(x.rows(), h.size()), n(x.rows(), h.size()), states(x.rows(), h.size());
    for (int t = 0; t < x.rows(); ++t) {
        const GruStep step = gruCell(x.row(t), h, weights);
        r.row(t) = step.reset;
        z.row(t) = step.update;
        n.row(t) = step.candidate;
        states.row(t) = h = step.state;
    }
    if (cache_ != nullptr)
        cache_->rows[site] = h;

    const recipe::Recurrence recurrence{input, gru, handover};
    record({input.kind, Stage::ResetGate}, std::move(r), recurrence);
    record({input.kind, Stage::UpdateGate}, std::move(z), recurrence);
    record({input.kind, Stage::CandidateState}, std::move(n), recurrence);
    return record(site, std::move(states), recurrence);
}

const Matrix& Pass::withEarlierRows(Site site) {
    const Matrix& fresh = (*this)[site];
    if (cache_ == nullptr || site.kind != Kind::Decoder)
        return fresh;
    Matrix& all = cache_->rows[site];
    all.conservativeResize(cache_->length + fresh.rows(), fresh.cols());
    all.bottomRows(fresh.rows()) = fresh;
    return all;
}

std::vector<Site> Pass::attend(Kind kind, int layer, const AttentionRule& rule) {
    tape_.rules[{kind, layer}] = rule;
    const Matrix& Q = (*this)[{kind, Stage::Query, layer}];
    const Matrix& K = withEarlierRows({kind, Stage::Key, layer});
    const Matrix& V = withEarlierRows({kind, Stage::Value, layer});

    Matrix outputs = Matrix::Zero(Q.rows(), V.cols() / rule.keyHeads * rule.heads);
    std::vector<Site> sites;
    for (int h = 0; h < rule.heads; ++h) {
        throwIfStopped(stop_);
        const HeadAttention head = tape_.attentionOf({kind, layer, h}, firstRow());
        sites.push_back(siteOf(head.head, Stage::HeadOutput));
        if (head.muted())
            continue;
        const int keyHead = h / (rule.heads / rule.keyHeads);
        Matrix products = dotProducts(headColumns(Q, h, rule.heads), headColumns(K, keyHead, rule.keyHeads));
        headColumns(outputs, h, rule.heads) =
            blend(head.weights(head.scores(std::move(products))), headColumns(V, keyHead, rule.keyHeads));
    }
    record(sites.front(), std::move(outputs), recipe::Blend{});
    return sites;
}

void Pass::predictFrom(Site input, const Linear& layer, float scale) {
    tape_.output = {input, layer, Nonlinearity::Identity, scale};
}

} // namespace attnlab
