#pragma once

#include <QString>

namespace attnlab {

/// What `attnlab controls [STEP]` prints: a line for each control, with its name, values, scope and meaning,
/// under its chapter's name. Given a step, only the controls of its chapter, and then its pin's sources.
/// Throws Error if there is no such step.
QString controlList(const QString& step = {});

} // namespace attnlab
