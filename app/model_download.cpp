#include "app/commands.h"

#include "ui/library/hub/cache.h"
#include "ui/library/hub/download.h"
#include "ui/library/models.h"
#include "ui/words/i18n.h"

#include <iostream>

namespace attnlab {

void downloadIfMissing(const std::string& model, bool chat) {
    const QString name = asText(model);
    const bool lacksTemplate =
        chat && modelFolder(name) == cachedModelFolder(name) && mayLackChatTemplate(name);
    if (name.isEmpty() || !(needsDownload(name) || lacksTemplate))
        return;
    HubSettings settings = hubSettings();
    settings.waiting = [](const QString& why) { std::cerr << why << '\n'; };
    const DownloadPlan plan = planDownload(name, settings);
    std::cerr << i18n("Downloading %1 (%2) into %3", plan.name, sizeText(plan.missingBytes), settings.cache)
              << '\n';
    // A line for every twentieth reads well in a terminal and in a log.
    constexpr qint64 lines = 20;
    qint64 shown = 0;
    download(plan, settings, [&](qint64 bytes) {
        const qint64 part = lines * bytes / std::max<qint64>(plan.totalBytes, 1);
        if (std::exchange(shown, part) != part)
            std::cerr << "  " << 100 * part / lines << "%  " << sizeText(bytes) << " / "
                      << sizeText(plan.totalBytes) << '\n';
    });
}

} // namespace attnlab
