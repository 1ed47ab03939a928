#pragma once

#include <QString>

namespace attnlab {

/// Of one number, which is then sure to be finite.
constexpr int longestTypedNumber = 100;

/// With ASCII for the full-width signs of a Chinese keyboard and for every space. Normalising would also turn
/// 2² into 22, and takes quadratic time over a run of accents.
QString inPlainWidths(const QString& typed);

} // namespace attnlab
