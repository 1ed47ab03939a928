#include "ui/window/lecture/slide_list.h"

#include "ui/figures/fonts.h"
#include "ui/words/i18n.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include <array>

namespace attnlab {
namespace {

constexpr int rowPadding = 8;
constexpr int rowLabelHeight = 22;
constexpr int labelSize = 13;

bool looksTheSame(const LectureSlide& a, const LectureSlide& b) {
    return std::ranges::all_of(std::array{"title", "caption", "hideCaption", "markdown", "scene", "pictures"},
                               [&](const char* field) { return a.json()[field] == b.json()[field]; });
}

/// The last of them ends in "…" if there is more.
QString inLines(const QString& text, int most, int width) {
    const TextStyle style{labelSize};
    QStringList lines = wrapped(text.left(400), style, width);
    if (lines.size() > most)
        lines = lines.first(most - 1) << elided(lines.mid(most - 1).join(' '), style, width);
    return lines.join('\n');
}

} // namespace

class SlideList::Delegate : public QStyledItemDelegate {
public:
    explicit Delegate(SlideList& list) : QStyledItemDelegate(&list), list_(list) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        if (list_.labels_ == Labels::Beside)
            return list_.thumbnailSize_ + QSize(2 * rowPadding, rowPadding);
        return list_.thumbnailSize_ + QSize(2 * rowPadding, rowPadding + rowLabelHeight + 4);
    }
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painter->save();
        list_.paintRow(*painter, option.rect, index.row(), option.state & QStyle::State_Selected);
        painter->restore();
    }

private:
    SlideList& list_;
};

SlideList::SlideList(const Theme& theme, int thumbnailWidth, Labels labels)
    : theme_(theme), thumbnailSize_((slideSize * (thumbnailWidth / slideSize.width())).toSize()),
      labels_(labels) {
    setAccessibleName(i18n("Slides"));
    setItemDelegate(new Delegate(*this));
    setUniformItemSizes(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setStyleSheet("QListWidget { background: transparent; border: none; outline: none; }");
    connect(&painter_, &ThumbnailPainter::painted, viewport(), qOverload<>(&QWidget::update));
}

void SlideList::showLecture(const Lecture& lecture) {
    QList<ThumbnailPtr> kept(lecture.size());
    for (int old = 0; old < lecture_.size(); ++old)
        for (int row = 0; thumbnails_[old] && row < lecture.size(); ++row)
            if (looksTheSame(lecture_.slides[old], lecture.slides[row]))
                kept[row] = thumbnails_[old];
    thumbnails_ = kept;
    lecture_ = lecture;
    const QSignalBlocker quiet(this);
    while (count() > lecture.size())
        delete takeItem(count() - 1);
    while (count() < lecture.size())
        addItem(QString());
    nameRows();
}

void SlideList::markChanged(std::optional<int> row) {
    if (std::exchange(changed_, row) != row)
        nameRows();
}

void SlideList::nameRows() {
    for (int row = 0; row < count(); ++row)
        item(row)->setText(row == changed_ ? i18n("Slide %1 of %2, changed", row + 1, count())
                                           : i18n("Slide %1 of %2", row + 1, count()));
    viewport()->update();
}

const Thumbnail& SlideList::thumbnailAt(int row) {
    if (!thumbnails_[row])
        thumbnails_[row] =
            painter_.request({atRest(placeOfSlide(lecture_, row, {}).scene), row}, lecture_, theme_,
                             qRound(thumbnailSize_.width() * std::max(2.0, devicePixelRatioF())));
    return *thumbnails_[row];
}

void SlideList::paintRow(QPainter& painter, const QRect& place, int row, bool selected) {
    const Thumbnail& thumbnail = thumbnailAt(row);
    const bool beside = labels_ == Labels::Beside;
    const QRect picture(place.topLeft() +
                            (beside ? QPoint(rowPadding, rowPadding) / 2 : QPoint(rowPadding, rowPadding)),
                        thumbnailSize_);
    const QRect words = beside ? place.adjusted(picture.width() + 12, 0, -4, 0)
                               : QRect(picture.left(), picture.bottom() + 1, picture.width(), rowLabelHeight);
    if (selected) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme_.weight, 1.5));
        painter.setBrush(theme_.tint(theme_.weight));
        painter.drawRoundedRect(
            beside ? place.adjusted(1, 1, -1, -1) : picture.adjusted(-5, -5, 5, rowLabelHeight + 2), 7, 7);
        painter.setRenderHint(QPainter::Antialiasing, false);
    }
    painter.setFont(fontFor({labelSize}));
    // A small picture has no room for why it failed, which a click on it tells.
    (beside ? Thumbnail{thumbnail.image} : thumbnail).paint(painter, picture, theme_);
    painter.setPen(!thumbnail.failure.isEmpty() ? theme_.positive : selected ? theme_.weight : theme_.muted);
    painter.drawText(words, Qt::AlignVCenter,
                     inLines(asText(row + 1) + "  " + thumbnail.title, beside ? 3 : 1, words.width()));
    if (row != changed_)
        return;
    const QString word = i18n("Changed");
    QRect badge(0, 0, painter.fontMetrics().horizontalAdvance(word) + 16, rowLabelHeight);
    badge.moveTopRight(picture.topRight() + QPoint(-4, 4));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme_.weight);
    painter.drawRoundedRect(badge, 6, 6);
    painter.setPen(theme_.background);
    painter.drawText(badge, Qt::AlignCenter, word);
}

} // namespace attnlab
