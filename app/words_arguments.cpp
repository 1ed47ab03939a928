#include "app/words_arguments.h"

#include "ui/explore/words/controls.h"

#include <CLI/CLI.hpp>

namespace attnlab {

void addWordsOptions(CLI::App& exportCommand, WordsArguments& arguments) {
    exportCommand.add_option("--method", arguments.method, "The one method that “words” shows")
        ->check(CLI::IsMember({"attention", "rollout", "gradient", "integrated"}))
        ->needs("--view");
    exportCommand.add_option("--explain", arguments.explained, "The token or label that “words” explains")
        ->needs("--view");
    exportCommand
        .add_option("--baseline", arguments.baseline, "The embeddings that integrated gradients start from")
        ->check(CLI::IsMember({"zero", "mean"}))
        ->needs("--view");
}

void applyWordsOptions(const WordsArguments& arguments, Scene& scene) {
    if (!arguments.method.empty())
        explore::controls::attributionMethod.set(asText(arguments.method))(scene);
    if (!arguments.explained.empty())
        explore::controls::explainedName.set(asText(arguments.explained))(scene);
    if (!arguments.baseline.empty())
        explore::controls::attributionBaseline.set(asText(arguments.baseline))(scene);
}

} // namespace attnlab
