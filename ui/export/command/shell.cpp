#include "ui/export/command/shell.h"

#include <QRegularExpression>

namespace attnlab {
namespace {

QString quotedForPosix(QString word) {
    static const QRegularExpression plain(R"(\A[\w./:,+-][\w./:,+=-]*\z)");
    return word.contains(plain) ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

/// It reads commas as lists and 1.10 as a number, and takes curly quotation marks for straight ones.
QString quotedForPowerShell(QString word) {
    static const QRegularExpression plain(R"(\A(--?[a-z][a-z-]*|[a-z][\w./-]*|[0-9])\z)");
    static const QRegularExpression quote("(['‘’‚‛])");
    return word.contains(plain) ? word : '\'' + word.replace(quote, R"(\1\1)") + '\'';
}

} // namespace

QString shellLine(const QStringList& words, Shell shell) {
    QStringList quoted;
    for (const QString& word : words)
        quoted << (shell == Shell::Posix ? quotedForPosix(word) : quotedForPowerShell(word));
    return quoted.join(' ');
}

} // namespace attnlab
