#pragma once

#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace attnlab {

struct Arguments;

struct ExerciseArguments {
    std::string lesson = "all";
    std::vector<std::string> kinds;
    std::string count; ///< These three are text, since CLI11 would read 010 as eight.
    std::string seed;
    std::string students;
    std::string answers;
};

/// Returns the subcommand.
CLI::App& addExercisesCommand(CLI::App& app, Arguments& arguments);

/// Throws Error for bad input.
void writeExercises(const Arguments& arguments);

} // namespace attnlab
