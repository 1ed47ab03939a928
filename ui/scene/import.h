#pragma once

#include "core/formats/arrays/text_options.h"
#include "core/formats/imported/imported.h"
#include "ui/scene/scene.h"

namespace attnlab {

/// Attention that was computed elsewhere, and what is chosen of it.
struct Import {
    QString name; ///< The file's, without its path.
    ImportChoice choice;
    std::shared_ptr<const ImportedAttention> file; ///< If it was opened here.
    QString data;                                  ///< Otherwise: its numbers, as they were saved.
    QJsonObject json; ///< What it was read from, while saving would write the same.
    QString path;     ///< This and the rest are known only if it was opened here.
    QString tokensPath;
    TextOptions reading;
};

void showImport(Scene& scene, Import import);
/// Its numbers are not looked at. Throws Error.
Import importFromJson(const QJsonObject& json);

/// Also drops the chosen head and the pin, if the array or its axes change.
void changeImport(Scene& scene, const std::function<void(ImportChoice&)>& change);

/// The file's name; empty if the scene shows no import.
QString importName(const Scene& scene);

} // namespace attnlab
