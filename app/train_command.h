#pragma once

namespace CLI {
class App;
}

namespace attnlab {

struct Arguments;

/// Returns the subcommand. Its values are read from Arguments::given.
CLI::App& addTrainCommand(CLI::App& app, Arguments& arguments);

/// Throws Error for bad input, and for a run that diverges.
void trainModel(const Arguments& arguments);

} // namespace attnlab
