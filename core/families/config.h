#pragma once

#include "core/io/json_text.h"
#include "core/math/layers.h"

#include <filesystem>
#include <optional>
#include <vector>

namespace attnlab {

/// Above every real model's sizes, and low enough that sums, and heads × width, fit an int.
constexpr int maxConfigSize = 1 << 24;
constexpr int maxHeads = 1 << 10;
constexpr int maxHeadWidth = 1 << 14;

/// A model's config.json. A key that is null counts as absent. Each getter throws an Error that names the
/// file and the key if the value is of the wrong kind, or is absent and has no fallback.
class ModelConfig {
public:
    explicit ModelConfig(const std::filesystem::path& file);
    /// `file` is what messages call it.
    ModelConfig(Json values, std::string file) : values_(std::move(values)), file_(std::move(file)) {}

    bool has(const char* key) const;
    /// Whether the key is there, as null.
    bool hasNull(const char* key) const { return values_.contains(key) && !has(key); }
    /// Of two names for one setting, the one that counts: transformers lets the alias win.
    const char* either(const char* alias, const char* key) const { return has(alias) ? alias : key; }
    /// A whole number from 1 to `most`.
    int size(const char* key, std::optional<int> fallback = {}, int most = maxConfigSize) const;
    /// A whole number from 0 up.
    std::optional<int> count(const char* key) const;
    /// One token id or a list of them; none if absent.
    std::vector<int> ids(const char* key) const;
    /// Lists of ids, none of them empty.
    std::vector<std::vector<int>> idLists(const char* key) const;
    std::vector<std::string> texts(const char* key) const;
    /// A number above 0.
    double number(const char* key, std::optional<double> fallback = {}) const;
    bool flag(const char* key, bool fallback) const;
    std::string text(const char* key, std::optional<std::string> fallback = {}) const;
    /// The function that `name`, the value of `key`, stands for.
    Nonlinearity nonlinearity(const char* key, const std::string& name) const;
    /// The object under a key; an empty one if absent.
    ModelConfig section(const char* key) const;
    bool empty() const { return values_.empty(); }
    const Json& values() const { return values_; }
    /// The same, with these for the keys that it lacks altogether.
    ModelConfig withDefaults(Json defaults) const;

    /// Refuses an option that is given any value but the one implemented.
    void allowOnly(const char* key, const Json& supported) const;
    /// Refuses unless `whole` is a multiple of the key's value, `parts`.
    void requireDivides(const char* key, int parts, int whole) const;
    [[noreturn]] void refuse(const char* key) const;
    const Json& value(const char* key) const;

private:
    Json values_;
    std::string file_;
};

} // namespace attnlab
