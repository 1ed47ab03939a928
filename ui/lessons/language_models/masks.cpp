// The three families of Transformers, as who may see whom.

#include "ui/figures/layout/container.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/prompt.h"

namespace attnlab::lessons::language_models {
namespace {

struct MaskPlan {
    QStringList queries;
    QStringList keys;
    bool causal;
    QColor colour;
};

Node cellOf(QSizeF size, bool seen, const QColor& colour) {
    return leafOf([=](const Metrics& metrics, QSizeF) { return Extent(size * metrics.zoom); },
                  [=](const Part& part, const QRectF& box, const Metrics&) {
                      const Theme& theme = part.theme();
                      drawBox(part, box, {.fill = seen ? theme.tint(colour, 0.75) : theme.panel}, 4);
                      if (!seen)
                          part.add(PathMark{hatching(grown(box, -2)), {.stroke = theme.rule, .width = 1}});
                  });
}

/// A row for each query, with the keys that it may look at filled in.
Node maskMap(const Theme& theme, const MaskPlan& plan, QSizeF cell, int size) {
    const auto label = [&](const QString& word, const QColor& colour) {
        return textOf(elided(word, {size}, std::max(cell.width(), 64.0)), {size, colour});
    };
    std::vector<Nodes> rows{{Node()}};
    for (const QString& key : plan.keys)
        rows[0].push_back(label(key, theme.key));
    for (int row = 0; row < plan.queries.size(); ++row) {
        rows.push_back(
            {rowOf({label(plan.queries[row], theme.query), space(5)}, {.gap = 0, .wraps = false})});
        for (int column = 0; column < plan.keys.size(); ++column)
            rows.back().push_back(cellOf(cell, !plan.causal || column <= row, plan.colour));
    }
    return gridOf(rows, {.columnGap = 3, .rowGap = 3, .firstColumn = Qt::AlignRight});
}

} // namespace

void masks(Page& page) {
    constexpr int mostWords = 3;
    const Theme& theme = page.theme();
    const ModelPtr model = checkpointOr(page);
    const Examples examples{"He is here.", "猫吃鱼。"};
    const QString text = sentenceFor(page, *model, examples);
    const QStringList all = wholeWords(page, model, text);
    const QStringList input = all.first(std::min<qsizetype>(all.size(), mostWords));
    const QStringList output = text == examples.english   ? QStringList{"Il", "est", "ici"}
                               : text == examples.chinese ? QStringList{"Cats", "eat", "fish"}
                                                          : QStringList{"y₁", "y₂", "y₃"};

    const QColor reads = encoderColour(theme), writes = decoderColour(theme);
    const auto family = [&](const QString& name, const QString& example, const QColor& colour,
                            const Node& picture) {
        return panelOf(columnOf({textOf(name, {wordSize::token, colour, true}),
                                 textOf(example, {wordSize::number, colour}),
                                 atLeast({0, page.isNarrow() ? 0.0 : 356.0}, picture)},
                                {.gap = 0}),
                       {.padding = 12});
    };
    const auto large = [&](const MaskPlan& plan, const QString& rule) {
        return columnOf({maskMap(theme, plan, {76, 76}, wordSize::label),
                         textOf(rule, {wordSize::number, plan.colour, true})},
                        {.gap = 20});
    };
    const auto small = [&](const MaskPlan& plan, const QString& name) {
        return columnOf({maskMap(theme, plan, {58, 31}, wordSize::number),
                         textOf(name, {wordSize::number, plan.colour, true})},
                        {.gap = 2});
    };
    const Node encoder = small({input, input, false, reads}, i18n("self-attention")),
               cross = small({output, input, false, accent(theme, 3)}, i18n("cross-attention")),
               decoder = small({output, output, true, writes}, i18n("masked self-attention"));
    const Node task =
        columnOf({textOf(elided(input.join(text == examples.chinese ? "" : " "), {wordSize::token}, 200),
                         {wordSize::token, reads, true}),
                  stepArrow(), textOf(output.join(' '), {wordSize::token, writes, true})},
                 {.gap = 4});
    const Node both = page.isNarrow()
                          ? columnOf({task, encoder, cross, decoder})
                          : gridOf({{encoder, task}, {cross, decoder}}, {.columnGap = 20, .rowGap = 26});
    page.show(rowOf({family(i18n("Encoder only"), "BERT", reads,
                            large({input, input, false, reads}, i18n("each token sees all"))),
                     family(i18n("Decoder only"), "GPT, Llama", writes,
                            large({input, input, true, writes}, i18n("none sees a later one"))),
                     family(i18n("Encoder and decoder"), "T5, BART", theme.text, both)},
                    {.gap = 16, .align = Qt::AlignTop}));

    page.addFootnote(i18n("a schematic"));
    if (std::ssize(all) > mostWords + 1 || (std::ssize(all) > mostWords && !all.last().back().isPunct()))
        page.addFootnote(i18n("the sentence’s beginning…"));
    page.setCaption(
        i18n("A filled cell lets the row’s token look at the column’s. An encoder reads both ways, "
             "a decoder writes from left to right, and cross-attention joins the two."));
    page.setNotes(
        i18n("Rows are queries, and columns are keys. An encoder suits understanding a text, a decoder "
             "writing one, and the two together turning one text into another. They then have three "
             "separate attentions, as in the 2017 model. Nearly all chat models are decoders only."));
}

} // namespace attnlab::lessons::language_models
