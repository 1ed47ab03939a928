#pragma once

#include <QStringList>

namespace attnlab {

/// "1–3, 7" for the rising numbers 1, 2, 3 and 7.
inline QString listOfRuns(const QList<int>& numbers) {
    QStringList runs;
    for (qsizetype first = 0, last = 0; first < numbers.size(); first = ++last) {
        while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1)
            ++last;
        runs << QString::number(numbers[first]) +
                    (last > first ? "–" + QString::number(numbers[last]) : QString());
    }
    return runs.join(", ");
}

} // namespace attnlab
