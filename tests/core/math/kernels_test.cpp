// The tuned code against plain arithmetic in double precision, for every instruction set that can run here.

#include "core/math/attention.h"
#include "core/math/kernels.h"
#include "core/math/kernels/simd/block_product.h"
#include "core/math/kernels/threads.h"
#include "core/math/pooling.h"
#include "tests/core/model_support.h"

#include <atomic>
#include <chrono>
#include <cstring>
#include <numbers>
#include <thread>

using namespace attnlab;
using test::gap;
using test::gaussian;

namespace {

/// A matrix rounded to a type and laid out as a file might hold it: at an odd address, with padded lines.
struct StoredCopy {
    StoredCopy(Matrix exact, NumberType type, bool byColumns, int offset) : values(std::move(exact)) {
        const int rows = static_cast<int>(values.rows());
        const int columns = static_cast<int>(values.cols());
        stored = {nullptr, type, rows, columns, byColumns, (byColumns ? rows : columns) + 3};
        bytes.resize(offset + ((stored.lines() - 1) * stored.stride + stored.lineLength()) * bytesOf(type));
        stored.bytes = bytes.data() + offset;
        for (int i = 0; i < rows * columns; ++i) {
            const auto write = [&](auto number) {
                std::memcpy(const_cast<char*>(stored.address(i / columns, i % columns)), &number,
                            sizeof number);
                values.data()[i] = static_cast<float>(number);
            };
            const float value = values.data()[i];
            type == NumberType::F32   ? write(value)
            : type == NumberType::F16 ? write(Eigen::half(value))
                                      : write(Eigen::bfloat16(value));
        }
    }

    Matrix values;
    std::vector<char> bytes;
    StoredMatrix stored;
};

/// A few rows of A·B and all its row sums, which is quick even unoptimised.
double productGap(const Matrix& C, const Matrix& A, const Matrix& B) {
    const Eigen::VectorXd sums = A.cast<double>() * B.cast<double>().rowwise().sum().eval();
    double worst = (C.cast<double>().rowwise().sum() - sums).cwiseAbs().maxCoeff() / 20;
    for (const Eigen::Index row : {Eigen::Index{0}, A.rows() - 1})
        worst =
            std::max(worst, gap(C.row(row), (A.row(row).cast<double>() * B.cast<double>()).cast<float>()));
    return worst;
}

} // namespace

TEST_CASE("Products are right for every type, layout, alignment and ragged edge", "[kernels]") {
    const auto type = GENERATE(NumberType::F32, NumberType::F16, NumberType::BF16);
    const bool byColumns = GENERATE(false, true);
    std::mt19937 random(7);
    const auto upTo = [&](int most) { return 1 + static_cast<int>(random() % most); };
    for (int turn = 0; turn < 30; ++turn) {
        const Matrix A = gaussian(upTo(9), upTo(40), random);
        const StoredCopy B(gaussian(static_cast<int>(A.cols()), upTo(60), random), type, byColumns, turn % 4);
        const Matrix expected = (A.cast<double>() * B.values.cast<double>()).cast<float>();
        for (const kernels::Routines& routines : kernels::supportedRoutines()) {
            CAPTURE(routines.name, turn);
            Matrix C = Matrix::Zero(A.rows(), B.values.cols());
            const auto rows = static_cast<int>(A.rows());
            routines.addProduct({A.data(), rows, A.cols()}, B.stored, {C.data(), rows, C.cols()});
            CHECK(gap(C, expected) < 2e-5);
            Matrix lines(B.stored.lines(), B.stored.lineLength());
            routines.unpack(B.stored, lines.data());
            CHECK(lines == (byColumns ? Matrix(B.values.transpose()) : B.values));
        }
    }
    // Sizes that are shared among threads, streamed or packed, and cut into several blocks both ways.
    const StoredCopy wide(gaussian(270, 1601, random), type, byColumns, GENERATE(0, 1));
    const Vector bias = gaussian(1, 1601, random);
    for (const int rows : {1, 7, 17, 70}) {
        const Matrix A = gaussian(rows, 270, random);
        CHECK(productGap(kernels::product(A, wide.stored, bias).rowwise() - bias, A, wide.values) < 2e-4);
    }
}

TEST_CASE("A block's product is right for every type, layout and ragged edge, and writes nothing else",
          "[kernels]") {
    const auto type = GENERATE(NumberType::F32, NumberType::F16, NumberType::BF16);
    const bool byColumns = GENERATE(false, true);
    REQUIRE(kernels::supportedBlockProducts().size() == kernels::supportedRoutines().size());
    std::mt19937 random(8);
    const auto upTo = [&](int most) { return 1 + static_cast<int>(random() % most); };
    for (int rows = 1; rows <= 20; ++rows) {
        const int depth = rows == 7 ? kernels::blockDepth : upTo(40);
        const int width = rows == 7 ? kernels::blockWidth : upTo(kernels::blockWidth);
        const Matrix A = gaussian(rows, depth + 2, random);
        const StoredCopy B(gaussian(depth, width, random), type, byColumns, rows % 4);
        const Matrix before = gaussian(rows + 1, width + 3, random);
        Matrix expected = before;
        expected.topLeftCorner(rows, width) +=
            (A.leftCols(depth).cast<double>() * B.values.cast<double>()).cast<float>();
        for (int target = 0; const kernels::BlockProduct multiply : kernels::supportedBlockProducts()) {
            const char* name = kernels::supportedRoutines()[target++].name;
            CAPTURE(name, rows, depth, width);
            Matrix C = before;
            multiply({A.data(), rows, A.cols()}, B.stored, {C.data(), rows, C.cols()},
                     {C.data(), rows, C.cols()}, rows % 2 == 0 ? B.stored : StoredMatrix());
            CHECK(gap(C, expected) < (rows == 7 ? 2e-4 : 2e-5));
        }
    }
}

TEST_CASE("The number of threads changes no bit of a product", "[kernels]") {
    std::mt19937 random(9);
    const StoredCopy B(gaussian(600, 501, random), NumberType::BF16, GENERATE(false, true), 0);
    const Vector bias = gaussian(1, 501, random);
    for (const int rows : {1, 5, 40}) {
        const Matrix A = gaussian(rows, 600, random);
        Matrix alone[2]; // A task has only its own thread.
        kernels::inParallel(2, [&](int i) { alone[i] = kernels::product(A, B.stored, bias); });
        CHECK(gap(kernels::product(A, B.stored, bias), alone[0]) == 0);
    }
}

TEST_CASE("A product of no depth is its bias", "[kernels]") {
    const int rows = GENERATE(1, 40);
    const Vector bias = Vector::LinSpaced(5, 1, 5);
    CHECK(gap(kernels::product(Matrix(rows, 0), StoredMatrix{.columns = 5}, bias), bias.replicate(rows, 1)) ==
          0);
}

TEST_CASE("One number that is not finite is found anywhere, and large ones are not taken for it",
          "[kernels]") {
    Matrix x = Matrix::Constant(3, 19, 3e38F);
    CHECK(kernels::allFinite(x));
    for (const float odd : {NAN, INFINITY, -INFINITY}) {
        for (int i = 0; i < x.size(); ++i) {
            x.setOnes();
            x(i) = odd;
            CHECK_FALSE(kernels::allFinite(x));
            CHECK(kernels::allFinite(x.leftCols(18)) == (i % 19 == 18));
        }
    }
}

TEST_CASE("Infinity and NaN in 16-bit weights are not read as numbers", "[kernels]") {
    Matrix values = Matrix::Constant(1, 16, 65504);
    values.leftCols(4) << INFINITY, -INFINITY, NAN, 0x1p-24F;
    const StoredCopy copy(values, NumberType::F16, false, 1);
    for (const kernels::Routines& routines : kernels::supportedRoutines()) {
        Matrix read(1, 16);
        routines.unpack(copy.stored, read.data());
        CHECK(std::isnan(read(2)));
        CHECK((read.array() == values.array()).count() == 15);
    }
}

TEST_CASE("The vector functions agree with the standard library's", "[kernels]") {
    Vector x = Vector::LinSpaced(4003, -20, 20);
    x.head(3) << -1e30F, 1e30F, 0;
    for (const kernels::Routines& routines : kernels::supportedRoutines()) {
        CAPTURE(routines.name);
        const auto gapOf = [&](auto routine, Vector input, double (*exact)(double)) {
            const Vector expected = input.cast<double>().unaryExpr(exact).cast<float>();
            float missing = NAN;
            routine(&missing, &missing, 1);
            CHECK(std::isnan(missing));
            routine(input.data(), input.data(), input.size());
            return ((input - expected).array().abs() / expected.array().abs().max(1))
                .maxCoeff<Eigen::PropagateNaN>();
        };
        CHECK(gapOf(routines.relu, x, [](double v) { return std::max(v, 0.0); }) == 0);
        CHECK(gapOf(routines.gelu, x, [](double v) { return v * std::erfc(-v / std::sqrt(2)) / 2; }) < 6e-7);
        CHECK(gapOf(routines.geluTanh, x, [](double v) {
                  return v / 2 *
                         (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (v + 0.044715 * v * v * v)));
              }) < 6e-7);
        CHECK(gapOf(routines.silu, x, [](double v) { return v / (1 + std::exp(-v)); }) < 6e-7);
        CHECK(gapOf(routines.tanh, x, [](double v) { return std::tanh(v); }) < 3e-7);
        CHECK(gapOf(routines.sigmoid, x, [](double v) { return 1 / (1 + std::exp(-v)); }) < 2e-7);
    }
}

TEST_CASE("The vector softmax agrees with the textbook's, at every length", "[kernels]") {
    std::mt19937 random(5);
    for (int length = 1; length < 40; ++length) {
        Matrix scores = 5 * gaussian(4, length, random);
        scores.row(1).tail(length / 2).setConstant(-INFINITY);
        scores.row(2).setConstant(-INFINITY);
        scores.row(3) *= 1e30F;
        const Matrix expected = softmax<double>(scores.cast<double>()).cast<float>();
        for (const kernels::Routines& routines : kernels::supportedRoutines()) {
            CAPTURE(routines.name, length);
            Matrix weights(4, length);
            for (int row = 0; row < 4; ++row)
                routines.softmax(scores.row(row).data(), weights.row(row).data(), length);
            CHECK(gap(weights, expected) < 4e-7);
            const Eigen::ArrayXd shares = expected.row(1).cast<double>();
            CHECK(routines.entropy(weights.row(1).data(), length) ==
                  Approx(-(shares * (shares + 1e-99).log()).sum()).margin(2e-6));
            CHECK(((weights.array() == 0) == (expected.array() == 0)).all());
        }
    }
}

TEST_CASE("A summary's extremes pass over what is not finite, and its sum doesn't", "[kernels]") {
    for (const kernels::Routines& routines : kernels::supportedRoutines()) {
        for (const int length : {1, 7, 8, 9, 33}) {
            Vector x = Vector::LinSpaced(length + 1, -3, 5).tail(length);
            x(0) = -2;
            const kernels::Summary plain = routines.summary(x.data(), length);
            CHECK(plain.sum == Approx(x.sum()).margin(1e-4));
            CHECK(routines.sum(x.data(), length) == Approx(x.sum()).margin(1e-4));
            CHECK(plain.least == x.minCoeff());
            CHECK(plain.most == std::max(0.0F, x.maxCoeff()));
            for (const float odd : {NAN, INFINITY, -INFINITY}) {
                Vector longer(length + 1);
                longer << odd, x;
                const kernels::Summary spoilt = routines.summary(longer.data(), length + 1);
                CHECK_FALSE(std::isfinite(spoilt.sum));
                CHECK_FALSE(std::isfinite(routines.sum(longer.data(), length + 1)));
                CHECK(spoilt.least == plain.least);
                CHECK(spoilt.most == plain.most);
            }
        }
    }
}

TEST_CASE("Parallel work does each task once, from any number of callers, and passes on a failure",
          "[kernels]") {
    std::atomic<int> sum = 0;
    const auto call = [&] {
        for (int turn = 0; turn < 200; ++turn)
            kernels::inParallel(5, [&](int i) { kernels::inParallel(2, [&](int j) { sum += 2 * i + j; }); });
    };
    std::thread other(call);
    call();
    other.join();
    CHECK(sum == 2 * 200 * 45);
    const auto failAtThree = [](int i) { i == 3 ? throw Cancelled() : void(); };
    CHECK_THROWS_AS(kernels::inParallel(50, failAtThree), Cancelled);
}

TEST_CASE("A thread that has gone to sleep is woken for work, and waited for", "[kernels]") {
    if (kernels::threadCount() < 2)
        return;
    for (int turn = 0; turn < 20; ++turn) {
        std::this_thread::sleep_for(std::chrono::milliseconds(turn % 3));
        const std::thread::id caller = std::this_thread::get_id();
        std::atomic<int> begun = 0;
        int ended[2] = {};
        kernels::inParallel(2, [&](int i) {
            // Neither task can end until both have begun.
            for (++begun; begun < 2;)
                std::this_thread::yield();
            if (std::this_thread::get_id() != caller)
                std::this_thread::sleep_for(std::chrono::milliseconds(turn % 2));
            ended[i] = 1;
        });
        CHECK(ended[0] + ended[1] == 2);
    }
}

TEST_CASE("Pooling keeps each block's peak, whatever its sign, and passes over the masked", "[kernels]") {
    std::mt19937 random(3);
    Matrix values = gaussian(37, 53, random);
    values.topRightCorner(20, 20).setConstant(-INFINITY);
    values.bottomLeftCorner(9, 9).setConstant(NAN);
    const Matrix pooled = maxPooled(values, 8, 11);
    REQUIRE(pooled.size() == 88);
    CHECK(pooled(0, 10) == -INFINITY);
    CHECK(std::isnan(pooled(7, 0)));
    for (int block = 0; block < 88; ++block) {
        const int y = block / 11;
        const int x = block % 11;
        float peak = 0;
        for (int row = y * 37 / 8; row < (y + 1) * 37 / 8; ++row)
            for (int column = x * 53 / 11; column < (x + 1) * 53 / 11; ++column)
                if (std::isfinite(values(row, column)) && std::abs(values(row, column)) > std::abs(peak))
                    peak = values(row, column);
        CHECK((peak == 0 ? !std::isfinite(pooled(y, x)) : pooled(y, x) == peak));
    }
}

TEST_CASE("Attention that is computed in bands of rows equals attention computed whole", "[kernels]") {
    std::vector<int> ids(140);
    for (int i = 0; int& id : ids)
        id = 3 + 7 * i++ % 11;
    const Head head{Kind::Decoder, 0, 1};
    const Intervention whatIf{.scores = {{head, 133, 2, 4}, {head, 5, 135, 9}},
                              .masking = GENERATE(Masking::Causal, Masking::ZeroScore)};
    const TracePtr trace =
        test::modelNamed("t5")->run({.sourceIds = ids, .targetIds = ids, .intervention = whatIf});
    const auto stage = [&](Stage which) -> PreciseMatrix {
        return trace->matrix(siteOf(head, which)).cast<double>();
    };
    const PreciseMatrix weights = softmax<double>(stage(Stage::Scores));
    CHECK(gap(trace->matrix(siteOf(head, Stage::Weights)), weights.cast<float>()) < 1e-5);
    CHECK(gap(trace->matrix(siteOf(head, Stage::HeadOutput)), (weights * stage(Stage::Value)).cast<float>()) <
          1e-4);
}
