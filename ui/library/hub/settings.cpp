#include "ui/library/hub/settings.h"

#include <QDir>

#include <algorithm>

namespace attnlab {

HubSettings hubSettings(const QProcessEnvironment& environment) {
    const auto variable = [&](const char* name, const QString& otherwise = {}) {
        const QString value = environment.value(name).trimmed();
        return value.isEmpty() ? otherwise : value.startsWith("~/") ? QDir::homePath() + value.mid(1) : value;
    };
    const auto isOn = [](const QString& value) {
        return QStringList{"1", "on", "yes", "true"}.contains(value.toLower());
    };
    const QString anyProxy = variable("all_proxy", variable("ALL_PROXY"));
    const QString home =
        variable("HF_HOME", variable("XDG_CACHE_HOME", QDir::homePath() + "/.cache") + "/huggingface");
    QString endpoint = variable("HF_ENDPOINT", "https://huggingface.co");
    if (!endpoint.contains("://"))
        endpoint.prepend("https://");
    return {
        .cache =
            QDir(variable("HF_HUB_CACHE", variable("HUGGINGFACE_HUB_CACHE", home + "/hub"))).absolutePath(),
        .endpoint = QUrl(endpoint).adjusted(QUrl::StripTrailingSlash),
        .token = variable("HF_TOKEN", variable("HUGGING_FACE_HUB_TOKEN")).toUtf8(),
        .tokenFile = isOn(variable("HF_HUB_DISABLE_IMPLICIT_TOKEN"))
                         ? QString()
                         : variable("HF_TOKEN_PATH", home + "/token"),
        .offline = isOn(variable("HF_HUB_OFFLINE", variable("TRANSFORMERS_OFFLINE"))),
        .timeoutSeconds = std::clamp(variable("HF_HUB_DOWNLOAD_TIMEOUT", "30").toInt(), 1, 3600),
        .proxies = {.http = variable("http_proxy", variable("HTTP_PROXY", anyProxy)),
                    .https = variable("https_proxy", variable("HTTPS_PROXY", anyProxy)),
                    .exceptions = variable("no_proxy", variable("NO_PROXY"))},
        .certificateFile = variable("SSL_CERT_FILE")};
}

} // namespace attnlab
