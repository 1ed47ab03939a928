#include "ui/page/page_layout.h"

#include "ui/figures/faults.h"
#include "ui/figures/layout/fit.h"
#include "ui/figures/layout/stacks.h"
#include "ui/figures/layout/words.h"

namespace attnlab {
namespace {

constexpr double anyWidth = 1e5;

Node leftParagraph(const QString& text, const TextStyle& style, const QString& name) {
    return paragraphOf(text, style, anyWidth, Qt::AlignLeft).named(name);
}

/// A long title gets smaller before it takes a second line, and a lecturer's essay is cut after the third.
Node titleOf(const QString& title, double room, int size) {
    constexpr int mostLines = 3;
    constexpr int mostCharacters = 600;
    TextStyle style{size, {}, true};
    const LineWidth width(title.left(mostCharacters), true);
    while (style.size > std::max(textSize::token, size - 6) && width.at(style.size) > room)
        --style.size;
    QStringList lines = wrapped(title.left(mostCharacters), style, room);
    if (lines.size() > mostLines)
        lines = lines.first(mostLines - 1) << elided(lines.mid(mostLines - 1).join(' '), style, room - 1);
    return leftParagraph(lines.join('\n'), style, "title");
}

/// A drawing places its labels for text of the usual size, so larger text is tried out before it is used.
Metrics cleanFit(const Theme& theme, const PageParts& parts, QSizeF room, bool narrow, double textScale) {
    const Metrics metrics = bestFit(parts.picture, room, narrow, textScale);
    if (metrics.textScale <= 1)
        return metrics;
    const QMarginsF spare(40, 40, 40, 40);
    Figure trial(theme, room.grownBy(spare));
    drawLaidOut(trial, parts.picture, parts.links, metrics, trial.frame.marginsRemoved(spare), room);
    return layoutFaults(trial).isEmpty() ? metrics : bestFit(parts.picture, room, narrow);
}

} // namespace

void layOutPage(Figure& figure, const PageParts& parts, bool narrow, double textScale) {
    const Theme& theme = figure.theme();
    const Metrics plain{.narrow = narrow};
    const QMarginsF margins = narrow ? QMarginsF(12, 10, 12, 8) : QMarginsF(40, 12, 40, 8);
    constexpr double gap = 14;
    constexpr double underCaption = 8;
    const double width = figure.frame.marginsRemoved(margins).width();
    const auto sizeOf = [&](const Node& part, double room) {
        return part ? part->measure(plain, {room, 0}).size : QSizeF(0, 0);
    };

    const Node map = narrow ? Node() : parts.map;
    const double headingRoom = width - sizeOf(map, 0).width() - gap;
    const Node heading = columnOf(
        {leftParagraph(parts.lesson, {textSize::smallest, theme.muted}, "lesson"),
         titleOf(parts.title, headingRoom, qRound(textScale * (narrow ? textSize::token : textSize::title)))},
        {.gap = 2, .align = Qt::AlignLeft});
    const double footerRoom = width - (narrow ? 0 : sizeOf(parts.badges, 0).width() + gap);
    const Node footer = leftParagraph(parts.footer, {textSize::smallest, theme.muted}, "footer");
    const int captionSize = qRound(textScale * (narrow ? 18 : textSize::caption));
    const Node caption = leftParagraph(parts.caption, {captionSize}, "caption");
    const Node words = leftParagraph(parts.notices, {textSize::smallest}, "notices");
    const Node notices = words ? panelOf(words, {.colour = theme.changed, .padding = 5}) : Node();

    const double top = std::max(sizeOf(heading, headingRoom).height(), sizeOf(map, 0).height());
    // Two lines are kept for any caption, so that the picture stays put while the words change.
    const double captionHeight =
        caption ? std::max(sizeOf(caption, width).height(), narrow ? 0 : 2.64 * captionSize) + underCaption
                : 0;
    const double badgesHeight = sizeOf(parts.badges, 0).height();
    const double footerHeight = narrow ? sizeOf(footer, footerRoom).height() + badgesHeight
                                       : std::max(sizeOf(footer, footerRoom).height(), badgesHeight);
    const QMarginsF around =
        margins + QMarginsF(0, top > 0 ? top + gap : 0, 0,
                            gap + captionHeight + sizeOf(notices, width).height() + footerHeight);

    const QSizeF room = figure.frame.size().shrunkBy(around).expandedTo({1, 1});
    const Metrics metrics = cleanFit(figure.theme(), parts, room, narrow, textScale);
    const QSizeF needed = parts.picture->measure(metrics, room).size;
    const QSizeF stage = narrow ? QSizeF(std::max(needed.width(), room.width()), needed.height() + gap)
                                : needed.expandedTo(room);
    if (narrow || stage.width() > room.width() + 1 || stage.height() > room.height() + 1)
        figure.frame.setSize(stage.grownBy(around));
    drawLaidOut(figure, parts.picture, parts.links, metrics, figure.frame.marginsRemoved(around), room);

    const QRectF inside = figure.frame.marginsRemoved(margins);
    const auto put = [&](const Node& part, double partRoom, QPointF topLeft) {
        if (part) {
            part->place(plain, {partRoom, 0}, topLeft);
            part->paintBackdrop(figure);
            part->paint(figure);
        }
    };
    put(heading, headingRoom,
        {inside.left(), inside.top() + (top - sizeOf(heading, headingRoom).height()) / 2});
    put(map, 0, {inside.right() - sizeOf(map, 0).width(), inside.top()});
    const double bottom = figure.frame.marginsRemoved(around).bottom() + gap;
    put(caption, width,
        {inside.left(), bottom + (captionHeight - underCaption - sizeOf(caption, width).height()) / 2});
    put(notices, width, {inside.left(), bottom + captionHeight});
    put(footer, footerRoom, {inside.left(), inside.bottom() - footerHeight});
    put(parts.badges, 0, {inside.right() - sizeOf(parts.badges, 0).width(), inside.bottom() - badgesHeight});
}

} // namespace attnlab
