#pragma once

#include "ui/figures/theme.h"
#include "ui/own/lettering.h"

namespace attnlab::own {

/// A block of code on a panel as wide as `place`, coloured if it names a language. Long lines make it
/// smaller, and at the smallest size they wrap. Returns its height.
double drawListing(Shapes& shapes, const QString& code, const QString& language, const QRectF& place,
                   int size, const Theme& theme);

} // namespace attnlab::own
