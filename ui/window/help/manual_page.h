#pragma once

#include <QTextBrowser>

namespace attnlab {

/// Shows the docs' Markdown files, and follows their links as GitHub does. Links to the web go to the
/// browser.
class ManualPage : public QTextBrowser {
public:
    ManualPage();

protected:
    void doSetSource(const QUrl& url, QTextDocument::ResourceType type) override;
    QVariant loadResource(int type, const QUrl& name) override;

private:
    void follow(const QUrl& link);
    void restyle();
};

} // namespace attnlab
