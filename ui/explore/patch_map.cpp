#include "ui/explore/patch_map.h"

#include "ui/explore/display.h"
#include "ui/figures/picture_mark.h"

namespace attnlab::explore {
namespace {

/// A patch's weight is a fraction of a percent, so the scale ends at the row's own largest.
ColourScale patchScale(const Matrix& patches) {
    const Vector extremes = extremesOf(patches);
    if (extremes(0) < 0)
        return ColourScale::signedUpTo(extremes.cwiseAbs().maxCoeff());
    const double largest = extremes(1) > 0 ? extremes(1) : 1;
    // Rounded up to what the colour bar writes.
    const double step = largest < 0.004 ? std::pow(10, std::floor(std::log10(largest))) : 0.01;
    return {ColourScale::Map::Viridis, 0, std::ceil(largest / step) * step};
}

QImage tintedPicture(QImage picture, const Matrix& patches, const Palette& palette) {
    for (int y = 0; y < picture.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(picture.scanLine(y));
        const float* weights = patches.row(y * patches.rows() / picture.height()).data();
        for (qsizetype x = 0, width = picture.width(), columns = patches.cols(); x < width; ++x) {
            const int grey = qGray(line[x]);
            const float weight = weights[x * columns / width];
            const QRgb tint = std::isnan(weight) ? qRgb(grey, grey, grey) : palette(weight);
            const auto mixed = [grey](int level) { return (2 * grey + 3 * level) / 5; };
            line[x] = qRgb(mixed(qRed(tint)), mixed(qGreen(tint)), mixed(qBlue(tint)));
        }
    }
    return picture;
}

} // namespace

PatchGrid PatchGrid::guess(int tokens, QSize picture) {
    PatchGrid best = across(tokens, static_cast<int>(std::sqrt(tokens)));
    // None, a class token, DeiT's two, or one with four registers.
    if (best.rows == best.columns && (best.leading <= 2 || best.leading == 5))
        return best;
    const auto misfit = [&](const PatchGrid& grid) {
        return std::abs(std::log(1.0 * grid.columns * picture.height() / grid.rows / picture.width())) +
               (grid.leading > 1 ? 1 : 0);
    };
    for (int columns = 1; columns <= tokens; ++columns)
        if (misfit(across(tokens, columns)) < misfit(best))
            best = across(tokens, columns);
    return best;
}

QRectF PatchGrid::place(const QRectF& picture, int token) const {
    return CellGrid{picture, {0, rows}, {0, columns}}.cell((token - leading) / columns,
                                                           (token - leading) % columns);
}

Matrix PatchGrid::shaped(const Vector& weights) const {
    return Eigen::Map<const Matrix>(weights.data() + leading, rows, columns);
}

CellsMark pixelsMark(const QRectF& place, const QImage& picture) {
    constexpr double smallestSquare = 5;
    return place.width() >= smallestSquare * picture.width() ? CellsMark{place, picture}
                                                             : pictureMark(place, picture);
}

void outlineQueryPatch(const Part& part, const QRectF& place) {
    drawBox(part, place, {.stroke = Qt::white, .width = 5}, 0);
    drawBox(part, place, {.stroke = part.theme().query, .width = 2.5}, 0);
}

void PatchMap::draw(const Part& part, int query) const {
    const Theme& theme = part.theme();
    const Matrix patches = grid.shaped(weights.row(query));
    const ColourScale scale = patchScale(patches);
    drawLabel(part.sub("heading"), i18n("where %1 looks", inQuotes(queries[query], 12)),
              topOf(place, patchMapHeading / 2), {textSize::label, theme.query, true}, Qt::AlignHCenter,
              column.width());
    // Enlarged without smoothing, so that the patches of a tiny picture keep their edges.
    const QSize least(8 * grid.columns, 8 * grid.rows);
    part.sub("map").add(CellsMark{place, tintedPicture(picture.scaled(picture.size().expandedTo(least)),
                                                       patches, Palette(scale, theme))});
    if (query >= grid.leading && weights.rows() == weights.cols())
        outlineQueryPatch(part.sub("query"), grid.place(place, query));
    drawColourBar(
        part.sub("scale"),
        rectAround(bottomOf(place, patchMapFooter / 2 + 2), std::clamp(column.width() - 130, 20.0, 160.0), 9),
        scale);
}

} // namespace attnlab::explore
