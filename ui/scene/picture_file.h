#pragma once

#include "core/model/picture.h"

#include <QImage>
#include <QJsonObject>

namespace attnlab {

/// By its first bytes, or else by its name.
bool isPictureFile(const QString& path);

// These throw an Error for a picture that is damaged or too large.

/// A PNG or a JPEG, turned as its orientation tag says.
Picture readPicture(const QString& path);
/// What is transparent becomes white. Only the pixels are kept.
Picture pictureOf(const QImage& image);
Picture pictureFromJson(const QJsonObject& json);

QImage imageOf(const Picture& picture);
QJsonObject pictureJson(const Picture& picture);

} // namespace attnlab
