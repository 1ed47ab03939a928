#include "ui/explore/ranking/texts.h"

#include "core/formats/text_lines.h"
#include "core/io/files.h"
#include "ui/explore/ranking/controls.h"
#include "ui/words/resources.h"

#include <QFileInfo>

namespace attnlab::explore {

RankedTexts RankedTexts::in(const Scene& scene) {
    const QJsonObject stored = controls::rankedTexts.in(scene);
    RankedTexts texts{stored["name"].toString()};
    const QJsonArray lines = stored["lines"].toArray();
    for (int index = 0; index < lines.size(); ++index) {
        if (const QString line = lines[index].toString(); !isBlankLine(line.toStdString())) {
            texts.lines << line;
            texts.numbers << index + 1;
        }
    }
    return texts;
}

Edit rankOverFile(const QString& path, const std::string& encoding) {
    constexpr std::size_t mostBytes = 1 << 20; // Every slide and undo step that uses it holds it.
    const QString name = QFileInfo(path).fileName();
    QJsonArray lines;
    for (const std::string& line : textLines(readFile(toPath(path), mostBytes), encoding, name.toStdString()))
        lines << asText(line);
    return controls::rankedTexts.set({{"name", name}, {"lines", lines}});
}

} // namespace attnlab::explore
