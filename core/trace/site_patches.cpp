#include "core/trace/site_patches.h"

#include <algorithm>

namespace attnlab {
namespace {

const Patch zeroEveryRow{.scale = 0};

std::optional<Message> whyZeroed(const Intervention& whatIf, Site site) {
    const bool positional = site.stage == Stage::Position || site.stage == Stage::PositionBias;
    if (positional && whatIf.withoutPositions(site.kind))
        return Message("A what-if has switched the positions off.");
    if (site.stage == Stage::HeadOutput && whatIf.mutedHeads.contains(headOf(site)))
        return Message("A what-if has muted this head.");
    if (site.stage == Stage::Handover && whatIf.zeroHandover)
        return Message("A what-if has zeroed the handover.");
    return std::nullopt;
}

} // namespace

SitePatches::SitePatches(const Intervention& whatIf, Site site, int sharing)
    : whyZeroed_(whyZeroed(whatIf, site)) {
    if (whyZeroed_)
        patches_.push_back(&zeroEveryRow);
    const auto owner = [&](Site s) { return Site{s.kind, s.stage, s.layer, s.head / sharing}; };
    for (const Patch& patch : whatIf.patches)
        if (owner(patch.site) == owner(site))
            patches_.push_back(&patch);
}

void SitePatches::applyTo(Eigen::Ref<Matrix> rows, int firstRow) const {
    for (const Patch* patch : patches_) {
        const Eigen::Index given = std::min<Eigen::Index>(std::ssize(patch->values), rows.cols());
        for (int r = 0; r < rows.rows(); ++r) {
            if (patch->row && *patch->row != firstRow + r)
                continue;
            std::copy_n(patch->values.begin(), given, rows.row(r).data());
            if (patch->scale == 0) // A product would give −0, and NaN for a score of −∞.
                rows.row(r).setZero();
            else
                rows.row(r) *= patch->scale;
        }
    }
}

std::optional<PatchEffect> SitePatches::effectOn(int row, int column) const {
    std::optional<Message> replaced;
    float factor = 1;
    for (const Patch* patch : patches_) {
        if (patch->row.value_or(row) != row)
            continue;
        if (patch->scale == 0)
            replaced = patch == &zeroEveryRow ? whyZeroed_ : Message("A what-if has zeroed this row.");
        else if (column < std::ssize(patch->values))
            replaced = Message("A what-if has replaced this row.");
        factor *= patch->scale;
    }
    if (replaced)
        return PatchEffect{*replaced};
    if (factor != 1)
        return PatchEffect{Message("A what-if has multiplied this row by λ = %1.", factor), factor};
    return std::nullopt;
}

} // namespace attnlab
