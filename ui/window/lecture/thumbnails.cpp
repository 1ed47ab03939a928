#include "ui/window/lecture/thumbnails.h"

#include "ui/figures/chart_recorder.h"
#include "ui/figures/paint.h"
#include "ui/words/i18n.h"

#include <QPainter>

namespace attnlab {
namespace {

Thumbnail thumbnailOf(const Slide& slide, int pixelsWide) {
    QImage image((slideSize * (pixelsWide / slideSize.width())).toSize(), QImage::Format_RGB32);
    image.fill(slide.figure.theme().background);
    QPainter painter(&image);
    paint(painter, slide.figure, image.rect());
    painter.end();
    return {image, slide.title};
}

} // namespace

void Thumbnail::paint(QPainter& painter, const QRect& place, const Theme& theme) const {
    painter.fillRect(place, theme.background);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    painter.drawImage(place, image);
    painter.setPen(theme.positive);
    painter.drawText(place.adjusted(8, 4, -8, -4), Qt::AlignCenter | Qt::TextWordWrap, failure);
    painter.setPen(theme.rule);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(place.adjusted(0, 0, -1, -1));
}

ThumbnailPainter::ThumbnailPainter() {
    pool_.setMaxThreadCount(1);
    pool_.setExpiryTimeout(-1);
    pool_.setThreadPriority(QThread::LowPriority);
}

ThumbnailPainter::~ThumbnailPainter() {
    closing_ = true;
    waitForPainters(pool_);
}

ThumbnailPtr ThumbnailPainter::request(const SlidePlace& slidePlace, const Lecture& lecture,
                                       const Theme& theme, int pixelsWide) {
    const auto thumbnail = std::make_shared<Thumbnail>();
    const auto work = [this, slidePlace, lecture, &theme, pixelsWide, target = std::weak_ptr(thumbnail)] {
        const auto unwanted = [&] { return closing_ || target.expired(); };
        if (unwanted())
            return;
        Thumbnail result;
        try {
            result = thumbnailOf(buildSlideAt(slidePlace, lecture, {&theme}, unwanted), pixelsWide);
        } catch (const std::exception& failure) {
            result = {{}, i18n("This can’t be shown"), describe(failure)};
        }
        QMetaObject::invokeMethod(this, [this, target, result] {
            if (const std::shared_ptr<Thumbnail> wanted = target.lock()) {
                *wanted = result;
                emit painted();
            }
        });
    };
    pool_.start(work, ++requests_);
    return thumbnail;
}

} // namespace attnlab
