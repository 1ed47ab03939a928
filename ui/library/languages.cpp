#include "ui/library/languages.h"

#include "ui/scene/fields.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

#include <QDir>
#include <QStandardPaths>

namespace attnlab {
namespace {

struct InstalledPacks {
    QList<LanguagePack> packs;
    std::map<QString, Error> faults;
};

InstalledPacks findPacks() {
    InstalledPacks found;
    QStringList seen;
    const QString own = QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation);
    // The program's come first, since saved lectures rely on them.
    for (const QString& place : {resourcePath("languages"), own + "/attnlab/languages"}) {
        for (const QFileInfo& folder : QDir(place).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            if (seen.contains(folder.fileName()))
                continue;
            seen << folder.fileName();
            try {
                found.packs << readLanguagePack(folder.absoluteFilePath());
            } catch (const Error& fault) {
                found.faults.emplace(folder.fileName(), fault);
            }
        }
    }
    std::stable_sort(found.packs.begin(), found.packs.end(),
                     [](const LanguagePack& a, const LanguagePack& b) { return a.order < b.order; });
    return found;
}

const InstalledPacks& installedPacks() {
    static const InstalledPacks installed = findPacks();
    return installed;
}

} // namespace

const QList<LanguagePack>& languagePacks() {
    if (installedPacks().packs.isEmpty())
        throw Error("There is no language pack that can be read in %1.", resourcePath("languages"));
    return installedPacks().packs;
}

QStringList languagePackFaults() {
    QStringList faults;
    for (const auto& [pair, fault] : installedPacks().faults)
        faults << describe(fault);
    return faults;
}

const LanguagePack& languagePack(const QString& pair) {
    if (const auto fault = installedPacks().faults.find(pair); fault != installedPacks().faults.end())
        throw fault->second;
    for (const LanguagePack& pack : languagePacks())
        if (pack.pair == pair)
            return pack;
    refuseName(pair, "pair", languagePairs());
}

const LanguagePack& packReading(const QString& source) {
    for (const LanguagePack& pack : languagePacks())
        if (pack.source == source)
            return pack;
    return languagePacks().first();
}

const LanguagePack* packSuitedTo(const QString& text) {
    const LanguagePack* best = nullptr;
    double most = 0;
    double densest = 0;
    for (const LanguagePack& pack : languagePacks()) {
        const auto count = static_cast<double>(text.size() - QString(text).remove(pack.letter).size());
        if (count > 0)
            densest = std::max(densest, pack.lettersPerCharacter);
        if (count * pack.lettersPerCharacter > most) {
            most = count * pack.lettersPerCharacter;
            best = &pack;
        }
    }
    // Chinese often has a name in letters, but letters around a few characters could be either language.
    return best && best->lettersPerCharacter >= densest ? best : nullptr;
}

QStringList languagePairs() {
    QStringList pairs;
    for (const LanguagePack& pack : languagePacks())
        pairs << pack.pair;
    return pairs;
}

QString pairTitle(const QString& pair) {
    return languagePack(pair).title.shown();
}

QStringList exampleSentences(const QString& pair) {
    return languagePack(pair).examples;
}

} // namespace attnlab
