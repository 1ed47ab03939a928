#include "ui/library/hub/proxy.h"

#include "ui/words/i18n.h"

#include <algorithm>

namespace attnlab {
namespace {

/// An entry of NO_PROXY is *, a domain with or without a port, an address or a subnet.
bool isExcepted(const QUrl& url, QString entry) {
    entry = entry.trimmed().toLower();
    if (entry == "*")
        return true;
    if (entry.contains('/'))
        return QHostAddress(url.host()).isInSubnet(QHostAddress::parseSubnet(entry));
    while (entry.startsWith('*') || entry.startsWith('.'))
        entry.remove(0, 1);
    const QString withPort = url.host() + ':' + asText(url.port(url.scheme() == "https" ? 443 : 80));
    return !entry.isEmpty() &&
           (('.' + url.host()).endsWith('.' + entry) || ('.' + withPort).endsWith('.' + entry));
}

} // namespace

QNetworkProxy proxyFor(const QUrl& url, const ProxySettings& settings) {
    if (std::ranges::any_of(settings.exceptions.split(','),
                            [&](const QString& entry) { return isExcepted(url, entry); }))
        return {QNetworkProxy::NoProxy};
    const QString& address = url.scheme() == "https" ? settings.https : settings.http;
    if (address.isEmpty())
        return {QNetworkProxy::DefaultProxy};
    const QUrl proxy(address.contains("://") ? address : "http://" + address);
    const bool socks = proxy.scheme() == "socks5" || proxy.scheme() == "socks5h" || proxy.scheme() == "socks";
    // The address is left out of the message, as it may hold a password.
    if (proxy.host().isEmpty() || (!socks && proxy.scheme() != "http"))
        throw Error("The proxy in %1_PROXY or ALL_PROXY must be http://host:port or socks5://host:port.",
                    url.scheme().toUpper());
    return {socks ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy, proxy.host(),
            static_cast<quint16>(proxy.port(socks ? 1080 : 80)), proxy.userName(), proxy.password()};
}

} // namespace attnlab
