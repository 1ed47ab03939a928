#include "core/io/json_text.h"

#include "core/error.h"
#include "core/io/files.h"
#include "core/io/unicode.h"

#include <array>
#include <charconv>
#include <cmath>

namespace attnlab {
namespace {

template <class Real>
void appendJsonRows(std::string& out, const MatrixOf<Real>& matrix, std::string_view betweenRows) {
    std::array<char, 32> digits{};
    out += '[';
    for (Eigen::Index r = 0; r < matrix.rows(); ++r) {
        out += r > 0 ? betweenRows : "";
        out += '[';
        for (Eigen::Index c = 0; c < matrix.cols(); ++c) {
            out += c > 0 ? ", " : "";
            if (std::isfinite(matrix(r, c)))
                out.append(digits.data(),
                           std::to_chars(digits.data(), digits.data() + digits.size(), matrix(r, c)).ptr);
            else
                out += "null";
        }
        out += ']';
    }
    out += ']';
}

/// Follows a parse without building anything, to say where it fails.
struct JsonChecker : nlohmann::json_sax<Json> {
    explicit JsonChecker(std::string_view text, const std::string& source) : text(text), source(source) {}

    bool null() override { return true; }
    bool boolean(bool) override { return true; }
    bool number_integer(number_integer_t) override { return true; }
    bool number_unsigned(number_unsigned_t) override { return true; }
    bool number_float(number_float_t, const string_t&) override { return true; }
    bool string(string_t&) override { return true; }
    bool binary(binary_t&) override { return true; }
    bool start_object(std::size_t) override { return enter(); }
    bool start_array(std::size_t) override { return enter(); }
    bool end_object() override { return --depth >= 0; }
    bool end_array() override { return --depth >= 0; }

    bool key(string_t& name) override {
        if (depth == 1)
            topKey = excerptOf(name);
        return true;
    }

    bool enter() {
        if (++depth > maxJsonDepth)
            throw Error("%1 is nested more than %2 levels deep.", source, maxJsonDepth);
        return true;
    }

    bool parse_error(std::size_t at, const std::string& token, const Json::exception& error) override {
        constexpr int numberOverflow = 406;
        if (error.id == numberOverflow)
            throw Error("%1 has a number that is too large: %2.", topKey.empty() ? source : topKey,
                        excerptOf(token));
        const auto line = std::ranges::count(text.substr(0, at - 1), '\n') + 1;
        if (depth > 1 && !topKey.empty())
            throw Error("%1 is not valid JSON: the fault is on line %2, in %3.", source, line, topKey);
        throw Error("%1 is not valid JSON: the fault is on line %2.", source, line);
    }

    std::string_view text;
    const std::string& source;
    std::string topKey;
    int depth = 0;
};

Json checkedJson(std::string_view text, const std::string& source, bool comments) {
    JsonChecker checker(text, source);
    Json::sax_parse(text, &checker, Json::input_format_t::json, true, comments);
    return Json::parse(text, nullptr, true, comments);
}

} // namespace

Json parseCommentedJson(std::string_view text, const std::string& source) {
    return checkedJson(text, source, true);
}

Json parseJsonObject(std::string_view text, const std::string& source) {
    Json object = checkedJson(text, source, false);
    if (!object.is_object())
        throw Error("%1 must hold a JSON object: { … }.", source);
    return object;
}

Json readJsonObject(const std::filesystem::path& path) {
    return parseJsonObject(readFile(path, maxTextFileBytes), pathText(path));
}

std::string jsonString(std::string_view text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

void appendJsonMatrix(std::string& out, const Matrix& matrix, std::string_view betweenRows) {
    appendJsonRows(out, matrix, betweenRows);
}

void appendJsonMatrix(std::string& out, const PreciseMatrix& matrix, std::string_view betweenRows) {
    appendJsonRows(out, matrix, betweenRows);
}

} // namespace attnlab
