#pragma once

#include <QRect>
#include <QString>

namespace attnlab {

struct Theme;

/// The XML parts of a PowerPoint file (ECMA-376 PresentationML). Lengths are in EMU, 914,400 to the inch.
namespace pptx {

constexpr QSize slideExtent(12'192'000, 6'858'000);

struct Relation {
    QString type; ///< The last word of its URI.
    QString target;
};

/// They are numbered rId1, rId2… in order.
QString relations(const QList<Relation>& relations);
/// Each pair is a part's name and its kind, such as "slide".
QString contentTypes(const QList<std::pair<QString, QString>>& parts);
QString properties(const QString& title);
QString theme(const Theme& colours);
/// Related to its slide master, its notes master and its theme, then to the slides.
QString presentation(int slides);
/// Related first to its layout.
QString slideMaster();
QString slideLayout();
QString notesMaster();
/// Related first to its PNG, then to its SVG.
QString slide(const QString& title, const QString& description, const QRect& picture);
QString notes(const QString& text);

} // namespace pptx
} // namespace attnlab
