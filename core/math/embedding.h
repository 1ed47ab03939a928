#pragma once

// Words as vectors.

#include "core/math/matrix.h"

#include <span>

namespace attnlab {

/// n ids → n × vocabulary: each row is 0 but for a 1 at its id.
Matrix oneHot(std::span<const int> ids, int vocabulary);

/// oneHot(ids) · table, which only picks rows: n ids, vocabulary × d → n × d.
Matrix embed(std::span<const int> ids, const WeightView& table);
/// The table's gradient, from that of the picked rows: n × d → vocabulary × d.
Matrix embedBackward(std::span<const int> ids, int vocabulary, const View& dy);

/// a·b / (‖a‖‖b‖), or 0 if either is the zero vector.
float cosine(const Vector& a, const Vector& b);

/// The cosine of every row with every row: n × d → n × n.
Matrix cosineSimilarities(const View& X);

} // namespace attnlab
