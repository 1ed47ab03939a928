#include "ui/library/pack_files.h"

#include "ui/library/json_file.h"
#include "ui/words/i18n.h"

#include <QFileInfo>

namespace attnlab {

QJsonObject readPackJson(const QString& path) {
    if (QFileInfo(path).size() > maxPackFileBytes)
        throw Error("%1 is larger than %2 MiB, the most that can be read.", path, maxPackFileBytes >> 20);
    return readJsonFile(path);
}

QualityByLength readQualityByLength(const QString& path) {
    const QJsonObject json = readPackJson(path);
    const auto require = [&](bool sound) {
        if (!sound)
            throw Error("The measurements in %1 are damaged.", path);
    };
    const auto bleu = [&](const char* model, int joined) {
        const double score = json[model]["bleu"][joined].toDouble(-1);
        require(score >= 0 && score <= 100);
        return static_cast<float>(score);
    };
    QualityByLength quality{.sentences = json["sentences"].toInt()};
    require(quality.sentences > 0);
    for (int joined = 0; joined < QualityByLength::mostJoined; ++joined) {
        quality.withoutAttention.at(joined) = bleu("seq2seq", joined);
        quality.withAttention.at(joined) = bleu("attention", joined);
    }
    return quality;
}

} // namespace attnlab
