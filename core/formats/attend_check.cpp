#include "core/formats/attend_check.h"

namespace attnlab {
namespace {

constexpr long long maxAttendNumbers = 1 << 24;

/// The sizes of Q, K or V, which may be yet to be computed.
struct AttendSide {
    const char* name;
    Eigen::Index rows;
    Eigen::Index columns;
};

AttendSide sideOf(const AttendInput& input, const char* name, const PreciseMatrix& given,
                  const char* weightName, const PreciseMatrix& W) {
    const bool projects = input.projects();
    if (projects ? given.size() > 0 : W.size() > 0 && given.size() > 0)
        throw Error("Give either Q, K and V, or X, Wq, Wk and Wv, but not both %1 and %2.", name,
                    projects ? "X" : weightName);
    if ((projects ? W : given).size() == 0)
        throw Error("%1 is missing. Give either Q, K and V, or X, Wq, Wk and Wv.", projects       ? weightName
                                                                                   : W.size() > 0 ? "X"
                                                                                                  : name);
    if (!projects)
        return {name, given.rows(), given.cols()};
    if (W.rows() != input.X.cols())
        throw Error("X is %1 × %2, so %3 needs %2 rows, but it is %4 × %5.", input.X.rows(), input.X.cols(),
                    weightName, W.rows(), W.cols());
    checkAttendSize("X·" + std::string(weightName), input.X.rows(), W.cols());
    return {weightName, input.X.rows(), W.cols()};
}

void checkOutputLayer(const AttendInput& input, Eigen::Index queries, Eigen::Index joined) {
    if (input.Wo.size() > 0 && input.Wo.rows() != joined)
        throw Error("The joined heads have %1 columns, so Wo needs %1 rows, but it is %2 × %3.", joined,
                    input.Wo.rows(), input.Wo.cols());
    const Eigen::Index outputs = input.Wo.size() > 0 ? input.Wo.cols() : joined;
    checkAttendSize("Z", queries, joined);
    checkAttendSize("Z·Wo", queries, outputs);
    if (input.bo.size() > 0 && (input.bo.rows() != 1 || input.bo.cols() != outputs))
        throw Error("The output has %1 columns, so bo must be one row of %1 numbers, but it is %2 × %3.",
                    outputs, input.bo.rows(), input.bo.cols());
}

} // namespace

void checkAttendSize(std::string_view name, Eigen::Index rows, Eigen::Index columns) {
    if (rows > maxAttendColumns || columns > maxAttendColumns || rows * columns > maxAttendNumbers)
        throw Error("%1 is %2 × %3; the limit is %4 rows, %4 columns and %5 numbers.", name, rows, columns,
                    maxAttendColumns, maxAttendNumbers);
}

void checkAttendInput(const AttendInput& input) {
    for (const auto& [name, member] : attendMatrices) {
        checkAttendSize(name, (input.*member).rows(), (input.*member).cols());
        checkNoOverflow<double>(name, input.*member);
    }
    const AttendSide Q = sideOf(input, "Q", input.Q, "Wq", input.Wq);
    const AttendSide K = sideOf(input, "K", input.K, "Wk", input.Wk);
    const AttendSide V = sideOf(input, "V", input.V, "Wv", input.Wv);
    if (Q.columns != K.columns)
        throw Error("%1 has %2 columns and %3 has %4, but a query and a key must be equally wide.", Q.name,
                    Q.columns, K.name, K.columns);
    if (K.rows != V.rows)
        throw Error("K has %1 rows and V has %2, but each key needs one value.", K.rows, V.rows);
    if (input.heads < 1)
        throw Error("“heads” must be a whole number from 1 to %1.", maxAttendColumns);
    for (const AttendSide& side : {Q, V})
        if (side.columns % input.heads != 0)
            throw Error("The %1 columns of %2 can't be split evenly among %3 heads.", side.columns, side.name,
                        input.heads);
    if (Q.rows * K.rows * input.heads > maxAttendNumbers)
        throw Error("%1 heads of %2 × %3 are more than the %4 weights allowed.", input.heads, Q.rows, K.rows,
                    maxAttendNumbers);
    if (!input.tokens.empty() && std::ssize(input.tokens) != Q.rows && std::ssize(input.tokens) != K.rows)
        throw Error("There are %1 tokens, but %2 queries and %3 keys.", input.tokens.size(), Q.rows, K.rows);
    checkOutputLayer(input, Q.rows, V.columns);
}

} // namespace attnlab
