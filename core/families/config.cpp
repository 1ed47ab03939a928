#include "core/families/config.h"

#include "core/error.h"
#include "core/io/files.h"

#include <map>

namespace attnlab {
namespace {

bool isWholeNumber(const Json& value) {
    return value.is_number_unsigned() && value.get<std::uint64_t>() <= maxConfigSize;
}

bool isListOf(const Json& value, bool (*isItem)(const Json&)) {
    return value.is_array() && std::ranges::all_of(value, isItem);
}

} // namespace

ModelConfig::ModelConfig(const std::filesystem::path& file)
    : ModelConfig(readJsonObject(file), pathText(file)) {}

bool ModelConfig::has(const char* key) const {
    return values_.contains(key) && !values_[key].is_null();
}

const Json& ModelConfig::value(const char* key) const {
    if (!has(key))
        throw Error("%1 doesn't give “%2”.", file_, key);
    return values_[key];
}

int ModelConfig::size(const char* key, std::optional<int> fallback, int most) const {
    if (fallback && !has(key))
        return *fallback;
    if (!isWholeNumber(value(key)) || value(key) == 0 || value(key) > most)
        refuse(key);
    return value(key);
}

std::optional<int> ModelConfig::count(const char* key) const {
    if (!has(key))
        return std::nullopt;
    if (!isWholeNumber(value(key)))
        refuse(key);
    return value(key).get<int>();
}

std::vector<int> ModelConfig::ids(const char* key) const {
    if (!has(key))
        return {};
    const Json list = value(key).is_array() ? value(key) : Json::array({value(key)});
    if (!isListOf(list, isWholeNumber))
        refuse(key);
    return list.get<std::vector<int>>();
}

std::vector<std::vector<int>> ModelConfig::idLists(const char* key) const {
    if (!has(key))
        return {};
    if (!isListOf(value(key), [](const Json& ids) { return isListOf(ids, isWholeNumber) && !ids.empty(); }))
        refuse(key);
    return value(key).get<std::vector<std::vector<int>>>();
}

std::vector<std::string> ModelConfig::texts(const char* key) const {
    if (!has(key))
        return {};
    if (!isListOf(value(key), [](const Json& item) { return item.is_string(); }))
        refuse(key);
    return value(key).get<std::vector<std::string>>();
}

double ModelConfig::number(const char* key, std::optional<double> fallback) const {
    if (fallback && !has(key))
        return *fallback;
    if (!value(key).is_number() || value(key) <= 0)
        refuse(key);
    return value(key);
}

bool ModelConfig::flag(const char* key, bool fallback) const {
    if (!has(key))
        return fallback;
    if (!value(key).is_boolean())
        refuse(key);
    return value(key);
}

std::string ModelConfig::text(const char* key, std::optional<std::string> fallback) const {
    if (fallback && !has(key))
        return *fallback;
    if (!value(key).is_string())
        refuse(key);
    return value(key);
}

Nonlinearity ModelConfig::nonlinearity(const char* key, const std::string& name) const {
    using enum Nonlinearity;
    static const std::map<std::string, Nonlinearity> functions{
        {"relu", Relu},          {"gelu", Gelu}, {"gelu_new", GeluTanh}, {"gelu_pytorch_tanh", GeluTanh},
        {"gelu_fast", GeluTanh}, {"silu", Silu}, {"swish", Silu},        {"tanh", Tanh}};
    if (!functions.contains(name))
        refuse(key);
    return functions.at(name);
}

ModelConfig ModelConfig::section(const char* key) const {
    if (has(key) && !value(key).is_object())
        refuse(key);
    return {has(key) ? value(key) : Json::object(), file_};
}

ModelConfig ModelConfig::withDefaults(Json defaults) const {
    defaults.update(values_);
    return {std::move(defaults), file_};
}

void ModelConfig::allowOnly(const char* key, const Json& supported) const {
    if (has(key) && value(key) != supported)
        refuse(key);
}

void ModelConfig::requireDivides(const char* key, int parts, int whole) const {
    if (whole % parts != 0)
        throw Error("%1 sets “%2” to %3, which doesn't divide %4.", file_, key, parts, whole);
}

void ModelConfig::refuse(const char* key) const {
    constexpr std::size_t longest = 100;
    std::string shown = values_.value(key, Json()).dump(-1, ' ', true);
    if (shown.size() > longest)
        shown = shown.substr(0, longest) + "…";
    throw Error("%1 sets “%2” to %3, which is not supported.", file_, key, shown);
}

} // namespace attnlab
