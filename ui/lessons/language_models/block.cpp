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

/// The stream runs up the left, and each sublayer is a branch on its right. What differs from 2017 is solid.
Node towerOf(Page& page, const Design& design) {
    const Theme& theme = page.theme();
    const QColor stream = design.preNorm ? accent(theme, 0) : theme.muted;
    const auto part = [&](const QString& name, bool isNew, const QColor& colour, double width) {
        return blockOf(name, isNew ? colour : theme.muted, {.size = {width, 42}, .solid = isNew});
    };
    const auto norm = [&] {
        return part(design.rmsNorm ? "RMSNorm" : "LayerNorm", design.rmsNorm, accent(theme, 2), 140);
    };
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
    for (const Node& sublayer : {part(design.rotary ? i18n("attention + RoPE") : i18n("attention"),
                                      design.rotary, accent(theme, 1), 220),
                                 part(design.gated ? i18n("gated feed-forward") : i18n("feed-forward"),
                                      design.gated, accent(theme, 3), 220)}) {
        const Node fork = atLeast({1, design.preNorm ? 42.0 : 1.0}, {}), sum = ringOf("+", stream),
                   normed = norm();
        const Anchor branch = Anchor(fork).at(0.5, 0.5);
        up(below, sum);
        page.add(arrow(sublayer, sum, {.from = Side::Left, .to = Side::Right}));
        if (design.preNorm) {
            rows.insert(rows.begin(), {{sum, sublayer}, {fork, normed}});
            page.add(arrow(branch, normed, {.from = Side::Right, .to = Side::Left}));
            page.add(arrow(normed, sublayer, {.from = Side::Top, .to = Side::Bottom}));
            below = sum;
        } else {
            rows.insert(rows.begin(), {{normed}, {sum, sublayer}, {fork}});
            page.add(arrow(branch, sublayer, {.from = Side::Right, .to = Side::Bottom}));
            up(sum, normed);
            below = normed;
        }
    }
    const Node onwards = atLeast({1, 1}, {});

    rows.insert(rows.begin(), {onwards});
    up(below, onwards);
    return gridOf(rows, {.columnGap = 0, .rowGap = design.preNorm ? 40.0 : 26.0});
}

} // namespace

void block(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = checkpointOr(page);
    const TracePtr trace = page.run(model, {.sourceIds = std::vector{0}});
    page.sourceOf(trace);
    const Explanation secondNorm = explain(*trace, {{Kind::Decoder, Stage::FeedForwardNorm}});
    const Design design{model->info().preNorm, secondNorm.operation != Operation::LayerNorm,
                        trace->has({Kind::Decoder, Stage::Gate}),
                        model->info().positions == PositionScheme::Rotary};

    Nodes changes;
    const auto addChange = [&](bool made, const QString& name, const QString& meaning, int colour) {
        if (made)
            changes.push_back(columnOf({textOf(name, {wordSize::label, accent(theme, colour), true}),
                                        paragraphOf(meaning, {wordSize::label}, 330, Qt::AlignLeft)},
                                       {.gap = 0, .align = Qt::AlignLeft}));
    };
    addChange(design.gated, i18n("Gated feed-forward"), i18n("a second projection scales each hidden number"),
              3);
    addChange(design.rmsNorm, "RMSNorm", i18n("rescales, without subtracting the mean"), 2);
    addChange(design.rotary, "RoPE", i18n("turns queries and keys by their positions"), 1);
    addChange(design.preNorm, i18n("Pre-norm"), i18n("no norm stands in the main path"), 0);
    const auto titledTower = [&](const QString& name, const Design& one) {
        return panelOf(
            columnOf({textOf(name, {wordSize::token, {}, true}), atLeast({0, 400}, towerOf(page, one))},
                     {.gap = 4}),
            {.padding = 12});
    };
    page.show(rowOf({titledTower("2017", {}),
                     titledTower(shortLabel(asText(model->info().name).section('/', -1)), design),
                     columnOf(changes, {.gap = 18, .align = Qt::AlignLeft})},
                    {.gap = 20}));

    page.addFootnote(i18n("a schematic"));
    if (design.preNorm && secondNorm.operand("x")->cells.at(0).site.stage == Stage::Input)
        page.addFootnote(i18n("this model runs the two branches side by side"));
    if (trace->has({Kind::Decoder, Stage::AttentionOutputNorm}))
        page.addFootnote(i18n("this model also has a norm at the end of each branch"));
    page.setCaption(changes.size() == 4
                        ? i18n("The plan is the same: attention, then feed-forward, each added to the main "
                               "path. Like most "
                               "of today’s models, this one makes the four changes that are in colour.")
                        : i18n("The plan is the same: attention, then feed-forward, each added to the main "
                               "path. This model "
                               "has %1 of today’s four usual changes, shown in colour.",
                               changes.size()));
    page.setNotes(i18n(
        "The four changes are pre-norm, RMSNorm, a gated feed-forward network and RoPE. With pre-norm, "
        "gradients "
        "pass down the main path untouched, so deep stacks train more easily; one more norm follows the last "
        "block. RMSNorm divides by the root mean square. The gated network computes (SiLU(xG) ⊙ xU)W, known "
        "as SwiGLU. The 2017 block is drawn without cross-attention."));
}

} // namespace attnlab::lessons::language_models
