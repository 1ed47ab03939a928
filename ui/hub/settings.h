#pragma once

#include <QProcessEnvironment>
#include <QUrl>

namespace attnlab {

/// Where models are kept and where they come from, as Hugging Face's own client has it.
struct HubSettings {
    QString cache;
    QUrl endpoint;
    QByteArray token;
    bool offline = false;
    int timeoutSeconds = 30; ///< With no byte arriving.
};

HubSettings hubSettings(const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

} // namespace attnlab
