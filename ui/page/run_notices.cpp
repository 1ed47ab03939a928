#include "ui/page/run_notices.h"

#include "core/io/unicode.h"
#include "ui/library/choices.h"
#include "ui/library/models.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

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
    if (unknown.isEmpty())
        return std::nullopt;
    return Notice{
        i18n("The model doesn't know %1, and reads the unknown token there.", unknown.mid(0, 8).join(' '))};
}

} // namespace

QList<Notice> noticesOn(const Trace& trace, const QString& text) {
    QList<Notice> notices;
    if (std::optional<Notice> notice = noticeOnInput(trace, text))
        notices << *std::move(notice);
    for (const Message& remark : trace.remarks())
        notices << Notice{i18n(remark)};
    return notices;
}

} // namespace attnlab
