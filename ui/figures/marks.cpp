#include "ui/figures/marks.h"

#include <QTransform>

namespace attnlab {

QPolygonF TextMark::outline() const {
    const QRectF upright(0, -0.8 * style.size, width, style.size);
    return QTransform().translate(origin.x(), origin.y()).rotate(angle).map(QPolygonF(upright));
}

QRectF boundsOf(const Shape& shape) {
    return std::visit(
        []<class Type>(const Type& mark) {
            if constexpr (std::is_same_v<Type, PathMark>)
                return mark.path.boundingRect();
            else if constexpr (std::is_same_v<Type, TextMark>)
                return mark.outline().boundingRect();
            else
                return mark.rect;
        },
        shape);
}

} // namespace attnlab
