#pragma once

#include <string>

namespace attnlab {

/// Throws an Error that lists the supported types, unless a config.json's model_type is one of them.
void requireSupportedFamily(const std::string& type);

} // namespace attnlab
