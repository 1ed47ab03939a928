#pragma once

#include "core/text/chat/value.h"

#include <ctime>

namespace attnlab::jinja {

/// The part of Jinja that chat templates use, set up as transformers sets it up. Throws an Error that names
/// whatever else the template reaches, its fault, or the limit that it passes.
std::string render(std::string_view source, const Variables& variables, const std::tm& now);

} // namespace attnlab::jinja
