#include "ui/page/page.h"

#include "ui/figures/parts/cells.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

constexpr double titleBand = 78;
constexpr double captionBand = 74;
constexpr double footerBand = 32;
constexpr double narrowFooterBand = 54;
constexpr double noticeLine = 22;
constexpr QMarginsF noticePadding(14, 3, 10, 3);
constexpr qsizetype mostNoticeLinesOnScreen = 3;

QString drawnNotices(const Slide& slide, const PageSetup& setup) {
    QStringList texts;
    for (const Notice& notice : slide.notices)
        if (notice.drawn && setup.notices)
            texts << notice.text;
    return texts.join(' ');
}

double noticesHeight(const Slide& slide, const PageSetup& setup, double width) {
    const QString text = drawnNotices(slide, setup);
    if (text.isEmpty())
        return 0;
    const qsizetype lines =
        wrapped(text, {textSize::smallest}, width - noticePadding.left() - noticePadding.right()).size();
    return noticeLine *
               static_cast<double>(setup.onScreen ? std::min(lines, mostNoticeLinesOnScreen) : lines) +
           noticePadding.top() + noticePadding.bottom();
}

} // namespace

Page::Page(const Scene& scene, const PageSetup& setup, QString title, StopRequested stop)
    : Figure(*setup.theme, setup.size, scene.pin), setup_(setup), stop_(std::move(stop)) {
    slide_.scene = scene;
    slide_.title = std::move(title);
}

QMarginsF Page::margins() const {
    const double side = isNarrow() ? 12 : 40;
    // Larger text also takes more lines.
    return {side, titleBand, side,
            (hasCaption_ ? captionBand * std::max(1.0, setup_.textScale * setup_.textScale) : 8) +
                (isNarrow() ? narrowFooterBand : footerBand)};
}

QRectF Page::stage() const {
    return frame.marginsRemoved(margins());
}

void Page::resizeStage(QSizeF size) {
    frame.setWidth(size.grownBy(margins()).width());
    frame.setHeight(size.grownBy(margins()).height());
}

void Page::addFootnote(const QString& note) {
    if (!footnotes_.contains(note))
        footnotes_ << note;
}

void Page::addNotice(Notice notice) {
    if (std::ranges::find(slide_.notices, notice.text, &Notice::text) != slide_.notices.end())
        return;
    const double before = noticesHeight(slide_, setup_, stage().width());
    slide_.notices << std::move(notice);
    // Explore's views fit any stage, so on screen the stage gives up the room and the figure keeps its size.
    if (setup_.onScreen && scene().chapter() == "explore" && marks.empty())
        frame.adjust(0, 0, 0, before - noticesHeight(slide_, setup_, stage().width()));
}

/// Returns the height that they took.
double Page::drawNotices(double top) {
    const QRectF box(stage().left(), top, stage().width(), noticesHeight(slide_, setup_, stage().width()));
    if (box.isEmpty())
        return 0;
    const QString text = drawnNotices(slide_, setup_);
    const Part notices = part("notices");
    drawBox(notices.sub("panel"), box, {.fill = theme().panel}, 4);
    drawBox(notices.sub("edge"), {box.topLeft(), QSizeF(4, box.height())}, {.fill = theme().muted}, 2);
    drawSentence(notices, text, box.marginsRemoved(noticePadding), {textSize::smallest},
                 Qt::AlignLeft | Qt::AlignVCenter);
    // For what the lines on screen have no room for.
    if (setup_.onScreen)
        notices.add(Hotspot{box, wrapped(text, {textSize::smallest}, 700).join('\n')});
    return box.height();
}

bool Page::ask(const QString& prompt, const QString& answer) {
    slide_.answer = answer;
    setCaption(scene().answerRevealed ? answer : prompt);
    return scene().answerRevealed;
}

QString Page::footerText() const {
    QStringList notes = footnotes_;
    if (!models_.isEmpty())
        notes.prepend(i18n("Trained model: %1", models_.join(", ")));
    notes.prepend(replacedTitle_);
    if (setup_.onScreen)
        notes << hint_;
    notes.removeAll(QString());
    return notes.join(language() == Language::Chinese ? " · " : "  ·  ");
}

void Page::drawFooter(const QRectF& line) {
    QRectF room = line;
    if (legend_) {
        const QRectF bar = rectAround(rightOf(line, -105), 110, 9);
        room.setRight(drawColourBar(part("legend"), bar, *legend_).left() - 16);
    }
    if (changed_) {
        const QRectF badge = drawBadge(part("changed"), i18n("changed, not retrained"), rightOf(room),
                                       theme().changed, Qt::AlignRight);
        room.setRight(badge.left() - 12);
    }
    drawSentence(part("footer"), footerText(), room, {textSize::smallest, theme().muted},
                 Qt::AlignLeft | Qt::AlignVCenter);
}

void Page::drawAroundStage(bool retitled) {
    const QRectF body = stage();
    const bool narrow = isNarrow();
    const auto scaled = [&](int size) {
        return std::max(textSize::smallest, qRound(setup_.textScale * size));
    };
    double top = body.top() - 12;
    for (const Mark& mark : marks)
        if (const QRectF bounds = boundsOf(mark.shape); setup_.titleApart && !bounds.isEmpty())
            top = std::max(frame.top(), std::min(top, bounds.top()));
    // A lecturer's own title may be of any length, so cutting it is no fault.
    if (setup_.title && !setup_.titleApart)
        (retitled ? drawSentence : drawParagraph)(
            part("title"), slide_.title, {body.left(), 12, body.width(), 60},
            {scaled(narrow ? textSize::token : textSize::title), {}, true}, Qt::AlignLeft | Qt::AlignVCenter);
    double footerHeight = narrow ? narrowFooterBand : footerBand;
    if (setup_.caption && hasCaption_) {
        const QRectF area(body.left(), body.bottom() + 8, body.width(),
                          margins().bottom() - footerHeight - 8);
        drawParagraph(part("caption"), slide_.caption, area,
                      {scaled(narrow ? textSize::smallest : textSize::caption)},
                      Qt::AlignLeft | Qt::AlignVCenter);
    } else {
        frame.setBottom(body.bottom() + 8 + footerHeight);
    }
    // The page grows by its notices, so that they can cover nothing.
    frame.adjust(0, 0, 0, drawNotices(frame.bottom() - footerHeight));
    const double footerTop = frame.bottom() - footerHeight;
    if (retitled) {
        const double room = body.width() * (legend_ || changed_ ? 0.6 : 1);
        const qsizetype lines = wrapped(footerText(), {textSize::smallest}, room).size();
        footerHeight = std::max(footerHeight, noticeLine * static_cast<double>(lines) + 4);
    }
    frame.setBottom(footerTop + (setup_.footer ? footerHeight : 0));
    if (setup_.footer)
        drawFooter({body.left(), footerTop, body.width(), footerHeight - 4});
    if (!setup_.title || setup_.titleApart)
        frame.setTop(top);
}

Slide Page::finish(const QString& ownTitle) && {
    if (!ownTitle.isEmpty()) {
        // A view's own title is what names its layer and head.
        if (scene().chapter() == "explore")
            replacedTitle_ = slide_.title;
        slide_.title = ownTitle;
    }
    if (picture_)
        drawPicture();
    else
        drawAroundStage(!ownTitle.isEmpty());
    slide_.followed += slide_.resettable;
    for (const Control& control : slide_.controls)
        slide_.followed << control.name;
    slide_.figure = std::move(static_cast<Figure&>(*this));
    return std::move(slide_);
}

} // namespace attnlab
