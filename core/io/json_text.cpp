#include "core/io/json_text.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/json_builder.h"

namespace attnlab {
namespace {

Json parsedJson(std::string_view text, const std::string& source, bool comments) {
    Json root;
    JsonBuilder builder(root, text, source);
    Json::sax_parse(text, &builder, Json::input_format_t::json, true, comments);
    return root;
}

} // namespace

Json parseCommentedJson(std::string_view text, const std::string& source) {
    return parsedJson(text, source, true);
}

Json parseJsonObject(std::string_view text, const std::string& source) {
    Json object = parsedJson(text, source, false);
    if (!object.is_object())
        throw Error("%1 must hold a JSON object: { … }.", source);
    return object;
}

Json readJsonObject(const std::filesystem::path& path) {
    return parseJsonObject(readFile(path, maxTextFileBytes), pathText(path));
}

} // namespace attnlab
