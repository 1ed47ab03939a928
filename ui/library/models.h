#pragma once

#include "core/model/model.h"
#include "ui/library/languages.h"

namespace attnlab {

/// A model of a language pack.
struct BundledModel {
    QString pair;
    Architecture architecture = Architecture::Transformer;
    bool pocket = false; ///< The Transformer that is so small that every number fits on a slide.

    static BundledModel pocketOf(const QString& pair) { return {pair, Architecture::Transformer, true}; }

    QString name() const;      ///< The pair, then "-seq2seq", "-attention", "-transformer" or "-pocket".
    QString kindTitle() const; ///< "GRU with attention".
    QString title() const;     ///< "GRU with attention · Chinese → English".
    /// The one of its name in its pack, or else among the program's models.
    QString folder() const;
};

/// Pair by pair, those that are there.
const QList<BundledModel>& bundledModels();
std::optional<BundledModel> bundledModel(const QString& name);

/// A Hugging Face checkpoint that comes with the program, for the second part of the course.
struct TinyModel {
    QString name;
    QString title;
};

QList<TinyModel> tinyModels();
bool isTinyModel(const QString& name);

/// A footnote if `model` is a bundled one and `text` an example that it was trained on; else empty.
QString trainingDataNote(const QString& model, const QString& text);

/// Of a bundled or tiny model's name, a folder or a name in the Hugging Face cache.
std::optional<QString> modelFolder(const QString& name);
/// The Library keeps it open until its files change. It never downloads. Any thread may call it.
ModelPtr openModel(const QString& name, const StopRequested& stop = {});
/// Whether it is none of those, but could be on the hub.
bool needsDownload(const QString& name);

} // namespace attnlab
