#pragma once

#include <string>
#include <string_view>

namespace attnlab {

/// Throws an Error that lists the supported types, unless a config.json's model_type is one of them.
void requireSupportedFamily(const std::string& type);

/// Throws the Error that loading would, as far as the text of a checkpoint's config.json tells: for its
/// type, its settings or its number of parameters. The message calls the checkpoint `name`.
void requireLoadableConfig(std::string_view configText, const std::string& name);

} // namespace attnlab
