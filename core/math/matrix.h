#pragma once

#include <Eigen/Core>

#include <type_traits>

namespace attnlab {

/// One row per token, as in the paper.
template <class Real>
using MatrixOf = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Matrix = MatrixOf<float>;
using PreciseMatrix = MatrixOf<double>;
using Vector = Eigen::RowVectorXf;

/// An argument that takes a matrix, a block of one or an expression. Functions that have a `Real`
/// work in float, as the models do, unless called as f<double>(…).
template <class Real>
using ViewOf = std::type_identity_t<Eigen::Ref<const MatrixOf<Real>>>;
using View = ViewOf<float>;

/// The same for a learned matrix, which a file may hold by rows or by columns.
using WeightView = Eigen::Ref<const Matrix, Eigen::Unaligned, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>;

} // namespace attnlab
