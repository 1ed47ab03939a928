#include "tests/ui/exercises/pupil.h"
#include "tests/ui/support/scenes.h"
#include "ui/exercises/formats/writers.h"
#include "ui/exercises/homework.h"
#include "ui/exercises/marking.h"
#include "ui/words/i18n.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>

#include <set>

namespace attnlab::test {
namespace {

using Marked = exercises::Verdict::Outcome;

/// Each exercise, with its JSON.
QList<std::pair<exercises::Exercise, QJsonObject>> drawnFor(const exercises::Homework& homework) {
    QList<std::pair<exercises::Exercise, QJsonObject>> drawn;
    for (const exercises::Sheet& sheet : exercises::makeSheets(homework)) {
        const QJsonArray json = QJsonDocument::fromJson(exercises::exercisesJson({sheet})).array();
        REQUIRE(json.size() == sheet.exercises.size());
        for (qsizetype i = 0; i < json.size(); ++i)
            drawn.append({sheet.exercises[i], json[i].toObject()});
    }
    return drawn;
}

QList<QStringList> typedOut(const QList<QList<double>>& steps) {
    QList<QStringList> typed;
    for (const QList<double>& step : steps) {
        typed.emplaceBack();
        for (const double number : step)
            typed.last() << QString::number(number, 'f', 3);
    }
    return typed;
}

std::string compact(const QJsonObject& object) {
    return QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString();
}

} // namespace

TEST_CASE("Every step agrees with plain arithmetic, and rounding as told is marked right", "[exercises]") {
    const QString kind = GENERATE(from_range(exercises::kindsOf("all")));
    for (const auto& [exercise, json] : drawnFor({.kinds = {kind}, .students = 200})) {
        INFO(compact(json));
        const QList<QList<double>> steps = Pupil{}.solve(json);
        REQUIRE(steps.size() == exercise.parts.size());
        for (qsizetype i = 0; i < steps.size(); ++i) {
            const PreciseMatrix& values = exercise.parts[i].answer.values;
            REQUIRE(steps[i].size() == values.size());
            for (qsizetype cell = 0; cell < values.size(); ++cell)
                REQUIRE(std::abs(steps[i][cell] - values(cell)) < 3e-5);
        }
        REQUIRE(exercises::mark(exercise, typedOut(Pupil{.rounds = true}.solve(json))).outcome ==
                Marked::Right);
    }
}

TEST_CASE("A wrong method is marked wrong where it begins, and by its last step alone", "[exercises]") {
    const auto [kind, mistake, step, hint] = GENERATE(table<QString, QString, int, QString>({
        {"softmax", "no exp", 0, "Raise e"},
        {"attention", "unscaled", 0, "square root"},
        {"context", "unscaled", 0, "square root"},
        {"two-heads", "whole width", 0, "one head’s width"},
        {"rnn", "no state", 1, "first state"},
        {"position", "degrees", 1, "radians"},
        {"layer-norm", "n − 1", 1, "not by 3"},
        {"feed-forward", "no relu", 1, "ReLU"},
        {"parameters", "no bias", 0, "bias"},
        {"masked", "no mask", 0, "hidden"},
        {"masked", "mask of 0", 0, "hidden"},
        {"temperature", "times T", 0, "temperature"},
    }));
    for (const auto& [exercise, json] : drawnFor({.kinds = {kind}, .students = 60})) {
        INFO(compact(json));
        QList<QStringList> typed = typedOut(Pupil{true, mistake}.solve(json));
        const exercises::Verdict verdict = exercises::mark(exercise, typed);
        REQUIRE(verdict.outcome == Marked::Wrong);
        REQUIRE(verdict.part == step);
        REQUIRE(verdict.hint.contains(hint));
        std::fill(typed.begin(), typed.end() - 1, QStringList());
        REQUIRE(exercises::mark(exercise, typed).outcome == Marked::Wrong);
    }
}

TEST_CASE("Marking passes over empty cells, and blames only the cell that is off", "[exercises]") {
    const auto [exercise, json] = drawnFor({.kinds = {"attention"}}).first();
    const QList<QStringList> right = typedOut(Pupil{}.solve(json));
    CHECK(exercises::mark(exercise, {}).outcome == Marked::Unfinished);
    QList<QStringList> typed = right;
    typed[1][2] = " ";
    CHECK(exercises::mark(exercise, typed).outcome == Marked::Unfinished);
    CHECK(exercises::mark(exercise, typed).part == 1);
    typed[2][3] = QString::number(right[2][3].toDouble() + 0.012);
    const exercises::Verdict off = exercises::mark(exercise, typed);
    CHECK((off.outcome == Marked::Wrong && off.part == 2 && off.cells == QList<qsizetype>{3} &&
           off.hint.isEmpty()));
    typed[0][0] = "one";
    CHECK(exercises::mark(exercise, typed).outcome == Marked::Unreadable);
}

TEST_CASE("Numbers are read as people type them", "[exercises]") {
    QFile file("tests/ui/exercises/typed_numbers.json");
    REQUIRE(file.open(QIODevice::ReadOnly));
    const QJsonArray cases = QJsonDocument::fromJson(file.readAll()).array();
    REQUIRE(!cases.isEmpty());
    for (const QJsonValue& one : cases) {
        INFO(one["typed"].toString().toStdString());
        const std::optional<double> read =
            exercises::readTyped(one["typed"].toString(), one["count"].toBool());
        CHECK(read.has_value() == one["value"].isDouble());
        CHECK(read.value_or(0) == Approx(one["value"].toDouble()));
    }
}

TEST_CASE("A choice of the largest is never a tie", "[exercises]") {
    for (const auto& [exercise, json] :
         drawnFor({.kinds = {"cosine", "greedy", "which-head"}, .students = 100})) {
        QList<double> compared = Pupil{}.solve(json)[exercise.parts.size() - 2];
        std::ranges::sort(compared, std::greater());
        REQUIRE(compared[0] - compared[1] > exercises::tolerance);
    }
}

TEST_CASE("Every lesson has exercises, and a sheet repeats none", "[exercises]") {
    CHECK(exercises::kindsOf("all").size() >= 12);
    for (const QString lesson : {"overview", "embeddings", "seq2seq", "attention", "self-attention",
                                 "multi-head", "positions", "encoder", "decoder"}) {
        QSet<QString> kinds;
        std::set<std::string> givens;
        for (const auto& [exercise, json] : drawnFor({.lesson = lesson, .count = 40})) {
            kinds << exercise.kind;
            givens.insert(compact(json["given"].toObject()));
        }
        CHECK(kinds.size() == exercises::kindsOf(lesson).size());
        CHECK(givens.size() == 40);
    }
    CHECK(drawnFor({.kinds = {"code-bug"}, .count = 400}).size() == 400);
}

TEST_CASE("A seed gives the same numbers in both languages", "[exercises]") {
    const exercises::Homework homework{.count = 44, .seed = 202612345678};
    const auto numbersOf = [&] {
        QList<QList<QList<double>>> steps;
        for (const auto& [exercise, json] : drawnFor(homework))
            steps << Pupil{}.solve(json);
        return steps;
    };
    const auto english = numbersOf();
    const InLanguage chinese(Language::Chinese);
    CHECK((english == numbersOf()));
    for (const auto& [exercise, json] : drawnFor(homework))
        CHECK(exercise.question.contains(u'。'));
}

TEST_CASE("A sheet that was handed out can be made again from its seed", "[exercises]") {
    QFile file("tests/ui/exercises/sheet_7.json");
    REQUIRE(file.open(QIODevice::ReadOnly));
    const QJsonObject handedOut = QJsonDocument::fromJson(file.readAll()).object();
    for (const auto& [exercise, json] : drawnFor({.seed = 7}))
        CHECK(compact(json["given"].toObject()) == compact(handedOut[exercise.kind].toObject()));
}

} // namespace attnlab::test
