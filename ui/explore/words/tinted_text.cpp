#include "ui/explore/words/tinted_text.h"

#include "ui/explore/words/controls.h"
#include "ui/explore/words/set_text.h"
#include "ui/explore/words/share_derivations.h"

namespace attnlab::explore {
namespace {

constexpr double methodLine = 28;
constexpr double aboutLine = 22;
constexpr double shareNumberLine = 20;
constexpr double colourBarRoom = 190;
constexpr double rowGap = 6;

QStringList shownLabelsOf(const TintedRows& text) {
    QStringList labels;
    for (const int token : text.shown)
        labels << text.explained.labels[token];
    return labels;
}

double methodNameWidth(const Shares& shares) {
    return textWidth(shares.name(), {textSize::label, {}, true}) + 14;
}

/// What a row is stands beside its name where it fits, and else under it.
bool hasOneLineHeading(const Shares& shares, double width) {
    return methodNameWidth(shares) + textWidth(shares.about, {textSize::smallest}) + colourBarRoom <= width;
}

double headingsHeight(const TintedRows& text, double width) {
    double height = 0;
    for (const Shares& shares : text.rows)
        height +=
            rowGap + methodLine + (hasOneLineHeading(shares, width) ? 0 : aboutSharesHeight(shares, width));
    return height;
}

void drawMethodHeading(Page& page, QRectF& area, const TintedRows& text, const Shares& shares) {
    const Part part = page.part(shares.option().name);
    const QRectF line = takeTop(area, methodLine);
    drawLabel(part.sub("name"), shares.name(), leftOf(line), {textSize::label, {}, true}, Qt::AlignLeft);
    if (shares.values.size() > 0)
        drawColourBar(part.sub("scale"), rectAround(rightOf(line, -colourBarRoom / 2 + 4), 64, 9),
                      shares.scaleAmong(text.shown));
    drawAboutShares(page,
                    hasOneLineHeading(shares, area.width())
                        ? line.adjusted(methodNameWidth(shares), 1, 1 - colourBarRoom, 1)
                        : takeTop(area, aboutSharesHeight(shares, area.width())),
                    text.explained, shares);
}

void drawTintedLines(Page& page, QPointF origin, const TintedRows& text, const Shares& shares,
                     const SetText& set, Span lines) {
    const Theme& theme = page.theme();
    const bool known = shares.values.size() > 0;
    const ColourScale scale = known ? shares.scaleAmong(text.shown) : ColourScale();
    for (int place = 0; place < text.shown.size(); ++place) {
        if (!lines.contains(set.lineOf(place)))
            continue;
        const int token = text.shown[place];
        const Part part = page.part(shares.option().name).sub("token", token);
        const QRectF box = set.boxes[place].translated(origin - QPointF(0, lines.first * set.lineHeight));
        const QColor fill = known ? scale.colour(theme, shares.values(token)) : theme.background;
        const QColor edge = !known                                          ? theme.rule
                            : isShareInspected(page.scene(), shares, token) ? theme.key
                                                                            : QColor();
        drawBox(part, box, {fill, edge, known ? 2.5 : 1, !known}, 6);
        drawLabel(part, set.labels[place], box.center(), {set.size, known ? inkOn(fill) : theme.muted});
        if (!known)
            continue;
        QRectF clickable = box;
        if (set.below > 0)
            clickable |= drawLabel(part.sub("share"), shares.formatted(token), bottomOf(box, 12),
                                   {textSize::smallest, theme.muted});
        part.add(shareHotspot(page, clickable, text.explained, shares, token));
    }
}

/// The largest setting that fits, with numbers while they do.
SetText setTextInto(const QStringList& labels, QSizeF room, int largest) {
    for (const double below : {shareNumberLine, 0.0})
        for (int size = below > 0 ? largest : textSize::token; size >= 18; size -= 2)
            if (SetText set(labels, room.width(), size, below); set.height() <= room.height() + 0.01)
                return set;
    return {labels, room.width(), textSize::smallest, 0};
}

/// Adds a slider for the others, and says which tokens these hold.
Span chosenLines(Page& page, const QRectF& footer, const TintedRows& text, const SetText& set, int count,
                 int focus) {
    const auto focused = static_cast<int>(std::max<qsizetype>(0, text.shown.indexOf(focus)));
    const Span lines{page.control(controls::firstWordsLine,
                                  {.high = set.lines - count,
                                   .initial = Span::around(set.lineOf(focused), set.lines, count).first,
                                   .resettable = false}),
                     count};
    QList<int> tokens;
    for (int place = 0; place < text.shown.size(); ++place)
        if (lines.contains(set.lineOf(place)))
            tokens << text.shown[place];
    drawLabel(page.part("lines"),
              i18n("tokens %1 to %2 of %3", tokens.first(), tokens.last(), text.explained.inputs.count),
              rightOf(footer), {textSize::smallest, page.theme().muted}, Qt::AlignRight);
    return lines;
}

} // namespace

double tintedTextHeight(const TintedRows& text, double width) {
    const SetText set(shownLabelsOf(text), width, textSize::label, shareNumberLine);
    return headingsHeight(text, width) + static_cast<double>(text.rows.size()) * set.height();
}

void drawTintedText(Page& page, QRectF area, TintedRows text, int focus, const Shares* kept) {
    const SetText least(shownLabelsOf(text), area.width(), textSize::smallest, 0);
    const auto roomOfEach = [&] {
        return (area.height() - headingsHeight(text, area.width())) / static_cast<double>(text.rows.size());
    };
    const auto hasRoom = [&] {
        return roomOfEach() >=
               least.lineHeight + (least.lines > 1 ? aboutLine / static_cast<double>(text.rows.size()) : 0);
    };
    while (text.rows.size() > 1 && !hasRoom())
        text.rows = text.rows.subspan(&text.rows.front() == kept ? 0 : 1, text.rows.size() - 1);
    const int largest = page.isNarrow() ? textSize::token : text.rows.size() > 1 ? 28 : 40;
    const SetText set = setTextInto(shownLabelsOf(text), {area.width(), roomOfEach()}, largest);
    Span lines{0, set.lines};
    if (set.lines > 1 && set.height() > roomOfEach() + 0.01) {
        const QRectF footer = takeBottom(area, aboutLine);
        lines = chosenLines(page, footer, text, set,
                            std::max(1, static_cast<int>(roomOfEach() / set.lineHeight)), focus);
    }
    const double spare = std::max(0.0, roomOfEach() - lines.count * set.lineHeight);
    for (const Shares& shares : text.rows) {
        takeTop(area, rowGap + spare / 3);
        drawMethodHeading(page, area, text, shares);
        takeTop(area, std::min(spare / 6, 16.0));
        drawTintedLines(page, takeTop(area, lines.count * set.lineHeight).topLeft(), text, shares, set,
                        lines);
        takeTop(area, spare / 2);
    }
}

void drawAboutShares(Page& page, const QRectF& area, const Explained& explained, const Shares& shares,
                     Qt::Alignment align) {
    const QRectF place = drawSentence(page.part(shares.option().name).sub("about"), shares.about, area,
                                      {textSize::smallest, page.theme().muted}, align | Qt::AlignVCenter);
    if (shares.path)
        page.hotspots.push_back(shareHotspot(page, place, explained, shares, wholePath));
}

double aboutSharesHeight(const Shares& shares, double width) {
    return aboutLine * static_cast<double>(wrapped(shares.about, {textSize::smallest}, width).size());
}

} // namespace attnlab::explore
