#include "ui/inspector/names.h"

#include "core/model/model.h"
#include "ui/figures/labels.h"
#include "ui/figures/table.h"
#include "ui/words/i18n.h"

#include <array>

namespace attnlab {
namespace {

// In the order of Stage.
constexpr std::array stageTitles{I18N_NOOP("embeddings"),
                                 I18N_NOOP("positions"),
                                 I18N_NOOP("segments"),
                                 I18N_NOOP("embedding sum"),
                                 I18N_NOOP("input"),
                                 I18N_NOOP("reset gate"),
                                 I18N_NOOP("update gate"),
                                 I18N_NOOP("candidate state"),
                                 I18N_NOOP("states"),
                                 I18N_NOOP("unrotated queries"),
                                 I18N_NOOP("unrotated keys"),
                                 I18N_NOOP("queries"),
                                 I18N_NOOP("keys"),
                                 I18N_NOOP("values"),
                                 I18N_NOOP("dot products"),
                                 I18N_NOOP("position bias"),
                                 I18N_NOOP("scores"),
                                 I18N_NOOP("weights"),
                                 I18N_NOOP("head output"),
                                 I18N_NOOP("concatenation"),
                                 I18N_NOOP("attention output"),
                                 I18N_NOOP("attention residual"),
                                 I18N_NOOP("attention norm"),
                                 I18N_NOOP("feed-forward widened"),
                                 I18N_NOOP("feed-forward gate"),
                                 I18N_NOOP("feed-forward activation"),
                                 I18N_NOOP("feed-forward output"),
                                 I18N_NOOP("feed-forward residual"),
                                 I18N_NOOP("feed-forward norm"),
                                 I18N_NOOP("prediction layer"),
                                 I18N_NOOP("final vectors"),
                                 I18N_NOOP("logits"),
                                 I18N_NOOP("probabilities")};
static_assert(stageTitles.size() == static_cast<std::size_t>(Stage::Probabilities) + 1);

QString columnTitle(const Trace& trace, Cell cell) {
    const Stage stage = cell.site.stage;
    if (isQueryByKey(stage) || stage == Stage::PositionBias)
        return shortLabel(trace.keys(cell.site.kind), cell.column);
    if (hasWordColumns(stage) && trace.model() && cell.column < trace.model()->targetTokenizer().size())
        return elided(labelOf(trace.model()->targetTokenizer().token(cell.column)), {}, 150);
    return asText(cell.column);
}

} // namespace

QString stageTitle(Stage stage) {
    return i18n(stageTitles.at(static_cast<std::size_t>(stage)));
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

bool hasLayer(Stage stage) {
    return stage >= Stage::UnrotatedQuery && stage <= Stage::FeedForwardNorm;
}

bool hasHead(Stage stage) {
    return stage >= Stage::UnrotatedQuery && stage <= Stage::HeadOutput;
}

bool hasWordColumns(Stage stage) {
    return stage == Stage::Logits || stage == Stage::Probabilities;
}

} // namespace attnlab
