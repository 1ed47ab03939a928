#pragma once

#include "ui/course/lecture_slide.h"

#include <QObject>
#include <QThreadPool>

#include <atomic>

namespace attnlab {

/// Blank until it has been painted.
struct Thumbnail {
    QImage image;
    QString title;
    QString failure; ///< Why there is no image.

    /// With a thin frame; the failure's words stand in for a missing image.
    void paint(QPainter& painter, const QRect& place, const Theme& theme) const;
};

using ThumbnailPtr = std::shared_ptr<const Thumbnail>;

/// Paints small pictures of slides in the background, the latest request first.
class ThumbnailPainter : public QObject {
    Q_OBJECT

public:
    ThumbnailPainter();
    ~ThumbnailPainter() override;

    /// Letting go of the result cancels the work.
    ThumbnailPtr request(const SlidePlace& slidePlace, const Lecture& lecture, const Theme& theme,
                         int pixelsWide);

signals:
    void painted();

private:
    std::atomic<bool> closing_ = false;
    int requests_ = 0;
    QThreadPool pool_;
};

} // namespace attnlab
