#include "ui/explore/words/words_view.h"

#include "ui/explore/arrange.h"
#include "ui/explore/display.h"
#include "ui/explore/wording.h"
#include "ui/explore/words/share_derivations.h"
#include "ui/explore/words/tinted_pictures.h"
#include "ui/figures/labels.h"

#include <numeric>

namespace attnlab::explore {
namespace {

/// Those that the Display menu leaves. A picture keeps every patch.
QList<int> shownInputs(Page& page, const Explained& explained) {
    QList<int> shown;
    if (!explained.trace->request().picture) {
        const Table all = page.table(explained.trace, explained.inputs.embeddings());
        shown = displayed(page, *explained.trace, all).origin->rows;
        if (shown.removeIf([&](int token) { return token >= explained.inputs.count; }) > 0 && shown.isEmpty())
            throw Unavailable(Error("Every token that this prediction read is hidden."));
    }
    if (shown.isEmpty()) {
        shown.resize(explained.inputs.count);
        std::iota(shown.begin(), shown.end(), 0);
    }
    return shown;
}

QString listOfShares(const QStringList& parts) {
    return parts.join(language() == Language::Chinese ? "，" : ", ");
}

QString hiddenSharesNote(const TintedRows& text) {
    QStringList sums;
    for (const Shares& shares : text.rows) {
        if (shares.values.size() == 0 || text.shown.size() == shares.values.size())
            continue;
        Vector hidden = shares.values;
        for (const int token : text.shown)
            hidden(token) = 0;
        sums << i18n("%1 by %2", shares.isSigned() ? formatNumber(hidden.sum()) : formatShare(hidden.sum()),
                     shares.name());
    }
    return sums.isEmpty() ? QString() : i18n("The hidden tokens have %1.", listOfShares(sums));
}

/// Of either sign. In a picture it is a patch, and not the class token.
int largestShare(const TintedRows& text, const Shares& shares) {
    return std::ranges::max(text.shown.mid(text.explained.trace->request().picture ? 1 : 0), {},
                            [&](int token) { return std::abs(shares.values(token)); });
}

QString captionOfShares(const TintedRows& text) {
    QStringList largest;
    for (const Shares& shares : text.rows)
        if (shares.values.size() > 0)
            largest << i18n("%1 by %2", quotedAmong(text.explained.labels, largestShare(text, shares), 12),
                            shares.name());
    const bool hidesSome = text.shown.size() < text.explained.inputs.count;
    const QString found = largest.isEmpty() ? QString()
                          : hidesSome       ? i18n("The largest of those shown: %1.", listOfShares(largest))
                                            : i18n("The largest in size: %1.", listOfShares(largest));
    return text.rows.back().isSigned()
               ? i18n("%1 Red raises the logit, and blue lowers it.", found).trimmed()
               : i18n("%1 Weights show where the model reads, whichever answer is explained.", found);
}

/// The token to keep in view. It doesn't follow integrated gradients, which move as they are worked out.
int focusOfShares(const TintedRows& text) {
    for (const Shares& shares : text.rows)
        if (shares.method == ShareMethod::Gradient && shares.values.size() > 0)
            return largestShare(text, shares);
    return text.explained.inputs.stack == text.explained.cell.site.kind ? text.explained.cell.row : 0;
}

Table tableOfShares(const TintedRows& text) {
    Table table{Matrix(0, text.shown.size())};
    for (const int token : text.shown)
        table.columnLabels << text.explained.labels[token];
    for (const Shares& shares : text.rows) {
        if (shares.values.size() == 0)
            continue;
        table.values.conservativeResize(table.rows() + 1, Eigen::NoChange);
        table.values.bottomRows(1) = shares.values(text.shown);
        table.rowLabels << shares.option().name;
    }
    return table;
}

} // namespace

void wordsView(Page& page) {
    const Subject subject = openSubject(page, {.needsAttention = false});
    const bool isPicture = subject.request.picture.has_value();
    page.setTitle(i18n("Which words mattered"));
    const Explained explained = chosenPrediction(page, subject);
    const QString name = inQuotes(explained.name, page.isNarrow() ? 16 : 32);
    page.setTitle(isPicture ? i18n("Which patches mattered for %1", name)
                            : i18n("Which words mattered for %1", name));
    const std::vector<Shares> rows = chosenShares(page, explained);
    const TintedRows text{explained, rows, shownInputs(page, explained)};
    if (explained.inputs.stack != explained.cell.site.kind && explained.cell.row > 0)
        page.addFootnote(i18n("the output so far is held fixed"));

    const std::optional<InspectedShare> inspected = inspectedShare(page.scene(), rows);
    const double width = page.stage().width();
    const double height =
        candidateLineHeight + 1 +
        std::min(isPicture ? tintedPicturesHeight(text, width) : tintedTextHeight(text, width), 6000.0);
    Room room{.least = {0, height},
              .columnHeight = height,
              .inspected = pinnedCandidate(page, explained),
              .exportsCaption = true,
              .note = hiddenSharesNote(text)};
    if (inspected && page.setup().inspector)
        room.derived = deriveShare(page, explained, *inspected);
    QRectF area = arrange(page, subject, room);
    drawCandidateLine(page, takeTop(area, candidateLineHeight), explained);
    if (isPicture)
        drawTintedPictures(page, area, text);
    else
        drawTintedText(page, area, text,
                       inspected && inspected->token != wholePath ? inspected->token : focusOfShares(text),
                       inspected ? inspected->shares : nullptr);
    page.setHint(i18n("click a candidate, or any number"));
    page.setCaption(captionOfShares(text));
    page.setNumbers(tableOfShares(text));
}

} // namespace attnlab::explore
