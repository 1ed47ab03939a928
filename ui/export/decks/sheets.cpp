#include "ui/export/decks/sheets.h"

#include "ui/figures/parts/text.h"
#include "ui/figures/slide_number.h"
#include "ui/page/page.h"

namespace attnlab {

PdfSheet slideSheet(const Theme& theme, const QString& number) {
    PdfSheet sheet{Figure(theme, slideSize), {{}, slideSize}};
    drawSlideNumber(sheet.around, number);
    return sheet;
}

std::vector<PdfSheet> notesSheets(const Theme& theme, const QString& notes, const QString& number) {
    constexpr double pitch = 36;
    const TextStyle style{textSize::caption};
    const QRectF inside = QRectF({}, notesSheetSize).marginsRemoved({80, 90, 80, 110});
    const QRectF slidePlace(inside.topLeft(), slideSize * (inside.width() / slideSize.width()));
    std::vector<PdfSheet> sheets;
    const auto addSheet = [&](const QRectF& place) {
        sheets.push_back({Figure(theme, notesSheetSize), place});
        drawLabel(sheets.back().around, number, bottomOf(inside, 50), {textSize::label, theme.muted});
    };
    addSheet(slidePlace);
    Part(sheets.back().around).add(BoxMark{slidePlace, {.stroke = theme.rule}});
    double top = slidePlace.bottom() + pitch;
    // A line is drawn in the font of its own script, which can be wider than the paragraph's.
    for (const QString& line : wrapped(notes.trimmed(), style, inside.width() - style.size)) {
        if (top + pitch > inside.bottom()) {
            addSheet({});
            top = inside.top();
        }
        drawLabel(sheets.back().around, line, {inside.left(), top + pitch / 2}, style, Qt::AlignLeft);
        top += pitch;
    }
    return sheets;
}

} // namespace attnlab
