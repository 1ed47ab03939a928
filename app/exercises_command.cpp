#include "app/exercises_command.h"

#include "app/arguments.h"
#include "ui/exercises/export_homework.h"
#include "ui/words/i18n.h"

#include <CLI/CLI.hpp>

namespace attnlab {
namespace {

qint64 wholeNumberOf(const char* option, const std::string& text, qint64 low, qint64 high) {
    bool isWhole = false;
    const qint64 number = asText(text).toLongLong(&isWhole);
    if (!isWhole || number < low || number > high)
        throw Error("%1 takes a whole number from %2 to %3, not “%4”.", option, low, high, text);
    return number;
}

} // namespace

CLI::App& addExercisesCommand(CLI::App& app, Arguments& arguments) {
    ExerciseArguments& own = arguments.exercises;
    CLI::App* command = app.add_subcommand("exercises", "Write a sheet of exercises, and its worked answers");
    command->add_option("--lesson", own.lesson, "A lesson, or “all”, which is the default");
    command->add_option("--count", own.count, "Exercises on a sheet; one of each kind if left out")
        ->type_name("N");
    command->add_option("--seed", own.seed, "The sheet's number, which decides its numbers (1)")
        ->type_name("N");
    command->add_option("--kinds", own.kinds, "Only these kinds, such as softmax,masked")->delimiter(',');
    command->add_option("--students", own.students, "A sheet for each, with the next seeds")->type_name("N");
    command->add_option("-o,--output", arguments.output, "A .pdf, .html, .json or Moodle .xml file")
        ->required();
    command->add_option("--answers", own.answers, "A file for the worked answers, in any of those formats");
    return *command;
}

void writeExercises(const Arguments& arguments) {
    const ExerciseArguments& own = arguments.exercises;
    exercises::Homework homework{.lesson = asText(own.lesson)};
    for (const std::string& kind : own.kinds)
        homework.kinds << asText(kind).trimmed();
    if (!own.count.empty())
        homework.count = static_cast<int>(wholeNumberOf("--count", own.count, 1, exercises::mostExercises));
    if (!own.seed.empty())
        homework.seed = wholeNumberOf("--seed", own.seed, 0, exercises::largestSeed);
    if (!own.students.empty())
        homework.students =
            static_cast<int>(wholeNumberOf("--students", own.students, 1, exercises::mostStudents));
    exercises::exportHomework(homework, asText(arguments.output), asText(own.answers));
}

} // namespace attnlab
