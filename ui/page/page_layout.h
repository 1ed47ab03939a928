#pragma once

#include "ui/figures/colour_scale.h"
#include "ui/figures/layout/links.h"

namespace attnlab {

/// All that is on a lesson's page. What is left empty takes no room.
struct PageParts {
    QString lesson;
    QString title;
    Node map;
    Node picture;
    std::vector<Link> links;
    QString caption;
    QString notices;
    QString footer;
    Node badges; ///< Beside the footer.
};

/// Lays it out in the figure's frame. A narrow page takes the height that it needs. Any other keeps its
/// shape, and grows only if even its tightest layout doesn't fit, so that nothing is ever clipped.
void layOutPage(Figure& figure, const PageParts& parts, bool narrow, double textScale);

} // namespace attnlab
