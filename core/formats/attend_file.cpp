#include "core/formats/attend_file.h"

#include "core/error.h"
#include "core/formats/attend_check.h"
#include "core/formats/json_writing.h"
#include "core/io/json_text.h"
#include "core/math/attention.h"
#include "core/math/kernels.h"

#include <algorithm>

namespace attnlab {
namespace {

PreciseMatrix readAttendMatrix(const std::string& name, const Json& value) {
    // A bias is naturally written as one list.
    const bool flat = name == "bo" && value.is_array() && !value.empty() && !value[0].is_array();
    const Json wrapped = flat ? Json::array({value}) : Json();
    const Json& rows = flat ? wrapped : value;
    if (!rows.is_array() || !std::ranges::all_of(rows, &Json::is_array))
        throw Error("%1 must be a list of rows, such as [[1, 0], [0, 1]].", name);
    if (rows.empty() || rows[0].empty())
        throw Error("%1 is empty.", name);
    checkAttendSize(name, std::ssize(rows), std::ssize(rows[0]));
    for (std::size_t r = 0; r < rows.size(); ++r)
        if (rows[r].size() != rows[0].size())
            throw Error("%1 is ragged: row 0 has %2 numbers, but row %3 has %4.", name, rows[0].size(), r,
                        rows[r].size());

    PreciseMatrix matrix(rows.size(), rows[0].size());
    for (int r = 0; r < matrix.rows(); ++r) {
        for (int c = 0; c < matrix.cols(); ++c) {
            if (!rows[r][c].is_number())
                throw Error("In %1, row %2, column %3 is not a number.", name, r, c);
            matrix(r, c) = rows[r][c];
        }
    }
    return matrix;
}

void readAttendOption(AttendInput& input, const std::string& key, const Json& value) {
    if (key == "heads") {
        if (!value.is_number() || value < 1 || value > maxAttendColumns || value != value.get<int>())
            throw Error("“heads” must be a whole number from 1 to %1.", maxAttendColumns);
        input.heads = value;
    } else if (key == "scaled" || key == "causal") {
        if (!value.is_boolean())
            throw Error("“%1” must be true or false.", key);
        (key == "scaled" ? input.scaled : input.causal) = value;
    } else if (key == "tokens") {
        if (!value.is_array() || !std::ranges::all_of(value, &Json::is_string))
            throw Error("“tokens” must be a list of strings.");
        input.tokens = value.get<std::vector<std::string>>();
    } else {
        throw Error(
            "“%1” is not a known key. The keys are Q, K, V, X, Wq, Wk, Wv, Wo, bo, heads, scaled, causal "
            "and tokens.",
            key);
    }
}

} // namespace

bool AttendInput::operator==(const AttendInput& other) const {
    const auto same = [&](const NamedAttendMatrix& named) {
        const PreciseMatrix& a = this->*named.member;
        const PreciseMatrix& b = other.*named.member;
        return a.rows() == b.rows() && a.cols() == b.cols() && a == b;
    };
    return heads == other.heads && scaled == other.scaled && causal == other.causal &&
           tokens == other.tokens && std::ranges::all_of(attendMatrices, same);
}

AttendInput parseAttendInput(std::string_view json) {
    AttendInput input;
    const Json object = parseJsonObject(json, "attend");
    for (const auto& [key, value] : object.items()) {
        const auto named = std::ranges::find(attendMatrices, key, &NamedAttendMatrix::name);
        if (named == attendMatrices.end())
            readAttendOption(input, key, value);
        else if (!value.is_null())
            input.*named->member = readAttendMatrix(key, value);
    }
    checkAttendInput(input);
    return input;
}

std::string toJson(const AttendInput& input) {
    std::string json = "{\n";
    for (std::size_t i = 0; i < input.tokens.size(); ++i)
        json += (i == 0 ? "  \"tokens\": [" : ", ") + jsonString(input.tokens[i]);
    json += input.tokens.empty() ? "" : "],\n";
    for (const auto& [name, member] : attendMatrices) {
        if ((input.*member).size() == 0)
            continue;
        const std::string start = "  " + jsonString(name) + ": ";
        std::string rows;
        appendJsonMatrix(rows, input.*member, ",\n " + std::string(start.size(), ' '));
        const bool flat = name == "bo" && input.bo.rows() == 1;
        json += start + (flat ? rows.substr(1, rows.size() - 2) : rows) + ",\n";
    }
    return json + "  \"heads\": " + std::to_string(input.heads) +
           ",\n  \"scaled\": " + Json(input.scaled).dump() + ",\n  \"causal\": " + Json(input.causal).dump() +
           "\n}\n";
}

std::string attendResultJson(const AttendInput& input) {
    checkAttendInput(input);
    const auto side = [&](const char* name, const PreciseMatrix& given, const PreciseMatrix& W) {
        PreciseMatrix values = input.projects() ? kernels::product(input.X, W) : given;
        checkNoOverflow<double>(name, values);
        return values;
    };
    const PreciseMatrix Q = side("Q", input.Q, input.Wq);
    const PreciseMatrix K = side("K", input.K, input.Wk);
    const PreciseMatrix V = side("V", input.V, input.Wv);
    checkProducts<double>(Q, K, input.heads);
    const MultiHead<double> result =
        multiHeadAttention<double>(Q, K, V, input.heads, {input.scaled, input.causal});
    PreciseMatrix output = input.Wo.size() > 0 ? kernels::product(result.joined, input.Wo) : result.joined;
    if (input.bo.size() > 0)
        output.rowwise() += input.bo.row(0);
    checkNoOverflow<double>("Z·Wo + bo", output);

    std::string json = "{\"heads\": [";
    for (const Attended<double>& head : result.heads) {
        json += &head == result.heads.data() ? "\n  {\"scores\": " : ",\n  {\"scores\": ";
        appendJsonMatrix(json, head.scores);
        appendJsonMatrix(json += ",\n   \"weights\": ", head.weights);
        appendJsonMatrix(json += ",\n   \"output\": ", head.output);
        json += "}";
    }
    appendJsonMatrix(json += "],\n \"output\": ", output);
    return json + "}\n";
}

} // namespace attnlab
