#include "ui/figures/layout/grid.h"

#include "ui/figures/layout/container.h"

#include <algorithm>

namespace attnlab {

Node gridOf(const std::vector<Nodes>& rows, const GridOptions& options) {
    std::size_t columns = 0;
    for (const Nodes& row : rows)
        columns = std::max(columns, row.size());
    return containerOf([=](const Metrics& metrics, QSizeF room) {
        const auto eachCell = [&](const auto& visit) {
            for (std::size_t r = 0; r < rows.size(); ++r)
                for (std::size_t c = 0; c < rows[r].size(); ++c)
                    if (rows[r][c])
                        visit(rows[r][c], r, c);
        };
        const auto claim = [](Claim& claim, double least, double most) {
            claim = {std::max(claim.least, least), std::max(claim.most, most)};
        };
        const QSizeF gap = QSizeF(options.columnGap, options.rowGap) * metrics.zoom;
        const auto sizeOf = [&](const Node& part, double width, double height) {
            return part->measure(metrics, {width, height}).size;
        };
        std::vector<Claim> across(columns);
        eachCell([&](const Node& part, std::size_t, std::size_t c) {
            claim(across[c], sizeOf(part, 0, room.height()).width(),
                  sizeOf(part, room.width(), room.height()).width());
        });
        const auto widths = shareOut(across, room.width() - gap.width() * (std::ssize(across) - 1));
        std::vector<Claim> down(rows.size());
        eachCell([&](const Node& part, std::size_t r, std::size_t c) {
            claim(down[r], sizeOf(part, widths[c], 0).height(),
                  sizeOf(part, widths[c], room.height()).height());
        });
        const auto heights = shareOut(down, room.height() - gap.height() * (std::ssize(down) - 1));

        // Each column and row closes up to what its parts took.
        std::vector<double> lefts(columns + 1);
        std::vector<double> tops(rows.size() + 1);
        eachCell([&](const Node& part, std::size_t r, std::size_t c) {
            const QSizeF size = sizeOf(part, widths[c], heights[r]);
            lefts[c + 1] = std::max(lefts[c + 1], size.width());
            tops[r + 1] = std::max(tops[r + 1], size.height());
        });
        for (std::size_t c = 0; c < columns; ++c)
            lefts[c + 1] += lefts[c] + gap.width();
        for (std::size_t r = 0; r < rows.size(); ++r)
            tops[r + 1] += tops[r] + gap.height();
        Seating seating{metrics, {}, (QSizeF(lefts.back(), tops.back()) - gap).expandedTo({0, 0})};
        eachCell([&](const Node& part, std::size_t r, std::size_t c) {
            const QRectF cell({lefts[c], tops[r]},
                              QSizeF(lefts[c + 1] - lefts[c], tops[r + 1] - tops[r]) - gap);
            const Qt::Alignment align = part->alignment() || c > 0 ? part->alignment() : options.firstColumn;
            seating.seats.push_back(
                {part, {widths[c], heights[r]}, alignedIn(cell, sizeOf(part, widths[c], heights[r]), align)});
        });
        return seating;
    });
}

std::vector<Span> keptSpans(int total, int room, int focus) {
    if (total <= room)
        return {{0, total}};
    const int half = room / 2;
    if (focus < half || focus >= total - (room - half))
        return {{0, half}, {total - (room - half), room - half}};
    const int end = room / 4;
    const Span middle = Span::around(focus, total, room - 2 * end);
    std::vector<Span> spans{{0, end}};
    for (const Span next : {middle, Span{total - end, end}}) {
        if (next.first <= spans.back().end())
            spans.back().count = next.end() - spans.back().first;
        else
            spans.push_back(next);
    }
    return spans;
}

} // namespace attnlab
