#include "ui/page/page_layout.h"

#include "ui/figures/faults.h"
#include "ui/figures/layout/fit.h"
#include "ui/figures/layout/stacks.h"
#include "ui/figures/layout/words.h"
#include "ui/figures/parts/shapes.h"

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

/// Its lines break between notes.
Node footerOf(const QString& notes, double room, const TextStyle& style) {
    QStringList lines;
    for (const QString& note : notes.split(" · ")) {
        if (!lines.isEmpty() && textWidth(lines.last() + " · " + note, style) <= room - 1)
            lines.last() += " · " + note;
        else
            lines << note;
    }
    for (QString& line : lines)
        line = line.trimmed();
    // Unless that costs a line.
    const bool asShort = lines.size() <= wrapped(notes, style, room).size();
    return leftParagraph(asShort ? lines.join('\n') : notes, style, "footer");
}

bool fitsIn(const Node& picture, const Metrics& metrics, QSizeF room) {
    const QSizeF size = picture->measure(metrics, room).size;
    return size.width() <= room.width() + 0.5 && size.height() <= room.height() + 0.5;
}

/// How a picture is laid out: in the stage's room, less the air that it leaves above and below.
struct Fitting {
    Metrics metrics;
    QSizeF room;
};

/// Air costs a picture no detail, and no size that it wasn't enlarged to.
Fitting withAir(const Node& picture, const Fitting& tight) {
    const Metrics& metrics = tight.metrics;
    if (metrics.narrow || metrics.detail != Detail::Full || metrics.textScale > 1)
        return tight;
    for (const double air : {28, 14}) {
        const QSizeF room = tight.room - QSizeF(0, air);
        const Metrics airy = metrics.zoom <= 1 || fitsIn(picture, metrics, room)
                                 ? metrics
                                 : bestFit(picture, room, false, metrics.textScale);
        if (airy.detail == Detail::Full && airy.zoom >= std::min(1.0, metrics.zoom) &&
            fitsIn(picture, airy, room))
            return {airy, room};
    }
    return tight;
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
    const double underCaption = narrow ? 8 : 12;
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
    const Node footer = footerOf(parts.footer, footerRoom, {textSize::smallest, theme.muted});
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
    const Fitting fitting = withAir(parts.picture, {cleanFit(theme, parts, room, narrow, textScale), room});
    const QSizeF needed = parts.picture->measure(fitting.metrics, fitting.room).size;
    const QSizeF stage = narrow ? QSizeF(std::max(needed.width(), room.width()), needed.height() + gap)
                                : needed.expandedTo(room);
    if (narrow || stage.width() > room.width() + 1 || stage.height() > room.height() + 1)
        figure.frame.setSize(stage.grownBy(around));
    drawLaidOut(figure, parts.picture, parts.links, fitting.metrics, figure.frame.marginsRemoved(around),
                fitting.room);

    const QRectF inside = figure.frame.marginsRemoved(margins);
    const auto put = [&](const Node& part, double partRoom, QPointF topLeft) {
        if (part) {
            part->place(plain, {partRoom, 0}, topLeft);
            part->paintBackdrop(figure);
            part->paint(figure);
        }
    };
    put(heading, headingRoom, inside.topLeft());
    put(map, 0, {inside.right() - sizeOf(map, 0).width(), inside.top()});
    const double bottom = figure.frame.marginsRemoved(around).bottom() + gap;
    // Keeps a picture's lowest label from reading as the caption's first line.
    if (caption)
        drawLine(figure.part("rule"), {{inside.left(), bottom - 7}, {inside.right(), bottom - 7}},
                 {.stroke = theme.rule, .width = 1});
    put(caption, width,
        {inside.left(), bottom + (captionHeight - underCaption - sizeOf(caption, width).height()) / 2});
    put(notices, width, {inside.left(), bottom + captionHeight});
    put(footer, footerRoom, {inside.left(), inside.bottom() - footerHeight});
    put(parts.badges, 0, {inside.right() - sizeOf(parts.badges, 0).width(), inside.bottom() - badgesHeight});
}

} // namespace attnlab
