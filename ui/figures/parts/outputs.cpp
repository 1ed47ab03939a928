#include "ui/figures/parts/outputs.h"

#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/words/i18n.h"

namespace attnlab {

void drawCandidates(const Part& part, const QRectF& area, const std::vector<Candidate>& candidates,
                    const CandidateOptions& options) {
    const Theme& theme = part.theme();
    const Slots lines = Slots::fit(area.top(), area.bottom(), static_cast<int>(candidates.size()), 24, 52);
    const int size = std::min(textSize::token, static_cast<int>(lines.pitch - 6));
    const double wordRoom = std::min(150.0, area.width() * 0.38);
    const double barRoom = area.width() - wordRoom - 84;
    for (const int rank : lines.indices()) {
        const auto& [token, probability] = candidates[rank];
        const bool chosen = token.id == options.chosenId;
        const Part line = part.sub("rank", rank);
        const double y = lines.centre(rank);
        const QString word = labelOf(token);
        drawLabel(line.sub("word"), word, {area.left() + wordRoom, y},
                  fitted({word}, {size, {}, chosen}, wordRoom), Qt::AlignRight, wordRoom);
        const QRectF bar(area.left() + wordRoom + 12, y - lines.pitch * 0.3,
                         std::max(2.0, barRoom * probability), lines.pitch * 0.6);
        drawBox(line, bar, {.fill = chosen ? theme.weight : theme.tint(theme.weight, 0.4)}, 3);
        drawLabel(
            line.sub("share"), probability < 0.0005F ? "<0.1%" : formatPercent(probability), rightOf(bar, 8),
            {std::min(size, textSize::label), chosen ? theme.weight : theme.muted, chosen}, Qt::AlignLeft);
        if (options.click)
            part.add(Hotspot{rectAround({area.center().x(), y}, area.width(), lines.pitch),
                             i18n("Write %1 instead", inQuotes(word)), options.click(token)});
    }
}

} // namespace attnlab
