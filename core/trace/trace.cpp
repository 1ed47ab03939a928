#include "core/trace/trace.h"

#include "core/error.h"

namespace attnlab {

Vector Trace::row(Site site, int row) const {
    const Matrix all = matrix(site);
    requireRow(row, all.rows());
    return all.row(row);
}

void Trace::require(Site site) const {
    if (has(site))
        return;
    const std::string_view kind = nameOf(site.kind);
    const bool inLayer = hasLayer(site.stage);
    if (inLayer && layers(site.kind) == 0)
        throw Error("There is no %1 attention here.", kind);
    if (inLayer && (site.layer < 0 || site.layer >= layers(site.kind)))
        throw Error("There is no layer %1: the %2 attention has layers 0 to %3.", site.layer, kind,
                    layers(site.kind) - 1);
    if (inLayer && (site.head < 0 || site.head >= heads(site.kind)))
        throw Error("There is no head %1: the %2 attention has heads 0 to %3.", site.head, kind,
                    heads(site.kind) - 1);
    throw Error("There is no stage “%1” here (%2, layer %3, head %4).", nameOf(site.stage), kind, site.layer,
                site.head);
}

void Trace::requireRow(int row, Eigen::Index rows) {
    if (row < 0 || row >= rows)
        throw Error("There is no row %1: the rows are 0 to %2.", row, rows - 1);
}

} // namespace attnlab
