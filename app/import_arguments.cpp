#include "app/import_arguments.h"

#include "ui/library/imports.h"
#include "ui/words/i18n.h"

namespace attnlab {

void importInto(Scene& scene, const Arguments& arguments) {
    const AxisOrder axes = axesFromText(arguments.axes);
    importAttention(asText(arguments.from), arguments.reading)(scene);
    if (!arguments.tokens.empty())
        importTokens(asText(arguments.tokens), arguments.reading)(scene);
    changeImport(scene, [&](ImportChoice& choice) {
        choice.array = arguments.array;
        choice.batch = arguments.batch.value_or(0);
        choice.axes = axes;
        choice.kind = kindNamed(arguments.kind);
    });
}

} // namespace attnlab
