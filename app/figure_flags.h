#pragma once

// The options of `export` that do what the window's menus and its export dialog do.

#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace attnlab {

struct Arguments;
struct Scene;
struct Slide;

struct FigureArguments {
    std::string heads;
    std::optional<int> columns;
    std::string otherText;
    std::string otherModel;
    std::string otherHead;

    std::string hide;
    std::string hideQueries;
    std::string crop;
    std::string cropQueries;
    bool hideSpecial = false;
    bool mergeWords = false;
    std::string scale;
    std::string colours;
    std::string range;
    std::string pin;
    std::string mute;

    std::vector<std::string> set;
    std::string with;

    bool noInspector = false;
    bool noNotices = false;
    bool noFooter = false;
    bool transparent = false;
    bool editableText = false;
};

void addFigureOptions(CLI::App& command, FigureArguments& arguments);

// These throw an Error for a value that the figure can't take, and for an option that it would ignore.

/// The scene must have its model and its text already.
void applyFigureFlags(Scene& scene, const Arguments& arguments);
/// By the format and the kind of figure.
void checkFigureFlags(const Arguments& arguments, const Scene& start);
/// By what the figure turned out to follow.
void checkFigureFlags(const Arguments& arguments, const Slide& slide);

} // namespace attnlab
