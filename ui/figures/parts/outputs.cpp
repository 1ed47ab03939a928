#include "ui/figures/parts/outputs.h"

#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

int linesIn(const QRectF& area, const TextStyle& style) {
    return std::max(1, static_cast<int>(area.height() / (1.25 * style.size)));
}

void drawWords(const Part& part, const QRectF& area, const QStringList& words, TextStyle style,
               const std::function<QColor(const QString&)>& colourOf) {
    QStringList lines = wrapped(words.join(' '), style, area.width());
    if (const int room = linesIn(area, style); lines.size() > room)
        lines = lines.mid(0, room - 1) << elided(lines.mid(room - 1).join(' '), style, area.width());
    double y = area.top() + std::min(area.height() / 2, 0.7 * style.size);
    for (const QString& line : lines) {
        double x = area.left();
        for (const QString& word : line.split(' ')) {
            style.colour = colourOf(word);
            x = drawLabel(part, word, {x, y}, style, Qt::AlignLeft).right() + textWidth(" ", style);
        }
        y += 1.25 * style.size;
    }
}

} // namespace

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

void drawOutputChange(const Part& part, const QRectF& area, const Trace& original, const Trace& changed) {
    const Theme& theme = part.theme();
    const bool same = original.output() == changed.output();
    const QStringList names{i18n("original"), same ? i18n("unchanged") : i18n("now")};
    const TextStyle nameStyle{textSize::smallest, theme.muted};
    QList<QRectF> halves = splitRows(area, {1, 1}, 0);
    for (const int half : {0, 1}) {
        QRectF& rest = halves[half];
        const QRectF place =
            area.height() >= 120 ? takeTop(rest, 22) : takeLeft(rest, widest(names, nameStyle) + 12);
        drawLabel(part.sub("name", half), names[half], leftOf(place), nameStyle, Qt::AlignLeft);
    }

    QStringList before = asText(original.output()).split(' ');
    QStringList after = asText(changed.output()).split(' ');
    TextStyle style{textSize::token};
    const auto fits = [&](const QStringList& words) {
        return wrapped(words.join(' '), style, halves[0].width()).size() <= linesIn(halves[0], style);
    };
    while (style.size > textSize::smallest && !(fits(before) && fits(after)))
        --style.size;
    // If they are still too long, start shortly before the first difference.
    const auto firstDifference = std::ranges::mismatch(before, after).in1 - before.begin();
    if (!(fits(before) && fits(after)) && !same && firstDifference > 2) {
        before = QStringList("…") + before.mid(firstDifference - 2);
        after = QStringList("…") + after.mid(firstDifference - 2);
    }
    drawWords(part.sub("before"), halves[0], before, style, [&](const QString&) { return theme.muted; });
    drawWords(part.sub("after"), halves[1], after, style, [&](const QString& word) {
        return before.removeOne(word) || word.endsWith("…") ? theme.text : theme.changed;
    });
}

} // namespace attnlab
