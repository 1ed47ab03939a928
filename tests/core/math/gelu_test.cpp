#include "core/math/layers.h"

#include <catch2/catch.hpp>

#include <cmath>

using namespace attnlab;

TEST_CASE("GELU's errors don't add up", "[kernels]") {
    // Most of a trained layer's inputs are below 0, where the result is small, and thousands are summed.
    for (const float centre : {-4.0F, -3.0F, -2.0F, -1.0F, -0.5F}) {
        const Matrix x = Vector::LinSpaced(3072, centre - 0.1F, centre + 0.1F);
        const Matrix y = activate(x, Nonlinearity::Gelu);
        double ours = 0;
        double exact = 0;
        for (int i = 0; i < x.cols(); ++i) {
            ours += y(0, i);
            exact += x(0, i) * std::erfc(-x(0, i) / std::sqrt(2.0)) / 2;
        }
        CAPTURE(centre);
        CHECK(std::abs(ours / exact - 1) < 1e-7);
    }
}
