#include "ui/inspector/names.h"

#include "core/model/classes.h"
#include "ui/figures/labels.h"
#include "ui/figures/table.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

QString columnTitle(const Trace& trace, Cell cell) {
    const Stage stage = cell.site.stage;
    if (hasKeyColumns(stage))
        return shortLabel(trace.keys(cell.site.kind), cell.column);
    if (hasWordColumns(stage) && trace.model() && cell.column < trace.model()->targetTokenizer().size())
        return elided(labelOf(trace.model()->targetTokenizer().token(cell.column)), {}, 150);
    if (hasLabelColumns(stage))
        return elided(asText(classesOf(trace)->labels.at(cell.column)), {}, 150);
    return asText(cell.column);
}

} // namespace

QString stageTitle(Stage stage) {
    return i18n(infoOf(stage).title);
}

QString shortLabel(const std::vector<Token>& tokens, int index, double width) {
    const QString label = labelOf(tokens[index]);
    return textWidth(label, {}) <= width ? label : shortened(labelsOf(tokens), {}, width).at(index);
}

QString placeTitle(const Trace& trace, Site site) {
    if (!trace.knowsKind(site.kind))
        return i18n("layer %1, head %2", site.layer, site.head);
    const QString stack = site.kind == Kind::Encoder   ? i18n("encoder")
                          : site.kind == Kind::Decoder ? i18n("decoder")
                                                       : i18n("cross-attention");
    if (hasHead(site.stage))
        return i18n("%1, layer %2, head %3", stack, site.layer, site.head);
    return hasLayer(site.stage) ? i18n("%1, layer %2", stack, site.layer) : stack;
}

QString cellTitle(const Trace& trace, Cell cell) {
    return stageTitle(cell.site.stage) + '[' + shortLabel(trace.rowTokens(cell.site), cell.row) + ", " +
           columnTitle(trace, cell) + ']';
}

} // namespace attnlab
