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

Node upwards(const Nodes& parts) {
    const auto measure = [](const Metrics& metrics, QSizeF room) {
        return Extent(12, std::clamp(room.height(), metrics(18), metrics(34)));
    };
    Nodes spaced;
    for (const Node& part : parts) {
        if (!spaced.empty())
            spaced.push_back(leafOf(measure, [](const Part& on, const QRectF& box, const Metrics&) {
                drawArrow(on, {bottomOf(box, -1), topOf(box, -1)}, {.width = 1.6});
            }));
        spaced.push_back(part);
    }
    return columnOf(spaced, {.gap = 0});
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
        const QColor fill =
            style.tone == Solid ? style.colour : theme.tint(style.colour, style.tone == Faint ? 0.06 : 0.15);
        drawBox(part, box, {.fill = fill}, 5);
        const int size = metrics.text(wordSize::label);
        const QColor ink = style.tone == Solid ? inkOn(fill) : style.tone == Faint ? theme.muted : theme.text;
        if (!metrics.yields(Detail::Compact))
            drawLabel(part, text, box.center(), {size, ink, style.tone == Solid});
    });
    if (!style.lasting)
        return cell;
    const Node chip =
        chipOf(token, {style.colour, style.tone == Solid, style.tone == Faint, wordSize::label});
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

Link largeNumbers(const CellsNode& map, const Table& table, int rows, const ColourScale& scale, int decimals,
                  const QColor& cover) {
    constexpr int mostNumbered = 12;
    return {[=](const Part& part, const Metrics&) {
                const Theme& theme = part.theme();
                const QSizeF room = map.cell(0, 0).box().size();
                const QString longest = formatNumber(
                    table.values.array().isFinite().select(table.values, 0).minCoeff(), decimals);
                const double ems = LineWidth(decimals > 0 ? longest : "−∞").at(1);
                const int size =
                    std::clamp(static_cast<int>(std::min((room.width() - 9) / ems, room.height() - 10)),
                               textSize::smallest, wordSize::number);
                const bool fits = table.rows() <= mostNumbered && ems * size <= room.width() - 2 &&
                                  size <= room.height() - 6;
                for (int row = 0; row < rows; ++row) {
                    for (int column = 0; column < table.columns(); ++column) {
                        const QRectF cell = map.cell(row, column).box();
                        const bool hidden = table.isMasked(row, column), covered = hidden && cover.isValid();
                        const float value = table.values(row, column);
                        if (covered && !cell.isNull())
                            drawBox(part, grown(cell, -1), {.fill = cover}, 3);
                        if (fits)
                            drawLabel(part, formatNumber(value, hidden ? 0 : decimals), cell.center(),
                                      {size,
                                       covered  ? inkOn(cover)
                                       : hidden ? theme.muted
                                                : inkOn(scale.colour(theme, value)),
                                       covered});
                    }
                }
            },
            false};
}

Anchor aroundAll(const Nodes& parts) {
    Anchor all;
    for (const Node& part : parts)
        all = all | part;
    return all;
}

Anchor spanning(const Anchor& across, const Anchor& down) {
    return Anchor([=] {
        return QRectF(across.box().left(), down.box().top(), across.box().width(), down.box().height());
    });
}

Link bandOver(const Anchor& place, const QString& text, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF band = place.box();
        drawBox(part, band, {part.theme().tint(colour, 0.14), colour, 1.6}, 7);
        drawLabel(part, text, band.center(), {metrics.text(wordSize::label), colour, true}, Qt::AlignHCenter,
                  band.width() - 4);
    }};
}

Link aroundLaterKeys(const CellsNode& map, int tokens, const Ink& ink) {
    return {[=](const Part& part, const Metrics&) {
                const QRectF cells = map.cells().box();
                QPolygonF steps;
                for (int i = 0; i < tokens; ++i)
                    if (const QRectF cell = map.cell(i, i).box(); !cell.isNull())
                        steps << (i > 0 ? cell.topLeft() : cell.topRight()) << cell.topRight();
                if (tokens < 2 || steps.isEmpty())
                    return;
                // A gap in a cropped map is one more step.
                QPainterPath path(steps.first());
                for (const QPointF corner : steps) {
                    path.lineTo(path.currentPosition().x(), corner.y());
                    path.lineTo(corner);
                }
                path.lineTo(cells.topRight());
                path.closeSubpath();
                part.add(PathMark{path, ink});
            },
            false};
}

Link bypass(const Anchor& sublayer, const Anchor& sum, Side side, const QColor& colour, double drop) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF block = sublayer.box(), to = sum.box();
        if (block.isNull() || to.isNull())
            return;
        const bool left = side == Side::Left;
        const QPointF start = bottomOf(block, metrics(drop)), end = left ? leftOf(to, 2) : rightOf(to, 2);
        const double lane = left ? block.left() - metrics(20) : block.right() + metrics(20);
        drawArrow(part, {start, {lane, start.y()}, {lane, end.y()}, end}, {.stroke = colour, .width = 2});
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
