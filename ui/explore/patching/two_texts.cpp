#include "ui/explore/patching/two_texts.h"

#include "ui/explore/controls.h"

#include <QRegularExpression>

namespace attnlab::explore {
namespace {

using TextParts = QList<QRegularExpressionMatch>;

/// Words, and single signs or Chinese characters.
TextParts textPartsOf(const QString& text) {
    static const QRegularExpression part(R"((?:(?!\p{Han})[\p{L}\p{N}\p{M}])+|\S)");
    TextParts parts;
    for (const QRegularExpressionMatch& match : part.globalMatch(text))
        parts << match;
    return parts;
}

/// Part for part if the texts have as many, and else all between their shared start and end.
TextParts partsUnlike(const QString& text, const QString& other) {
    const TextParts own = textPartsOf(text);
    const TextParts others = textPartsOf(other);
    const auto same = [](const QRegularExpressionMatch& a, const QRegularExpressionMatch& b) {
        return a.capturedView() == b.capturedView();
    };
    if (own.size() != others.size()) {
        const qsizetype start = std::ranges::mismatch(own, others, same).in1 - own.begin();
        return {own.begin() + start,
                std::mismatch(own.rbegin(), own.rend() - start, others.rbegin(), others.rend() - start, same)
                    .first.base()};
    }
    TextParts unlike;
    for (qsizetype index = 0; index < own.size(); ++index)
        if (!same(own[index], others[index]))
            unlike << own[index];
    return unlike;
}

void underlineParts(const Part& part, const QString& text, const TextParts& parts, const QRectF& written,
                    const TextStyle& style) {
    for (const QRegularExpressionMatch& word : text.isRightToLeft() ? TextParts() : parts) {
        const double to = written.left() + textWidth(text.left(word.capturedEnd()), style);
        if (to > written.right() + 1)
            return;
        drawLine(part,
                 {{to - textWidth(word.captured(), style), written.center().y() + 12},
                  {to, written.center().y() + 12}},
                 {.stroke = part.theme().query, .width = 2});
    }
}

} // namespace

QString measuredLogits(const PatchingQuestion& question) {
    const auto logit = [](const QString& answer) { return "logit(" + inQuotes(answer, 14) + ')'; };
    return logit(question.answer) + (question.readout.against ? " − " + logit(question.against) : QString());
}

void drawTwoTexts(Page& page, QRectF area, const PatchingQuestion& question, const Patching& patching) {
    constexpr double indent = 24;
    constexpr double numberRoom = 70;
    constexpr qsizetype lead = 12;
    const TextStyle style{18};
    QStringList texts{page.scene().text.simplified(), question.otherText.simplified()};
    const double room = area.width() - indent - numberRoom;
    const qsizetype start = std::ranges::mismatch(texts[0], texts[1]).in1 - texts[0].begin();
    // Long ones start shortly before their first difference.
    if (widest(texts, style) > room && start > lead) {
        const qsizetype cut = start - lead + (texts[0][start - lead].isLowSurrogate() ? 1 : 0);
        for (QString& text : texts)
            text.replace(0, cut, "…");
    }
    for (int index = 0; const LogitPair& logits : {patching.ofDonor(), patching.ofReceiver()}) {
        const Part part = page.part("text", index);
        const QString& text = texts[index];
        const QRectF line = takeTop(area, 26);
        drawLabel(part.sub("name"), index == 0 ? "A" : "B", leftOf(line), {18, {}, true}, Qt::AlignLeft);
        const QRectF written = drawLabel(part, text, leftOf(line, -indent), style, Qt::AlignLeft, room);
        drawLabel(part.sub("logits"), formatNumber(logits.difference(), 2), rightOf(line), {18, {}, true},
                  Qt::AlignRight);
        underlineParts(part.sub("difference"), text, partsUnlike(text, texts[1 - index]), written, style);
        if (index++ == 1)
            part.add(Hotspot{
                .area = line.adjusted(indent, 0, -numberRoom, 0),
                .tip = i18n("Click to change text B."),
                .type = [](Scene& scene, const QString& typed) { controls::otherText.set(typed)(scene); },
                .text = question.otherText});
    }
}

} // namespace attnlab::explore
