#include "ui/library/json_file.h"

#include "core/formats/arrays/encoding.h"
#include "core/io/files.h"
#include "ui/words/i18n.h"
#include "ui/words/resources.h"

namespace attnlab {

QJsonDocument parseJson(QByteArray text, QJsonParseError* fault) {
    return QJsonDocument::fromJson(text.replace("\xEF\xBB\xBF", "\\ufeff"), fault);
}

QJsonObject readJsonFile(const QString& path) {
    const auto text = QByteArray::fromStdString(decodedText(readFile(toPath(path), maxTextFileBytes)));
    QJsonParseError fault;
    const QJsonDocument document = parseJson(text, &fault);
    if (fault.error == QJsonParseError::DeepNesting)
        throw Error("%1 is nested more than %2 levels deep.", path, maxJsonDepth);
    if (fault.error != QJsonParseError::NoError)
        throw Error("%1 is not valid JSON: the fault is on line %2.", path,
                    text.left(fault.offset).count('\n') + 1);
    if (!document.isObject())
        throw Error("%1 must hold a JSON object: { … }.", path);
    return document.object();
}

} // namespace attnlab
