#include "ui/figures/parts/label_room.h"

#include "ui/figures/labels.h"

namespace attnlab {
namespace {

constexpr QSizeF cellWithNumber(40, 28);
constexpr double cellWithLabel = 20;
/// With more tokens than this, cells are too small for numbers anyway.
constexpr int mostNumberedCells = 48;

} // namespace

QSizeF leastCell(QSizeF cell) {
    const auto least = [](double length, double withNumber) {
        return length >= withNumber ? withNumber : std::min(length, cellWithLabel);
    };
    return {least(cell.width(), cellWithNumber.width()), least(cell.height(), cellWithNumber.height())};
}

QSizeF areaForLongLabels(const Table& table, QSize cells, int count) {
    constexpr double heading = 36;
    if (const double longest = widest(table.rowLabels + table.columnLabels, {textSize::smallest, {}, true});
        longest <= assuredColumnLabel)
        return {0, longest / assuredShareOfArea + heading};
    const auto room = [](const QStringList& labels) {
        return std::min(widest(labels, {textSize::token, {}, true}), mostLabelRoom) + 12;
    };
    const QSizeF cell = std::max(cells.width(), cells.height()) > mostNumberedCells
                            ? QSizeF(cellWithLabel, cellWithLabel)
                            : cellWithNumber + QSizeF(8, 8);
    constexpr double footer = 84;
    constexpr double between = 34;
    const double columnLabels = room(table.columnLabels);
    // Slanted labels lean out past the last column.
    const double map = cell.width() * cells.width() + 0.71 * columnLabels + between;
    return {table.columnLabels.isEmpty() ? 0 : room(table.rowLabels) + count * map,
            columnLabels + cell.height() * cells.height() + footer};
}

} // namespace attnlab
