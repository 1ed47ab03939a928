#include "ui/words/i18n.h"

#include "ui/words/resources.h"

#include <QLocale>
#include <QTranslator>

#include <atomic>

namespace attnlab {
namespace {

std::atomic<Language> currentLanguage = Language::English;

// Loaded once and never installed, so that background threads can read it while the language changes.
struct ChineseCatalogue : QTranslator {
    ChineseCatalogue() {
        if (!load(resourcePath("zh_CN.qm")))
            qWarning("attnlab: the Chinese translation is missing from the installation");
    }
};

QString lookUp(const char* pattern) {
    if (currentLanguage == Language::Chinese) {
        static const ChineseCatalogue catalogue;
        if (QString text = catalogue.translate("", pattern); !text.isEmpty())
            return text;
    }
    return QString::fromUtf8(pattern);
}

} // namespace

Language systemLanguage() {
    return QLocale::system().uiLanguages().value(0).startsWith("zh") ? Language::Chinese : Language::English;
}

Language language() {
    return currentLanguage;
}

void setLanguage(Language language) {
    currentLanguage = language;
}

QString translated(const char* pattern, const QStringList& arguments) {
    const QString text = lookUp(pattern);
    QString filled;
    for (qsizetype i = 0; i < text.size(); ++i) {
        const int number = text[i] == '%' && i + 1 < text.size() ? text[i + 1].digitValue() : 0;
        if (number >= 1 && number <= arguments.size()) {
            filled += arguments[number - 1];
            ++i;
        } else {
            filled += text[i];
        }
    }
    return filled;
}

QString i18n(const Message& message) {
    QStringList arguments;
    for (const std::string& argument : message.arguments())
        arguments << asText(argument);
    return translated(message.pattern(), arguments);
}

QString describe(const std::exception& failure) {
    if (const auto* error = dynamic_cast<const Error*>(&failure))
        return i18n(error->message());
    if (dynamic_cast<const std::bad_alloc*>(&failure))
        return i18n("There is not enough memory for this.");
    return i18n("Something unexpected went wrong: %1", QString::fromLocal8Bit(failure.what()));
}

} // namespace attnlab
