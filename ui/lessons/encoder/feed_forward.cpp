// The feed-forward network: what it does to one token.

#include "core/math/embedding.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/encoder/lesson.h"
#include "ui/lessons/encoder/parts.h"
#include "ui/library/library.h"
#include "ui/library/runs.h"

namespace attnlab::lessons::encoder {
namespace {

constexpr int wordsCompared = 4;

/// The whole words whose embeddings are nearest to this token's.
std::vector<int> wordsLike(const ModelPtr& model, int id) {
    return remembered(keyOf(model, id), [&] {
        const Matrix table = model->parameter({Kind::Encoder, Stage::Embedding});
        const Vector likeness =
            (table.row(id) * table.transpose()).cwiseQuotient(table.rowwise().norm().transpose());
        std::vector<int> words;
        for (const int other : ranked(likeness)) {
            const Token word = model->sourceTokenizer().token(other);
            if (other != id && !word.special && !word.unknown && !word.continues)
                words.push_back(other);
            if (std::ssize(words) == wordsCompared)
                break;
        }
        return words;
    });
}

/// The unit that fires for this token and best tells it, and the words `alike`, from the other tokens.
int mostSelective(Matrix active, int token, const Matrix& alike) {
    const Vector own = active.row(token);
    active.row(token).setZero();
    const Vector lead =
        (own + alike.cwiseMax(0).colwise().sum()) / (wordsCompared + 1.0F) - active.colwise().maxCoeff();
    return largestAt((own.array() > 0).select(lead, std::numeric_limits<float>::lowest()));
}

/// A few units, most of them silent as in the whole layer, with `featured` last.
std::vector<int> unitsShown(const Vector& wide, int featured) {
    std::vector<int> order = ranked(wide);
    std::erase(order, featured);
    const auto at = [&](double share) {
        return order[static_cast<std::size_t>(share * static_cast<double>(order.size()))];
    };
    return {at(0.5), at(0.01), at(0.8), at(0.3), featured};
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
    const std::vector<int> alike = wordsLike(stack.model, stack.tokens()[token].id);
    Matrix swapped(wordsCompared, wide.columns());
    for (int i = 0; i < wordsCompared; ++i) {
        std::vector<int> ids = idsOf(stack.tokens());
        ids[token] = alike[i];
        swapped.row(i) = rememberedRun(stack.model, {.sourceIds = ids, .generate = 1})
                             ->row({Kind::Encoder, Stage::Widened, layer}, token);
    }
    const int featured = mostSelective(active.values, token, swapped);
    const QColor colour = feedForwardColour(theme);

    std::vector<Nodes> units{{textOf(i18n("%1 units", wide.columns()), {wordSize::label, {}, true}),
                              blockOf("ReLU", colour, {.size = {84, 30}, .textSize = wordSize::note}),
                              textOf(i18n("%1 fire", firing), {wordSize::label, colour, true})}};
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
        if (unit == featured)
            units.push_back({textOf("…", {wordSize::note}), {}, textOf("…", {wordSize::note})});
        units.push_back({before, {}, after});
        page.add(arrow(before, after,
                       {.colour = fires ? colour : theme.muted, .from = Side::Right, .to = Side::Left}));
        for (const Node& input : inputs)
            page.add(arrow(input, before, wire));
        for (const Node& output : fires ? outputs : Nodes{})
            page.add(arrow(after, output, live));
    }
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
                                gridOf(units, {.columnGap = 20, .rowGap = 3}), weights("×\\,W_2 + b_2"),
                                end(i18n("output"), outputs)},
                               {.gap = page.isNarrow() ? 2.0 : 16.0, .wraps = false});

    const Table answers{.values = swapped.col(featured).cwiseMax(0).transpose(),
                        .working = [sums = Vector(swapped.col(featured).transpose())](int, int i) {
                            return QString("%1 = max(0, x · w + b) = max(0, %2)")
                                .arg(formatNumber(std::max(0.0F, sums[i]), 2), formatNumber(sums[i], 2));
                        }};
    const BarStyle bar{.colour = colour,
                       .high = std::max(answers.values.maxCoeff(), active.values.col(featured).maxCoeff()),
                       .tallest = 56};
    TokenAxis like(wordsCompared + 1, 0, 2);
    like.addRow({}, [&](int i) {
        return i == 0 ? barOf(active, token, featured, bar) : barOf(answers, 0, i - 1, bar);
    });
    like.addRow({}, [&](int i) {
        return wordOf(i == 0 ? stack.tokens()[token] : stack.model->sourceTokenizer().token(alike[i - 1]),
                      {wordSize::label, {}, i == 0});
    });
    std::vector<int> others;
    for (const int i : Span::around(token, stack.length(), wordsCompared + 1).indices())
        if (i != token)
            others.push_back(i);
    TokenAxis rest(static_cast<int>(others.size()), -1, 2);
    rest.addRow({}, [&](int i) { return barOf(active, others[i], featured, bar); });
    rest.addRow({}, [&](int i) {
        return wordOf(stack.tokens()[others[i]], {wordSize::label}).onClick(showToken(others[i]));
    });
    const auto group = [&](const QString& heading, const Node& bars, const QColor& ink) {
        return columnOf({textOf(heading, {wordSize::number, ink, true}), atMost({480, 200}, bars)},
                        {.gap = 2});
    };
    const Node panel = panelOf(rowOf({group(i18n("this unit, if a similar word is swapped in"), like, colour),
                                      group(i18n("for the words around it"), rest, theme.muted)},
                                     {.gap = 50}),
                               {colour, 10});
    page.add(funnel(units.back()[2], panel, colour));
    page.show(columnOf({network, space(22, 40), panel}, {.gap = 0, .align = Qt::AlignHCenter}));

    page.addFootnote(i18n("layer %1", layer));
    page.addFootnote(i18n("below: unit %1, chosen as the clearest; similar: nearest embeddings", featured));
    page.setHint(i18n("click a word to follow it"));
    page.setNumbers(active);
    page.setCaption(
        i18n("Each unit tests the vector of %1 for a pattern, and ReLU turns negative answers to zero: "
             "only %2 fire. Below: how strongly one unit fires for other words.",
             stack.quoted(token), firing));
    page.setNotes(i18n("Attention moves information between tokens; this layer works on what each token now "
                       "holds. A unit that fires adds its own row of the second matrix to the output, "
                       "which can therefore be negative. Without ReLU between them, the two matrices would "
                       "collapse into one. They hold about two thirds of an encoder layer’s parameters."));
}

} // namespace attnlab::lessons::encoder
