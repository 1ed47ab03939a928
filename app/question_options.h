#pragma once

// The options of the views “ranking” and “patching”.

#include <optional>
#include <string>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace attnlab {

struct Arguments;
struct Scene;
struct Slide;

struct QuestionArguments {
    std::string by;
    std::optional<int> key;
    std::string answer;
    std::string against;
    std::string patch;
};

/// --by, which it returns, and --key.
CLI::Option& addMeasureOptions(CLI::App& command, Arguments& arguments);
/// To `export`, once it has its own.
void addQuestionOptions(CLI::App& command, Arguments& arguments);

// These two throw an Error that names an option that would be ignored or replaced.

void applyQuestionOptions(Scene& scene, const Arguments& arguments);
void checkQuestionOptions(const Arguments& arguments, const Slide& slide);

} // namespace attnlab
