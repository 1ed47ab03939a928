#include "ui/lessons/attention/board.h"
#include "ui/lessons/attention/lesson.h"
#include "ui/library/languages.h"

namespace attnlab::lessons::attention {
namespace {

constexpr std::size_t longSentenceTokens = 16;

struct Translations {
    QString source;
    TracePtr plain;
    TracePtr attending;
};

Translations translateBothWays(Page& page, const QString& text) {
    const Request request{.text = text.toStdString()};
    return {text, page.run(page.model(Architecture::Seq2seq), request),
            page.run(page.model(Architecture::Attention), request)};
}

/// A dot for each source token above, one for each output word below, and what connects them.
void drawWiring(const Part& part, const QRectF& area, const Trace& trace) {
    const Theme& theme = part.theme();
    const auto row = [&](const std::vector<Token>& tokens) {
        return Slots::fit(area.left(), area.right(), static_cast<int>(tokens.size()), 1, 30);
    };
    const Slots sources = row(trace.queries(Kind::Encoder));
    const Slots outputs = row(trace.written());
    const auto source = [&](int j) { return QPointF(sources.centre(j), area.top()); };
    const auto output = [&](int t) { return QPointF(outputs.centre(t), area.bottom()); };
    if (trace.layers(Kind::Cross) > 0) {
        const Matrix weights = trace.matrix(siteOf(onlyHead, Stage::Weights));
        for (const int t : outputs.indices())
            for (const int j : sources.indices())
                if (weights(t, j) > 0.04)
                    drawRibbon(part, source(j), output(t), 11 * weights(t, j), theme.weight);
    } else {
        const QRectF neck = rectAround(area.center(), 150, 30);
        for (const int j : sources.indices())
            drawRibbon(part, source(j), topOf(neck), 1.6, theme.muted);
        for (const int t : outputs.indices())
            drawRibbon(part, bottomOf(neck), output(t), 1.6, theme.muted);
        drawBlock(part, neck, i18n("one state"), theme.key, 18);
    }
    for (const int j : sources.indices())
        drawCircle(part, source(j), std::min(5.5, sources.pitch * 0.4), {.fill = theme.key});
    for (const int t : outputs.indices())
        drawCircle(part, output(t), std::min(5.5, outputs.pitch * 0.4), {.fill = theme.query});
}

void drawSourceLine(const Part& part, const QRectF& area, const QString& text) {
    drawSentence(part, text, area, {textSize::token, part.theme().key}, Qt::AlignCenter);
}

} // namespace

void compare(Page& page) {
    const Theme& theme = page.theme();
    const Translations own = translateBothWays(page, page.scene().text);
    const bool ownIsLong = own.plain->queries(Kind::Encoder).size() >= longSentenceTokens;
    const Translations shown =
        ownIsLong ? own : translateBothWays(page, exampleSentences(page.scene().pair).last());

    QRectF area = page.stage();
    if (!ownIsLong) {
        QRectF band = takeBottom(area, 82);
        takeBottom(area, 10);
        drawSourceLine(page.part("short"), takeTop(band, 36), own.source);
        const QList<QRectF> cells = splitColumns(band, {1, 1});
        for (const int side : {0, 1}) {
            drawPanel(page.part("short", side), cells[side]);
            drawSentence(page.part("short", side), asText((side == 0 ? own.plain : own.attending)->output()),
                         cells[side].adjusted(14, 0, -14, 0), {textSize::token}, Qt::AlignCenter);
        }
    }
    drawSourceLine(page.part("long"), takeTop(area, 60), shown.source);
    const QList<QRectF> panels = splitColumns(area, {1, 1});
    for (const int side : {0, 1}) {
        const Trace& trace = side == 0 ? *shown.plain : *shown.attending;
        const Part part = page.part("model", side);
        QRectF inside = grown(panels[side], -16);
        drawPanel(part, panels[side]);
        drawLabel(part, side == 0 ? i18n("Without attention") : i18n("With attention"),
                  takeTop(inside, 26).center(), {24, side == 0 ? theme.muted : theme.weight, true});
        drawSentence(part, asText(trace.output()), takeBottom(inside, 92), {textSize::token},
                     Qt::AlignCenter);
        drawWiring(part, inside.adjusted(0, 22, 0, -14), trace);
    }

    const Matrix states = shown.attending->matrix({Kind::Encoder, Stage::State});
    page.addFootnote(i18n("dots: source tokens above, output words below"));
    page.setCaption(
        i18n("Two models, trained the same way. On the left all %1 tokens must squeeze through %2 numbers; "
             "on the right every word reads the source again. Compare what reaches the translation.",
             states.rows(), states.cols()));
    page.setNotes(i18n(
        "The two models have the same encoder and decoder sizes, and saw the same sentences for the same "
        "number of steps. On short sentences one state is often enough. On long ones the plain model tends "
        "to keep the topic and the grammar and lose the details, because nothing can be looked up. Both are "
        "small, and both make mistakes: type a long sentence of your own and see which kind each makes."));
}

} // namespace attnlab::lessons::attention
