#pragma once

#include <QList>
#include <QRect>
#include <QString>

#include <optional>

namespace attnlab {

struct Theme;

/// The XML parts of a PowerPoint file (ECMA-376 PresentationML). Lengths are in EMU, 914,400 to the inch.
namespace pptx {

constexpr QSize slideExtent(12'192'000, 6'858'000);
constexpr int emuPerPoint = 12'700;

struct Relation {
    QString type; ///< The last word of its URI.
    QString target;
};

/// As the slide master has it, unless it is changed.
struct Title {
    QString text;
    int points = 24;
    QRect place{381'000, 114'300, 11'430'000, 514'350};
};

/// One that is the same in every deck, from the folder pptx. The slide master is related first to its layout.
QByteArray fixedPart(const QString& name);

/// They are numbered rId1, rId2… in order.
QByteArray relations(const QList<Relation>& relations);
/// Each pair is a part's name and its kind, such as "slide".
QByteArray contentTypes(const QList<std::pair<QString, QString>>& parts);
QByteArray properties(const QString& title);
QByteArray theme(const Theme& colours);
/// Related first to its slide master, then to its notes master, then to the slides.
QByteArray presentation(int slides);
/// Related first to its PNG, then to its SVG.
QByteArray slide(const std::optional<Title>& title, const QString& description, const QRect& picture);
QByteArray notes(const QString& text);

} // namespace pptx
} // namespace attnlab
