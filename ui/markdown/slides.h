#pragma once

#include <QHash>
#include <QStringList>

namespace attnlab::markdown {

/// Those of Marp's that do something here, by name: "class", "footer", "title"…
using Directives = QHash<QString, QString>;

struct SlideSource {
    QString text; ///< Without notes and directives, but with every line in its place.
    int line = 1; ///< Of the file, where `text` begins.
    QString notes;
    Directives directives; ///< Its own, and those that it inherits.
};

struct Document {
    Directives frontMatter;
    QList<SlideSource> slides;
};

/// Parts a file as Marp and reveal.js do. Slides with nothing on them are left out. Throws an Error that
/// names the line.
Document documentOf(QString text, int mostSlides);

/// One slide, whose comments are its notes and directives.
SlideSource slideSourceOf(const QString& text, int firstLine = 1, const Directives& inherited = {});

/// Whether a slide has Marp's class for a title slide.
bool isCentred(const Directives& directives);

} // namespace attnlab::markdown
