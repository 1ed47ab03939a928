#include "core/formats/json_writing.h"

#include "core/io/json_text.h"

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

} // namespace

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
