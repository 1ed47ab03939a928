#include "ui/page/run_notices.h"

#include "core/io/unicode.h"
#include "ui/scene/examples.h"
#include "ui/scene/models.h"
#include "ui/words/i18n.h"

namespace attnlab {
namespace {

std::optional<Notice> noticeOnInput(const Trace& trace, const QString& text) {
    const std::optional<BundledModel> bundled = bundledModel(asText(trace.model()->info().name));
    if (!bundled)
        return std::nullopt;
    if (const QString suited = pairSuitedTo(text); !suited.isEmpty() && suited != bundled->pair)
        return Notice{suited == "zh-en" ? i18n("This sentence looks Chinese, but the model reads English.")
                                        : i18n("This sentence looks English, but the model reads Chinese."),
                      i18n("Switch to %1", pairTitle(suited)),
                      [suited](Scene& scene) { scene.setPair(suited); }};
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
