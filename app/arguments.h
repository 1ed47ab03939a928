#pragma once

#include "app/exercises_command.h"
#include "app/figure_flags.h"
#include "app/question_options.h"
#include "app/words_arguments.h"
#include "core/formats/arrays/text_options.h"

#include <map>
#include <optional>
#include <string>
#include <variant>

namespace attnlab {

/// The command line, checked for usage but not yet for sense.
struct Arguments {
    std::string command; ///< Empty for the window.
    std::string file;
    std::string language;
    std::string theme;
    std::string output;

    std::string model;
    std::optional<std::string> text;
    std::optional<std::string> second;
    std::string image;
    std::string input;
    std::optional<std::string> target;
    std::optional<int> generate;
    bool chat = false;

    int length = 0;
    int dim = 0;
    double base = 10000;

    std::string step;
    std::string scene;
    std::string lesson;
    std::string lecture;
    std::string view;
    std::string from;
    std::string tokens;
    TextOptions reading;
    std::string axes;
    std::string array;
    std::optional<int> batch;
    std::string kind;
    std::string stage;
    std::optional<int> layer;
    std::optional<int> head;
    std::optional<int> query;
    std::string overlay;
    WordsArguments words;
    std::string width;
    int dpi = 0;
    std::string title;
    bool notes = false;
    bool noTitle = false;
    bool noCaption = false;
    FigureArguments figure;

    ExerciseArguments exercises;
    QuestionArguments questions;

    std::map<std::string, std::string> given; ///< Every option that was typed, by its long name.
};

extern const char* const programVersion;

/// Or the exit status, after printing help or a usage error.
std::variant<Arguments, int> parseArguments(int argc, char** argv);

/// Throws an Error for a value that is empty, as an unset variable leaves it, or that isn't UTF-8.
void requireReadableValues(const Arguments& arguments);

} // namespace attnlab
