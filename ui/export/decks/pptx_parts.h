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

/// A placeholder's text, with the size and the place that the slide's layout gives it unless it is `changed`.
struct TextBox {
    QString type;
    int points = 0;
    QRect place;
    QString text;
    bool changed = false;
};

// As the layouts in the folder pptx have them.
inline const TextBox titleBox{"title", 24, {381'000, 114'300, 11'430'000, 514'350}};
inline const TextBox captionBox{"body", 18, {381'000, 6'096'000, 11'430'000, 685'800}};
inline const TextBox deckTitleBox{"ctrTitle", 40, {1'143'000, 685'800, 9'906'000, 2'057'400}};
inline const TextBox subtitleBox{"subTitle", 16, {1'143'000, 2'971'800, 9'906'000, 3'429'000}};

struct SlideContent {
    std::optional<TextBox> title;
    QRect picture; ///< Null if there is none.
    QString description;
    std::optional<TextBox> body;
    std::optional<int> number;
};

/// One that is the same in every deck, from the folder pptx. The slide master is related first to its two
/// layouts.
QByteArray fixedPart(const QString& name);

/// They are numbered rId1, rId2… in order.
QByteArray relations(const QList<Relation>& relations);
/// Each pair is a part's name and its kind, such as "slide".
QByteArray contentTypes(const QList<std::pair<QString, QString>>& parts);
QByteArray properties(const QString& title);
QByteArray theme(const Theme& colours);
/// Related first to its slide master, then to its notes master, then to the slides.
QByteArray presentation(int slides, int firstNumber);
/// One with a picture is related first to its PNG, then to its SVG.
QByteArray slide(const SlideContent& content);
QByteArray notes(const QString& text);

} // namespace pptx
} // namespace attnlab
