// The block of 2017 beside that of the model on screen.

#include "core/trace/explain.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/prompt.h"

#include <utility>

namespace attnlab::lessons::language_models {
namespace {

struct Design {
    bool preNorm = false;
    bool rmsNorm = false;
    bool gated = false;
    bool rotary = false;
};

/// The main path runs up the left, and each sublayer is a branch on its right. Every design has the same
/// rows, so that a norm is seen to move sideways off the path. What differs from 2017 is in colour, and
/// explained.
Node towerOf(Page& page, const Design& design) {
    const Theme& theme = page.theme();
    const QColor changed = decoderColour(theme), path = design.preNorm ? changed : theme.muted;
    const auto part = [&](const QString& name, bool isNew, double width) {
        return blockOf(name, isNew ? changed : theme.muted, {.size = {width, 46}, .solid = isNew});
    };
    const auto norm = [&] { return part(design.rmsNorm ? "RMSNorm" : "LayerNorm", design.rmsNorm, 140); };
    const auto meaning = [&](bool isNew, const QString& text) {
        if (!isNew || page.isNarrow())
            return Node();
        return rowOf({space(16), textOf(text, {wordSize::number})}, {.gap = 0}).aligned(Qt::AlignLeft);
    };
    const auto up = [&](const Anchor& from, const Anchor& to) {
        page.add(arrow(
            from, to,
            {.colour = path, .width = design.preNorm ? 6.0 : 3.0, .from = Side::Top, .to = Side::Bottom}));
    };
    const Nodes sublayers{
        part(design.rotary ? i18n("attention + RoPE") : i18n("attention"), design.rotary, 190),
        part(design.gated ? i18n("gated feed-forward") : i18n("feed-forward"), design.gated, 190)};
    const Nodes ofSublayers{meaning(design.rotary, i18n("positions turn queries and keys")),
                            meaning(design.gated, i18n("two projections multiply, e.g. SwiGLU"))};
    const Node input = atLeast(
        {140, 0}, textOf(design.rotary ? i18n("embedding") : i18n("embedding + position"), {wordSize::note}));
    std::vector<Nodes> rows{{input}};
    Node below = input;
    for (std::size_t i = 0; i < sublayers.size(); ++i) {
        const bool normOnPath = !design.preNorm && i > 0;
        const Node fork = normOnPath ? norm() : atLeast({1, 46}, {}), sum = ringOf("+", path);
        const Node normed = design.preNorm ? norm() : Node();
        const Anchor branch = normOnPath ? Anchor(fork) : Anchor(fork).at(0.5, 0.5);
        if (normOnPath)
            up(std::exchange(below, fork), fork);
        up(std::exchange(below, sum), sum);
        if (design.preNorm)
            page.add(arrow(branch, normed, {.from = Side::Right, .to = Side::Left}));
        page.add(arrow(design.preNorm ? Anchor(normed) : branch, sublayers[i],
                       {.from = design.preNorm ? Side::Top : Side::Right, .to = Side::Bottom}));
        page.add(arrow(sublayers[i], sum, {.from = Side::Left, .to = Side::Right}));
        rows.insert(
            rows.begin(),
            {{sum, sublayers[i], ofSublayers[i]},
             {fork, normed, meaning(design.rmsNorm && i > 0, i18n("only rescales: no mean is taken off"))}});
    }
    const Node onwards = atLeast({1, 1}, {}), last = design.preNorm ? atLeast({1, 46}, {}) : norm();
    rows.insert(rows.begin(), {{onwards}, {last}});
    if (design.preNorm)
        page.add({[=, words = page.isNarrow() ? i18n("Pre-norm")
                                              : i18n("Pre-norm: the norms have left the main path")](
                      const Part& layer, const Metrics& metrics) {
            drawLabel(layer, words, rightOf(last->box(), metrics(20)),
                      {metrics.text(wordSize::label), changed, true}, Qt::AlignLeft);
        }});
    else
        up(std::exchange(below, last), last);
    up(below, onwards);
    return gridOf(rows, {.columnGap = 0, .rowGap = 22});
}

} // namespace

void block(Page& page) {
    const ModelPtr model = checkpointOr(page);
    const TracePtr trace = page.run(model, {.sourceIds = std::vector{0}});
    page.sourceOf(trace);
    const Explanation secondNorm = explain(*trace, {{Kind::Decoder, Stage::FeedForwardNorm}});
    const Design design{model->info().preNorm, secondNorm.operation != Operation::LayerNorm,
                        trace->has({Kind::Decoder, Stage::Gate}),
                        model->info().positions == PositionScheme::Rotary};

    const auto changes =
        std::ranges::count(std::array{design.preNorm, design.rmsNorm, design.gated, design.rotary}, true);
    const auto titledTower = [&](const QString& name, const Design& one) {
        return panelOf(columnOf({textOf(name, {wordSize::token, {}, true}),
                                 atLeast({one.preNorm && !page.isNarrow() ? 650.0 : 0.0, 0},
                                         towerOf(page, one).aligned(Qt::AlignLeft))},
                                {.gap = 4}),
                       {.padding = 12});
    };
    const QString name = shortLabel(asText(model->info().name).section('/', -1));
    page.show(rowOf(
        {titledTower("2017", {}),
         titledTower(changes == 4 && !page.isNarrow() ? i18n("Today: %1, like Llama", name) : name, design)},
        {.gap = 20, .align = Qt::AlignTop}));

    page.addFootnote(i18n("a schematic"));
    if (design.preNorm && secondNorm.operand("x")->cells.at(0).site.stage == Stage::Input)
        page.addFootnote(i18n("this model runs the two branches side by side"));
    if (trace->has({Kind::Decoder, Stage::AttentionOutputNorm}))
        page.addFootnote(i18n("this model also has a norm at the end of each branch"));
    page.setCaption(changes == 4
                        ? i18n("The plan is the same: attention, then feed-forward, each added to the main "
                               "path. Like most "
                               "of today’s models, this one makes the four changes that are in colour.")
                        : i18n("The plan is the same: attention, then feed-forward, each added to the main "
                               "path. This model "
                               "has %1 of today’s four usual changes, shown in colour.",
                               changes));
    page.setNotes(i18n(
        "The four changes are pre-norm, RMSNorm, a gated feed-forward network and RoPE. With pre-norm, "
        "gradients "
        "pass down the main path untouched, so deep stacks train more easily; one more norm follows the last "
        "block. RMSNorm divides by the root mean square. The gated network computes (SiLU(xG) ⊙ xU)W, known "
        "as SwiGLU. The 2017 block is drawn without cross-attention."));
}

} // namespace attnlab::lessons::language_models
