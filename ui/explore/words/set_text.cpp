#include "ui/explore/words/set_text.h"

#include "ui/figures/labels.h"

#include <algorithm>
#include <numeric>

namespace attnlab::explore {
namespace {

enum class Script { Neutral, LeftToRight, RightToLeft };

/// Punctuation has no direction of its own. Nor have ⟨s⟩ and [CLS], or the count in “א(1/2)”.
Script scriptOf(const QString& label) {
    if (label.isRightToLeft())
        return Script::RightToLeft;
    const bool bracketed = !label.isEmpty() && QStringView(u"⟨<[").contains(label.front());
    const bool lettered = std::ranges::any_of(label, [](QChar c) { return c.isLetterOrNumber(); });
    return lettered && !bracketed ? Script::LeftToRight : Script::Neutral;
}

/// A line's tokens from its starting edge: a run in the other script is read from its own side.
QList<int> inVisualOrder(int first, int end, const QList<Script>& scripts, Script main) {
    QList<int> order(end - first);
    std::iota(order.begin(), order.end(), first);
    for (int start = first; start < end; ++start) {
        if (scripts[start] == main || scripts[start] == Script::Neutral)
            continue;
        int last = start;
        for (int next = start; next < end && scripts[next] != main; ++next)
            if (scripts[next] != Script::Neutral)
                last = next;
        std::reverse(order.begin() + (start - first), order.begin() + (last + 1 - first));
        start = last;
    }
    return order;
}

} // namespace

SetText::SetText(const QStringList& tokens, double width, int textSize, double roomBelow)
    : size(textSize), below(roomBelow), lineHeight(1.5 * textSize + roomBelow + (roomBelow > 0 ? 6 : 4)),
      labels(shortened(tokens, {textSize}, width - 0.6 * textSize)) {
    constexpr double numberWidth = 54;
    const double gap = 0.18 * size;
    QList<Script> scripts;
    for (const QString& label : labels) {
        scripts << scriptOf(label);
        boxes << QRectF(0, 0, std::max(textWidth(label, {size}) + 0.6 * size, below > 0 ? numberWidth : size),
                        1.5 * size);
    }
    const bool fromRight = scripts.count(Script::RightToLeft) > scripts.count(Script::LeftToRight);
    for (int first = 0, end = 0; first < boxes.size(); first = end, ++lines) {
        for (double x = 0; end < boxes.size() && (end == first || x + boxes[end].width() <= width); ++end)
            x += boxes[end].width() + gap;
        double x = 0;
        for (const int token :
             inVisualOrder(first, end, scripts, fromRight ? Script::RightToLeft : Script::LeftToRight)) {
            QRectF& box = boxes[token];
            box.moveTo(fromRight ? width - x - box.width() : x, lines * lineHeight);
            x += box.width() + gap;
        }
    }
}

} // namespace attnlab::explore
