#include "ui/explore/ranking/cell_picker.h"

#include "ui/explore/controls.h"
#include "ui/inspector/names.h"

namespace attnlab::explore {
namespace {

/// Stores both, since either may have come from a pin, which this takes away.
Edit pickCell(QPoint cell) {
    return [cell](Scene& scene) {
        chooseQuery(cell.y())(scene);
        controls::key.set(cell.x())(scene);
    };
}

void addTokenSlider(Page& page, const Integer& control, const QString& label,
                    const std::vector<Token>& tokens, int chosen, const std::function<Edit(int)>& pick) {
    page.addControl({.name = control.name,
                     .label = label,
                     .value = chosen,
                     .high = static_cast<double>(tokens.size()) - 1,
                     .readout = shortLabel(tokens, chosen),
                     .store = [pick](Scene& scene, double value) { pick(qRound(value))(scene); }});
}

std::function<Edit(int)> pickQueryBeside(QPoint cell) {
    return [cell](int query) { return pickCell({cell.x(), query}); };
}

std::function<Edit(int)> pickKeyBeside(QPoint cell) {
    return [cell](int key) { return pickCell({key, cell.y()}); };
}

} // namespace

QPoint pickedCell(Page& page, const Subject& subject) {
    const std::vector<Token>& queries = subject.trace->queries(subject.head.kind);
    const std::vector<Token>& keys = subject.trace->keys(subject.head.kind);
    QPoint cell = subject.selected(page);
    if (!subject.pinned(page))
        cell = {page.index(controls::key, static_cast<int>(keys.size()), cell.x()),
                page.index(controls::query, static_cast<int>(queries.size()), cell.y())};
    addTokenSlider(page, controls::query, i18n("Query"), queries, cell.y(), pickQueryBeside(cell));
    addTokenSlider(page, controls::key, i18n("Key"), keys, cell.x(), pickKeyBeside(cell));
    return cell;
}

void drawCellPicker(Page& page, QRectF area, const Subject& subject, QPoint cell) {
    const double indent = widest({i18n("query"), i18n("key")}, {18, {}, true}) + 8;
    const auto drawRow = [&](const QString& part, const QString& name, const QColor& colour,
                             const std::vector<Token>& tokens, int chosen,
                             const std::function<Edit(int)>& pick) {
        constexpr double roomForCount = 52;
        const QRectF line = takeTop(area, 38);
        const Slots places = Slots::fit(line.left() + indent + roomForCount, line.right() - roomForCount,
                                        static_cast<int>(tokens.size()), 62, 110, chosen);
        drawLabel(page.part(part), name, leftOf(line), {18, colour, true}, Qt::AlignLeft);
        drawTokenRow(page.part(part), places, line.center().y(), tokens, {32, 18, chosen, colour, pick});
    };
    const Trace& trace = *subject.trace;
    drawRow("queries", i18n("query"), page.theme().query, trace.queries(subject.head.kind), cell.y(),
            pickQueryBeside(cell));
    drawRow("keys", i18n("key"), page.theme().key, trace.keys(subject.head.kind), cell.x(),
            pickKeyBeside(cell));
}

} // namespace attnlab::explore
