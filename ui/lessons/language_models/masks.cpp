// The three families of Transformers, as who may see whom.

#include "core/math/attention.h"
#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/prompt.h"

namespace attnlab::lessons::language_models {
namespace {

/// The first `read` tokens are an encoder's, and the rest a decoder's.
CellsNode maskMap(Page& page, const QStringList& tokens, int read) {
    const int count = static_cast<int>(tokens.size());
    Mask sees = causalMask(count, count);
    sees.leftCols(read).setConstant(true);
    const Theme& theme = page.theme();
    const CellsNode map =
        heatmapOf({Matrix::Zero(count, count), tokens, tokens, !sees}, {.scale = ColourScale{},
                                                                        .rowsAre = i18n("queries"),
                                                                        .columnsAre = i18n("keys"),
                                                                        .rowColour = theme.query,
                                                                        .columnColour = theme.key,
                                                                        .numbers = false,
                                                                        .colourBar = false,
                                                                        .largestCell = 54});
    page.add({[=](const Part& part, const Metrics&) {
                  for (int row = 0; row < count; ++row)
                      for (int column = 0; column < count; ++column)
                          if (const QColor colour =
                                  row < read ? encoderColour(part.theme()) : decoderColour(part.theme());
                              sees(row, column))
                              drawBox(part, grown(map.cell(row, column).box(), -1),
                                      {.fill = part.theme().tint(colour, 0.75)}, 3);
              },
              false});
    return map;
}

Link namedRows(const Anchor& rows, const QString& name, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        const QRectF box = rows.box().adjusted(0, 3, 0, -3);
        const TextStyle style{metrics.text(wordSize::note), colour, true};
        drawLine(part, {box.topRight() + QPointF(6, 0), box.bottomRight() + QPointF(6, 0)},
                 {.stroke = colour, .width = 3});
        if (textWidth(name, style) <= box.height())
            drawRotatedLabel(part, name,
                             rightOf(box, 10 + 0.7 * style.size) + QPointF(0, textWidth(name, style) / 2),
                             -90, style);
    }};
}

} // namespace

void masks(Page& page) {
    constexpr int mostTokens = 6;
    const Theme& theme = page.theme();
    const ModelPtr model = checkpointOr(page);
    const std::string text = sentenceFor(page, *model).toStdString();
    page.sourceOf(page.run(model, {.text = text}));
    QStringList all = wholeWords(model->sourceTokenizer(), model->sourceTokenizer().encode(text));
    if (all.size() > 2 && (all.last() == "." || all.last() == "。"))
        all.removeLast();
    QStringList tokens;
    for (const QString& word : all.first(std::min<qsizetype>(all.size(), mostTokens)))
        tokens << elided(word, {}, 90);
    const int count = static_cast<int>(tokens.size()), half = (count + 1) / 2;

    const auto family = [&](const QString& name, const QString& example, const QColor& colour,
                            const Node& map, const QString& rule) {
        return columnOf({textOf(name, {wordSize::token, colour, true}),
                         textOf(example, {wordSize::label, colour}), map,
                         paragraphOf(rule, {wordSize::label}, 350)},
                        {.gap = 6});
    };
    const auto sized = [](const Node& map) { return atLeast({315, 0}, atMost({315, 400}, map)); };
    const CellsNode both = maskMap(page, tokens, half);
    page.show(rowOf({family(i18n("Encoder only"), "BERT", encoderColour(theme),
                            sized(maskMap(page, tokens, count)), i18n("each token sees all")),
                     family(i18n("Decoder only"), "GPT, Llama", decoderColour(theme),
                            sized(maskMap(page, tokens, 0)), i18n("none sees a later one")),
                     family(i18n("Encoder and decoder"), "T5, BART", theme.text,
                            rowOf({sized(both), space(38)}, {.gap = 0, .centreOn = 0, .wraps = false}),
                            i18n("the output sees the whole input"))},
                    {.gap = 20, .align = Qt::AlignTop}));
    page.add(namedRows(both.row(0) | both.row(half - 1), i18n("input"), encoderColour(theme)));
    if (half < count)
        page.add(namedRows(both.row(half) | both.row(count - 1), i18n("output"), decoderColour(theme)));

    page.addFootnote(i18n("a schematic"));
    if (count < std::ssize(all))
        page.addFootnote(i18n("the sentence’s beginning…"));
    page.setCaption(
        i18n("A filled cell means that the row’s token may look at the column’s. An encoder suits reading, a "
             "decoder writing, and the two together turning one text into another."));
    page.setNotes(i18n(
        "The third picture puts the three attentions of the 2017 model into one matrix: the encoder’s "
        "self-attention at the top left, cross-attention under it, and the decoder’s masked self-attention "
        "at "
        "the bottom right. There, input and output go through separate stacks. Nearly all chat models are "
        "decoders only."));
}

} // namespace attnlab::lessons::language_models
