#pragma once

#include "ui/page/slide.h"

namespace attnlab {

/// The controls that change how a figure looks, and never what is run for it.
QStringList displayControls();

/// Takes from `controls`, which are as files hold them, those that `export` has an option of their own for
/// in this figure, and returns those options.
QStringList takeControlFlags(QJsonObject& controls, const Slide& slide);

/// An option and its value, as one word if the value could be taken for an option.
QStringList flagWith(const QString& flag, const QString& value);

} // namespace attnlab
