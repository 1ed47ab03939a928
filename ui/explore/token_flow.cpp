#include "ui/explore/token_flow.h"

#include "ui/explore/tokens/words.h"

namespace attnlab::explore {

TokenFlow::TokenFlow(const QStringList& tokens, double width, int textSize, double below)
    : size(textSize), lineHeight(1.6 * textSize + below + 5) {
    double x = 0;
    for (const QString& token : tokens) {
        const double wide =
            std::min(width, std::max(textWidth(token, {size}) + 0.6 * size, below > 0 ? 54.0 : size));
        if (x + wide > width) {
            x = 0;
            ++lines;
        }
        boxes << QRectF(x, (lines - 1) * lineHeight, wide, 1.6 * size);
        x += wide + 0.18 * size;
    }
    if (lines == 1)
        for (QRectF& box : boxes)
            box.translate((width - x + 0.18 * size) / 2, 0);
    if (readsRightToLeft(tokens))
        for (QRectF& box : boxes)
            box.moveRight(width - box.left());
}

TokenFlow flowInto(const QSizeF& room, const QStringList& tokens, int largest, double below) {
    for (int size = largest; size >= textSize::label; size -= 2)
        if (TokenFlow flow(tokens, room.width(), size, below);
            flow.height() <= room.height() && (flow.lines == 1 || size <= 32))
            return flow;
    return {tokens, room.width(), 18, 0};
}

void drawFlow(const Part& part, QRectF area, const TokenFlow& flow, int focus,
              const std::function<void(int, const QRectF&)>& draw) {
    const auto lineOf = [&](int index) { return qRound(flow.boxes[index].top() / flow.lineHeight); };
    const QRectF footer = takeBottom(area, flow.height() > area.height() ? 20 : 0);
    const Span lines =
        Span::around(lineOf(focus), flow.lines, static_cast<int>(area.height() / flow.lineHeight + 0.001));
    QList<int> shown;
    for (int index = 0; index < flow.boxes.size(); ++index) {
        if (lines.contains(lineOf(index))) {
            draw(index,
                 flow.boxes[index].translated(area.topLeft() - QPointF(0, lines.first * flow.lineHeight)));
            shown << index;
        }
    }
    if (lines.count < flow.lines)
        drawLabel(part, i18n("tokens %1 to %2 of %3", shown.first(), shown.last(), flow.boxes.size()),
                  rightOf(footer), {textSize::smallest, part.theme().muted}, Qt::AlignRight);
}

} // namespace attnlab::explore
