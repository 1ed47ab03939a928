#include "ui/export/pdf_text.h"

#include <QFont>
#include <QHash>
#include <QRawFont>

namespace attnlab {
namespace {

bool isRadicalOrStroke(uint code) {
    return (code >= 0x2E80 && code <= 0x2FDF) || (code >= 0x3021 && code <= 0x303A) ||
           (code >= 0x3100 && code <= 0x31EF);
}

/// The ideograph that the Chinese font draws with each glyph.
QHash<quint32, char16_t> ideographsByGlyph(const QRawFont& font) {
    QString ideographs;
    for (char16_t code = 0x9FFF; code >= 0x4E00; --code)
        ideographs += QChar(code);
    const QList<quint32> glyphs = font.glyphIndexesForString(ideographs);
    QHash<quint32, char16_t> byGlyph;
    for (qsizetype i = 0; i < glyphs.size(); ++i)
        byGlyph[glyphs[i]] = ideographs[i].unicode();
    byGlyph.remove(0);
    return byGlyph;
}

} // namespace

QByteArray searchable(QByteArray pdf) {
    std::optional<QRawFont> font;
    QHash<quint32, char16_t> ideographs;
    // Qt leaves these tables uncompressed, and four digits replace four, so no offset in the file moves.
    for (qsizetype at = 0; (at = pdf.indexOf(" beginbfrange\n", at)) >= 0;) {
        const qsizetype end = pdf.indexOf("endbfrange", at);
        if (end < 0)
            break;
        while ((at = pdf.indexOf('<', at) + 1) > 0 && at < end) {
            const uint code = pdf.mid(at, 4).toUInt(nullptr, 16);
            if (!isRadicalOrStroke(code))
                continue;
            if (!font) {
                font = QRawFont::fromFont(QFont("Noto Sans CJK SC"));
                ideographs = ideographsByGlyph(*font);
            }
            const quint32 glyph = font->glyphIndexesForString(QChar(code)).value(0);
            pdf.replace(
                at, 4,
                QByteArray::number(ideographs.value(glyph, static_cast<char16_t>(code)), 16).toUpper());
        }
        at = end;
    }
    return pdf;
}

} // namespace attnlab
