#include "core/trace/pass.h"

#include "core/math/attention.h"
#include "core/math/kernels.h"
#include "core/math/kernels/threads.h"
#include "core/math/positions.h"
#include "core/math/recurrent.h"
#include "core/trace/recording/recording.h"
#include "core/trace/row_steps.h"

namespace attnlab {

Pass::Pass(Recording& recording, const StopRequested& stop)
    : tape_(recording.newRows()), stop_(stop), recording_(&recording) {}

const std::shared_ptr<const Matrix>& Pass::shared(Site site) const {
    site.head = 0;
    return (encoded_ == nullptr || tape_.entries.contains(site) ? tape_ : *encoded_).entry(site).values;
}

Site Pass::record(Site site, Matrix values, Recipe recipe) {
    const int sharing = tape_.headsSharing(site.stage);
    const int parts = hasHead(site.stage) ? tape_.heads / sharing : 1;
    for (int part = 0; part < parts; ++part)
        tape_.patchesOf({site.kind, site.stage, site.layer, part * sharing})
            .applyTo(headColumns(values, part, parts), firstRow());
    return keep(site, std::move(values), std::move(recipe));
}

Site Pass::keep(Site site, Matrix values, Recipe recipe) {
    throwIfStopped(stop_);
    if (!kernels::allFinite(values))
        throw Error("The numbers overflow or are damaged at the stage “%1” (%2, layer %3).",
                    nameOf(site.stage), nameOf(site.kind), site.layer);
    tape_.entries[site] = {std::make_shared<const Matrix>(std::move(values)), std::move(recipe)};
    return site;
}

Site Pass::lookUp(Site site, const Tensor& table, std::span<const int> rows) {
    return record(site, table.pickRows(rows), recipe::Lookup{table, {rows.begin(), rows.end()}});
}

Site Pass::sum(Site site, const std::vector<Site>& terms, float scale) {
    const Matrix& first = (*this)[terms.front()];
    Matrix total(first.rows(), first.cols());
    kernels::inBands(first.rows(), first.cols(), [&](Eigen::Index top, Eigen::Index count) {
        total.middleRows(top, count) = scale * first.middleRows(top, count);
        for (const Site term : std::span(terms).subspan(1))
            total.middleRows(top, count) += (*this)[term].middleRows(top, count);
    });
    return record(site, std::move(total), recipe::Sum{terms, scale});
}

Site Pass::residual(Site site, Site input, Site update) {
    return whatIf().cutResiduals.contains(site) ? sum(site, {update}) : sum(site, {input, update});
}

Site Pass::join(Site site, const std::vector<Site>& parts) {
    // A layer's heads already lie side by side in one matrix.
    if (parts.size() == 1 || parts.front().stage == Stage::HeadOutput) {
        if (!tape_.patchesOf(site).empty())
            return record(site, (*this)[parts.front()], recipe::Join{parts});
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

Site Pass::lastRow(Site site, Site input) {
    return record(site, (*this)[input].bottomRows(1), recipe::LastRow{input});
}

Site Pass::linear(Site site, Site input, const Linear& layer, Nonlinearity f) {
    const recipe::Projection projection{input, layer, f};
    if (!shared(input))
        return record(site, project(tape_.read(input, 0, tape_.rows(input)), projection), projection);
    return record(site, project((*this)[input], projection), projection);
}

Site Pass::normalise(Site site, Site input, const Norm& norm) {
    return record(site, attnlab::normalise((*this)[input], norm), recipe::Normalised{input, norm});
}

Site Pass::activate(Site site, Site input, Nonlinearity f, std::optional<Site> factor) {
    tape_.entries[site] = {nullptr, recipe::Activated{input, f, factor}};
    return site;
}

Site Pass::rotate(Site site, Site input, std::vector<double> speeds) {
    if (whatIf().withoutPositions(site.kind))
        speeds.assign(speeds.size(), 0);
    const int headWidth = tape_.columnsOf(input).second;
    return record(site, attnlab::rotate((*this)[input], speeds, firstRow(), headWidth),
                  recipe::Rotated{input, speeds});
}

Site Pass::recur(Site input, const Gru& gru, std::optional<Site> handover) {
    const Site site{input.kind, Stage::State};
    const Matrix xW = project((*this)[input], {input, gru.input});
    Vector h = Vector::Zero(gru.state.weight.rows());
    if (firstRow() > 0)
        h = cache_->rows.at(site);
    else if (handover)
        h = (*this)[*handover];

    const Eigen::Index rows = xW.rows();
    Matrix r(rows, h.size()), z(rows, h.size()), n(rows, h.size()), states(rows, h.size());
    for (int t = 0; t < rows; ++t) {
        // Each part is patched before the next is made of it.
        const auto patch = [&](Vector GruStep::*part, Vector& values) {
            const Stage stage = part == &GruStep::reset       ? Stage::ResetGate
                                : part == &GruStep::update    ? Stage::UpdateGate
                                : part == &GruStep::candidate ? Stage::CandidateState
                                                              : Stage::State;
            tape_.patchesOf({site.kind, stage}).applyTo(values, firstRow() + t);
        };
        const GruStep step = gruCell(xW.row(t), project(h, {site, gru.state}), h, patch);
        r.row(t) = step.reset;
        z.row(t) = step.update;
        n.row(t) = step.candidate;
        states.row(t) = h = step.state;
    }
    if (cache_ != nullptr)
        cache_->rows[site] = h;

    const recipe::Recurrence recurrence{input, gru, handover};
    keep({input.kind, Stage::ResetGate}, std::move(r), recurrence);
    keep({input.kind, Stage::UpdateGate}, std::move(z), recurrence);
    keep({input.kind, Stage::CandidateState}, std::move(n), recurrence);
    return keep(site, std::move(states), recurrence);
}

const Matrix& Pass::withEarlierRows(Site site) {
    if (recording_ != nullptr)
        return *recording_->allRowsOf(site);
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

    std::vector<Site> sites;
    for (int h = 0; h < tape_.heads; ++h)
        sites.push_back({kind, Stage::HeadOutput, layer, h});
    record(sites.front(), attendByRule(tape_, {kind, layer}, Q, K, V), recipe::Blend{});
    return sites;
}

void Pass::endLayer(Site output) {
    if (recording_ != nullptr)
        recording_->endLayer(output);
    else if (cache_ != nullptr)
        tape_.forgetLayersBut(output);
}

void Pass::predictFrom(Site input, const Linear& layer, float scale) {
    tape_.output = {input, layer, Nonlinearity::Identity, scale};
}

} // namespace attnlab
