#pragma once

namespace CLI {
class App;
}

namespace attnlab {

struct Arguments;

/// Returns the subcommand.
CLI::App& addHeadsCommand(CLI::App& app, Arguments& arguments);

/// Throws Error for bad input.
void rankHeads(const Arguments& arguments);

} // namespace attnlab
