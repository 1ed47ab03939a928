#include "ui/hub/settings.h"

#include <QDir>

#include <algorithm>

namespace attnlab {

HubSettings hubSettings(const QProcessEnvironment& environment) {
    const auto variable = [&](const char* name, const QString& otherwise = {}) {
        const QString value = environment.value(name).trimmed();
        return value.isEmpty() ? otherwise : value.startsWith("~/") ? QDir::homePath() + value.mid(1) : value;
    };
    const QString home =
        variable("HF_HOME", variable("XDG_CACHE_HOME", QDir::homePath() + "/.cache") + "/huggingface");
    QString endpoint = variable("HF_ENDPOINT", "https://huggingface.co");
    if (!endpoint.contains("://"))
        endpoint.prepend("https://");
    return {
        .cache =
            QDir(variable("HF_HUB_CACHE", variable("HUGGINGFACE_HUB_CACHE", home + "/hub"))).absolutePath(),
        .endpoint = QUrl(endpoint).adjusted(QUrl::StripTrailingSlash),
        .token = variable("HF_TOKEN").toUtf8(),
        .offline = QStringList{"1", "on", "yes", "true"}.contains(variable("HF_HUB_OFFLINE").toLower()),
        .timeoutSeconds = std::clamp(variable("HF_HUB_DOWNLOAD_TIMEOUT", "30").toInt(), 1, 3600)};
}

} // namespace attnlab
