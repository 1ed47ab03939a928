#pragma once

#include "core/math/matrix.h"
#include "core/text/tokenizer.h"
#include "ui/scene/scene.h"

#include <QPoint>
#include <QStringList>

namespace attnlab {

/// Which matrix of which of a slide's traces some numbers are.
struct Origin {
    int source = 0;
    Site site;
    /// Where only some rows or columns are kept: the trace's index of each. Empty for all.
    QList<int> rows;
    QList<int> columns;
    /// Where rows or columns stand for words: all the tokens of each, of which the lists above have the
    /// first.
    QList<QList<int>> rowPieces;
    QList<QList<int>> columnPieces;
    /// Names numbers that were worked out from the trace's, and stand in their place: "mean". Else empty.
    QString workedOut;

    QList<int> tokensOfRow(int row) const { return rowPieces.value(row, {rows.value(row, row)}); }
    QList<int> tokensOfColumn(int column) const {
        return columnPieces.value(column, {columns.value(column, column)});
    }
    Pin pin(int row, int column) const {
        return {source, {site, rows.value(row, row), columns.value(column, column)}};
    }
    /// The column and row at which a pin is shown, if it is.
    std::optional<QPoint> find(const std::optional<Pin>& pin) const;
    /// True for the pin's own matrix, and for the other query × key stages of its head.
    bool shows(const Pin& pin) const;
};

/// Labelled numbers: what heatmaps and strips draw, and what CSV and .npy export.
struct Table {
    Matrix values;
    QStringList rowLabels;
    QStringList columnLabels;
    /// Drawn hatched. May be empty; −∞ counts as masked anyway.
    Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> masked;
    std::optional<Origin> origin; ///< Makes the cells hoverable and pinnable.
    /// Makes the cells editable in place: stores a typed number in the scene.
    std::function<void(Scene&, int row, int column, double value)> store;
    /// For a table with no origin: a cell's arithmetic, for the inspector. It must capture by value.
    std::function<QString(int row, int column)> working;

    int rows() const { return static_cast<int>(values.rows()); }
    int columns() const { return static_cast<int>(values.cols()); }
    bool isMasked(int row, int column) const;
};

/// Products, Scores and Weights: the stages whose columns are keys.
bool isQueryByKey(Stage stage);

/// A token that the model doesn't know reads ⟨魑?⟩.
QString labelOf(const Token& token);
QStringList labelsOf(const std::vector<Token>& tokens);

/// With a true minus sign, ∞, and no "−0.0". Negative `decimals` chooses them by magnitude.
QString formatNumber(double value, int decimals = -1);
QString formatPercent(double share);
/// "7 × 128".
QString formatShape(const Matrix& matrix);
/// Reads a number as people type it (−, full-width digits, a decimal comma), or throws Error.
double parseNumber(const QString& text);

} // namespace attnlab
