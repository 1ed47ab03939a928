#include "app/import_arguments.h"

#include "ui/scene/i18n.h"
#include "ui/scene/imports.h"

namespace attnlab {

void importInto(Scene& scene, const Arguments& arguments) {
    importAttention(asText(arguments.from), arguments.reading)(scene);
    if (!arguments.tokens.empty())
        importTokens(asText(arguments.tokens), arguments.reading)(scene);
    // The window's controls clamp a choice that doesn't exist; here it is refused.
    const ImportedAttention attention = importOf(scene);
    traceOf(attention, {arguments.array, arguments.batch.value_or(0)});
    const std::vector<ImportOption> options = attention.options();
    if (const auto chosen = std::ranges::find(options, arguments.array, &ImportOption::name);
        chosen != options.end())
        scene.controls["array"] = static_cast<int>(chosen - options.begin());
    scene.controls["batch"] = arguments.batch.value_or(0);
}

} // namespace attnlab
