#pragma once

#include <QProcessEnvironment>
#include <QUrl>

#include <chrono>
#include <functional>
#include <thread>

namespace attnlab {

/// The proxy variables, as they are written.
struct ProxySettings {
    QString http;
    QString https;
    QString exceptions;
};

/// Where models are kept and where they come from, as Hugging Face's own client has it.
struct HubSettings {
    QString cache;
    QUrl endpoint;
    QByteArray token;
    QString tokenFile; ///< Read when the hub is first asked, if there is no token.
    bool offline = false;
    int timeoutSeconds = 30; ///< With no byte arriving.
    ProxySettings proxies;
    QString certificateFile; ///< The authorities to trust in place of the system's.
    /// Is given a sentence for the user before each wait for a busy server. May be empty.
    std::function<void(const QString&)> waiting;
    std::function<void(std::chrono::milliseconds)> sleep = [](std::chrono::milliseconds time) {
        std::this_thread::sleep_for(time);
    };
};

HubSettings hubSettings(const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment());

} // namespace attnlab
