#include "ui/figures/layout/heatmap.h"

#include "ui/figures/layout/container.h"
#include "ui/figures/layout/grid.h"
#include "ui/figures/parts/cells.h"
#include "ui/figures/parts/shapes.h"
#include "ui/figures/parts/text.h"

#include <cmath>

namespace attnlab {
namespace {

constexpr double mapLabelGap = 8;

/// The rows or the columns of a heatmap.
struct MapSide {
    MapSide(const QStringList& names, bool labelled, int total, int focus) : total(total), focus(focus) {
        for (const QString& name : labelled ? names : QStringList()) {
            labels << shortLabel(name);
            ems = std::max(ems, LineWidth(labels.last(), labels.size() == focus + 1).at(1));
        }
    }

    std::vector<Span> kept(bool cropped) const {
        return keptSpans(total, cropped ? fewestCropped : total, focus);
    }

    /// Each gap takes the place of one.
    int places(bool cropped) const {
        int count = -1;
        for (const Span span : kept(cropped))
            count += span.count + 1;
        return count;
    }

    std::optional<int> placeOf(int index, bool cropped) const {
        int place = 0;
        for (const Span span : kept(cropped)) {
            if (span.contains(index))
                return place + index - span.first;
            place += span.count + 1;
        }
        return std::nullopt;
    }

    int total;
    int focus;
    QStringList labels;
    double ems = 0; ///< Of the longest label.
};

class Heatmap final : public Element {
public:
    Heatmap(Table table, const MapStyle& style)
        : table_(std::move(table)), style_(style), scale_(style.scale.value_or(scaleFor(table_))),
          rows_(table_.rowLabels, style.rowLabels, table_.rows(), style.focus.y()),
          columns_(table_.columnLabels, style.columnLabels, table_.columns(), style.focus.x()),
          bar_(style.colourBar ? colourBarOf(scale_) : Node()),
          rowsAre_(style.rowsAre.isEmpty() ? Node() : mathOf(style.rowsAre + " ↓", {wordSize::note})),
          columnsAre_(style.columnsAre.isEmpty() ? Node()
                                                 : mathOf(style.columnsAre + " →", {wordSize::note})) {}

    QRectF cellBox(int row, int column) const {
        const auto y = rows_.placeOf(row, plan_.cropped);
        const auto x = columns_.placeOf(column, plan_.cropped);
        return isShown() && x && y ? placeBox(*y, *x) : QRectF();
    }

private:
    struct Plan {
        bool cropped = false;
        bool turned = false;
        int rowSize = 0;
        int columnSize = 0;
        QSizeF cell;
        QMarginsF margins;
        QSizeF cells;
    };

    static QSizeF sizeOf(const Node& part, const Metrics& metrics) {
        return part ? part->measure(metrics, {0, 0}).size : QSizeF(0, 0);
    }

    Plan planWith(const Metrics& metrics, QSizeF room, bool turned) const {
        Plan plan{.cropped = metrics.detail == Detail::Cropped && !style_.dense, .turned = turned};
        const QSizeF count(std::max(1, columns_.places(plan.cropped)),
                           std::max(1, rows_.places(plan.cropped)));
        const bool crowded = std::max(count.width(), count.height()) > 12;
        plan.rowSize = plan.columnSize = std::min(24, metrics.text(style_.dense ? wordSize::note
                                                                   : crowded    ? 21
                                                                                : 24));
        const double rowEms =
            plan.cropped && rows_.total > fewestCropped ? std::max(rows_.ems, 3.0) : rows_.ems;
        const double rowNames = rows_.labels.isEmpty() ? 0 : rowEms * plan.rowSize + mapLabelGap;
        const double columnEms =
            plan.cropped && columns_.total > fewestCropped ? std::max(columns_.ems, 3.0) : columns_.ems;
        const double columnNames =
            columns_.labels.isEmpty() ? 0 : (turned ? columnEms : 1.2) * plan.columnSize + mapLabelGap;
        const QSizeF rowsAre = sizeOf(rowsAre_, metrics);
        plan.margins = {std::max(rowNames, rowsAre_ ? rowsAre.width() + mapLabelGap : 0),
                        std::max(columnNames + sizeOf(columnsAre_, metrics).height(), rowsAre.height()), 0,
                        bar_ ? sizeOf(bar_, metrics).height() + 6 : 0};
        const QSizeF inner = room.shrunkBy(plan.margins);
        if (style_.dense) {
            const QSizeF shape = *style_.dense * metrics.zoom;
            plan.margins.setRight(columns_.labels.isEmpty() ? 0 : 12);
            plan.cells = QSizeF(inner.width() - plan.margins.right(), inner.height())
                             .boundedTo(1.5 * shape)
                             .expandedTo(0.6 * shape);
            plan.cell = {plan.cells.width() / count.width(), plan.cells.height() / count.height()};
            return plan;
        }
        QSizeF least(columns_.labels.isEmpty() ? 6
                     : turned                  ? 1.08 * plan.columnSize
                                               : columns_.ems * plan.columnSize + 6,
                     rows_.labels.isEmpty() ? 6 : 1.08 * plan.rowSize);
        if (style_.numbers && metrics.detail == Detail::Full)
            least = least.expandedTo({scale_.low < 0 ? 46.0 : 42.0, 26});
        const QSizeF offered(inner.width() / count.width(), inner.height() / count.height());
        const double height =
            std::max(least.height(), std::min({offered.height(), metrics(style_.largestCell),
                                               1.1 * std::max(offered.width(), least.width())}));
        plan.cell = {std::max(least.width(), std::min(offered.width(), 1.4 * height)), height};
        plan.cells = {plan.cell.width() * count.width(), plan.cell.height() * count.height()};
        const double below = std::max(sizeOf(bar_, metrics).width(), sizeOf(columnsAre_, metrics).width());
        plan.margins.setRight(std::max(0.0, below - plan.cells.width()));
        return plan;
    }

    /// Column labels are turned only where they don't fit level, or would stretch the cells out of shape.
    Plan planIn(const Metrics& metrics, QSizeF room) const {
        const Plan level = planWith(metrics, room, false);
        const bool fits = level.cells.grownBy(level.margins).width() <= room.width() + 0.5 &&
                          level.cell.width() <= 2.4 * level.cell.height();
        const bool gapped = level.cropped && columns_.total > fewestCropped;
        return style_.dense || (!gapped && (fits || columns_.ems < 1.3)) ? level
                                                                         : planWith(metrics, room, true);
    }

    Extent extentIn(const Metrics& metrics, QSizeF room) override {
        const Plan plan = planIn(metrics, room);
        return {plan.cells.grownBy(plan.margins),
                {plan.margins.left() + plan.cells.width() / 2, plan.margins.top() + plan.cells.height() / 2}};
    }

    void arrange(QSizeF room) override { plan_ = planIn(metrics(), room); }

    QRectF placeBox(int row, int column) const {
        const QPointF corner = box().marginsRemoved(plan_.margins).topLeft();
        return {corner + QPointF(column * plan_.cell.width(), row * plan_.cell.height()), plan_.cell};
    }

    /// Calls `write` with each label of a side, and its place.
    template <class Write>
    void eachLabel(const MapSide& side, double pitch, double needed, const Write& write) const {
        int step = 1;
        for (const int round : {1, 2, 4, 5, 10, 20, 25, 50, 100, 200, 500})
            if (style_.dense && step * pitch < needed)
                step = round;
        int place = 0;
        int next = 0;
        for (const Span span : side.labels.isEmpty() ? std::vector<Span>{} : side.kept(plan_.cropped)) {
            if (span.first > next)
                write(gapText(span.first - next), place++, -1);
            for (const int index : span.indices()) {
                if (index % step == 0)
                    write(side.labels[index], place, index);
                ++place;
            }
            next = span.end();
        }
    }

    void draw(const Part& part) override {
        const Theme& theme = part.theme();
        const QRectF cells = box().marginsRemoved(plan_.margins);
        const int filled = style_.shownRows < 0 ? table_.rows() : style_.shownRows;
        const QRectF labelled(box().topLeft(), cells.bottomRight());
        if (filled < table_.rows())
            drawBox(part.sub("blank"), grown(cells, -1), {.stroke = theme.rule, .dashed = true}, 4);
        for (Span rows : rows_.kept(plan_.cropped)) {
            rows.count = std::min(rows.count, filled - rows.first);
            for (const Span columns : rows.count > 0 ? columns_.kept(plan_.cropped) : std::vector<Span>{})
                drawCells(part.sub("from", rows.first).sub(",", columns.first),
                          cellBox(rows.first, columns.first) | cellBox(rows.last(), columns.last()), table_,
                          rows, columns, {scale_, style_.numbers, style_.decimals, !style_.dense}, labelled);
        }

        const bool attention = table_.origin && isQueryByKey(table_.origin->site.stage);
        const QColor rowColour = style_.rowColour.isValid() ? style_.rowColour
                                 : attention                ? theme.query
                                                            : theme.text;
        const QColor columnColour = style_.columnColour.isValid() ? style_.columnColour
                                    : attention                   ? theme.key
                                                                  : theme.text;
        eachLabel(rows_, plan_.cell.height(), 2.0 * plan_.rowSize,
                  [&](const QString& text, int place, int index) {
                      if (index < filled)
                          drawLabel(part.sub("row", place), text, leftOf(placeBox(place, 0), mapLabelGap),
                                    {plan_.rowSize, index < 0 ? theme.muted : rowColour,
                                     index >= 0 && index == rows_.focus},
                                    Qt::AlignRight);
                  });
        eachLabel(
            columns_, plan_.cell.width(), (columns_.ems + 1.2) * plan_.columnSize,
            [&](const QString& text, int place, int index) {
                const TextStyle style{plan_.columnSize, index < 0 ? theme.muted : columnColour,
                                      index >= 0 && index == columns_.focus};
                const QPointF foot = topOf(placeBox(0, place), mapLabelGap - 2);
                if (plan_.turned && textWidth(text, style) > std::min(plan_.cell.width(), 1.3 * style.size))
                    drawRotatedLabel(part.sub("column", place), text, foot, -90, style);
                else
                    drawLabel(part.sub("column", place), text, foot - QPointF(0, 0.6 * style.size), style);
            });

        const int noteSize = metrics().text(wordSize::note);
        const auto centredBelow = [&](QSizeF size) {
            return std::max(cells.left(), cells.center().x() - size.width() / 2);
        };
        if (const QSizeF size = sizeOf(rowsAre_, metrics()); rowsAre_)
            drawMathLabel(
                part.sub("rows"), style_.rowsAre + " ↓",
                {cells.left() - mapLabelGap, cells.top() - size.height() / 2 - (style_.dense ? 6 : 0)},
                {noteSize, mix(rowColour, theme.muted, 0.4)}, Qt::AlignRight);
        if (const QSizeF size = sizeOf(columnsAre_, metrics()); columnsAre_)
            drawMathLabel(part.sub("columns"), style_.columnsAre + " →",
                          {centredBelow(size), box().top() + size.height() / 2},
                          {noteSize, mix(columnColour, theme.muted, 0.4)}, Qt::AlignLeft);
        if (bar_) {
            bar_->place(metrics(), {0, 0}, {centredBelow(sizeOf(bar_, metrics())), cells.bottom() + 6});
            bar_->paint(part.sub("bar"));
        }
    }

    Table table_;
    MapStyle style_;
    ColourScale scale_;
    MapSide rows_;
    MapSide columns_;
    Node bar_;
    Node rowsAre_;
    Node columnsAre_;
    Plan plan_;
};

} // namespace

CellsNode heatmapOf(const Table& table, const MapStyle& style) {
    const auto map = std::make_shared<Heatmap>(table, style);
    return {map, [map](int row, int column) { return map->cellBox(row, column); }, table.rows(),
            table.columns()};
}

} // namespace attnlab
