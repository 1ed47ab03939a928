#pragma once

#include <string>

namespace CLI {
class App;
}

namespace attnlab {

struct Scene;

/// The options of `export --view words`.
struct WordsArguments {
    std::string method;
    std::string explained;
    std::string baseline;
};

void addWordsOptions(CLI::App& exportCommand, WordsArguments& arguments);
void applyWordsOptions(const WordsArguments& arguments, Scene& scene);

} // namespace attnlab
