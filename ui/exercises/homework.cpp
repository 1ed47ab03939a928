#include "ui/exercises/homework.h"

#include "ui/course/course.h"
#include "ui/exercises/kinds/kinds.h"
#include "ui/words/i18n.h"

#include <algorithm>

namespace attnlab::exercises {
namespace {

bool isIn(const ExerciseKind& kind, const QString& lesson) {
    return lesson == "all" || kind.lessons.contains(lesson);
}

QString titleOfLesson(const QString& lesson) {
    if (lesson == "all")
        return i18n("From word vectors to today’s models");
    QStringList names;
    for (const Chapter& chapter : course()) {
        if (kindsOf(chapter.name).isEmpty())
            continue;
        if (lesson == chapter.name)
            return i18n(chapter.title);
        names << chapter.name;
    }
    throw Error("There are no exercises for “%1”. Choose “all” or one of: %2.", lesson, names.join(", "));
}

/// Whether every mistake that the exercise knows of would be marked wrong.
bool exposesSlips(const Exercise& exercise) {
    return std::ranges::all_of(exercise.parts, [](const Part& part) {
        return std::ranges::all_of(
            part.slips, [&](const Slip& slip) { return areFarApart(slip.values, part.answer.values); });
    });
}

bool areAlike(const Exercise& a, const Exercise& b) {
    return a.facts == b.facts && a.code == b.code &&
           std::ranges::equal(a.givens, b.givens, [](const Given& x, const Given& y) {
               const PreciseMatrix &first = x.grid.values, &second = y.grid.values;
               return first.size() == second.size() &&
                      (first.array() == second.array() || first.array().isNaN()).all();
           });
}

QList<Exercise> exercisesOf(const ExerciseKind& kind, qsizetype count, qint64 seed) {
    // A kind may have fewer forms than a very long sheet asks for.
    constexpr int mostRepeatsRefused = 100;
    Dice dice(seed, kind.name);
    QList<Exercise> drawn;
    for (int repeats = 0; drawn.size() < count;) {
        std::optional<Exercise> exercise = kind.draw(dice);
        if (!exercise || !exposesSlips(*exercise))
            continue;
        const auto isRepeated = [&](const Exercise& earlier) { return areAlike(earlier, *exercise); };
        if (repeats < mostRepeatsRefused && std::ranges::any_of(drawn, isRepeated)) {
            ++repeats;
            continue;
        }
        exercise->kind = kind.name;
        exercise->title = i18n(kind.title);
        drawn << *std::move(exercise);
    }
    return drawn;
}

/// The kind of each exercise of a sheet, in no order.
QStringList kindsOnSheet(const Homework& homework) {
    const QStringList offered = kindsOf(homework.lesson);
    for (const QString& name : homework.kinds)
        if (!offered.contains(name))
            throw Error("“%1” is not a kind of exercise for “%2”. Choose from: %3.", name, homework.lesson,
                        offered.join(", "));
    const QStringList& chosen = homework.kinds.isEmpty() ? offered : homework.kinds;
    const qint64 count = homework.count.value_or(chosen.size());
    if (count < 1 || count > mostExercises)
        throw Error("A sheet has from 1 to %1 exercises, not %2.", mostExercises, count);
    if (count * homework.students > mostExercises)
        throw Error("%1 sheets of %2 make %3 exercises, but the most at one time is %4.", homework.students,
                    count, count * homework.students, mostExercises);
    QStringList names;
    for (qint64 i = 0; i < count; ++i)
        names << chosen[i % chosen.size()];
    return names;
}

} // namespace

QStringList kindsOf(const QString& lesson) {
    std::vector<ExerciseKind> kinds = exerciseKinds();
    std::ranges::stable_sort(kinds, {}, &ExerciseKind::rank);
    QStringList names;
    for (const ExerciseKind& kind : kinds)
        if (isIn(kind, lesson))
            names << kind.name;
    return names;
}

QList<Sheet> makeSheets(const Homework& homework) {
    const QString title = titleOfLesson(homework.lesson);
    if (homework.students < 1 || homework.students > mostStudents)
        throw Error("There can be from 1 to %1 students, not %2.", mostStudents, homework.students);
    if (homework.seed < 0 || homework.seed > largestSeed - (homework.students - 1))
        throw Error("Every sheet’s seed must be a whole number from 0 to %1.", largestSeed);
    const QStringList names = kindsOnSheet(homework);
    QList<Sheet> sheets;
    for (int student = 0; student < homework.students; ++student) {
        Sheet sheet{title, homework.seed + student};
        for (const ExerciseKind& kind : exerciseKinds())
            sheet.exercises += exercisesOf(kind, names.count(kind.name), sheet.seed);
        sheets << sheet;
    }
    return sheets;
}

} // namespace attnlab::exercises
