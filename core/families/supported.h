#pragma once

#include <string>
#include <string_view>

namespace attnlab {

/// Throws the Error that loading would, as far as the text of a checkpoint's config.json tells: for its
/// type, its settings or its number of parameters. The message calls the checkpoint `name`.
void requireLoadableConfig(std::string_view configText, const std::string& name);

} // namespace attnlab
