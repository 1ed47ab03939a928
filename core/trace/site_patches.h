#pragma once

#include "core/error.h"
#include "core/math/matrix.h"
#include "core/trace/intervention.h"

namespace attnlab {

/// What the patches of a site make of one number.
struct PatchEffect {
    Message summary;
    std::optional<float> factor; ///< The computed number is multiplied by it; if empty, it is replaced.
};

/// Every edit of a site's rows that a what-if asks for: its Patches, and those that a muted head,
/// switched-off positions and a zeroed handover stand for. The what-if must outlive it.
class SitePatches {
public:
    /// Each `sharing` heads in a row have one matrix between them.
    SitePatches(const Intervention& whatIf, Site site, int sharing = 1);

    bool empty() const { return patches_.empty(); }
    /// `rows` are the site's from `firstRow` on, and may lack its last columns.
    void applyTo(Eigen::Ref<Matrix> rows, int firstRow) const;
    /// Empty if the number is left as it was computed.
    std::optional<PatchEffect> effectOn(int row, int column) const;

private:
    std::vector<const Patch*> patches_;
    std::optional<Message> whyZeroed_;
};

} // namespace attnlab
