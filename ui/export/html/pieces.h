#pragma once

#include <QHash>
#include <QJsonArray>
#include <QJsonObject>
#include <QRectF>
#include <QStringList>

namespace attnlab::html {

/// The lines of text that a slide's states are put together from, each kept once.
class Pieces {
public:
    /// Returns its number.
    int add(const QString& line);
    int add(const QJsonObject& object);

    const QStringList& lines() const { return lines_; }
    qsizetype characters() const { return characters_; }

private:
    QHash<QString, int> numbers_;
    QStringList lines_;
    qsizetype characters_ = 0;
};

/// As pairs of a first number and a count: 4, 5, 6, 9 is [4, 3, 9, 1].
QJsonArray runsOf(const QList<int>& numbers);

/// [x, y, width, height].
QJsonArray rectJson(const QRectF& rect);

} // namespace attnlab::html
