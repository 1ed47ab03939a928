#pragma once

#include <QByteArray>

namespace attnlab {

/// A PDF from QPdfWriter, with its Chinese made searchable. Where a character shares its glyph with a
/// radical, as 人 does with ⼈, Qt tells the PDF's reader that the glyph is the radical.
QByteArray searchable(QByteArray pdf);

} // namespace attnlab
