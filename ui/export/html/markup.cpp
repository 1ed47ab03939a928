#include "ui/export/html/markup.h"

#include <QFile>
#include <QRegularExpression>

#include <stdexcept>

// A static library's resources are linked only if they are named, and outside any namespace.
static void linkHtmlResources() {
    Q_INIT_RESOURCE(html);
}

namespace attnlab::html {

QString escaped(const QString& text) {
    QString markup = text.toHtmlEscaped().replace('\n', "&#10;");
    for (QChar& character : markup)
        if (character.category() == QChar::Other_Control)
            character = ' ';
    return markup;
}

QString resource(const QString& name) {
    linkHtmlResources();
    QFile file(":/html/" + name);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Text))
        throw std::logic_error("html.qrc doesn't list " + name.toStdString());
    return QString::fromUtf8(file.readAll());
}

QString filled(const QString& pattern, const QHash<QString, QString>& markup) {
    static const QRegularExpression slot(R"(\{\{(\w+)\}\})");
    QString result;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : slot.globalMatch(pattern)) {
        if (!markup.contains(match.captured(1)))
            throw std::logic_error("Nothing fills " + match.captured().toStdString());
        result += pattern.mid(copied, match.capturedStart() - copied) + markup[match.captured(1)];
        copied = match.capturedEnd();
    }
    return result + pattern.mid(copied);
}

} // namespace attnlab::html
