// Reads one pack.json.

#include "ui/library/languages.h"
#include "ui/library/pack_files.h"
#include "ui/scene/fields.h"
#include "ui/words/i18n.h"

#include <QDir>
#include <QJsonArray>

namespace attnlab {
namespace {

constexpr int orderIfLeftOut = 100;

class PackFields {
public:
    explicit PackFields(const QString& path) : path_(path), json_(readPackJson(path)) {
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

    /// A text alone is a row of one, and a row alone is a table of one.
    QHash<QString, QList<QStringList>> tables(const char* name) const {
        require(!json_.contains(name) || json_[name].isObject(), name);
        const QJsonObject object = json_[name].toObject();
        QHash<QString, QList<QStringList>> tables;
        for (const QString& key : object.keys()) {
            const QJsonValue value = object[key];
            if (value[0].isArray())
                for (const QJsonValue row : value.toArray())
                    tables[key] << rowIn(row, name);
            else
                tables[key] << rowIn(value, name);
        }
        return tables;
    }

private:
    QStringList rowIn(const QJsonValue& value, const char* name) const {
        if (value.toArray().isEmpty())
            return {textIn(value, name)};
        QStringList texts;
        for (const QJsonValue item : value.toArray())
            texts << textIn(item, name);
        return texts;
    }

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

QString LanguagePack::example(const QString& name) const {
    return lessonExamples.value(name, {examples})[0][0];
}

QList<QStringList> LanguagePack::exampleRows(const QString& name, int rows, int columns) const {
    const QList<QStringList> found = lessonExamples.value(name);
    requireOfExample(name, found.size() >= rows &&
                               std::ranges::min(found, {}, &QStringList::size).size() >= columns);
    return found;
}

void LanguagePack::requireOfExample(const QString& name, bool suits) const {
    if (!suits)
        throw Error("In %1, the lesson example “%2” is missing or doesn’t suit this step.",
                    folder + "/pack.json", name);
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
        .lessonExamples = fields.tables("lessonExamples"),
        .vectors = file("vectors", "vectors"),
        .qualityByLength = file("qualityByLength", "quality-by-length.json")};
    fields.require(pack.letter.isValid(), "script");
    // Explore compares a sentence with another.
    fields.require(pack.examples.count(pack.examples.value(0)) < pack.examples.size(), "examples");
    return pack;
}

} // namespace attnlab
