#include "ui/slides/page.h"

#include "ui/figures/parts/cells.h"
#include "ui/figures/parts/text.h"
#include "ui/scene/i18n.h"

namespace attnlab {
namespace {

constexpr double titleBand = 78;
constexpr double captionBand = 74;
constexpr double footerBand = 32;
constexpr double narrowFooterBand = 54;

} // namespace

Page::Page(const Scene& scene, const Look& look, QString title, StopRequested stop)
    : Figure(*look.theme, look.size, scene.pin), look_(look), stop_(std::move(stop)) {
    slide_.scene = scene;
    slide_.title = std::move(title);
}

QMarginsF Page::margins() const {
    const double side = isNarrow() ? 12 : 40;
    return {side, titleBand, side,
            (hasCaption_ ? captionBand : 8) + (isNarrow() ? narrowFooterBand : footerBand)};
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
    if (std::ranges::find(slide_.notices, notice.text, &Notice::text) == slide_.notices.end())
        slide_.notices << std::move(notice);
}

/// Returns the height that they took.
double Page::drawNotices(double top) {
    QStringList texts;
    for (const Notice& notice : slide_.notices)
        if (notice.drawn && look_.notices)
            texts << notice.text;
    if (texts.isEmpty())
        return 0;
    constexpr double pitch = 1.4;
    const QString text = texts.join(' ');
    const TextStyle style{textSize::smallest, theme().changed};
    const QRectF body = stage();
    const double height = pitch * style.size * static_cast<double>(wrapped(text, style, body.width()).size());
    drawParagraph(part("notices"), text, {body.left(), top, body.width(), height}, style);
    return height;
}

bool Page::ask(const QString& prompt, const QString& answer) {
    slide_.answer = answer;
    setCaption(scene().answerRevealed ? answer : prompt);
    return scene().answerRevealed;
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
    QStringList notes = footnotes_;
    if (!models_.isEmpty())
        notes.prepend(i18n("Trained model: %1", models_.join(", ")));
    drawSentence(part("footer"), notes.join("  ·  "), room, {textSize::smallest, theme().muted},
                 Qt::AlignLeft | Qt::AlignVCenter);
}

Slide Page::finish() && {
    if (picture_) {
        drawPicture();
        slide_.figure = std::move(static_cast<Figure&>(*this));
        return std::move(slide_);
    }
    const QRectF body = stage();
    const bool narrow = isNarrow();
    if (look_.title) {
        // The Chinese font has no bold, and bold digits among its characters would stick out.
        const TextStyle style{
            narrow ? textSize::token : textSize::title, {}, language() == Language::English};
        drawParagraph(part("title"), slide_.title, {body.left(), 12, body.width(), 60}, style,
                      Qt::AlignLeft | Qt::AlignVCenter);
    }
    const double footerHeight = narrow ? narrowFooterBand : footerBand;
    if (look_.caption && hasCaption_) {
        const QRectF area(body.left(), body.bottom() + 8, body.width(), 66);
        drawParagraph(part("caption"), slide_.caption, area,
                      {narrow ? textSize::smallest : textSize::caption}, Qt::AlignLeft | Qt::AlignVCenter);
    } else {
        frame.setBottom(body.bottom() + 8 + footerHeight);
    }
    // The page grows by its notices, so that they can cover nothing.
    frame.adjust(0, 0, 0, drawNotices(frame.bottom() - footerHeight));
    if (look_.footer)
        drawFooter({body.left(), frame.bottom() - footerHeight, body.width(), footerHeight - 4});
    else
        frame.adjust(0, 0, 0, -footerHeight);
    if (!look_.title)
        frame.setTop(body.top() - 12);
    slide_.figure = std::move(static_cast<Figure&>(*this));
    return std::move(slide_);
}

} // namespace attnlab
