#include "ui/words/typed_text.h"

namespace attnlab {

QString inPlainWidths(const QString& typed) {
    QString plain;
    for (const QChar character : typed) {
        const QChar::Decomposition form = character.decompositionTag();
        if (character.isSpace())
            plain += ' ';
        else if (form == QChar::Wide || form == QChar::Narrow || form == QChar::Small)
            plain += character.decomposition();
        else
            plain += character;
    }
    return plain;
}

} // namespace attnlab
