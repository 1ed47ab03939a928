// Numbers printed in books and tutorials.

#include "core/math/attention.h"
#include "core/math/embedding.h"
#include "core/math/layers.h"
#include "core/math/positions.h"
#include "tests/core/model_support.h"

using namespace attnlab;
using test::gap;

namespace {

constexpr double fourDecimals = 5.1e-5;

/// "Your journey starts with one step", from Raschka's Build a Large Language Model (From Scratch),
/// chapter 3.
const Matrix journey{{0.43, 0.15, 0.89}, {0.55, 0.87, 0.66}, {0.57, 0.85, 0.64},
                     {0.22, 0.58, 0.33}, {0.77, 0.25, 0.1},  {0.05, 0.8, 0.55}};

} // namespace

TEST_CASE("Raschka, chapter 3: attention with no weights", "[math]") {
    const Attended<> result = attention(journey, journey, journey, {.scaled = false});
    const Matrix scores{
        {0.9995, 0.9544, 0.9422, 0.4753, 0.4576, 0.631}, {0.9544, 1.495, 1.4754, 0.8434, 0.707, 1.0865},
        {0.9422, 1.4754, 1.457, 0.8296, 0.7154, 1.0605}, {0.4753, 0.8434, 0.8296, 0.4937, 0.3474, 0.6565},
        {0.4576, 0.707, 0.7154, 0.3474, 0.6654, 0.2935}, {0.631, 1.0865, 1.0605, 0.6565, 0.2935, 0.945}};
    const Matrix weights{
        {0.2098, 0.2006, 0.1981, 0.1242, 0.122, 0.1452},  {0.1385, 0.2379, 0.2333, 0.124, 0.1082, 0.1581},
        {0.139, 0.2369, 0.2326, 0.1242, 0.1108, 0.1565},  {0.1435, 0.2074, 0.2046, 0.1462, 0.1263, 0.172},
        {0.1526, 0.1958, 0.1975, 0.1367, 0.1879, 0.1295}, {0.1385, 0.2184, 0.2128, 0.142, 0.0988, 0.1896}};
    const Matrix output{{0.4421, 0.5931, 0.579}, {0.4419, 0.6515, 0.5683}, {0.4431, 0.6496, 0.5671},
                        {0.4304, 0.6298, 0.551}, {0.4671, 0.591, 0.5266},  {0.4177, 0.6503, 0.5645}};
    CHECK(gap(result.scores, scores) < fourDecimals);
    CHECK(gap(result.weights, weights) < fourDecimals);
    CHECK(gap(result.output, output) < fourDecimals);
}

TEST_CASE("Raschka, chapter 3: trainable weights", "[math]") {
    // The book prints the results; the matrices are those of its seed, 123.
    const Matrix Wq{{0.29611194, 0.51656228}, {0.25167072, 0.68855679}, {0.07397246, 0.86652195}};
    const Matrix Wk{{0.13657987, 0.10247904}, {0.18405646, 0.72644675}, {0.31525391, 0.68710667}};
    const Matrix Wv{{0.07563531, 0.19663817}, {0.31641197, 0.40174013}, {0.1185683, 0.82739538}};
    const Matrix Q = linear(journey, Wq);
    const Matrix K = linear(journey, Wk);
    const Attended<> result = attention(Q, K, linear(journey, Wv));
    const Matrix output{{0.2996, 0.8053}, {0.3061, 0.821},  {0.3058, 0.8203},
                        {0.2948, 0.7939}, {0.2927, 0.7891}, {0.299, 0.804}};
    CHECK(gap(dotProducts(Q, K).row(1), Matrix{{1.2705, 1.8524, 1.8111, 1.0795, 0.5577, 1.544}}) <
          fourDecimals);
    CHECK(gap(result.weights.row(1), Matrix{{0.15, 0.2264, 0.2199, 0.1311, 0.0906, 0.182}}) < fourDecimals);
    CHECK(gap(result.output, output) < fourDecimals);
}

TEST_CASE("Raschka, chapter 3: the causal mask", "[math]") {
    // The book doesn't print the masked scores; 9 stands in for them.
    const Matrix scores{{0.2899, 9, 9, 9, 9, 9},
                        {0.4656, 0.1723, 9, 9, 9, 9},
                        {0.4594, 0.1703, 0.1731, 9, 9, 9},
                        {0.2642, 0.1024, 0.1036, 0.0186, 9, 9},
                        {0.2183, 0.0874, 0.0882, 0.0177, 0.0786, 9},
                        {0.3408, 0.127, 0.129, 0.0198, 0.129, 0.0078}};
    const Matrix weights{{1.0, 0.0, 0.0, 0.0, 0.0, 0.0},
                         {0.5517, 0.4483, 0.0, 0.0, 0.0, 0.0},
                         {0.38, 0.3097, 0.3103, 0.0, 0.0, 0.0},
                         {0.2758, 0.246, 0.2462, 0.2319, 0.0, 0.0},
                         {0.2175, 0.1983, 0.1984, 0.1888, 0.1971, 0.0},
                         {0.1935, 0.1663, 0.1666, 0.1542, 0.1666, 0.1529}};
    CHECK(gap(softmax(masked(scores * attentionScale(2), causalMask(6, 6))), weights) < 1e-4);
}

TEST_CASE("Raschka, chapter 2: an embedding", "[math]") {
    const Matrix table{{0.3374, -0.1778, -0.169},  {0.9178, 1.581, 1.301},     {1.2753, -0.201, -0.1606},
                       {-0.4015, 0.9666, -1.1481}, {-1.1589, 0.3255, -0.6315}, {-2.84, -0.7849, -1.4096}};
    const Matrix rows{{1.2753, -0.201, -0.1606},
                      {-0.4015, 0.9666, -1.1481},
                      {-2.84, -0.7849, -1.4096},
                      {0.9178, 1.581, 1.301}};
    const std::vector ids{2, 3, 5, 1};
    CHECK(gap(embed(ids, table), rows) == 0);
    CHECK(gap(linear(oneHot(ids, 6), table), rows) == 0);
}

TEST_CASE("Karim, Illustrated: Self-Attention", "[math]") {
    const Matrix X{{1, 0, 1, 0}, {0, 2, 0, 2}, {1, 1, 1, 1}};
    const Matrix Q = linear(X, Matrix{{1, 0, 1}, {1, 0, 0}, {0, 0, 1}, {0, 1, 1}});
    const Matrix K = linear(X, Matrix{{0, 0, 1}, {1, 1, 0}, {0, 1, 0}, {1, 1, 0}});
    const Matrix V = linear(X, Matrix{{0, 2, 0}, {0, 3, 0}, {1, 0, 3}, {1, 1, 0}});
    CHECK(Q == Matrix{{1, 0, 2}, {2, 2, 2}, {2, 1, 3}});
    CHECK(K == Matrix{{0, 1, 1}, {4, 4, 0}, {2, 3, 1}});
    CHECK(V == Matrix{{1, 2, 3}, {2, 8, 0}, {2, 6, 3}});
    const Attended<> result = attention(Q, K, V, {.scaled = false});
    CHECK(result.scores == Matrix{{2, 4, 4}, {4, 16, 12}, {4, 12, 10}});
    const Matrix weights{
        {0.063379, 0.46831, 0.46831}, {6.0337e-06, 0.98201, 0.017986}, {0.00029539, 0.88054, 0.11917}};
    CHECK(gap(result.weights, weights) < fourDecimals);
    // The article's own output comes from weights rounded to one decimal, and is off by up to 0.3.
    const Matrix output{{1.9366, 6.6831, 1.5951}, {2, 7.964, 0.054}, {1.9997, 7.7599, 0.3584}};
    CHECK(gap(result.output, output) < fourDecimals);
}

TEST_CASE("Alammar, The Illustrated Transformer", "[math]") {
    const Matrix scaled = Matrix{{112, 96}} * attentionScale(64);
    CHECK(scaled == Matrix{{14, 12}});
    CHECK(gap(softmax(scaled), Matrix{{0.88, 0.12}}) < 0.0051);

    // Its figure of positions shows tensor2tensor's layout, not the paper's.
    const Matrix positions = sinusoidalPositions(3, 4, 10000, SinusoidLayout::Tensor2Tensor).cast<float>();
    CHECK(gap(positions, Matrix{{0, 0, 1, 1}, {0.84, 0.0001, 0.54, 1}, {0.91, 0.0002, -0.42, 1}}) < 0.0051);
    CHECK(positions(2, 1) == Approx(0.0002));
}

TEST_CASE("Machine Learning Mastery, A Gentle Introduction to Positional Encoding", "[math]") {
    const PreciseMatrix table{{0, 1, 0, 1},
                              {0.84147098, 0.54030231, 0.09983342, 0.99500417},
                              {0.90929743, -0.41614684, 0.19866933, 0.98006658},
                              {0.14112001, -0.9899925, 0.29552021, 0.95533649}};
    CHECK((sinusoidalPositions(4, 4, 100) - table).cwiseAbs().maxCoeff() < 5.1e-9);
}

TEST_CASE("Dive into Deep Learning: masked pooling and layer norm", "[math]") {
    const Matrix V = Vector::LinSpaced(40, 0, 39).reshaped<Eigen::RowMajor>(10, 4);
    const auto pooled = [&](int length) {
        return blend(softmax(masked(Matrix::Zero(1, 10), paddingMask(1, 10, length))), V);
    };
    CHECK(gap(pooled(2), Matrix{{2, 3, 4, 5}}) < fourDecimals);
    CHECK(gap(pooled(6), Matrix{{10, 11, 12, 13}}) < fourDecimals);

    const Matrix normed = layerNorm(Matrix{{1, 2}, {2, 3}}, Vector::Ones(2), Vector::Zero(2));
    CHECK(gap(normed, Matrix{{-1, 1}, {-1, 1}}) < fourDecimals);
}
