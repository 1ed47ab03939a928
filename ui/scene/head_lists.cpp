#include "ui/scene/head_lists.h"

#include "core/trace/stages.h"
#include "ui/words/i18n.h"
#include "ui/words/typed_text.h"

#include <QRegularExpression>

namespace attnlab {

std::vector<Head> headsFromText(const QString& text, Kind usual) {
    static const QRegularExpression separator(R"([\s,;、]+)");
    static const QRegularExpression form(R"(^(?:(encoder|decoder|cross):)?([0-9]{1,6})[.。]([0-9]{1,6})$)");
    constexpr int longestList = 300'000; // Room for every head that a trace can have.
    if (text.size() > longestList)
        throw Error("A list of heads may have at most %1 characters.", longestList);
    std::vector<Head> heads;
    for (const QString& item : inPlainWidths(text).split(separator, Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch match = form.match(item);
        if (!match.hasMatch())
            throw Error("“%1” is not a head. Write the layer, a dot and the head, as in 9.9,5.5.",
                        item.left(60));
        heads.push_back({kindNamed(match.captured(1).toStdString()).value_or(usual),
                         match.captured(2).toInt(), match.captured(3).toInt()});
    }
    return heads;
}

QString headsText(const std::vector<Head>& heads, std::optional<Kind> usual) {
    QStringList items;
    for (const Head head : heads)
        items << (head.kind == usual ? QString() : asText(std::string(nameOf(head.kind))) + ':') +
                     asText(head.layer) + '.' + asText(head.head);
    return items.join(',');
}

std::vector<Head> panelHeads(const QString& text, Head chosen, int perLayer) {
    constexpr int usualPanels = 2;
    std::vector<Head> heads = headsFromText(text, chosen.kind);
    if (heads.empty())
        for (int next = 0; next < std::min(perLayer, usualPanels); ++next)
            heads.push_back({chosen.kind, chosen.layer, (chosen.head + next) % perLayer});
    return heads;
}

} // namespace attnlab
