#include "ui/explore/imported_source.h"

#include "ui/explore/imported_notices.h"
#include "ui/explore/subject.h"
#include "ui/library/imports.h"

namespace attnlab::explore {
namespace {

/// A control whose value is kept in the scene's import.
void addImportControl(Page& page, Control control, std::function<void(ImportChoice&, int value)> change) {
    control.store = [change = std::move(change)](Scene& scene, double value) {
        changeImport(scene, [&](ImportChoice& choice) { change(choice, qRound(value)); });
    };
    page.addControl(std::move(control));
}

template <class Item, class Label>
Control choiceAmong(const QString& name, const QString& label, const std::vector<Item>& items,
                    const Item& chosen, const Label& labelOfItem) {
    Control control{Control::Type::Choice, name, label,
                    static_cast<int>(std::ranges::find(items, chosen) - items.begin())};
    for (const Item& item : items)
        control.choices << labelOfItem(item);
    return control;
}

void offerImportChoices(Page& page, const ImportedAttention& attention) {
    const ImportChoice& chosen = page.scene().import()->choice;
    const ImportOption option = attention.option(chosen);
    if (const std::vector<std::string> arrays = attention.arrays(); arrays.size() > 1)
        addImportControl(page,
                         choiceAmong("array", i18n("Array"), arrays, option.name,
                                     [](const std::string& name) { return asText(name); }),
                         [arrays, attention, shown = option.name](ImportChoice& choice, int index) {
                             if (index < 0 || index >= std::ssize(arrays) || arrays[index] == shown)
                                 return;
                             const int last = attention.option({arrays[index]}).batches - 1;
                             choice = {arrays[index], std::min(choice.batch, last), choice.tokens};
                         });
    if (const std::vector<AxisOrder> orders = possibleAxes(option.axes.size()); orders.size() > 1)
        addImportControl(page, choiceAmong("axes", i18n("Axes"), orders, option.axes, axesTitle),
                         [orders](ImportChoice& choice, int index) {
                             if (index < 0 || index >= std::ssize(orders) || orders[index] == choice.axes)
                                 return;
                             choice.axes = orders[index];
                             choice.batch = 0;
                         });
    if (const int last = option.batches - 1; last > 0)
        addImportControl(
            page,
            {.name = "batch",
             .label = i18n("Batch"),
             .value = chosen.batch,
             .high = static_cast<double>(last),
             .readout = asText(chosen.batch)},
            [last](ImportChoice& choice, int batch) { choice.batch = std::clamp(batch, 0, last); });
}

} // namespace

TracePtr importedTrace(Page& page) {
    const ImportedAttention attention = importOf(page.scene());
    offerImportChoices(page, attention);
    try {
        const std::shared_ptr<const ImportedTrace> trace = traceOfImport(page.scene());
        const QString name = inQuotes(importName(page.scene()), 40);
        page.addFootnote(trace->run().batches > 1
                             ? i18n("Imported from %1, batch item %2", name, trace->run().batch)
                             : i18n("Imported from %1", name));
        addImportNotices(page, attention, trace);
        return trace;
    } catch (const Error& error) {
        // The controls stay, so that another array or other axes can be chosen.
        throw Unavailable(error);
    }
}

} // namespace attnlab::explore
