#pragma once

// One number for each head, or for each position of each layer: a map of all, and a list of the first few.

#include "ui/explore/subject.h"

namespace attnlab::explore {

struct HeadChart {
    int layers = 0;
    QStringList columns;        ///< The heads' numbers, or tokens.
    std::vector<double> values; ///< Layer by layer; NaN where there is none.
    std::vector<int> listed;    ///< Indices of the values, in the list's order.
    QString axes;
    bool shares = false;  ///< Written as percentages.
    bool centred = false; ///< The colours are signed even if no value is below 0.
    std::optional<int> inspected;

    std::function<QString(int index)> name;
    std::function<Edit(int index)> inspect;
    /// Empty unless the columns are heads.
    std::function<Edit(int index)> open;
    std::function<void(int index, const QRectF& place)> drawThumbnail;
    bool cellsOpen = false; ///< A click on the map opens the head, and doesn't inspect its number.

    Matrix matrix() const;
};

/// For the heads of the subject's kind, with no values yet. A click on a head's name or map opens it.
HeadChart chartOfHeads(Page& page, const Subject& subject);

/// What an export gives a chart, and its height in a paper column.
QSizeF leastRoomFor(const HeadChart& chart);
double columnHeightFor(const HeadChart& chart);

void drawHeadChart(Page& page, QRectF area, const HeadChart& chart);

/// Chooses the head, and shows its stages.
Edit openHead(Head head);

} // namespace attnlab::explore
