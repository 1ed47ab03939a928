// Reads one pack.json.

#include "ui/library/json_file.h"
#include "ui/library/languages.h"
#include "ui/scene/fields.h"
#include "ui/words/i18n.h"

#include <QDir>
#include <QJsonArray>

namespace attnlab {
namespace {

constexpr int orderIfLeftOut = 100;

class PackFields {
public:
    explicit PackFields(const QString& path) : path_(path), json_(readJsonFile(path)) {
        const QStringList known{
            "order",    "title",     "source",         "sourceName", "script",         "lettersPerCharacter",
            "examples", "trainedOn", "lessonExamples", "vectors",    "qualityByLength"};
        for (const QString& name : json_.keys())
            if (!known.contains(name))
                refuseName(name, path, known);
    }

    void require(bool valid, const char* name) const {
        if (!valid)
            throw Error("In %1, “%2” is missing or has a value that isn’t allowed.", path_, name);
    }

    QString text(const char* name, const QString& fallback = {}) const {
        return textIn(json_.contains(name) ? json_[name] : QJsonValue(fallback), name);
    }

    double number(const char* name, double fallback) const {
        require(!json_.contains(name) || json_[name].toDouble() >= 1, name);
        return std::min(json_[name].toDouble(fallback), 1e6);
    }

    PackText inBothLanguages(const char* name) const {
        return {textIn(json_[name]["en"], name), textIn(json_[name]["zh"], name)};
    }

    QStringList list(const char* name) const {
        require(!json_.contains(name) || json_[name].isArray(), name);
        QStringList texts;
        for (const QJsonValue item : json_[name].toArray())
            texts << textIn(item, name);
        return texts;
    }

    QHash<QString, QString> table(const char* name) const {
        require(!json_.contains(name) || json_[name].isObject(), name);
        const QJsonObject object = json_[name].toObject();
        QHash<QString, QString> texts;
        for (const QString& key : object.keys())
            texts[key] = textIn(object[key], name);
        return texts;
    }

private:
    QString textIn(const QJsonValue& value, const char* name) const {
        require(!value.toString().trimmed().isEmpty(), name);
        return value.toString();
    }

    QString path_;
    const QJsonObject json_;
};

} // namespace

QString PackText::shown() const {
    return language() == Language::Chinese ? chinese : english;
}

bool LanguagePack::wasTrainedOn(const QString& text) const {
    const auto letters = [](QString sentence) {
        sentence.removeIf([](QChar character) { return !character.isLetterOrNumber(); });
        return sentence.toLower();
    };
    return std::ranges::count(trainedOn, letters(text), letters) > 0;
}

LanguagePack readLanguagePack(const QString& folder) {
    const QDir place(folder);
    const PackFields fields(place.filePath("pack.json"));
    const auto file = [&](const char* name, const char* usual) {
        return QDir::cleanPath(place.absoluteFilePath(fields.text(name, usual)));
    };
    const QString script = fields.text("script");
    const LanguagePack pack{
        .pair = place.dirName(),
        .folder = folder,
        .order = qRound(fields.number("order", orderIfLeftOut)),
        .title = fields.inBothLanguages("title"),
        .source = fields.text("source"),
        .sourceName = fields.inBothLanguages("sourceName"),
        .script = script,
        .letter = QRegularExpression("(?=\\p{L})\\p{" + QRegularExpression::escape(script) + '}'),
        .lettersPerCharacter = fields.number("lettersPerCharacter", 1),
        .examples = fields.list("examples"),
        .trainedOn = fields.list("trainedOn"),
        .lessonExamples = fields.table("lessonExamples"),
        .vectors = file("vectors", "vectors"),
        .qualityByLength = file("qualityByLength", "quality-by-length.json")};
    fields.require(pack.letter.isValid(), "script");
    // Explore compares a sentence with another.
    fields.require(pack.examples.count(pack.examples.value(0)) < pack.examples.size(), "examples");
    return pack;
}

} // namespace attnlab
