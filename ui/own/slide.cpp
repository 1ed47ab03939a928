#include "ui/own/slide.h"

#include "ui/markdown/slides.h"
#include "ui/own/canvas.h"
#include "ui/own/controls.h"

#include <cmath>

namespace attnlab::own {
namespace {

using markdown::Block;
using markdown::Span;

constexpr QMarginsF slideMargins(72, 50, 72, 54);
constexpr int titleSize = 46;

/// Side by side, as Marp sets them. Returns the room that they leave for the words.
QRectF drawBackgrounds(Shapes& shapes, const markdown::Spans& spans, const QRectF& frame, bool underWords,
                       Materials& materials) {
    QRectF area = frame, left = frame;
    for (const Span& span : spans) {
        const Placement placement(span.options);
        const double width = placement.share * frame.width();
        if (placement.side == Qt::AlignLeft) {
            area = frame.adjusted(0, 0, width - frame.width(), 0);
            left = frame.adjusted(width, 0, 0, 0);
        } else if (placement.side == Qt::AlignRight) {
            area = frame.adjusted(frame.width() - width, 0, 0, 0);
            left = frame.adjusted(0, 0, -width, 0);
        }
    }
    QRectF place(area.topLeft(),
                 QSizeF(area.width() / std::max<double>(1, std::ssize(spans)), area.height()));
    for (const Span& span : spans) {
        try {
            const QImage image = pictureNamed(span.text, materials.pictures).image;
            const QSizeF fitted = QSizeF(image.size()).scaled(place.size() * 0.94, Qt::KeepAspectRatio);
            const QSizeF seen = place.size().scaled(image.size(), Qt::KeepAspectRatio).expandedTo({1, 1});
            const QPointF corner = QRectF(image.rect()).center() - QPointF(seen.width(), seen.height()) / 2;
            shapes.push_back(
                Placement(span.options).whole
                    ? CellsMark{rectAround(place.center(), fitted.width(), fitted.height()), image}
                    : CellsMark{place, image.copy(QRectF(corner, seen).toRect() & image.rect())});
        } catch (const Error& failure) {
            materials.faults << i18n("Line %1: %2", span.line, describe(failure));
        }
        place.translate(place.width(), 0);
    }
    if (!spans.empty() && left == frame && underWords) // A veil, since the words keep the theme's colour.
        shapes.push_back(BoxMark{frame, {.fill = withAlpha(materials.theme.background, 0.72)}});
    return left;
}

/// A header or a footer, without its pictures. Returns its height.
double drawMargin(Shapes& shapes, const QString& text, const QRectF& place, Qt::Alignment edge,
                  Materials& materials) {
    markdown::Blocks blocks = markdown::blocksOf(text);
    markdown::takeSpans(blocks, [](const Span& span) { return span.kind == Span::Kind::Picture; });
    const markdown::Spans spans = markdown::spansIn(blocks);
    const Lines lines(spans, {textSize::smallest, materials.theme.muted}, place.width(), materials);
    const double height = lines.size().height();
    lines.draw(shapes, {place.left(), edge == Qt::AlignTop ? place.top() : place.bottom() - height},
               place.width(), Qt::AlignLeft);
    return height;
}

struct Attempt {
    Shapes shapes;
    double overflow = 0; ///< As a share of the frame's height.
};

class SlideSetter {
public:
    SlideSetter(const Scene& scene, const PageSetup& setup, const QString& ownTitle)
        : scene_(scene), setup_(setup), materials_{*setup.theme, controls::pictures.in(scene)},
          content_(controls::words.in(scene).value_or(QString()), ownTitle, setup, materials_.faults),
          backgrounds_(markdown::takeSpans(
              content_.body, [](const Span& span) { return Placement(span.options).background; })) {
        std::erase_if(content_.body, markdown::isBlank);
    }

    Slide slide() {
        Slide slide;
        slide.scene = scene_;
        slide.figure = Figure(*setup_.theme, setup_.size);
        slide.title = markdown::plainText(content_.title);
        centred_ = controls::centred.in(scene_).value_or(false) ||
                   std::ranges::all_of(content_.body,
                                       [](const Block& block) { return block.kind == Block::Kind::Heading; });
        if (materials_.faults.isEmpty()) {
            const markdown::SlideSource source =
                markdown::slideSourceOf(controls::words.in(scene_).value_or(QString()));
            slide.notes = source.notes;
            centred_ = centred_ || markdown::isCentred(source.directives);
        }
        titled_ = !content_.title.empty();
        QRectF& frame = slide.figure.frame;
        if (!setup_.title || setup_.titleApart) {
            // What takes the title's place outside the figure needs its room.
            frame.setHeight(frame.height() - (setup_.title && titled_ ? 78 : 0));
            content_.title.clear();
        }
        if (centred_ && !content_.title.empty())
            content_.body.insert(
                content_.body.begin(),
                {.kind = Block::Kind::Heading, .spans = std::exchange(content_.title, {}), .number = 1});
        Attempt attempt = layOut(frame);
        if (attempt.overflow > 0)
            slide.notices << crowdedNotice();
        for (; attempt.overflow > 0; attempt = layOut(frame))
            frame.setSize(frame.size() * std::max(1.05, std::sqrt(1 + attempt.overflow)));
        finish(slide, attempt.shapes, materials_.faults, setup_);
        return slide;
    }

private:
    Attempt layOut(const QRectF& frame) {
        Attempt attempt;
        Shapes& shapes = attempt.shapes;
        const bool hasWords = !content_.title.empty() || !content_.body.empty();
        const QRectF free = drawBackgrounds(shapes, backgrounds_, frame, hasWords, materials_);
        QRectF room = free.marginsRemoved(slideMargins * std::min(1.0, free.width() / 900));
        const QRectF edges(room.left(), frame.top() + 16, room.width(), frame.height() - 32);
        const auto line = [&](const TextField& control, Qt::Alignment edge) {
            return drawMargin(shapes, setup_.footer ? control.in(scene_).value_or(QString()) : QString(),
                              edges, edge, materials_);
        };
        room.setTop(std::max(room.top(), edges.top() + line(controls::header, Qt::AlignTop) + 6));
        room.setBottom(
            std::min(room.bottom(), edges.bottom() - line(controls::footer, Qt::AlignBottom) - 10));
        if (!content_.title.empty()) {
            materials_.tallestPicture = 2 * titleSize;
            const double bottom =
                drawTitle(shapes, content_.title, room, qRound(titleSize * setup_.textScale), materials_);
            shapes.push_back(BoxMark{{room.left(), bottom + 8, 72, 5}, {.fill = setup_.theme->weight}, 2.5});
            room.setTop(bottom + 42);
        }
        const Flow flow = fittedFlowOf(content_.body, {room.topLeft(), room.size().expandedTo({1, 40})},
                                       {qRound(wordsSize * setup_.textScale), centred_, centred_ || !titled_},
                                       smallestWordsSize, materials_);
        shapes.insert(shapes.end(), flow.shapes.begin(), flow.shapes.end());
        attempt.overflow = (flow.height - room.height()) / frame.height();
        return attempt;
    }

    const Scene& scene_;
    const PageSetup& setup_;
    Materials materials_;
    Content content_;
    markdown::Spans backgrounds_;
    bool centred_ = false;
    bool titled_ = false;
};

} // namespace

Slide slideOf(const Scene& scene, const PageSetup& setup, const QString& ownTitle) {
    return SlideSetter(scene, setup, ownTitle).slide();
}

} // namespace attnlab::own
