// A chat, as the user sees it and as the model does.

#include "ui/lessons/language_models/lesson.h"
#include "ui/lessons/language_models/prompt.h"

namespace attnlab::lessons::language_models {
namespace {

/// The ends of a run of tokens. The template's own are dashed.
Node chipsOfTurn(std::span<const Token> tokens, const QColor& colour, int most) {
    const int count = static_cast<int>(tokens.size());
    Nodes chips;
    for (int i = 0; i < count; ++i) {
        const int head = (most - 1) / 2, tail = count - (most - 1 - head);
        if (count > most && i == head)
            chips.push_back(gapMark(tail - head));
        if (count <= most || i < head || i >= tail)
            chips.push_back(chipOf(nameOf(tokens[i]), {tokens[i].special ? QColor() : colour, false,
                                                       tokens[i].special, wordSize::label}));
    }
    return rowOf(chips, {.gap = 4, .wraps = false});
}

Node bubbleOf(const QString& speaker, const QString& words, const QColor& colour) {
    const QString brief = elided(words.simplified(), {wordSize::token}, 720);
    return columnOf({textOf(speaker, {wordSize::label, colour, true}),
                     panelOf(paragraphOf(brief.isEmpty() ? "…" : brief, {30}, 440), {colour, 18})},
                    {.gap = 6});
}

bool isChinese(const QString& text) {
    return std::ranges::any_of(text, [](QChar letter) { return letter.script() == QChar::Script_Han; });
}

} // namespace

void chat(Page& page) {
    constexpr int longestAnswer = 20;
    const Theme& theme = page.theme();
    const ModelPtr model = checkpointOr(page);
    const bool tiny = model->info().name == "tiny-gpt", fixed = tiny && !isChinese(page.scene().text);
    const QString text = fixed ? "我喜欢吃洋葱。" : page.scene().text;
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
    const int most = page.isNarrow() ? 4 : 6;
    const Node before = chipsOfTurn({given.begin(), start}, user, 3),
               asked = chipsOfTurn({start, end}, user, most),
               between = chipsOfTurn({end, given.end()}, user, 4),
               answered = chipsOfTurn(written, assistant, most + 1);
    const bool ended = written.back().special;
    const Node question = bubbleOf(i18n("user"), text, user);
    const Node answer = bubbleOf(i18n("assistant"), asText(trace->output()) + (ended ? "" : "…"), assistant);
    const auto heading = [&](const QString& words) { return textOf(words, {wordSize::token, {}, true}); };
    const Node givenNote = textOf(i18n("given to the model"), {wordSize::label, user});
    const Node writtenNote = textOf(i18n("it continues, token by token"), {wordSize::label, assistant});
    if (page.isNarrow()) {
        page.show(columnOf({heading(i18n("What you see: two messages")), question, answer, space(10),
                            heading(i18n("What the model sees: one text")), givenNote, before, asked, between,
                            writtenNote, answered},
                           {.gap = 8}));
    } else {
        const Node prompt = rowOf({before, asked, between}, {.gap = 4, .centreOn = 1, .wraps = false});
        page.show(
            columnOf({heading(i18n("What you see: two messages")),
                      rowOf({columnOf({question, space(70), prompt, space(18), givenNote}, {.gap = 0}),
                             columnOf({answer, space(70), answered, space(18), writtenNote}, {.gap = 0})},
                            {.gap = 4, .align = Qt::AlignBottom}),
                      heading(i18n("What the model sees: one text"))},
                     {.gap = 22}));
        page.add(funnel(question, asked, user));
        page.add(funnel(answer, answered, assistant));
        page.add(bracket(prompt, Side::Bottom, user));
        page.add(bracket(answered, Side::Bottom, assistant));
    }

    if (fixed)
        page.addFootnote(i18n("a fixed example"));
    if (tiny)
        page.addFootnote(i18n("this small model was taught one reply only: a rough translation of Chinese"));
    page.setCaption(i18n("A template joins the messages into one text, and its own tokens, drawn dashed, say "
                         "who is speaking. The "
                         "model only continues that text: what it writes is shown as the reply."));
    page.setNotes(i18n("After pre-training, a chat model is trained further on conversations that are "
                       "written in this form. It "
                       "remembers nothing between turns: each time, the whole conversation is given to it "
                       "again. The program "
                       "stops it when it writes the token that ends a turn. A system prompt is just more "
                       "text at the start."));
}

} // namespace attnlab::lessons::language_models
