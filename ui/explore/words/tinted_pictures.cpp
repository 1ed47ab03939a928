#include "ui/explore/words/tinted_pictures.h"

#include "ui/explore/patch_map.h"
#include "ui/explore/words/share_derivations.h"
#include "ui/scene/picture_file.h"

namespace attnlab::explore {
namespace {

constexpr double pictureNameLine = 30;
constexpr double pictureScaleLine = 26;
constexpr double pictureGap = 20;

int picturesAcross(const TintedRows& pictures, double width) {
    return std::min(static_cast<int>(pictures.rows.size()), width < 800 ? 2 : 4);
}

double widthOfEachPicture(const TintedRows& pictures, double width) {
    return (width + pictureGap) / picturesAcross(pictures, width) - pictureGap;
}

/// Of all that a column has but its picture.
double heightAroundPicture(const TintedRows& pictures, double width) {
    double about = 0;
    for (const Shares& shares : pictures.rows)
        about = std::max(about, aboutSharesHeight(shares, widthOfEachPicture(pictures, width)));
    return pictureNameLine + 2 * pictureScaleLine + about;
}

void drawTintedPatches(Page& page, const QRectF& place, const Explained& explained, const Shares& shares,
                       const PatchGrid& grid) {
    const Part part = page.part(shares.option().name);
    // The class token is no part of the picture, and often outweighs every patch.
    QList<int> patches;
    for (int token = grid.leading; token < grid.tokens(); ++token)
        patches << token;
    const ColourScale scale = shares.scaleAmong(patches);
    const Palette palette(scale, page.theme());
    QImage tints(grid.columns, grid.rows, QImage::Format_RGB32);
    for (const int token : patches) {
        const int patch = token - grid.leading;
        tints.setPixel(patch % grid.columns, patch / grid.columns, palette(shares.values(token)));
        part.add(shareHotspot(page, grid.place(place, token), explained, shares, token));
    }
    part.sub("tints").faded(0.72).add(CellsMark{place, tints});
    for (const int token : patches)
        if (isShareInspected(page.scene(), shares, token))
            outlineQueryPatch(part.sub("inspected"), grid.place(place, token));
    drawColourBar(part.sub("scale"), rectAround(bottomOf(place, pictureScaleLine / 2 + 2), 64, 9), scale);
    const QRectF first = drawLabel(part.sub("first"), explained.labels[0] + "  " + shares.formatted(0),
                                   bottomOf(place, 1.5 * pictureScaleLine), {textSize::smallest});
    part.add(shareHotspot(page, first, explained, shares, 0));
}

} // namespace

double tintedPicturesHeight(const TintedRows& pictures, double width) {
    const int down = static_cast<int>(pictures.rows.size()) / picturesAcross(pictures, width);
    return down *
           (heightAroundPicture(pictures, width) + std::min(widthOfEachPicture(pictures, width), 320.0));
}

void drawTintedPictures(Page& page, const QRectF& area, const TintedRows& pictures) {
    const ModelTrace& trace = *pictures.explained.trace;
    const PictureInput input = *trace.model()->info().picture;
    const PatchGrid grid{1, input.rows(), input.columns()};
    const QImage grey = imageOf(*trace.request().picture)
                            .copy(0, 0, input.columns() * input.patch, input.rows() * input.patch)
                            .convertToFormat(QImage::Format_Grayscale8)
                            .convertToFormat(QImage::Format_RGB32);
    const int across = picturesAcross(pictures, area.width());
    const int down = static_cast<int>(pictures.rows.size()) / across;
    const double width = widthOfEachPicture(pictures, area.width());
    const double height = area.height() / down;
    const double around = heightAroundPicture(pictures, area.width());
    const QSizeF size =
        QSizeF(grey.size()).scaled(width, std::max(1.0, height - around), Qt::KeepAspectRatio);
    for (int index = 0; const Shares& shares : pictures.rows) {
        const int row = index / across;
        const int column = index++ % across;
        QRectF room(area.left() + column * (width + pictureGap), area.top() + row * height, width, height);
        takeTop(room, std::max(0.0, height - around - size.height()) / 2);
        const Part part = page.part(shares.option().name);
        drawLabel(part.sub("name"), shares.name(), takeTop(room, pictureNameLine).center(),
                  {textSize::label, {}, true});
        const QRectF place = rectAround(takeTop(room, size.height()).center(), size.width(), size.height());
        part.sub("picture").add(CellsMark{place, grey});
        if (shares.values.size() > 0)
            drawTintedPatches(page, place, pictures.explained, shares, grid);
        takeTop(room, 2 * pictureScaleLine);
        drawAboutShares(page, takeTop(room, aboutSharesHeight(shares, width)), pictures.explained, shares,
                        Qt::AlignHCenter);
    }
}

} // namespace attnlab::explore
