#pragma once

#include "core/error.h"

#include <QString>
#include <QStringList>

#include <type_traits>

/// Marks a literal that is stored now and passed to i18n() later.
#define I18N_NOOP(text) text

namespace attnlab {

enum class Language { English, Chinese };

Language systemLanguage();
Language language();
void setLanguage(Language language);

/// Translates `pattern` and fills %1…%9 in one pass, so that a user's own "%1" stays text.
QString translated(const char* pattern, const QStringList& arguments);

inline QString asText(const QString& text) {
    return text;
}
inline QString asText(const std::string& text) {
    return QString::fromStdString(text);
}
template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer>>>
QString asText(Integer number) {
    return QString::number(number);
}

template <class... Arguments>
QString i18n(const char* pattern, const Arguments&... arguments) {
    return translated(pattern, {asText(arguments)...});
}

QString i18n(const Message& message);

/// What to tell the user about anything thrown.
QString describe(const std::exception& failure);

} // namespace attnlab

/// Lets a QString be an argument of an Error.
inline std::ostream& operator<<(std::ostream& stream, const QString& text) {
    return stream << text.toStdString();
}
