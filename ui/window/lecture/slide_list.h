#pragma once

#include "ui/window/lecture/thumbnails.h"

#include <QListWidget>

namespace attnlab {

/// A lecture's slides as numbered thumbnails, each painted when it first comes into view.
class SlideList : public QListWidget {
public:
    enum class Labels { Below, Beside };

    SlideList(const Theme& theme, int thumbnailWidth, Labels labels = Labels::Below);

    /// Slides that only moved, or only have new notes, keep their pictures.
    void showLecture(const Lecture& lecture);
    const Thumbnail& thumbnailAt(int row);
    /// The slide whose figure on screen is no longer the one in its thumbnail.
    void markChanged(std::optional<int> row);

private:
    class Delegate;

    void nameRows();
    void paintRow(QPainter& painter, const QRect& place, int row, bool selected);

    const Theme& theme_;
    QSize thumbnailSize_;
    Labels labels_;
    Lecture lecture_;
    std::optional<int> changed_;
    ThumbnailPainter painter_;
    QList<ThumbnailPtr> thumbnails_;
};

} // namespace attnlab
