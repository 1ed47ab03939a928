// The feed-forward network: what it does to one token.

#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"

namespace attnlab::lessons::encoder {
namespace {

/// The unit that fires most for this token, over and above any other.
int mostSelective(Matrix active, int token) {
    const Vector own = active.row(token);
    active.row(token).setZero();
    return largestAt(own - active.colwise().maxCoeff());
}

/// Seven units with `featured` last: by turns, of those that fire most and of those that don't fire.
std::vector<int> unitsShown(const Vector& wide, int featured) {
    std::vector<int> order = ranked(wide);
    std::erase(order, featured);
    const auto at = [&](double share) {
        return order[static_cast<std::size_t>(share * static_cast<double>(order.size()))];
    };
    return {at(0.5), at(0.01), at(0.8), at(0.3), at(0.02), at(0.65), featured};
}

} // namespace

void widening(Page& page) {
    const Theme& theme = page.theme();
    const Stack stack = bundledEncoder(page);
    const int layer = chooseLayer(page, stack);
    const int token = chooseWord(page, stack);
    const Table wide = page.table(stack.trace, {Kind::Encoder, Stage::Widened, layer});
    const Table active = page.table(stack.trace, {Kind::Encoder, Stage::Activation, layer});
    const auto firing = (active.values.row(token).array() > 0).count();
    const int featured = mostSelective(active.values, token);
    const QColor colour = feedForwardColour(theme);

    std::vector<Nodes> units{{textOf(i18n("%1 units", wide.columns()), {wordSize::label, {}, true}),
                              {},
                              textOf(i18n("%1 of them fire", firing), {wordSize::label, colour, true})}};
    Nodes inputs, outputs;
    for (Nodes* end : {&inputs, &outputs})
        for (int i = 0; i < 3; ++i)
            end->push_back(blockOf({}, encoderColour(theme), {.size = {22, 22}, .solid = true}));
    const LinkStyle wire{.colour = withAlpha(theme.muted, 0.45),
                         .width = 1.2,
                         .head = false,
                         .route = LinkStyle::Route::Straight,
                         .from = Side::Right,
                         .to = Side::Left};
    LinkStyle live = wire;
    live.colour = colour;
    live.width = 2;
    for (const int unit : unitsShown(wide.values.row(token), featured)) {
        const bool fires = active.values(token, unit) > 0;
        const auto cell = [&](const Table& table, bool solid) {
            const float value = table.values(token, unit);
            return explains(blockOf(formatNumber(value, value == 0 ? 0 : 2), fires ? colour : theme.muted,
                                    {.size = {120, 0}, .solid = solid, .textSize = wordSize::note}),
                            pinOf(table, token, unit));
        };
        const Node before = cell(wide, false), after = cell(active, fires);
        units.push_back({before, {}, after});
        page.add(arrow(before, after,
                       {.colour = fires ? colour : theme.muted, .from = Side::Right, .to = Side::Left}));
        for (const Node& input : inputs)
            page.add(arrow(input, before, wire));
        for (const Node& output : fires ? outputs : Nodes{})
            page.add(arrow(after, output, live));
    }
    units[0][1] = textOf("ReLU", {wordSize::label, theme.muted});
    const auto end = [&](const QString& name, Nodes dots) {
        dots.push_back(textOf("…", {wordSize::note}));
        return columnOf(
            {textOf(name, {wordSize::label, encoderColour(theme), true}), columnOf(dots, {.gap = 12}),
             textOf(i18n("%1 numbers", stack.model->info().width), {wordSize::note, theme.muted})},
            {.gap = 10, .centreOn = 1});
    };
    const auto weights = [&](const QString& tex) {
        return atLeast({page.isNarrow() ? 0.0 : 170.0, 0},
                       page.isNarrow() ? Node() : formulaOf(tex, {22, theme.muted}))
            .aligned(Qt::AlignTop);
    };
    const Node network = rowOf({end(stack.quoted(token), inputs), weights("×\\,W_1 + b_1"),
                                gridOf(units, {.columnGap = 12, .rowGap = 3}), weights("×\\,W_2 + b_2"),
                                end(i18n("output"), outputs)},
                               {.gap = page.isNarrow() ? 2.0 : 16.0, .wraps = false});

    const Table detector{active.values.col(featured).transpose()};
    TokenAxis axis(stack.length(), token, 2);
    axis.addRow(textOf(i18n("this unit, for each token"), {wordSize::number, colour, true}), [&](int i) {
        return barOf(active, i, featured,
                     barsFor(detector, 0, {.colour = colour, .quiet = i != token, .tallest = 44}));
    });
    axis.addRow({}, [&](int i) {
        return wordOf(stack.tokens()[i], {24, {}, i == token}).onClick(showToken(i));
    });
    const Node panel = panelOf(axis, {colour, 10});
    page.add(funnel(units.back()[2], panel, colour));
    page.show(columnOf({network, space(22, 40), panel}, {.gap = 0, .align = Qt::AlignHCenter}));

    page.addFootnote(i18n("layer %1", layer));
    page.addFootnote(i18n("%1 of %2 units are drawn; below, unit %3", static_cast<int>(units.size()) - 1,
                          wide.columns(), featured));
    page.setHint(i18n("click a word to follow it"));
    page.setNumbers(active);
    page.setCaption(i18n("Each unit tests the vector of %1 for a pattern. ReLU sets the negative answers to "
                         "zero, so only the %2 that fire shape the output.",
                         stack.quoted(token), firing));
    page.setNotes(i18n("Attention moves information between tokens; this layer works on what each token now "
                       "holds. A unit that fires adds its own row of the second matrix to the output, "
                       "which can therefore be negative. Without ReLU between them, the two matrices would "
                       "collapse into one. They hold about two thirds of an encoder layer’s parameters."));
}

} // namespace attnlab::lessons::encoder
