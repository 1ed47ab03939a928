#include "ui/inspector/reading.h"

#include "ui/figures/parts/text.h"
#include "ui/inspector/names.h"
#include "ui/inspector/sheet.h"
#include "ui/inspector/trail.h"
#include "ui/words/i18n.h"

namespace attnlab {

QString cellReading(const QString& name, const QString& query, const QString& key, double value) {
    return i18n("Query %1, key %2", inQuotes(query), inQuotes(key)) + '\n' + name + " = " +
           formatOperand(value);
}

QString cellReading(const Slide& slide, const CellGrid& grid, QPointF point) {
    const Pin pin = grid.pinAt(point);
    if (const std::optional<QPoint> place = grid.origin.find(pin); place && grid.numbers)
        return cellReading(grid.origin.workedOut, grid.numbers->rowLabels[place->y()],
                           grid.numbers->columnLabels[place->x()],
                           grid.numbers->values(place->y(), place->x()));
    try {
        if (!isCellOf(slide.traces, pin))
            return {};
        const Trace& trace = *slide.traces[pin.source];
        const auto [site, row, column] = pin.cell;
        const float value = trace.row(site, row)(column);
        return hasKeyColumns(site.stage)
                   ? cellReading(stageTitle(site.stage), labelOf(trace.rowTokens(site)[row]),
                                 labelOf(trace.keys(site.kind)[column]), value)
                   : cellTitle(trace, pin.cell) + " = " + formatOperand(value);
    } catch (const Error&) {
        return {}; // The file behind the trace has changed, which the next slide reports.
    }
}

} // namespace attnlab
