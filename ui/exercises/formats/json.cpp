#include "ui/exercises/formats/json.h"

#include "ui/exercises/formats/writers.h"
#include "ui/exercises/notation.h"

#include <QJsonDocument>

#include <cmath>

namespace attnlab::exercises {
namespace {

/// A number, a list or a list of rows.
QJsonValue shapedJson(const PreciseMatrix& values) {
    if (values.rows() == 1)
        return values.cols() == 1 ? cellsAsJson(values).first() : QJsonValue(cellsAsJson(values));
    QJsonArray rows;
    for (int i = 0; i < values.rows(); ++i)
        rows.append(cellsAsJson(values.row(i)));
    return rows;
}

QJsonValue answerJson(const Part& part) {
    return part.isChoice() ? part.choices[part.rightChoice()] : shapedJson(part.answer.values);
}

QJsonObject stepJson(const Part& part) {
    QJsonArray working;
    for (const QString& line : part.working)
        working.append(asPlainText(line));
    QJsonObject step{{"ask", asPlainText(part.label)}, {"answer", answerJson(part)}, {"working", working}};
    if (part.isChoice())
        step["choices"] = QJsonArray::fromStringList(part.choices);
    else
        step["tolerance"] = part.allowedError();
    return step;
}

/// A key a line. QJsonDocument would give every number a line, and sort the keys.
QByteArray exerciseJson(const Exercise& exercise, qint64 seed) {
    QJsonObject given = exercise.facts;
    for (const Given& one : exercise.givens)
        given[one.key] = shapedJson(one.grid.values);
    QString question = exercise.question;
    QJsonArray steps;
    for (const Part& part : exercise.parts) {
        question += '\n' + letterOf(steps.size()) + ' ' + part.label;
        steps.append(stepJson(part));
    }
    const std::pair<const char*, QJsonValue> fields[]{{"kind", exercise.kind},
                                                      {"seed", seed},
                                                      {"question", asPlainText(question)},
                                                      {"given", given},
                                                      {"answer", answerJson(exercise.parts.last())},
                                                      {"steps", steps}};
    QByteArrayList lines;
    for (const auto& [key, value] : fields)
        lines << QJsonDocument(QJsonObject{{key, value}}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
    return " {" + lines.join(",\n  ") + '}';
}

} // namespace

QJsonArray cellsAsJson(const PreciseMatrix& values) {
    QJsonArray cells;
    for (Eigen::Index i = 0; i < values.size(); ++i)
        cells.append(std::isnan(values(i)) ? QJsonValue() : QJsonValue(values(i) + 0.0)); // No −0.
    return cells;
}

QByteArray exercisesJson(const QList<Sheet>& sheets) {
    QByteArrayList items;
    for (const Sheet& sheet : sheets)
        for (const Exercise& exercise : sheet.exercises)
            items << exerciseJson(exercise, sheet.seed);
    return "[\n" + items.join(",\n") + "\n]\n";
}

} // namespace attnlab::exercises
