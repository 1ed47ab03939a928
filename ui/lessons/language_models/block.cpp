// The block of 2017 beside that of the model on screen.

#include "core/trace/explain.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/prompt.h"

namespace attnlab::lessons::language_models {
namespace {

struct Design {
    bool preNorm = false;
    bool rmsNorm = false;
    bool gated = false;
    bool rotary = false;
};

/// The stream runs up the left, and each sublayer is a branch on its right. What differs from 2017 is solid,
/// and explained beside it.
Node towerOf(Page& page, const Design& design) {
    const Theme& theme = page.theme();
    const QColor stream = design.preNorm ? accent(theme, 0) : theme.muted;
    const auto part = [&](const QString& name, bool isNew, const QColor& colour, double width) {
        return blockOf(name, isNew ? colour : theme.muted,
                       {.size = {width, design.preNorm ? 54.0 : 42.0}, .solid = isNew});
    };
    const auto norm = [&] {
        return part(design.rmsNorm ? "RMSNorm" : "LayerNorm", design.rmsNorm, accent(theme, 2), 140);
    };
    const auto meaning = [&](bool isNew, const QString& text, int colour) {
        if (!isNew || page.isNarrow())
            return Node();
        return rowOf({space(18),
                      paragraphOf(text, {wordSize::label, accent(theme, colour)}, 330, Qt::AlignLeft)},
                     {.gap = 0})
            .aligned(Qt::AlignLeft);
    };
    const Nodes ofSublayers{meaning(design.rotary, i18n("turns queries and keys by their positions"), 1),
                            meaning(design.gated, i18n("a second projection scales each hidden number"), 3)};
    const Nodes ofNorms{meaning(design.preNorm, i18n("Pre-norm: no norm stands in the main path"), 0),
                        meaning(design.rmsNorm, i18n("rescales, without subtracting the mean"), 2)};
    const auto up = [&](const Anchor& from, const Anchor& to, bool head = true) {
        page.add(arrow(from, to,
                       {.colour = stream,
                        .width = design.preNorm ? 5.0 : 3.0,
                        .head = head,
                        .from = Side::Top,
                        .to = Side::Bottom}));
    };
    const Node input = atLeast(
        {140, 0}, textOf(design.rotary ? i18n("embedding") : i18n("embedding + position"), {wordSize::note}));
    std::vector<Nodes> rows{{input}};
    Node below = input;
    for (std::size_t i = 0;
         const Node& sublayer : {part(design.rotary ? i18n("attention + RoPE") : i18n("attention"),
                                      design.rotary, accent(theme, 1), 220),
                                 part(design.gated ? i18n("gated feed-forward") : i18n("feed-forward"),
                                      design.gated, accent(theme, 3), 220)}) {
        const Node fork = atLeast({1, design.preNorm ? 42.0 : 1.0}, {}), sum = ringOf("+", stream),
                   normed = norm();
        const Anchor branch = Anchor(fork).at(0.5, 0.5);
        up(below, sum);
        page.add(arrow(sublayer, sum, {.from = Side::Left, .to = Side::Right}));
        if (design.preNorm) {
            rows.insert(rows.begin(), {{sum, sublayer, ofSublayers[i]}, {fork, normed, ofNorms[i]}});
            page.add(arrow(branch, normed, {.from = Side::Right, .to = Side::Left}));
            page.add(arrow(normed, sublayer, {.from = Side::Top, .to = Side::Bottom}));
            below = sum;
        } else {
            rows.insert(rows.begin(), {{normed, {}, ofNorms[i]}, {sum, sublayer, ofSublayers[i]}, {fork}});
            page.add(arrow(branch, sublayer, {.from = Side::Right, .to = Side::Bottom}));
            up(sum, normed);
            below = normed;
        }
        ++i;
    }
    const Node onwards = atLeast({1, 1}, {});

    rows.insert(rows.begin(), {onwards});
    up(below, onwards);
    return gridOf(rows, {.columnGap = 0, .rowGap = design.preNorm ? 30.0 : 26.0});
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
        return panelOf(
            columnOf({textOf(name, {wordSize::token, {}, true}), atLeast({0, 400}, towerOf(page, one))},
                     {.gap = 4}),
            {.padding = 12});
    };
    page.show(rowOf({titledTower("2017", {}),
                     titledTower(shortLabel(asText(model->info().name).section('/', -1)), design)},
                    {.gap = 20}));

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
