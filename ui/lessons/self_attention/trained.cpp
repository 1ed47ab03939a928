// One head of a trained model, beside what it would do with random matrices.

#include "core/formats/attend_file.h"
#include "ui/lessons/common/choices.h"
#include "ui/lessons/common/numbers.h"
#include "ui/lessons/self_attention/controls.h"
#include "ui/lessons/self_attention/habits.h"
#include "ui/lessons/self_attention/lesson.h"

#include <random>

namespace attnlab::lessons::self_attention {
namespace {

/// One head on the layer's input, with matrices drawn as PyTorch draws them before training.
TracePtr untrainedHead(const SelfAttentionRun& stack, int layer) {
    AttendInput input{.X = stack.trace->matrix(stack.inputOf(layer)).cast<double>(),
                      .causal = stack.kind == Kind::Decoder};
    std::mt19937 engine(static_cast<unsigned>(layer));
    const double limit = 1 / std::sqrt(static_cast<double>(input.X.cols()));
    for (PreciseMatrix* W : {&input.Wq, &input.Wk, &input.Wv}) {
        W->resize(input.X.cols(), stack.model->info().headWidth);
        for (double& value : W->reshaped())
            value = limit * (2 * static_cast<double>(engine()) / std::mt19937::max() - 1);
    }
    for (const Token& token : stack.tokens())
        input.tokens.push_back(labelOf(token).toStdString());
    return traceOf(input);
}

/// Writes a weight in its cell of a heatmap, if there is room.
Link numberIn(const Anchor& cell, float weight, const ColourScale& scale) {
    return {
        [=](const Part& part, const Metrics& metrics) {
            const QString text = formatNumber(weight, 2);
            const int size = metrics.text(wordSize::note);
            if (const QRectF box = cell.box();
                box.width() >= LineWidth(text, true).at(size) + 4 && box.height() >= 1.3 * size)
                drawLabel(part, text, box.center(), {size, inkOn(scale.colour(part.theme(), weight)), true});
        },
        false};
}

Node linksOf(Page& page, const SelfAttentionRun& stack, const Table& weights, QPoint cell) {
    const Theme& theme = page.theme();
    TokenAxis axis(stack.length(), cell.x(), 4);
    const auto keyOf = [&](int query) {
        return query == cell.y() ? cell.x() : largestAt(weights.values.row(query));
    };
    axis.addRow(paragraphOf(i18n("its largest weight"), {wordSize::note, theme.weight},
                            page.isNarrow() ? 500 : 110, Qt::AlignRight),
                [&](int i) {
                    return numberOf(weights, i, keyOf(i), 2, {wordSize::label, theme.weight, i == cell.y()});
                });
    const Nodes queries = axis.addRow(textOf(i18n("queries"), {wordSize::label, theme.query}), [&](int i) {
        return chipOf(stack.tokens()[i], {i == cell.y() ? theme.query : QColor(), i == cell.y()})
            .onClick([i](Scene& scene) {
                scene.pin.reset();
                showToken(i)(scene);
            });
    });
    axis.addSpace(70, 340);
    const Nodes keys = axis.addRow(textOf(i18n("keys"), {wordSize::label, theme.key}), [&](int j) {
        return chipOf(stack.tokens()[j], {j == cell.x() ? theme.key : QColor(), j == cell.x()})
            .named("source" + asText(j));
    });
    for (const bool dark : {false, true})
        for (int i = 0; i < weights.rows(); ++i)
            for (int j = 0; j < weights.columns(); ++j)
                if (constexpr double faintest = 0.12;
                    (j == keyOf(i)) == dark && (dark || weights.values(i, j) >= faintest))
                    page.add(ribbon(keys[j], queries[i], weights.values(i, j),
                                    withAlpha(theme.weight, dark ? 1 : 0.12)));
    return axis;
}

/// The head's weights before and after training. After it, each row's largest has its number.
Node beforeAndAfterOf(Page& page, const Table& untrained, const Table& weights, QPoint cell) {
    const Theme& theme = page.theme();
    const ColourScale scale =
        weightScaleUpTo(std::max(weights.values.maxCoeff(), untrained.values.maxCoeff()));
    const auto side = [&](const Table& table, const QString& heading, bool learned) {
        const CellsNode map = heatmapOf(table, {.scale = scale,
                                                .rowsAre = i18n("queries"),
                                                .columnsAre = i18n("keys"),
                                                .numbers = false,
                                                .colourBar = false,
                                                .largestCell = 64});
        for (int row = 0; learned && row < weights.rows(); ++row) {
            const int key = row == cell.y() ? cell.x() : largestAt(weights.values.row(row));
            page.add(numberIn(map.cell(row, key), table.values(row, key), scale));
            if (row == cell.y())
                page.add(outline(map.cell(row, key), theme.query, false, 1));
        }
        const QColor colour = learned ? theme.weight : theme.muted;
        return columnOf({textOf(heading, {26, colour, true}), map}, {.gap = 6, .align = Qt::AlignHCenter});
    };
    page.setLegend(scale);
    return rowOf(
        {side(untrained, i18n("Before training"), false), side(weights, i18n("After training"), true)},
        {.gap = 36, .align = Qt::AlignTop});
}

/// No head is plain on the running example, so the pack's sentence stands in for it.
bool showsFixedExample(Page& page) {
    return !keepsFirstDefaults(page) && !openCheckpoint(page) &&
           page.scene().text == page.pack().examples.first();
}

SelfAttentionRun fixedExampleOf(Page& page) {
    const ModelPtr model = page.model(Architecture::Transformer);
    const TracePtr trace =
        page.run(model, {.text = page.pack().example("self-attention/trained").toStdString()});
    page.addFootnote(i18n("a fixed example"));
    return {model, trace};
}

} // namespace

void trained(Page& page) {
    const bool fixed = showsFixedExample(page);
    const SelfAttentionRun stack = fixed ? fixedExampleOf(page) : anySelfAttention(page);
    const bool asFirst = keepsFirstDefaults(page);
    const int layer = chooseLayer(page, stack, asFirst ? 0 : plainestLayer(stack));
    const Head head{
        stack.kind, layer,
        chooseHead(page, stack, largestAt(asFirst ? focusOfHeads(stack, layer) : plainnessOf(stack, layer)))};
    const bool links = page.control(controls::links);
    const Table weights = page.table(stack.trace, siteOf(head, Stage::Weights));
    const Habit habit = habitOf(stack, weights.values);
    const int token = clickedToken(page, stack,
                                   asFirst ? strongestLink(weights.values, *stack.trace, stack.kind).y()
                                           : exampleOf(habit, stack, weights.values));
    const QPoint cell = pinnedIn(page, weights, {largestAt(weights.values.row(token)), token});

    if (links) {
        page.show(linksOf(page, stack, weights, cell));
        page.addFootnote(
            i18n("width is weight; each query’s widest band is dark, and the thinnest are left out"));
        page.setHint(i18n("Click a query to follow its links"));
    } else {
        const Table untrained = page.table(untrainedHead(stack, layer), {Kind::Encoder, Stage::Weights});
        page.show(beforeAndAfterOf(page, untrained, weights, cell));
        page.setHint(i18n("Type another sentence to see your own"));
    }

    page.setNumbers(weights);
    page.addFootnote(i18n("layer %1, head %2", head.layer, head.head));
    page.setCaption(
        i18n("%1 For example, %2 gives a weight of %3 to %4. Nobody programmed that: it was learned.",
             habit.description, stack.quoted(cell.y()), formatNumber(weights.values(cell.y(), cell.x()), 2),
             stack.quoted(cell.x())));
    page.setNotes(
        i18n("Nobody told this head what to look for: its three matrices were learned along with the rest of "
             "the model. Some heads follow neighbours, some gather on one token, and many have no tidy "
             "description. A weight shows where a head reads, not why the model answered as it did. If a "
             "pretrained checkpoint is open in Explore, this step shows that model.") +
        ' ' +
        i18n("The untrained head gets the same input vectors as the trained one, and matrices drawn at "
             "random as they are before training."));
}

} // namespace attnlab::lessons::self_attention
