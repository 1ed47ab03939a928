#include "ui/figures/layout/container.h"
#include "ui/figures/layout/grid.h"
#include "ui/figures/layout/stacks.h"
#include "ui/figures/layout/words.h"

#include <algorithm>
#include <map>

namespace attnlab {

class TokenAxis::Layout final : public Container {
public:
    struct Row {
        Node name;
        Nodes parts;
        Node over; ///< In place of `parts`.
        int first = 0;
        int last = 0;
    };

    int count = 0;
    int focus = -1;
    double rowGap = 0;
    std::vector<Row> rows;

private:
    /// A token's column, or the gap that stands for `skipped` tokens.
    struct Column {
        int token = -1;
        int skipped = 0;
        double left = 0;
        double width = 0;
    };

    Extent extentOf(const Node& part, Metrics metrics, int token, QSizeF room) const {
        metrics.onAxis = token >= 0;
        metrics.inFocus = token >= 0 && token == focus;
        return part ? part->measure(metrics, room) : Extent();
    }

    Node markFor(int first, int skipped) {
        Node& mark = gapMarks_[{first, skipped}];
        return mark ? mark : mark = gapMark(skipped);
    }

    /// At their least widths, with no gaps yet.
    std::vector<Column> columnsFor(const Metrics& metrics, int kept) {
        std::vector<Column> columns;
        int next = 0;
        for (const Span span : keptSpans(count, kept, focus)) {
            if (const int skipped = span.first - next; skipped > 0)
                columns.push_back(
                    {next, skipped, 0, extentOf(markFor(next, skipped), metrics, -1, {0, 0}).size.width()});
            for (const int token : span.indices()) {
                Column& column = columns.emplace_back(Column{token});
                for (const Row& row : rows)
                    if (!row.over)
                        column.width = std::max(
                            column.width, extentOf(row.parts[token], metrics, token, {0, 0}).size.width());
            }
            next = span.end();
        }
        return columns;
    }

    /// Returns their whole width. They are of one width where there is room for that.
    double spread(std::vector<Column>& columns, const Metrics& metrics, double room) {
        const double leastGap = metrics.detail >= Detail::Turned ? 3 : metrics(8);
        const auto needed = [&] {
            double width = 0;
            for (const Column& column : columns)
                width += column.width + leastGap;
            return width;
        };
        for (int kept = std::min(count, 64); metrics.detail == Detail::Cropped; --kept) {
            columns = columnsFor(metrics, kept);
            if (needed() <= room || kept <= fewestCropped - (metrics.narrow && count > fewestCropped ? 6 : 0))
                break;
        }
        double widest = 0;
        for (const Column& column : columns)
            widest = std::max(widest, column.width);
        // The narrowest are widened first, up to a common pitch.
        const auto totalAt = [&](double pitch) {
            double width = 0;
            for (const Column& column : columns)
                width += std::max(pitch, column.width + leastGap);
            return width;
        };
        double low = 0;
        double high = std::max(widest + metrics(44), metrics(112));
        for (int halving = 0; halving < 16 && totalAt(high) > room; ++halving)
            (totalAt((low + high) / 2) > room ? high : low) = (low + high) / 2;
        const double pitch = totalAt(high) > room ? low : high;
        double x = 0;
        for (Column& column : columns) {
            column.left = x;
            x += column.width = std::max(pitch, column.width + leastGap);
        }
        return x;
    }

    Seating seat(const Metrics& given, QSizeF room) override {
        Metrics metrics = given;
        metrics.inColumn = metrics.onAxis = true;
        const auto nameSize = [&](const Row& row) { return extentOf(row.name, metrics, -1, {0, 0}).size; };
        // A narrow page has no room beside the rows, so their names go above them.
        const bool namesAbove = metrics.narrow;
        double indent = 0;
        double width = 0;
        for (const Row& row : rows) {
            width = std::max(width, nameSize(row).width());
            if (row.name && !namesAbove)
                indent = std::max(indent, nameSize(row).width() + metrics(14));
        }
        std::vector<Column> columns =
            columnsFor(metrics, metrics.detail == Detail::Cropped ? std::min(count, 4) : count);
        const double spanned = spread(columns, metrics, room.width() - indent);
        const double overRoom = std::max(spanned, room.width() - indent);
        width = std::max(width, indent + spanned);
        for (const Row& row : rows)
            width = std::max(width, indent + extentOf(row.over, metrics, -1, {overRoom, 0}).size.width());
        const double start = indent + (width - indent - spanned) / 2;

        const auto heightOf = [&](const Row& row, double offer) {
            double height = std::max(namesAbove ? 0 : nameSize(row).height(),
                                     extentOf(row.over, metrics, -1, {overRoom, offer}).size.height());
            for (const Column& column : columns)
                if (!row.over && column.skipped == 0)
                    height = std::max(height, extentOf(row.parts[column.token], metrics, column.token,
                                                       {column.width, offer})
                                                  .size.height());
            return height;
        };
        std::vector<Claim> claims;
        double fixed = -metrics(rowGap);
        for (const Row& row : rows) {
            claims.push_back({heightOf(row, 0), heightOf(row, room.height())});
            fixed += metrics(rowGap) + (namesAbove ? nameSize(row).height() : 0);
        }
        const std::vector<double> offers = shareOut(claims, room.height() - fixed);

        Seating seating{metrics};
        double y = 0;
        double lastRowMiddle = 0;
        for (std::size_t r = 0; r < rows.size(); ++r) {
            const Row& row = rows[r];
            const double height = heightOf(row, offers[r]);
            if (row.name) {
                const QRectF beside(0, y, indent - metrics(14), height);
                const QPointF at =
                    namesAbove ? QPointF(0, y) : alignedIn(beside, nameSize(row), Qt::AlignRight);
                seating.seats.push_back({.node = row.name, .offset = at, .offAxis = true});
                y += namesAbove ? nameSize(row).height() : 0;
            }
            if (row.over) {
                const QSizeF offer(overRoom, offers[r]);
                const Extent extent = extentOf(row.over, metrics, -1, offer);
                const double x = start + middleOf(columns, row.first, row.last) - extent.centre.x();
                const double left = std::max(indent, std::min(x, width - extent.size.width()));
                seating.seats.push_back({.node = row.over,
                                         .room = offer,
                                         .offset = {left, y + (height - extent.size.height()) / 2},
                                         .offAxis = true});
            }
            for (const Column& column : row.over ? std::vector<Column>{} : columns) {
                const Node& part = row.parts[column.token];
                if (column.skipped > 0 || !part)
                    continue;
                const QSizeF offer(column.width, offers[r]);
                const QSizeF size = extentOf(part, metrics, column.token, offer).size;
                const QRectF cell(start + column.left, y, column.width, height);
                seating.seats.push_back(
                    {part, offer, alignedIn(cell, size, part->alignment()), column.token == focus});
                lastRowMiddle = cell.center().y();
            }
            y += height + metrics(rowGap);
        }
        for (const Column& column : columns) {
            if (column.skipped == 0)
                continue;
            const Node mark = markFor(column.token, column.skipped);
            const QRectF cell(start + column.left, lastRowMiddle, column.width, 0);
            seating.seats.push_back({.node = mark,
                                     .offset = alignedIn(cell, extentOf(mark, metrics, -1, {0, 0}).size, {}),
                                     .offAxis = true});
        }
        const double height = std::max(0.0, y - metrics(rowGap));
        seating.extent = {{width, height}, {start + spanned / 2, height / 2}};
        return seating;
    }

    static double middleOf(const std::vector<Column>& columns, int first, int last) {
        const auto holding = [&](int token) {
            const auto after = std::ranges::upper_bound(columns, token, {}, &Column::token);
            return after == columns.begin() ? Column{} : *std::prev(after);
        };
        return (holding(first).left + holding(last).left + holding(last).width) / 2;
    }

    std::map<std::pair<int, int>, Node> gapMarks_;
};

TokenAxis::TokenAxis(int count, int focus, double rowGap) : layout_(std::make_shared<Layout>()) {
    layout_->count = count;
    layout_->focus = focus;
    layout_->rowGap = rowGap;
}

Nodes TokenAxis::addRow(Node name, const std::function<Node(int token)>& partOf) {
    Nodes parts;
    for (int token = 0; token < count(); ++token)
        parts.push_back(partOf(token));
    layout_->rows.push_back({std::move(name), parts});
    return parts;
}

Node TokenAxis::addOver(int first, int last, Node part, Node name) {
    if (part)
        layout_->rows.push_back({.name = std::move(name), .over = part, .first = first, .last = last});
    return part;
}

void TokenAxis::addSpace(double least, double most) {
    addCentred(space(least, most));
}

int TokenAxis::count() const {
    return layout_->count;
}

TokenAxis::operator Node() const {
    return layout_;
}

} // namespace attnlab
