#pragma once

#include <QStringList>

namespace attnlab {

/// Model-written sentences in a pair's source language: the running examples first, a long one last.
QStringList exampleSentences(const QString& pair);

/// A footnote if `model` is a bundled one and `text` an example that it was trained on; else empty.
QString trainingDataNote(const QString& model, const QString& text);

/// The language pair whose source `text` is written in, as far as its script tells; empty if it doesn't.
QString pairSuitedTo(const QString& text);

} // namespace attnlab
