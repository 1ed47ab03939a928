#pragma once

#include "core/text/chat/value.h"

#include <ctime>

namespace attnlab::jinja {

bool isFunction(const std::string& name);
/// Of any but namespace(), whose result belongs to the rendering.
Value functionResult(const Arguments& call, const std::tm& now);

} // namespace attnlab::jinja
