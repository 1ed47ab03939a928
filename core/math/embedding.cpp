#include "core/math/embedding.h"

#include "core/error.h"

namespace attnlab {
namespace {

int idWithin(int id, Eigen::Index vocabulary) {
    if (id < 0 || id >= vocabulary)
        throw Error("There is no token %1 in a vocabulary of %2.", id, vocabulary);
    return id;
}

} // namespace

Matrix oneHot(std::span<const int> ids, int vocabulary) {
    Matrix rows = Matrix::Zero(std::ssize(ids), vocabulary);
    for (int t = 0; t < rows.rows(); ++t)
        rows(t, idWithin(ids[t], vocabulary)) = 1;
    return rows;
}

Matrix embed(std::span<const int> ids, const WeightView& table) {
    Matrix rows(std::ssize(ids), table.cols());
    for (int t = 0; t < rows.rows(); ++t)
        rows.row(t) = table.row(idWithin(ids[t], table.rows()));
    return rows;
}

// A row that was picked gets the gradient of each of its copies. The others changed nothing, and get none.
Matrix embedBackward(std::span<const int> ids, int vocabulary, const View& dy) {
    Matrix dTable = Matrix::Zero(vocabulary, dy.cols());
    for (int t = 0; t < dy.rows(); ++t)
        dTable.row(idWithin(ids[t], vocabulary)) += dy.row(t);
    return dTable;
}

float cosine(const Vector& a, const Vector& b) {
    const float lengths = a.norm() * b.norm();
    return lengths == 0 ? 0 : a.dot(b) / lengths;
}

Matrix cosineSimilarities(const View& X) {
    Matrix similarities(X.rows(), X.rows());
    for (int i = 0; i < X.rows(); ++i)
        for (int j = 0; j < X.rows(); ++j)
            similarities(i, j) = cosine(X.row(i), X.row(j));
    return similarities;
}

} // namespace attnlab
