#include "ui/page/run_notices.h"

#include "core/io/unicode.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

/// Another language in the same letters has no unknown tokens, since any word can be spelt in pieces.
bool isMostlyNewWords(const std::vector<Token>& tokens) {
    int words = 0;
    int cut = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const QString text = asText(tokens[i].text);
        if (tokens[i].special || tokens[i].continues || text.isEmpty() || !text.front().isLetter())
            continue;
        ++words;
        cut += i + 1 < tokens.size() && tokens[i + 1].continues ? 1 : 0;
    }
    return cut >= 2 && 2 * cut >= words;
}

std::optional<Notice> noticeOnInput(const Trace& trace, const QString& text) {
    const std::optional<BundledModel> bundled = bundledModel(asText(trace.model()->info().name));
    if (!bundled)
        return std::nullopt;
    const LanguagePack& own = languagePack(bundled->pair);
    if (const LanguagePack* suited = packSuitedTo(text); suited && suited->script != own.script)
        return Notice{i18n("This sentence looks %1, but the model reads %2.", suited->sourceName.shown(),
                           own.sourceName.shown()),
                      i18n("Switch to %1", suited->title.shown()),
                      [pair = suited->pair](Scene& scene) { choosePair(scene, pair); }};
    QStringList unknown;
    for (const Token& token : trace.queries(Kind::Encoder))
        if (token.unknown)
            unknown << "“" + asText(excerptOf(token.text)) + "”";
    unknown.removeDuplicates();
    QStringList sentences;
    if (own.lettersPerCharacter == 1 && isMostlyNewWords(trace.queries(Kind::Encoder)))
        sentences << i18n(
            "This may not be %1, the only language that the model reads: many of the words are new to it.",
            own.sourceName.shown());
    if (!unknown.isEmpty())
        sentences << i18n("The model doesn't know %1, and reads the unknown token there.",
                          unknown.mid(0, 8).join(' '));
    return sentences.isEmpty() ? std::nullopt : std::optional(Notice{sentences.join(' ')});
}

} // namespace

QList<Notice> noticesOn(const Trace& trace, const QString& text) {
    QList<Notice> notices;
    if (std::optional<Notice> notice = noticeOnInput(trace, text))
        notices << *std::move(notice);
    // tiny-gpt was trained on plain text as well as on chats.
    const std::string lacksTemplate = Message("%1 is run without its chat template.", "tiny-gpt").english();
    for (const Message& remark : trace.remarks())
        if (remark.english() != lacksTemplate)
            notices << Notice{i18n(remark)};
    return notices;
}

} // namespace attnlab
