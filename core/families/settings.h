#pragma once

#include "core/families/config.h"

#include <string_view>

namespace attnlab {

/// Keys of a config, with a space between each two.
using SettingNames = std::string_view;

// A subject is a family as transformers names it ("bert", "gpt2"…), or "generation".

SettingNames settingsReadByTransformers(std::string_view subject);

/// Refuses, by name, a setting that transformers reads, unless it is honoured here or known to be harmless.
void requireKnownSettings(const ModelConfig& config, std::string_view subject);

} // namespace attnlab
