#pragma once

#include <QJsonObject>

namespace attnlab {

/// A scene of format 1, or with no version, with a name in place of each index. What is wrong in it is left
/// for the reader to refuse, and an import stays among the controls, for importOfFormat1.
QJsonObject withNamesForIndices(QJsonObject scene);

bool isChapterOfFormat1(const QString& chapter);

} // namespace attnlab
