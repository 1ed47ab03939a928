#pragma once

#include <QJsonObject>

namespace attnlab {

// In a lecture file, the numbers of each distinct import stand once, in "importData", and a slide's import
// has a "dataId" in place of its "data". Slides of other versions, and what they refer to, stay as they are.

/// Both take the whole file's object, and throw Error if the slides' numbers would fill too much memory.
QJsonObject withImportsShared(QJsonObject lecture);
QJsonObject withImportsInSlides(QJsonObject lecture);

} // namespace attnlab
