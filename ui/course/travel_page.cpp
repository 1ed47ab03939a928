#include "ui/course/travel_page.h"

#include "ui/course/travel_marks.h"
#include "ui/figures/parts/text.h"

namespace attnlab::travel {
namespace {

constexpr double sideMargin = 40;
constexpr double bandGap = 12;

QRectF boundsOfAll(const std::vector<Mark>& marks) {
    QRectF bounds;
    for (const Mark& mark : marks)
        bounds |= boundsOf(mark.shape);
    return bounds;
}

bool isOfPart(const Mark& mark, const char* part) {
    return mark.key.section('#', 0, 0).section('/', 0, 0) == part;
}

void moveDown(Shape& shape, double down) {
    std::visit(
        [down]<class Type>(Type& mark) {
            if constexpr (std::is_same_v<Type, PathMark>)
                mark.path.translate(0, down);
            else if constexpr (std::is_same_v<Type, TextMark>)
                mark.origin.ry() += down;
            else
                mark.rect.translate(0, down);
        },
        shape);
}

} // namespace

// A page draws its picture first, and then its heading and all that is under the picture.
SavedPage::SavedPage(const Figure& page) : figure_(page.theme()) {
    figure_.frame = page.frame;
    QRectF captionText;
    QRectF noticeText;
    for (const Mark& mark : page.marks)
        if (isOfPart(mark, "caption") || isOfPart(mark, "notices"))
            (isOfPart(mark, "caption") ? captionText : noticeText) |= boundsOf(mark.shape);
    for (bool pastPicture = false; const Mark& mark : page.marks) {
        pastPicture = pastPicture || mark.key == "lesson#0" || mark.key == "title#0";
        const double middle = boundsOf(mark.shape).center().y();
        const bool amongNotices = middle >= noticeText.top() && middle <= noticeText.bottom();
        Marks& band = !pastPicture || isOfPart(mark, "inspected") ? figure_.marks
                      : isOfPart(mark, "title")                   ? title_
                      : middle < page.frame.center().y()          ? heading_
                      : middle <= captionText.bottom()            ? caption_
                      : amongNotices                              ? notices_
                                                                  : footer_;
        band.push_back(mark);
    }
    picture_ = boundsOfAll(figure_.marks);
}

void SavedPage::setTitle(const QString& title) {
    constexpr double oneLine = 46;
    const QRectF old = boundsOfAll(title_);
    const double height = std::max(oneLine, old.height());
    QRectF room(figure_.frame.left() + sideMargin, old.center().y() - height / 2,
                figure_.frame.width() - 2 * sideMargin, height);
    for (const Mark& mark : heading_)
        if (const double left = boundsOf(mark.shape).left(); left > old.right())
            room.setRight(std::min(room.right(), left - bandGap));
    Figure scrap(figure_.theme());
    drawSentence(scrap.part("title"), title, room, {textSize::title, {}, true},
                 Qt::AlignLeft | Qt::AlignVCenter);
    title_ = scrap.marks;
}

void SavedPage::setCaption(const QString& caption) {
    constexpr double pitch = 1.33 * textSize::caption;
    constexpr qsizetype mostLines = 4;
    caption_.clear();
    if (caption.isEmpty())
        return;
    const double width = figure_.frame.width() - 2 * sideMargin;
    const double height =
        pitch * static_cast<double>(std::min(mostLines, wrapped(caption, {textSize::caption}, width).size()));
    moveFoot(std::max(0.0, picture_.bottom() + height + 2 * bandGap - footTop()));
    Figure scrap(figure_.theme());
    drawSentence(scrap.part("caption"), caption,
                 {figure_.frame.left() + sideMargin, footTop() - bandGap - height, width, height},
                 {textSize::caption}, Qt::AlignLeft | Qt::AlignVCenter);
    caption_ = scrap.marks;
}

void SavedPage::addFootnote(const QString& note) {
    constexpr double line = 22;
    Figure scrap(figure_.theme());
    drawLabel(scrap.part("footnote"), note, figure_.frame.bottomLeft() + QPointF(sideMargin, 4),
              {textSize::smallest, figure_.theme().muted}, Qt::AlignLeft,
              figure_.frame.width() - 2 * sideMargin);
    footer_.insert(footer_.end(), scrap.marks.begin(), scrap.marks.end());
    figure_.frame.adjust(0, 0, 0, line);
}

double SavedPage::footTop() const {
    const QRectF foot = boundsOfAll(notices_) | boundsOfAll(footer_);
    return foot.isNull() ? figure_.frame.bottom() : foot.top();
}

void SavedPage::moveFoot(double down) {
    for (Marks* band : {&notices_, &footer_})
        for (Mark& mark : *band)
            moveDown(mark.shape, down);
    figure_.frame.adjust(0, 0, 0, down);
}

Figure SavedPage::finish(const PageSetup& setup) && {
    if (!setup.notices)
        notices_.clear();
    if (!setup.footer)
        footer_.clear();
    if (!setup.caption) {
        caption_.clear();
        moveFoot(std::min(0.0, picture_.bottom() + bandGap - footTop()));
    }
    if (!setup.title || setup.titleApart) {
        title_.clear();
        heading_.clear();
        figure_.frame.setTop(std::max(figure_.frame.top(), picture_.top() - bandGap));
    }
    requireSound(figure_.frame.height() >= bandGap);
    const auto pastLesson =
        std::ranges::find_if(heading_, [](const Mark& mark) { return !isOfPart(mark, "lesson"); });
    heading_.insert(pastLesson, title_.begin(), title_.end()); // In the order that they are read in.
    for (const Marks* band : {&heading_, &caption_, &notices_, &footer_})
        figure_.marks.insert(figure_.marks.end(), band->begin(), band->end());
    return std::move(figure_);
}

} // namespace attnlab::travel
