#include "ui/export/html/pieces.h"

#include <QJsonDocument>

#include <cmath>

namespace attnlab::html {

int Pieces::add(const QString& line) {
    if (const auto known = numbers_.constFind(line); known != numbers_.constEnd())
        return *known;
    characters_ += line.size();
    lines_ << line;
    return numbers_[line] = static_cast<int>(lines_.size()) - 1;
}

int Pieces::add(const QJsonObject& object) {
    return add(QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact)));
}

QJsonArray runsOf(const QList<int>& numbers) {
    QJsonArray runs;
    for (qsizetype first = 0, end = 1; first < numbers.size(); first = end++) {
        while (end < numbers.size() && numbers[end] == numbers[end - 1] + 1)
            ++end;
        runs << numbers[first] << end - first;
    }
    return runs;
}

QJsonArray rectJson(const QRectF& rect) {
    const auto rounded = [](double length) { return std::round(10 * length) / 10; };
    return {rounded(rect.x()), rounded(rect.y()), rounded(rect.width()), rounded(rect.height())};
}

} // namespace attnlab::html
