#include "core/trace/recording/recording.h"

#include "core/math/kernels/threads.h"

#include <algorithm>

namespace attnlab {
namespace {

Matrix stacked(const Matrix& above, int rowsAbove, const Matrix& below) {
    Matrix all(rowsAbove + below.rows(), below.cols());
    kernels::inBands(rowsAbove, all.cols(), [&](Eigen::Index top, Eigen::Index count) {
        std::copy_n(above.row(top).data(), count * all.cols(), all.row(top).data());
    });
    all.bottomRows(below.rows()) = below;
    return all;
}

} // namespace

Recording::Recording(Tape& tape, SharedStart start, std::optional<std::size_t> headBytes)
    : tape_(tape), start_(start), newRows_{.whatIf = tape.whatIf,
                                           .heads = tape.heads,
                                           .keyHeads = tape.keyHeads,
                                           .firstPosition = start.rows} {
    if (start.rows > 0 && start.tape->spared)
        borrowed_ = start.tape->spared->held();
    if (headBytes)
        spared_ = SparedMatrices::forNewRun(*headBytes);
}

const std::shared_ptr<const Matrix>& Recording::allRowsOf(Site site) {
    const std::shared_ptr<const Matrix>& own = newRows_.entry(site).values;
    if (start_.rows == 0 || !own)
        return own;
    std::shared_ptr<const Matrix>& all = joined_[own];
    if (!all) {
        const auto lent = borrowed_.extract(site);
        all = std::make_shared<const Matrix>(
            stacked(*(lent ? lent.mapped() : start_.tape->whole(site)), start_.rows, *own));
    }
    return all;
}

void Recording::keep(Site site) {
    Recipe made = newRows_.entry(site).recipe;
    if (auto* lookup = std::get_if<recipe::Lookup>(&made); lookup != nullptr && start_.rows > 0) {
        const std::vector<int>& before = std::get<recipe::Lookup>(start_.tape->entry(site).recipe).rows;
        lookup->rows.insert(lookup->rows.begin(), before.begin(), before.begin() + start_.rows);
    }
    tape_.entries[site] = {allRowsOf(site), std::move(made)};
}

void Recording::spare(Site site) {
    const Tape::Shape own = newRows_.shapeOf(site);
    spared_->add(site, {start_.rows + own.rows, own.columns},
                 SparedMatrices::holds(site.stage) ? allRowsOf(site) : nullptr);
    tape_.entries[site] = {nullptr, newRows_.entry(site).recipe};
}

void Recording::endLayer(Site output) {
    for (const auto& [site, entry] : newRows_.entries)
        if (hasLayer(site.stage) && site.layer == output.layer)
            spared_&& site != output ? spare(site) : keep(site);
    joined_.clear();
    newRows_.forgetLayersBut(output);
}

void Recording::finish() {
    for (const auto& [site, entry] : newRows_.entries)
        if (!hasLayer(site.stage))
            keep(site);
    tape_.rules = newRows_.rules;
    tape_.output = newRows_.output;
    tape_.spared = spared_;
    tape_.reusedRows = newRows_.firstPosition;
}

} // namespace attnlab
