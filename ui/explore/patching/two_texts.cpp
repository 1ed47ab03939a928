#include "ui/explore/patching/two_texts.h"

namespace attnlab::explore {
namespace {

bool isWithinWord(QChar character) {
    return character.isSurrogate() || character.isMark() ||
           (character.isLetterOrNumber() && character.script() != QChar::Script_Han);
}

/// How many characters two texts share at their start and at their end, in whole words.
std::pair<qsizetype, qsizetype> sharedEnds(const QString& a, const QString& b) {
    qsizetype start = std::ranges::mismatch(a, b).in1 - a.begin();
    while (start > 0 && isWithinWord(a[start - 1]))
        --start;
    qsizetype end =
        std::mismatch(a.rbegin(), a.rend() - start, b.rbegin(), b.rend() - start).first - a.rbegin();
    while (end > 0 && isWithinWord(a[a.size() - end]))
        --end;
    return {start, end};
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
    const QRectF heading = takeTop(area, 20).translated(0, -4);
    drawLabel(page.part("logits"), (measuredLogits(question) + ' ' + question.place).trimmed(),
              rightOf(heading), {textSize::smallest, page.theme().muted}, Qt::AlignRight, heading.width());

    QStringList texts{page.scene().text.simplified(), question.otherText.simplified()};
    const double room = area.width() - indent - numberRoom;
    const auto ends = sharedEnds(texts[0], texts[1]);
    qsizetype start = ends.first;
    // Long ones start shortly before their first difference.
    if (widest(texts, style) > room && start > lead) {
        const qsizetype cut = start - lead + (texts[0][start - lead].isLowSurrogate() ? 1 : 0);
        for (QString& text : texts)
            text.replace(0, cut, "…");
        start -= cut - 1;
    }
    for (int index = 0; const LogitPair& logits : {patching.ofDonor(), patching.ofReceiver()}) {
        const Part part = page.part("text", index);
        const QString& text = texts[index];
        const QRectF line = takeTop(area, 26);
        drawLabel(part.sub("name"), index++ == 0 ? "A" : "B", leftOf(line), {18, {}, true}, Qt::AlignLeft);
        const QRectF written = drawLabel(part, text, leftOf(line, -indent), style, Qt::AlignLeft, room);
        drawLabel(part.sub("logits"), formatNumber(logits.difference(), 2), rightOf(line), {18, {}, true},
                  Qt::AlignRight);
        const double from = written.left() + textWidth(text.left(start), style);
        const double to =
            std::min(written.right(), written.left() + textWidth(text.chopped(ends.second), style));
        if (from < to && !text.isRightToLeft())
            drawLine(part.sub("difference"), {{from, line.bottom() - 1}, {to, line.bottom() - 1}},
                     {.stroke = page.theme().query, .width = 2});
    }
}

} // namespace attnlab::explore
