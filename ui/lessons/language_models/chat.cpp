// A chat, as the user sees it and as the model does.

#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/prompt.h"

namespace attnlab::lessons::language_models {
namespace {

/// The template's own tokens. Of a long run, such as a system prompt, only the ends.
Node markersOf(std::span<const Token> tokens, const QColor& colour) {
    constexpr int most = 4;
    const int count = static_cast<int>(tokens.size());
    Nodes chips;
    for (int i = 0; i < count; ++i) {
        if (count <= most || i < 2 || i >= count - 1)
            chips.push_back(chipOf(nameOf(tokens[i]), {colour, true, true, wordSize::label}));
        else if (i == 2)
            chips.push_back(gapMark(count - 3));
    }
    return rowOf(chips, {.gap = 4, .wraps = false});
}

Node wordsOf(const QString& text, const QColor& colour) {
    return chipOf(text.isEmpty() ? "…" : elided(text.simplified(), {wordSize::label}, 270),
                  {colour, false, false, wordSize::label});
}

Node bubbleOf(const QString& words, const QColor& colour) {
    const QString brief = elided(words.simplified(), {wordSize::token}, 720);
    return panelOf(paragraphOf(brief.isEmpty() ? "…" : brief, {34}, 440), {colour, 22});
}

Node saidBy(const QString& speaker, const Node& bubble, const QColor& colour) {
    return columnOf({textOf(speaker, {wordSize::label, colour, true}), bubble}, {.gap = 6});
}

Link namedBelow(const Anchor& words, const QString& name, const QColor& colour) {
    return {[=](const Part& part, const Metrics& metrics) {
        bracket(words, Side::Bottom, colour).draw(part, metrics);
        drawLabel(part, name, bottomOf(words.box(), metrics(32)), {metrics.text(wordSize::label), colour},
                  Qt::AlignHCenter, words.box().width());
    }};
}

bool isChinese(const QString& text) {
    return std::ranges::any_of(text, [](QChar letter) { return letter.script() == QChar::Script_Han; });
}

} // namespace

void chat(Page& page) {
    constexpr int longestAnswer = 20;
    const Theme& theme = page.theme();
    const ModelPtr model = checkpointOr(page);
    const bool tiny = model->info().name == "tiny-gpt";
    // Its translation is the English running example.
    const Examples examples{{}, "她有一辆红色的车。"};
    const bool unsuited = tiny && !isChinese(page.scene().text);
    const QString text = unsuited ? examples.chinese : sentenceFor(page, *model, examples);
    if (unsuited)
        page.addFootnote(i18n("a fixed example"));
    const TracePtr trace =
        page.run(model, {.text = text.toStdString(), .chat = true, .generate = longestAnswer});
    page.sourceOf(trace);
    const std::span<const Token> given =
        std::span(trace->queries(Kind::Decoder)).first(trace->promptLength());
    const std::span<const Token> written = std::span(trace->written()).subspan(given.size() - 1);
    const auto isOwn = [](const Token& token) { return !token.special; };
    const auto start = std::ranges::find_if(given, isOwn);
    const auto end = std::max(start, std::find_if(given.rbegin(), given.rend(), isOwn).base());

    const QColor user = encoderColour(theme), assistant = decoderColour(theme);
    const QColor marker = theme.text;
    const bool ended = written.back().special;
    const QString reply = asText(trace->output()) + (ended ? "" : "…");
    const Node before = markersOf({given.begin(), start}, marker), asked = wordsOf(text, user),
               between = markersOf({end, given.end()}, marker), said = wordsOf(reply, assistant);
    const Node answered =
        rowOf({said, markersOf(written.last(ended ? 1 : 0), marker)}, {.gap = 4, .wraps = false});
    const Node sent = bubbleOf(text, user), received = bubbleOf(reply, assistant);
    const Node question =
                   saidBy(tiny ? i18n("user, who wants this Chinese translated") : i18n("user"), sent, user),
               answer = saidBy(i18n("assistant"), received, assistant);
    const auto heading = [&](const QString& words) { return textOf(words, {30, {}, true}); };
    const QString givenNote = i18n("given to the model"), writtenNote = i18n("written by it");
    if (page.isNarrow()) {
        page.show(
            columnOf({heading(i18n("You see")), question, answer, space(10), heading(i18n("The model sees")),
                      textOf(givenNote, {wordSize::label, user}), before, asked, between,
                      textOf(writtenNote, {wordSize::label, assistant}), answered},
                     {.gap = 8}));
    } else {
        const Node prompt = rowOf({before, asked, between}, {.gap = 4, .wraps = false});
        page.show(
            columnOf({heading(i18n("You see")).aligned(Qt::AlignLeft), space(6),
                      rowOf({space(150), question, space(110), answer}, {.gap = 0, .align = Qt::AlignBottom}),
                      space(40, 90), heading(i18n("The model sees")).aligned(Qt::AlignLeft), space(14),
                      rowOf({prompt, answered}, {.gap = 4}), space(56)},
                     {.gap = 0}));
        page.add(arrow(sent, asked, {.colour = user, .width = 4, .from = Side::Bottom, .to = Side::Top}));
        page.add(
            arrow(said, received, {.colour = assistant, .width = 4, .from = Side::Top, .to = Side::Bottom}));
        page.add(namedBelow(prompt, givenNote, user));
        page.add(namedBelow(answered, writtenNote, assistant));
    }

    if (tiny)
        page.addFootnote(i18n("in a chat, this small model only translates Chinese, and can be wrong"));
    page.setCaption(
        i18n("A template joins all messages so far into one text, and its dashed tokens say who is "
             "speaking. The model continues that text, and what it writes is the reply."));
    page.setNotes(i18n("After pre-training, a chat model is trained further on conversations that are "
                       "written in this form. It "
                       "remembers nothing between turns: each time, the whole conversation is given to it "
                       "again. The program "
                       "stops it when it writes the token that ends a turn. A system prompt is just more "
                       "text at the start."));
}

} // namespace attnlab::lessons::language_models
