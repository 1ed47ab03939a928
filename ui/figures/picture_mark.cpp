#include "ui/figures/picture_mark.h"

#include <QPaintEngine>
#include <QPainter>

namespace attnlab {
namespace {

constexpr const char* pictureKey = "Attention Lab picture";
constexpr double mostPixelsPerUnit = 2;

QImage noLargerThan(const QImage& image, QSizeF size) {
    return image.width() <= size.width() ? image
                                         : image.scaled(size.toSize().expandedTo({1, 1}),
                                                        Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

} // namespace

CellsMark pictureMark(const QRectF& place, const QImage& image) {
    QImage pixels = noLargerThan(image, place.size() * mostPixelsPerUnit)
                        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
    pixels.setText(pictureKey, "true");
    return {place, pixels};
}

bool isPicture(const CellsMark& mark) {
    return !mark.colours.text(pictureKey).isEmpty();
}

void paintPicture(QPainter& painter, const CellsMark& picture) {
    // A painter's own smoothing skips pixels when it more than halves a picture.
    const QSizeF pixels = painter.deviceTransform().mapRect(picture.rect).size();
    const bool shrinks =
        painter.paintEngine()->type() == QPaintEngine::Raster && picture.colours.width() > 2 * pixels.width();
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(picture.rect, shrinks ? noLargerThan(picture.colours, pixels) : picture.colours);
    painter.restore();
}

} // namespace attnlab
