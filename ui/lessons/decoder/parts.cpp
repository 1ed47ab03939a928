#include "ui/lessons/decoder/parts.h"

#include "core/math/attention.h"
#include "ui/figures/layout/container.h"

namespace attnlab::lessons::decoder {

Node label(const QString& text, const QColor& colour, bool bold) {
    return textOf(text, {wordSize::label, colour, bold});
}

Node roleName(const QString& text, const QColor& colour) {
    return mathOf(text, {wordSize::label, colour});
}

QString glideName(const char* line, int index) {
    return line + asText(index);
}

QString meaningOf(const Page& page, const Token& token) {
    for (const QStringList& row : page.pack().lessonExamples.value("decoder/glosses"))
        if (row.size() > 1 && row[0] == asText(token.text))
            return row[1];
    return {};
}

Node glossOf(const Page& page, const Token& token) {
    const QString meaning = meaningOf(page, token);
    return meaning.isEmpty() ? Node() : textOf('(' + meaning + ')', {wordSize::note, page.theme().muted});
}

Node wordCellOf(const Token& token, const WordCell& style) {
    using enum WordCell::Tone;
    const QString text = shortLabel(labelOf(token));
    const LineWidth width(text, style.tone == Solid);
    const auto measure = [=](const Metrics& metrics, QSizeF room) {
        const int size = metrics.text(wordSize::label);
        const double least = metrics.yields(Detail::Compact) ? 10 : width.at(size) + 6;
        return Extent(std::max(least, room.width() - metrics(8)), 1.6 * size);
    };
    const Node cell = leafOf(measure, [=](const Part& part, const QRectF& box, const Metrics& metrics) {
        const Theme& theme = part.theme();
        const QColor fill = style.tone == Solid ? style.colour : theme.tint(style.colour, 0.15);
        drawBox(part, box, {.fill = fill}, 5);
        const int size = metrics.text(wordSize::label);
        const QColor ink = style.tone == Solid ? inkOn(fill) : theme.text;
        if (!metrics.yields(Detail::Compact))
            drawLabel(part, text, box.center(), {size, ink, style.tone == Solid});
    });
    if (!style.lasting)
        return cell;
    const Node chip = chipOf(token, {style.colour, style.tone == Solid, false, wordSize::label});
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        const Node& part = metrics.yields(Detail::Compact) ? chip : cell;
        return Seating{metrics, {{part, room, {}}}, part->measure(metrics, room)};
    });
}

void addKeptRows(TokenAxis& axis, int total, int focus, const std::function<void(int row)>& addRow) {
    constexpr int mostRows = 10, keptRows = 6;
    int next = 0;
    for (const Span span : keptSpans(total, total > mostRows ? keptRows : total, focus)) {
        if (span.first > next)
            axis.addCentred(atLeast({1, 1}, {}), gapMark(span.first - next));
        for (const int row : span.indices())
            addRow(row);
        next = span.end();
    }
}

WrittenSoFar::WrittenSoFar(const Theme& theme, const Trace& trace, int row, const QColor& newest, int size) {
    constexpr int mostChips = 4;
    first = row < mostChips ? 0 : row + 2 - mostChips;
    for (int i = first; i <= row; ++i)
        chips.push_back(
            chipOf(trace.queries(Kind::Decoder)[i], {i == row ? newest : QColor(), i == row, false, size}));
    Nodes parts = chips;
    if (first > 0)
        parts.insert(parts.begin(), label("…", theme.muted));
    line = rowOf(parts, {.gap = 6, .wraps = false});
}

QString shareText(double share) {
    return share < 0.0005 ? "<0.1%" : share >= 0.9995 ? ">99.9%" : formatNumber(100 * share, 1) + '%';
}

Table workedSoftmax(const Matrix& scores) {
    Table shares{softmax(scores)};
    shares.masked = !scores.array().isFinite();
    shares.working = [scores, values = shares.values](int row, int column) {
        QStringList powers;
        for (const float score : scores.row(row))
            powers << "exp(" + formatNumber(score, 2) + ')';
        return QString("%1 = %2 ÷ (%3)")
            .arg(formatNumber(values(row, column), 3), powers[column], powers.join(" + "));
    };
    return shares;
}

QString sumWorking(const Vector& terms) {
    QStringList texts;
    for (const float term : terms)
        texts << formatNumber(term, 3);
    return formatNumber(terms.sum(), 3) + " = " + (texts.isEmpty() ? "0" : texts.join(" + "));
}

std::vector<RankedBar> candidateBars(Page& page, const TracePtr& trace, int row, int count, Stage stage) {
    const Site site{Kind::Decoder, stage};
    const Vector values = trace->row(site, row);
    std::vector<RankedBar> bars;
    for (const Candidate& candidate : trace->candidates(row, count)) {
        const int id = candidate.token.id;
        const bool logits = stage == Stage::Logits;
        bars.push_back({.name = shortLabel(labelOf(candidate.token)),
                        .value = values[id],
                        .text = logits ? formatNumber(values[id], 1) : shareText(values[id]),
                        .colour = logits ? page.theme().muted : QColor(),
                        .strong = id == trace->written()[row].id,
                        .pin = Pin{page.sourceOf(trace), {site, row, id}}});
    }
    return bars;
}

Anchor aroundAll(const Nodes& parts) {
    Anchor all;
    for (const Node& part : parts)
        all = all | part;
    return all;
}

Link bandOver(const Anchor& place, const QString& text, const QColor& colour, Qt::Alignment end) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF band = place.box();
        drawBox(part, band, {part.theme().tint(colour, 0.14), colour, 1.6}, 7);
        drawLabel(part, text, (end == Qt::AlignLeft ? leftOf : rightOf)(band, -metrics(16)),
                  {metrics.text(wordSize::label), colour, true}, end, band.width() - metrics(20));
    }};
}

Link fedBack(const Anchor& from, const Anchor& frame, const Anchor& to, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
                if (from.box().isNull() || to.box().isNull())
                    return;
                const QPointF start = rightOf(from.box(), 2), end = bottomOf(to.box(), 2);
                const double lane = frame.box().right() + metrics(18), below = end.y() + metrics(32);
                drawArrow(part, {start, {lane, start.y()}, {lane, below}, {end.x(), below}, end},
                          {.stroke = colour, .width = 3});
            },
            false};
}

} // namespace attnlab::lessons::decoder
