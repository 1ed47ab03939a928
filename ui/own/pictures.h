#pragma once

// A slide carries its pictures, so that it needs no other file. They are only ever read from the disk.

#include <QDir>
#include <QImage>
#include <QJsonObject>

namespace attnlab::own {

constexpr int maxPictureBytes = 64 << 20;
constexpr int maxPicturePixels = 60'000'000;

struct Picture {
    QImage image;
    QSizeF size; ///< In a slide's units, unless it is told otherwise.
};

/// The file that an address means. Empty for a data: address. Throws an Error for one on the web.
QString picturePath(const QString& address, const QDir& folder);

/// What a slide keeps of the picture at an address: the file in base 64, scaled down if it is larger than any
/// screen. Throws an Error that names the file and the cause.
QString storedPicture(const QString& address, const QDir& folder);

/// Throws an Error if it isn't among the `stored` ones, or is damaged.
Picture pictureNamed(const QString& address, const QJsonObject& stored);

/// What Marp lets stand in a picture's brackets.
struct Placement {
    explicit Placement(const QString& written);

    /// At which it is to be shown, on a slide whose text is `room` wide.
    QSizeF sizeOf(const Picture& picture, double room) const;

    QString width; ///< Such as "300", "8cm" or "50%".
    QString height;
    bool background = false;
    bool whole = false; ///< A background is fitted in, and not cropped.
    Qt::Alignment side; ///< Of a background that stands beside the text.
    double share = 0.5; ///< Of the slide's width, which that takes.
};

} // namespace attnlab::own
