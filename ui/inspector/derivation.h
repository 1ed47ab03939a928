#pragma once

#include "ui/inspector/sheet.h"
#include "ui/scene/scene.h"

#include <QHash>
#include <QStringList>

namespace attnlab {

/// What each entry of a strip stands for, by the strip's symbol.
using EntryNames = QHash<QString, QStringList>;

/// The arithmetic of a number that a view works out, and that is no cell of a trace: a mean, a beam's score.
struct Derivation {
    /// Heads a saved trail, as a pinned cell would. It has −1 for what the number runs over.
    Cell anchor;
    QString name;  ///< In the breadcrumb.
    QString place; ///< Beside the heading.
    Sheet sheet;
    EntryNames entries;

    /// `cells` is empty where the values can't be followed.
    void addStrip(const QString& symbol, std::vector<float> values, QStringList names,
                  std::vector<Cell> cells = {});
    void addLine(const QString& line, const QString& arithmetic, double value);
    /// Adds the line "(a + b + c) / 3", and returns its value.
    double addMean(const QString& line, const std::vector<float>& values);
    bool uses(Cell cell) const;
};

/// For a derivation that no pin or control leads to: the trail alone keeps it open, so any pin closes it.
Edit openDerivation(Cell anchor);
bool isDerivationOpen(const Scene& scene, Cell anchor);

/// In brackets if it is negative.
QString formatTerm(double value);
/// "a + b + c", or the first and the last of more than `most`.
QString formatSeries(int count, const std::function<QString(int)>& term, const QString& sign, int most = 4);

} // namespace attnlab
