// Under the sanitizers, Eigen's product kernels take nine tenths of a walk's time. This file is optimised,
// not instrumented, and linked first, so that its copies of them are the ones kept. Eigen still checks their
// sizes.
#include <Eigen/Core>

namespace attnlab::test {

template <class Scalar>
struct EigenProducts {
    using Rows = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

    static void multiply(const Rows& a, const Rows& b, Rows& product) {
        product.noalias() = a * b;
        product.noalias() += a * b.transpose();
        product.noalias() += a.transpose() * b;
    }
};

template struct EigenProducts<float>;
template struct EigenProducts<double>;

} // namespace attnlab::test
