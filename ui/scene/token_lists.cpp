#include "ui/scene/token_lists.h"

#include "ui/words/i18n.h"

#include <QRegularExpression>

namespace attnlab {
namespace {

int tokenIndex(const QString& digits, int count, const char* flag) {
    if (digits.toInt() >= count)
        throw Error("%1 names the token %2, but the tokens are 0 to %3.", flag, digits, count - 1);
    return digits.toInt();
}

} // namespace

std::pair<int, int> tokenRangeFromText(const QString& text, int count, const char* flag) {
    static const QRegularExpression form(R"(\A([0-9]{1,9})(?:-([0-9]{1,9}))?\z)");
    const QRegularExpressionMatch match = form.match(text.trimmed());
    const QString last = match.captured(match.lastCapturedIndex());
    if (!match.hasMatch() || last.toInt() < match.captured(1).toInt())
        throw Error("%1 takes tokens by their numbers from 0, such as 4 or 7-9, and “%2” is none.", flag,
                    text);
    return {tokenIndex(match.captured(1), count, flag), tokenIndex(last, count, flag)};
}

std::vector<int> tokensFromText(const QString& text, int count, const char* flag) {
    std::vector<int> tokens;
    std::vector<char> named(count);
    for (const QString& item : text.split(','))
        for (auto [index, last] = tokenRangeFromText(item, count, flag); index <= last; ++index)
            if (std::exchange(named[index], 1) == 0)
                tokens.push_back(index);
    return tokens;
}

std::pair<int, int> pinnedCellFromText(const QString& text, int count) {
    static const QRegularExpression form(R"(\A([0-9]{1,9}), ?([0-9]{1,9})\z)");
    const QRegularExpressionMatch match = form.match(text);
    if (!match.hasMatch())
        throw Error("--pin takes a row and a column from 0, such as 4,1, not “%1”.", text);
    return {tokenIndex(match.captured(1), count, "--pin"), match.captured(2).toInt()};
}

} // namespace attnlab
