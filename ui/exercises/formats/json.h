#pragma once

#include "core/math/matrix.h"

#include <QJsonArray>

namespace attnlab::exercises {

/// Row by row, in one list. NaN is null.
QJsonArray cellsAsJson(const PreciseMatrix& values);

} // namespace attnlab::exercises
