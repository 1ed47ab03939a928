#include "ui/explore/imported_source.h"

#include "ui/figures/parts/text.h"
#include "ui/scene/i18n.h"
#include "ui/scene/imports.h"
#include "ui/scene/recent.h"

#include <QJsonArray>

namespace attnlab::explore {

TracePtr importedTrace(Page& page) {
    const ImportedAttention attention = importOf(page.scene());
    const std::vector<ImportOption> options = attention.options();
    QStringList names;
    for (const ImportOption& option : options)
        names << asText(option.name);
    const ImportOption& option = options[names.size() > 1 ? page.choice("array", i18n("Array"), names) : 0];

    ImportChoice choice{option.name};
    if (option.batches > 1)
        choice.batch = page.slider("batch", i18n("Batch"), 0, option.batches - 1, 0, {.resettable = false});
    for (const QJsonValue token : page.scene().import->json["tokens"].toArray())
        choice.tokens.push_back(token.toString().toStdString());
    // The same trace each time, so that what is derived from it can be remembered too.
    static Recent<std::pair<QJsonValue, ImportChoice>, std::pair<TracePtr, std::vector<Message>>> recent(2);
    const auto [trace, remarks] = recent.get({page.scene().import->json, choice}, [&] {
        const TracePtr made = traceOf(attention, choice);
        return std::pair(made, attention.notesOn(*made));
    });

    page.addFootnote(i18n("Imported from %1", inQuotes(importName(page.scene()), 40)));
    QStringList notes;
    for (const Message& note : remarks)
        notes << i18n(note);
    if (!notes.isEmpty())
        page.addNotice({notes.join(' ')});
    return trace;
}

} // namespace attnlab::explore
