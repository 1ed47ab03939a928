// Why models learn from plain text.

#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/prompt.h"

namespace attnlab::lessons::language_models {

void problem(Page& page) {
    const Theme& theme = page.theme();
    const ModelPtr model = checkpointOr(page);
    const QString text = sentenceFor(page, *model);
    QStringList words = wholeWords(page, model, text);
    if (const Token start = page.traceAt(0)->queries(Kind::Decoder).front(); start.special)
        words.prepend(nameOf(start));
    const int examples = static_cast<int>(words.size()) - 1;
    if (examples <= 0)
        throw Error("This step needs a text of at least two words.");
    const QColor colour = decoderColour(theme);
    const auto heading = [&](const QString& name, const QString& cost, const QColor& ink) {
        return columnOf(
            {textOf(name, {wordSize::token, ink, true}), paragraphOf(cost, {wordSize::label, theme.muted})},
            {.gap = 0});
    };

    const int most = page.isNarrow() ? 4 : 6, shown = examples > most ? most - 1 : examples;
    Nodes lines;
    for (int last = 0; last < shown; ++last) {
        Nodes line;
        for (int i = 0; i <= last; ++i)
            line.push_back(chipOf(words[i]));
        line.push_back(stepArrow());
        line.push_back(chipOf(words[last + 1], {colour, true}));
        lines.push_back(rowOf(line, {.gap = 6, .wraps = false}));
    }
    if (shown < examples)
        lines.push_back(gapMark(examples - shown));
    const Node plain =
        columnOf({heading(i18n("Predicting what comes next"), i18n("the answers are in the text"), colour),
                  columnOf(lines, {.gap = 8, .align = Qt::AlignLeft})});

    const Node translating =
        columnOf({heading(i18n("Translating"), i18n("a person must write the answer"), theme.text), space(30),
                  paragraphOf(elided(text.simplified(), {wordSize::token}, 900), {wordSize::token}, 320),
                  atLeast({0, 50}, stepArrow()),
                  blockOf("?", theme.changed, {.size = {240, 64}, .dashed = true, .textSize = 32})});
    page.show(
        rowOf({panelOf(atLeast({340, 370}, translating.aligned(Qt::AlignTop))),
               panelOf(atLeast({page.isNarrow() ? 0.0 : 560.0, 370}, plain.aligned(Qt::AlignTop)), {colour})},
              {.gap = 30, .align = Qt::AlignTop}));

    page.setCaption(i18n("Translations are scarce, but plain text is everywhere. Hide what comes next, and "
                         "any sentence becomes a set of exercises, each with its answer."));
    page.setNotes(i18n(
        "Learning from answers that the data itself holds is called self-supervised learning. To guess the "
        "next token well, a model has to pick up grammar, facts and style, so it can later be taught a task "
        "from few examples. That first, long stage is pre-training."));
}

} // namespace attnlab::lessons::language_models
