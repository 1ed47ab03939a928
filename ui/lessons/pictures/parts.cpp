#include "ui/lessons/pictures/parts.h"

#include "core/math/attention.h"
#include "ui/explore/patch_map.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/pictures/controls.h"
#include "ui/library/library.h"

#include <cmath>

namespace attnlab::lessons::pictures {
namespace {

QSizeF sizeFor(const Sight& sight, double side) {
    return QSizeF(sight.picture.size()).scaled(side, side, Qt::KeepAspectRatio);
}

QRectF placeIn(const QRectF& box, const Sight& sight, int patch) {
    return shareOf(Anchor([box] { return box; }), sight.shareOf(patch)).box();
}

QImage paled(QImage picture) {
    for (int y = 0; y < picture.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(picture.scanLine(y));
        const auto paler = [](int level) { return 150 + level * 105 / 255; };
        for (int x = 0; x < picture.width(); ++x)
            line[x] = qRgb(paler(qRed(line[x])), paler(qGreen(line[x])), paler(qBlue(line[x])));
    }
    return picture;
}

} // namespace

Node wholePictureOf(const Sight& sight, double side, Sketch over) {
    return sketchOf(sizeFor(sight, side), [picture = sight.picture, over = std::move(over)](
                                              const Part& part, const QRectF& box, const Metrics& metrics) {
        part.add(explore::pixelsMark(box, picture));
        if (over)
            over(part, box, metrics);
    });
}

Node cutPictureOf(const Sight& sight, double side, Sketch over) {
    return wholePictureOf(
        sight, side,
        [sight, over = std::move(over)](const Part& part, const QRectF& box, const Metrics& metrics) {
            QPainterPath rules;
            for (int patch = 0; patch < sight.patches(); ++patch)
                rules.addRect(placeIn(box, sight, patch));
            part.add(PathMark{rules, {.stroke = QColor(255, 255, 255, 190), .width = 1.2}});
            if (over)
                over(part, box, metrics);
        });
}

Link frameOf(const Anchor& patches, const QColor& colour) {
    return {[=](const Part& part, const Metrics&) {
                drawBox(part, patches.box(), {.stroke = colour, .width = 5}, 2);
            },
            false};
}

Sketch patchNumbers(const Sight& sight, const QColor& tag) {
    return [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const TextStyle style{metrics.text(16), Qt::white};
        const QSizeF size(textWidth(asText(sight.patches()), style) + 4, 1.15 * metrics.text(16));
        for (int patch = 0; patch < sight.patches(); ++patch) {
            const QRectF place = placeIn(box, sight, patch);
            const bool fits = size.width() < 0.7 * place.width();
            const QRectF corner(place.topLeft() + QPointF(1, 1), fits ? size : 0.35 * place.size());
            drawBox(part, corner, {.fill = tag}, 2);
            if (fits)
                drawLabel(part, asText(patch + 1), corner.center(), style);
        }
    };
}

Node pixelsOf(const Sight& sight, const QRect& pixels, double side, Sketch over) {
    return sketchOf({side, side}, [crop = sight.picture.copy(pixels), over = std::move(over)](
                                      const Part& part, const QRectF& box, const Metrics& metrics) {
        part.add(explore::pixelsMark(box, crop));
        if (over)
            over(part, box, metrics);
    });
}

Node weighedPictureOf(const Sight& sight, const Table& weights, int query, double side, float full) {
    Sight pale = sight;
    pale.picture = paled(sight.picture.convertToFormat(QImage::Format_RGB32));
    const Vector row = weights.values.row(query).tail(sight.patches());
    return cutPictureOf(
        pale, side,
        [=, origin = weights.origin](const Part& part, const QRectF& box, const Metrics& metrics) {
            const float largest = std::max({row.maxCoeff(), full, 1e-9F});
            for (int patch = 0; patch < sight.patches(); ++patch) {
                const QRectF place = placeIn(box, sight, patch);
                // The picture is pale in either theme.
                if (const double radius = 0.44 * place.width() * std::sqrt(row(patch) / largest);
                    radius > 0.7)
                    drawCircle(part, place.center(), radius, {.fill = withAlpha(lightTheme().weight, 0.88)});
                if (origin && query == 0)
                    part.figure().grids.push_back({place, {query, 1}, {patch + 1, 1}, *origin, place});
            }
            if (query > 0)
                patchChooser(sight)(part, box, metrics);
        });
}

void addStreams(Page& page, const Sight& sight, const Vector& onPatches, const Node& picture,
                const Node& query, Side arrival, double widest) {
    std::vector<int> tops = ranked(onPatches);
    tops.resize(std::min<std::size_t>(3, tops.size()));
    for (const int patch : tops) {
        Link stream = arrow(shareOf(picture, sight.shareOf(patch)).at(0.5, 0.5), query,
                            {.colour = withAlpha(page.theme().weight, 0.4),
                             .width = 1 + widest * onPatches(patch) / std::max(onPatches.maxCoeff(), 1e-9F),
                             .head = false,
                             .from = arrival == Side::Left ? Side::Right : Side::Left,
                             .to = arrival});
        stream.behind = false;
        page.add(stream);
    }
}

Sketch patchChooser(const Sight& sight) {
    return [sight](const Part& part, const QRectF& box, const Metrics&) {
        for (int patch = 0; patch < sight.patches(); ++patch)
            part.add(Hotspot{.area = placeIn(box, sight, patch),
                             .tip = i18n("patch %1", patch + 1),
                             .click = controls::patch.set(patch)});
    };
}

Matrix positionLikeness(const Sight& sight) {
    return remembered(keyOf(sight.model), [&] {
        return cosines(sight.trace->matrix({Kind::Encoder, Stage::Position}).bottomRows(sight.patches()));
    });
}

Matrix cosines(Matrix vectors) {
    for (auto row : vectors.rowwise())
        row.normalize();
    return dotProducts(vectors, vectors);
}

Matrix foldedLikeness(const Sight& sight, const Matrix& likeness, int patch) {
    return Eigen::Map<const Matrix>(likeness.row(patch).data(), sight.rows(), sight.columns());
}

} // namespace attnlab::lessons::pictures
